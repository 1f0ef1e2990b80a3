//! What a world is given to play, and what it gives back.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::arena::{Arena, Snapshot};
use super::scene::{Viewer, Visible};
use super::tally::{Recorder, Tally};
use crate::error::{Error, Result};
use crate::input::shown;
use crate::policy::{Policy, Side, Team};
use crate::simd::InstructionSet;
use crate::world::Settings;

/// One play of a world: its settings, two teams and a seed.
pub struct Episode<'a> {
    pub(crate) settings: &'a Settings,
    /// The prey's, and then the predators'.
    pub(crate) teams: [&'a Team; 2],
    /// Each team's [deal](Settings::deal).
    pub(crate) deals: [Vec<usize>; 2],
    /// Each team's members, once the world has asked for one.
    pub(crate) members: [OnceLock<Vec<Policy>>; 2],
    pub(crate) seed: u64,
    #[cfg_attr(test, allow(dead_code, reason = "the unit tests play on the baseline"))]
    pub(crate) instruction_set: InstructionSet,
    /// The result of the [`Calibration`] that the world asked for.
    pub(crate) calibration_result: Option<&'a CalibrationResult>,
    pub(crate) recorder: Option<&'a mut Tally>,
    pub(crate) viewer: Option<&'a mut dyn Viewer>,
    pub(crate) stop: &'a AtomicBool,
}

impl Episode<'_> {
    /// The world's settings.
    pub fn settings(&self) -> &Settings {
        self.settings
    }

    /// The prey's policy. A side that mixed teams may play asks for its [`Self::agents`] instead.
    pub fn prey(&self) -> &Policy {
        &self.members(Side::Prey)[0]
    }

    /// The predators' policy, likewise.
    pub fn predator(&self) -> &Policy {
        &self.members(Side::Predator)[0]
    }

    /// The policy of each agent of a side. It is empty unless the world has declared [`Spec::agents`](crate::world::Spec::agents).
    pub fn agents(&self, side: Side) -> Vec<&Policy> {
        let (members, deal) = (self.members(side), &self.deals[side as usize]);
        let agents = 0..self.settings.agents(side).map_or(0, |(_, count)| count);
        agents.map(|agent| &members[deal.get(agent).copied().unwrap_or(0)]).collect()
    }

    fn members(&self, side: Side) -> &[Policy] {
        self.members[side as usize].get_or_init(|| self.teams[side as usize].members_in_episode(self.seed))
    }

    /// The source of every random draw. Use all 64 bits.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Fails once the user has asked the program to stop. Call it at each step, and return its error.
    #[inline]
    pub fn keep_going(&self) -> Result<()> {
        if self.stop.load(Ordering::Relaxed) { Err(Error::interrupted("interrupted")) } else { Ok(()) }
    }

    /// Lets the world have replays. Call it before the first step, and after each. `describe` runs only while a replay is
    /// being recorded.
    pub fn draw(&mut self, arena: &Arena, describe: impl FnOnce(&mut Snapshot<'_>)) -> Result<()> {
        self.viewer.as_mut().map_or(Ok(()), |viewer| viewer.see(&Snapshot::of(arena, describe)?))
    }

    /// Shows the simulation to the viewer, if there is one. Call it before the first step, and after each.
    #[inline(always)]
    pub(crate) fn show(&mut self, simulation: &impl Visible) -> Result<()> {
        self.viewer.as_mut().map_or(Ok(()), |viewer| viewer.see(simulation))
    }

    #[inline(always)]
    pub(crate) fn recorder(&mut self) -> Recorder<'_> {
        Recorder(self.recorder.as_deref_mut())
    }
}

/// What came of an episode.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub(crate) metrics: Vec<Option<f64>>,
    pub(crate) agent_steps: u64,
    /// The outcome of each prey, and of each predator.
    agents: [Vec<f64>; 2],
    /// The mean of those for each member, on a side that is a mixed team.
    pub(crate) members: [Vec<f64>; 2],
}

impl Outcome {
    /// `metrics` are in the order in which the world declares them, with `None` for one that this episode
    /// lacks. An agent-step is one agent alive at the start of one step.
    pub fn new(metrics: impl IntoIterator<Item = Option<f64>>, agent_steps: u64) -> Self {
        Self {
            metrics: metrics.into_iter().collect(),
            agent_steps,
            agents: Default::default(),
            members: Default::default(),
        }
    }

    /// Adds the outcome of each agent of a side, in the order of [`Episode::agents`].
    pub fn with_agents(mut self, side: Side, outcomes: impl IntoIterator<Item = f64>) -> Self {
        self.agents[side as usize] = outcomes.into_iter().collect();
        self
    }

    /// Works out the mean outcomes of a side's `members`, from the `deal` that they played in.
    pub(crate) fn pool_members(&mut self, side: Side, deal: &[usize], members: usize) -> Result<()> {
        let outcomes = &self.agents[side as usize];
        if outcomes.len() != deal.len() || outcomes.iter().any(|outcome| !outcome.is_finite()) {
            return Err(Error::failure(format!(
                "the world gave the {side} the outcomes {}; `Outcome::with_agents` must give {}, each finite",
                shown(&format!("{outcomes:?}")),
                deal.len()
            )));
        }
        let mut sums = vec![(0.0, 0.0); members];
        for (&member, outcome) in deal.iter().zip(outcomes) {
            sums[member] = (sums[member].0 + outcome, sums[member].1 + 1.0);
        }
        self.members[side as usize] = sums.into_iter().map(|(sum, agents)| sum / agents).collect();
        Ok(())
    }
}

/// Episodes, on fixed seeds, that a pairing must learn from before it can play.
#[derive(Clone, PartialEq)]
pub struct Calibration {
    pub prey: Team,
    pub predator: Team,
    pub episodes: usize,
}

/// What a recorder saw over several episodes.
#[derive(Clone, Serialize, Deserialize)]
pub struct CalibrationResult {
    /// The mean of each metric, over the episodes that have it.
    pub means: Vec<Option<f64>>,
    pub tally: Tally,
}
