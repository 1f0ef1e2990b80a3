//! A pairing whose episodes are stepped from outside.

mod memory;

use std::process;
use std::sync::Arc;

use rayon::prelude::*;

use super::batch::Pairing;
use super::evaluator::Evaluator;
use super::seeds::Seeds;
use super::slots::SteppedEpisode;
use crate::error::{Error, Result};
use crate::policy::{NetworkSpec, Team};
use crate::world::stepper::{Begin, Driven};
use crate::world::{CalibrationResult, Settings, stepped};

/// All that such an episode depends on, apart from its seed and the actions.
pub struct Environment {
    settings: Settings,
    /// The prey's, and then the predators'.
    teams: [Team; 2],
    pub driven: Driven,
    /// What the driven side observes, and its actions.
    pub signals: NetworkSpec,
    /// The number of its agents at the start.
    pub founders: usize,
    begin: Begin,
    calibration_result: Option<Arc<CalibrationResult>>,
    evaluator: Evaluator,
    /// The process that has the evaluator's threads. One that was forked from it has none.
    process: u32,
}

impl Environment {
    pub fn new(pairing: &Pairing<'_>, driven: Driven, evaluator: Evaluator) -> Result<Self> {
        let (spec, side) = (pairing.settings.world().spec(), driven.side);
        let founders = pairing.settings.agents(side)?.1;
        if founders == 0 {
            return Err(Error::input(format!(
                "the {side} side has no agent to drive; use settings that give it one"
            )));
        }
        let unsteppable = || Error::input(format!("{} cannot be stepped; use a built-in world", spec.name));
        Ok(Self {
            settings: pairing.settings.clone(),
            teams: [pairing.prey.clone(), pairing.predator.clone()],
            driven,
            signals: spec.role(side).network_spec()?,
            founders,
            begin: stepped(spec.name).ok_or_else(unsteppable)?,
            calibration_result: evaluator.calibration_result(pairing)?,
            evaluator,
            process: process::id(),
        })
    }

    pub fn pairing(&self) -> Pairing<'_> {
        Pairing::new(&self.settings, &self.teams[0], &self.teams[1])
    }

    /// The episode of that number which a comparison plays with that seed, up to its first observation.
    pub fn begin(&self, seed: u64, episode: usize) -> Result<SteppedEpisode> {
        let seed = Seeds::of_compared_episode(seed, episode);
        let (runner, calibration_result) = (&self.evaluator.runner, self.calibration_result.as_deref());
        let stepper = runner.with_episode(&self.pairing(), calibration_result, seed, |episode| {
            (self.begin)(episode, self.driven)
        })?;
        SteppedEpisode::new(stepper, seed, self.signals, self.founders)
    }

    /// Refuses `count` episodes at once, each with `extra_bytes` of the caller's, if the memory cannot hold them. An
    /// allocation that failed later would end the whole process.
    pub fn check_memory(&self, count: usize, extra_bytes: usize) -> Result<()> {
        let bytes = memory::bytes_each(count, |number| self.begin(0, number))?.saturating_add(extra_bytes);
        // Episodes grow as they play.
        let needed = (bytes + bytes / 4).saturating_mul(count);
        if memory::has_room_for(needed) {
            return Ok(());
        }
        Err(Error::input(format!(
            "{count} episodes in these settings need about {} MB, which is more memory than is free; lower `num_envs`",
            needed >> 20
        )))
    }

    /// Does some `work` on each item, on the evaluator's threads. The error is that of the first item that fails.
    pub fn for_each<T: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> Result<()> + Send + Sync,
    ) -> Result<()> {
        // Waking another thread takes longer than a step.
        if self.evaluator.threads() == 1 || items.len() == 1 || self.process != process::id() {
            return items.into_iter().try_for_each(work);
        }
        self.evaluator.pool.install(|| items.into_par_iter().map(work).reduce(|| Ok(()), Result::and))
    }
}
