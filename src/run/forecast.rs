//! How many episodes a run plays, and how long they should take.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::arena::Arena;
use super::final_test::{Cast, pairing_count};
use super::{Experiment, Limits};
use crate::error::Result;
use crate::eval::{Evaluator, Goal, Purpose};
use crate::policy::Policy;

/// A timing is trusted once it has taken this long.
const PROBE: Duration = Duration::from_millis(300);
/// The most episodes in a timing.
const MAX_PROBE: usize = 100_000;

impl Experiment {
    /// Episodes in a generation, with its point on the validation curve.
    pub(super) fn generation_episodes(&self) -> u64 {
        let budget = self.budget();
        ((budget.population * budget.episodes + budget.curve_episodes) * self.against.len()) as u64
    }

    /// Episodes in choosing the champion.
    pub(super) fn selection_episodes(&self) -> u64 {
        let budget = self.budget();
        (budget.shortlist * budget.validation_episodes * self.against.len()) as u64
    }

    /// Episodes in the final test.
    pub(super) fn test_episodes(&self) -> u64 {
        (pairing_count(self) * self.budget().test_episodes) as u64
    }
}

/// What `--dry-run` reports. It supposes that evolved genomes play episodes as long as the start policy's.
#[derive(Serialize)]
pub struct Forecast {
    pub threads: usize,
    pub generations: u64,
    pub episodes: u64,
    pub seconds: f64,
}

impl Forecast {
    /// Times a few episodes, and writes nothing.
    pub fn measure(experiment: &Experiment, limits: Limits, evaluator: &Evaluator) -> Result<Self> {
        evaluator.progress().begin("timing a few episodes", Goal::Time(4 * PROBE));
        let arena = Arena { experiment, evaluator };
        let training: Vec<_> =
            experiment.against.iter().map(|opponent| (&experiment.start, opponent)).collect();
        let per_training = seconds_per_episode(arena, &training)?;
        let per_test = seconds_per_episode(
            arena,
            &Cast::new(experiment, &experiment.start).matches().collect::<Vec<_>>(),
        )?;
        let generation = experiment.generation_episodes() as f64 * per_training;
        let finale = experiment.selection_episodes() as f64 * per_training
            + experiment.test_episodes() as f64 * per_test;

        let allowed = limits.duration.map_or(f64::INFINITY, |duration| duration.as_secs_f64());
        let in_time = (((allowed - finale.min(allowed / 2.0)) / generation) as u64).max(1);
        let asked = limits.generations.or(limits.duration.is_none().then(|| experiment.budget().generations));
        let generations = in_time.min(asked.unwrap_or(super::MAX_GENERATIONS.into()));
        Ok(Self {
            threads: evaluator.threads(),
            generations,
            episodes: generations * experiment.generation_episodes()
                + experiment.selection_episodes()
                + experiment.test_episodes(),
            seconds: (generations as f64 * generation + finale).min(allowed.max(generation)),
        })
    }
}

/// Wall time for each episode of these matches, with every thread busy.
fn seconds_per_episode(arena: Arena<'_>, matches: &[(&Policy, &Policy)]) -> Result<f64> {
    let play =
        |count| arena.play(matches.iter().copied(), None, arena.experiment.seeds(Purpose::Study, 0, count));
    // No episodes, but any rehearsals, which a run pays for only once.
    play(0)?;
    let mut count = arena.evaluator.threads().div_ceil(matches.len());
    loop {
        let began = Instant::now();
        play(count)?;
        if began.elapsed() >= PROBE || count * matches.len() >= MAX_PROBE {
            return Ok(began.elapsed().as_secs_f64() / (count * matches.len()) as f64);
        }
        count *= 2;
    }
}
