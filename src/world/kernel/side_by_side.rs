//! Playing several episodes at once, one in each lane, for the worlds whose few agents cannot fill a vector.

use std::ptr;

use super::decision::{Decides, OfPredators, OfPrey};
use super::layout::Layout;
use super::play::{Setup, Stepped, Vectorised};
use super::team_lanes::TeamLanes;
use crate::error::Result;
use crate::policy::{Inference, Side, Team};
use crate::random::Now;
use crate::simd::{Baseline, Kernel, Lanes, MOST_LANES, Mask, Simd, U32, outlined};
use crate::world::spec::declare::{Genes, Parameters};
use crate::world::{Episode, Outcome, Recorder, Settings};

/// A simulation whose rules serve either [`Layout`]. Its other methods are for the layout of one episode.
pub trait Slotted<S: Simd>: Stepped<S> {
    /// With every slot empty. The `setup`'s seed is not read.
    fn empty(setup: Setup<'_, S, Self>, layout: Layout) -> Self;

    /// Begins an episode in an empty `slot`.
    fn enter(&mut self, slot: usize, seed: u64) -> Result<()>;

    /// For [`Stepped::begin`].
    #[inline(always)]
    fn alone(setup: Setup<'_, S, Self>) -> Result<Self> {
        let seed = setup.now.seed;
        let mut simulation = Self::empty(setup, Layout::Agents);
        simulation.enter(0, seed)?;
        Ok(simulation)
    }

    /// The lanes whose episode is over, and has yet to leave.
    fn finished(&self) -> Mask<S>;

    /// Those of both sides, in each lane's episode.
    fn living(&self) -> U32<S>;

    fn outcome(&self, slot: usize, recorder: &mut Recorder<'_>, agent_steps: u64) -> Outcome;

    /// Empties a `slot`.
    fn leave(&mut self, slot: usize);
}

/// A world whose simulation is [`Slotted`].
pub trait Small: Vectorised {
    /// With more agents than this for each lane, both sides together, an episode is as fast by itself.
    const MOST_AGENTS_A_LANE: f64;

    type Slots<S: Simd>: Slotted<S>;
}

/// How a world plays episodes side by side. Each has the outcome that it would have alone.
#[derive(Clone, Copy)]
pub struct SideBySide {
    play: fn(&mut [Episode<'_>]) -> Result<Vec<Outcome>>,
    most_agents_a_lane: f64,
}

impl SideBySide {
    pub(in crate::world) fn of<W: Small + Default>() -> Self {
        let play = |episodes: &mut [Episode<'_>]| {
            // As in `play`, the unit tests keep to one instruction set.
            #[cfg(all(test, target_arch = "x86_64"))]
            return (W::default(), episodes).enter(crate::simd::baseline());
            #[cfg(not(all(test, target_arch = "x86_64")))]
            episodes[0].instruction_set.run((W::default(), episodes))
        };
        Self { play, most_agents_a_lane: W::MOST_AGENTS_A_LANE }
    }

    /// That of the world, if its episodes gain by it under these `settings`, in vectors of so many `lanes`.
    pub(crate) fn under(settings: &Settings, lanes: usize) -> Option<Self> {
        let side_by_side = settings.world().side_by_side()?;
        let [prey, predators] = Side::BOTH.map(|side| settings.agents(side).map_or(0, |(_, count)| count));
        ((prey + predators) as f64 <= side_by_side.most_agents_a_lane * lanes as f64).then_some(side_by_side)
    }

    /// Whether two episodes may be among those that it plays.
    pub(crate) fn admits(first: &Episode<'_>, second: &Episode<'_>) -> bool {
        let shares_lanes = |team: &Team| {
            team.members()
                .iter()
                .filter_map(|member| member.network())
                .all(Inference::<Baseline>::shares_lanes)
        };
        let mut teams = first.teams.into_iter().zip(second.teams);
        (ptr::eq(first.settings, second.settings) || first.settings == second.settings)
            && teams.all(|(one, other)| ptr::eq(one, other) || shares_lanes(one) && shares_lanes(other))
    }

    pub(crate) fn play(self, episodes: &mut [Episode<'_>]) -> Result<Vec<Outcome>> {
        (self.play)(episodes)
    }
}

/// The world comes first, so that its kernels are [compiled with its module](Kernel::enter).
impl<W: Small> Kernel for (W, &mut [Episode<'_>]) {
    type Output = Result<Vec<Outcome>>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let episodes = self.1;
        let casts = Side::BOTH.map(|side| Cast::new(episodes, side));
        let setup = Setup {
            simd,
            now: Now { seed: 0, step: 0 },
            config: Parameters::from_values(episodes[0].settings.values()),
            prey_team: casts[0].team_lanes(simd),
            predator_team: casts[1].team_lanes(simd),
            calibration_result: None,
        };
        let mut simulation = W::Slots::<S>::empty(setup, Layout::Episodes);
        let (mut outcomes, mut waiting) = (vec![None; episodes.len()], 0..episodes.len());
        // The place of each slot's episode. With so few agents, the agent-steps of the longest episode fit a lane.
        let (mut places, mut agent_steps) = ([0; MOST_LANES], U32::zero(simd));
        let (mut free, mut playing) = (Mask::splat(simd, true), 0);
        loop {
            for (slot, place) in free.lanes().zip(&mut waiting) {
                simulation.enter(slot, episodes[place].seed)?;
                casts[0].seat(OfPrey, &mut simulation, slot, place, &episodes[place]);
                casts[1].seat(OfPredators, &mut simulation, slot, place, &episodes[place]);
                agent_steps.set(slot, 0);
                (places[slot], playing) = (place, playing + 1);
            }
            if playing == 0 {
                return Ok(outcomes.into_iter().flatten().collect());
            }
            while !simulation.finished().any() {
                episodes[0].keep_going()?;
                agent_steps += simulation.living();
                simulation.step(&mut Recorder(None))?;
            }
            free = simulation.finished();
            for slot in free.lanes() {
                let recorder = &mut episodes[places[slot]].recorder();
                outcomes[places[slot]] =
                    Some(simulation.outcome(slot, recorder, agent_steps.get(slot).into()));
                simulation.leave(slot);
                playing -= 1;
            }
        }
    }
}

/// The teams that play one side of some episodes.
struct Cast<'a> {
    side: Side,
    teams: Vec<&'a Team>,
    /// For each episode, the place of its team's first member among the members of all.
    first_members: Vec<usize>,
}

impl<'a> Cast<'a> {
    fn new(episodes: &[Episode<'a>], side: Side) -> Self {
        let (mut teams, mut first_members) = (Vec::<&Team>::new(), Vec::with_capacity(episodes.len()));
        let mut first = 0;
        for team in episodes.iter().map(|episode| episode.teams[side as usize]) {
            if teams.last().is_none_or(|&last| !ptr::eq(last, team)) {
                first += teams.last().map_or(0, |last| last.members().len());
                teams.push(team);
            }
            first_members.push(first);
        }
        Self { side, teams, first_members }
    }

    fn team_lanes<S: Simd, G: Genes>(&self, simd: S) -> TeamLanes<S, G> {
        let members = Vec::from_iter(self.teams.iter().flat_map(|team| team.members()));
        outlined(
            simd,
            #[inline(always)]
            || TeamLanes::of_members(simd, &members),
        )
    }

    /// Gives the agents in a `slot` their policies for the `episode` at this `place`.
    #[inline(always)]
    fn seat<S: Simd, Whose>(
        &self,
        _: Whose,
        simulation: &mut impl Decides<S, Whose>,
        slot: usize,
        place: usize,
        episode: &Episode<'_>,
    ) {
        let (first, deal) = (self.first_members[place], &episode.deals[self.side as usize]);
        if self.teams.iter().any(|team| team.is_mixed()) {
            for agent in 0..simulation.blocks() {
                simulation.team_lanes(agent).0.seat(Some(agent), slot, first + deal.get(agent).unwrap_or(&0));
            }
        } else if self.teams.len() > 1 && simulation.blocks() > 0 {
            simulation.team_lanes(0).0.seat(None, slot, first);
        }
    }
}
