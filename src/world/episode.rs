//! What a world is given to play, and what it gives back.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::scene::{Viewer, Visible};
use super::{Recorder, Settings, Tally};
use crate::error::{Error, Result};
use crate::policy::Policy;
use crate::simd::InstructionSet;

/// One play of a world: its settings, two policies and a seed.
pub struct Episode<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) prey: &'a Policy,
    pub(crate) predator: &'a Policy,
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

    /// The prey's policy.
    pub fn prey(&self) -> &Policy {
        self.prey
    }

    /// The predators' policy.
    pub fn predator(&self) -> &Policy {
        self.predator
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
}

impl Outcome {
    /// `metrics` are in the order in which the world declares them, with `None` for one that this episode
    /// lacks. An agent-step is one agent alive at the start of one step.
    pub fn new(metrics: impl IntoIterator<Item = Option<f64>>, agent_steps: u64) -> Self {
        Self { metrics: metrics.into_iter().collect(), agent_steps }
    }
}

/// Episodes, on fixed seeds, that a pairing must learn from before it can play.
#[derive(Clone, PartialEq)]
pub struct Calibration {
    pub prey: Policy,
    pub predator: Policy,
    pub episodes: usize,
}

/// What a recorder saw over several episodes.
#[derive(Clone, Serialize, Deserialize)]
pub struct CalibrationResult {
    /// The mean of each metric, over the episodes that have it.
    pub means: Vec<Option<f64>>,
    pub tally: Tally,
}
