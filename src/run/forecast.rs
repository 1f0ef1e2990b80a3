//! How many episodes a run plays, and how long they should take.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::arena::{Arena, Match, Rehearsed};
use super::camp::Camp;
use super::final_test::{Cast, pairing_count};
use super::{Experiment, Limits};
use crate::error::Result;
use crate::eval::{Evaluator, Goal, Purpose};
use crate::search::Columns;

/// A timing is trusted once it has taken this long.
const PROBE: Duration = Duration::from_millis(300);
/// The most episodes in a timing.
const MAX_PROBE: usize = 100_000;

impl Experiment {
    /// The opponents that a genome meets in a generation, times the sets of settings.
    pub(super) fn training_pairings(&self, camp: &Camp) -> usize {
        self.stages().len() * if self.is_coevolution() { self.budget().opponents } else { camp.against.len() }
    }

    /// Episodes in a generation, with its point on the validation curve.
    pub(super) fn generation_episodes(&self) -> u64 {
        let (budget, stages) = (self.budget(), self.stages().len());
        let side = |camp: &Camp| {
            budget.population * budget.episodes * self.training_pairings(camp)
                + budget.curve_episodes * camp.against.len() * stages
        };
        self.camps.iter().map(side).sum::<usize>() as u64
    }

    /// Episodes in choosing a champion. In coevolution, as many again are against the hall of fame.
    pub(super) fn selection_episodes(&self, camp: &Camp) -> u64 {
        let (budget, pairings) = (self.budget(), camp.against.len() * self.stages().len() * self.camps.len());
        (budget.shortlist * budget.validation_episodes * pairings) as u64
    }

    /// Episodes in a final test.
    pub(super) fn test_episodes(&self, camp: &Camp) -> u64 {
        (pairing_count(self, camp) * self.budget().test_episodes) as u64
    }

    /// The most episodes between the last generation and the final tests.
    fn choosing_episodes(&self) -> u64 {
        let (budget, stages) = (self.budget(), self.stages().len());
        let exhibit = match self.algorithm.columns {
            _ if self.is_coevolution() => (budget.hall_of_fame + 2).pow(2) * budget.curve_episodes,
            Columns::SeveralObjectives => {
                budget.population * budget.validation_episodes * self.camps[0].against.len()
            }
            // About as many cells as the default grid has.
            Columns::Mapped => 150 * budget.curve_episodes * self.camps[0].against.len(),
            Columns::OneObjective => 0,
        };
        (exhibit * stages) as u64 + self.camps.iter().map(|camp| self.selection_episodes(camp)).sum::<u64>()
    }

    /// The most episodes after the last generation.
    pub(super) fn finale_episodes(&self) -> u64 {
        self.choosing_episodes() + self.camps.iter().map(|camp| self.test_episodes(camp)).sum::<u64>()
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
        let (mut per_training, mut tests) = (0.0, 0.0);
        for camp in &experiment.camps {
            let arena = Arena { experiment, camp, evaluator };
            let training: Vec<_> = arena.matches(&camp.ancestor, &camp.against).collect();
            per_training += seconds_per_episode(arena, &training)? / experiment.camps.len() as f64;
            let per_test =
                seconds_per_episode(arena, &Cast::new(experiment, camp, &camp.ancestor).matches())?;
            tests += experiment.test_episodes(camp) as f64 * per_test;
        }
        let generation = experiment.generation_episodes() as f64 * per_training;
        let finale = experiment.choosing_episodes() as f64 * per_training + tests;

        let replicates = experiment.budget().replicates as u64;
        let allowed =
            limits.duration.map_or(f64::INFINITY, |duration| duration.as_secs_f64() / replicates as f64);
        let in_time = (((allowed - finale.min(allowed / 2.0)) / generation) as u64).max(1);
        let asked = limits.generations.or(limits.duration.is_none().then(|| experiment.budget().generations));
        let generations = in_time.min(asked.unwrap_or(super::MAX_GENERATIONS.into()));
        Ok(Self {
            threads: evaluator.threads(),
            generations,
            episodes: (generations * experiment.generation_episodes() + experiment.finale_episodes())
                .saturating_mul(replicates),
            seconds: (generations as f64 * generation + finale).min(allowed.max(generation))
                * replicates as f64,
        })
    }
}

/// Wall time for each episode of these matches, with every thread busy.
fn seconds_per_episode(arena: Arena<'_>, matches: &[Match<'_>]) -> Result<f64> {
    let play =
        |count| arena.play(matches, Rehearsed::Exactly, arena.experiment.seeds(Purpose::Study, 0, count));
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
