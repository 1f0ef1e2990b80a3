//! How long a run should take.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::error::Result;
use crate::eval::{Evaluator, Goal, Purpose};
use crate::run::evolve::scorer::{Calibrated, Match, Scorer};
use crate::run::evolve::time_limit::Limits;
use crate::run::experiment::Experiment;
use crate::run::experiment::test_plan::TestPlan;

/// A timing is trusted once it has taken this long.
const PROBE: Duration = Duration::from_millis(300);
/// The most episodes in a timing.
const MAX_PROBE: usize = 100_000;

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
        for evolving in &experiment.sides {
            let scorer = Scorer { experiment, evolving, evaluator };
            let training: Vec<_> = scorer.matches(&evolving.ancestor, &evolving.against).collect();
            per_training += seconds_per_episode(scorer, &training)? / experiment.sides.len() as f64;
            let per_test = seconds_per_episode(
                scorer,
                &TestPlan::new(experiment, evolving, &evolving.ancestor).matches(),
            )?;
            tests += experiment.test_episodes(evolving) as f64 * per_test;
        }
        let generation = experiment.generation_episodes() as f64 * per_training;
        let ending = experiment.choosing_episodes() as f64 * per_training + tests;

        let replicates = experiment.budget().replicates as u64;
        let allowed =
            limits.duration.map_or(f64::INFINITY, |duration| duration.as_secs_f64() / replicates as f64);
        let in_time = (((allowed - ending.min(allowed / 2.0)) / generation) as u64).max(1);
        let asked = limits.generations.or(limits.duration.is_none().then(|| experiment.budget().generations));
        let generations = in_time.min(asked.unwrap_or(crate::run::experiment::MAX_GENERATIONS.into()));
        Ok(Self {
            threads: evaluator.threads(),
            generations,
            episodes: (generations * experiment.generation_episodes() + experiment.final_episodes())
                .saturating_mul(replicates),
            seconds: (generations as f64 * generation + ending).min(allowed.max(generation))
                * replicates as f64,
        })
    }
}

/// Wall time for each episode of these matches, with every thread busy.
fn seconds_per_episode(scorer: Scorer<'_>, matches: &[Match<'_>]) -> Result<f64> {
    let play =
        |count| scorer.play(matches, Calibrated::Exactly, scorer.experiment.seeds(Purpose::Study, 0, count));
    // No episodes, but any calibrations, which a run pays for only once.
    play(0)?;
    let mut count = scorer.evaluator.threads().div_ceil(matches.len());
    loop {
        let began = Instant::now();
        play(count)?;
        if began.elapsed() >= PROBE || count * matches.len() >= MAX_PROBE {
            return Ok(began.elapsed().as_secs_f64() / (count * matches.len()) as f64);
        }
        count *= 2;
    }
}
