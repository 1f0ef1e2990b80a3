//! How long a run should take.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::queue::{runs_at_once, share};
use crate::error::Result;
use crate::eval::{Evaluator, Goal, Purpose};
use crate::policy::Team;
use crate::run::evolve::evolution::Evolution;
use crate::run::evolve::scorer::{Match, Scorer};
use crate::run::evolve::time_limit::{Ending, WRAP_UP};
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::plan::{Cell, Plan};
use crate::run::experiment::test_plan::TestPlan;
use crate::run::experiment::{DEFAULT_GENERATIONS, Experiment, MAX_GENERATIONS, Sizes};
use crate::run::store::logs::genomes::GenomeRow;
use crate::world::Conditions;

/// A timing is trusted once it has taken this long.
pub const PROBE: Duration = Duration::from_millis(200);
/// A grid's cells share about this much time for their timings, so a large one's are rougher.
const ALL_PROBES: Duration = Duration::from_secs(2);
/// The most episodes in a timing.
const MAX_PROBE: usize = 100_000;
/// The genomes of the first generation that are timed.
const SAMPLE: usize = 8;

/// What `--dry-run` reports.
#[derive(Serialize)]
pub struct Forecast {
    pub threads: usize,
    pub generations: u64,
    pub episodes: u64,
    pub seconds: f64,
    /// Whether `--for` is too short for one generation and the whole final test.
    pub too_short: bool,
    /// What those would take.
    pub least_seconds: f64,
    pub conditions: Conditions,
    /// The size of the tables of genomes, if the experiment records them.
    pub genomes_bytes: Option<u64>,
    /// Whether later generations may be larger or of another stage, and so slower than those that were timed.
    pub may_slow_down: bool,
    /// Whether only its scores end the run. The figures are then those of the default number of generations.
    pub is_open_ended: bool,
}

/// What `--dry-run` reports of a grid.
#[derive(Serialize)]
pub struct GridForecast {
    pub keys: Vec<String>,
    pub cells: Vec<CellForecast>,
    pub runs: usize,
    pub episodes: u64,
    /// For all of them, whatever `--for` says.
    pub seconds: f64,
    pub threads: usize,
    /// Whether `--for` is less than that.
    pub too_short: bool,
}

#[derive(Serialize)]
pub struct CellForecast {
    #[serde(flatten)]
    pub cell: Cell,
    pub replicates: usize,
    /// For all of its replicates, or why its first episodes could not be played.
    #[serde(flatten)]
    pub forecast: Option<Forecast>,
    pub error: Option<String>,
}

impl GridForecast {
    /// Times a few episodes of each cell, and writes nothing.
    pub fn measure(plan: Plan, time: Option<Duration>, evaluator: &Evaluator) -> Result<Self> {
        let threads = evaluator.threads();
        let probe = PROBE.min(ALL_PROBES / plan.cells.len() as u32);
        let runs = plan.cells.iter().map(|(_, experiment)| experiment.budget().replicates).sum();
        let at_once = runs_at_once(&plan.experiments(), threads);
        // A forecast is for a run that has all the threads.
        let each = time.map(|time| share(time, runs, at_once) / at_once as u32);
        let mut cells = Vec::new();
        for (cell, experiment) in plan.cells {
            let replicates = experiment.budget().replicates;
            let own_time = each.filter(|_| cell.is_timed).map(|each| each * replicates as u32);
            let forecast = Forecast::measure(&experiment, own_time, probe, evaluator);
            evaluator.keep_going()?;
            let error = forecast.as_ref().err().map(ToString::to_string);
            cells.push(CellForecast { cell, replicates, forecast: forecast.ok(), error });
        }
        let forecasts = || cells.iter().flat_map(|cell| &cell.forecast);
        let episodes = forecasts().fold(0, |sum: u64, it| sum.saturating_add(it.episodes));
        let seconds = forecasts().map(|it| it.seconds).sum();
        let too_short = time.is_some_and(|time| seconds > time.as_secs_f64() + 1.0);
        Ok(Self { keys: plan.keys, cells, runs, episodes, seconds, threads, too_short })
    }
}

/// The seconds that the parts of a run take.
#[derive(Default)]
struct Costs {
    /// Of an evolved policy.
    episode: f64,
    /// The calibrations of one evolved policy, if they are not the start's.
    calibration: f64,
    /// What precedes the first generation.
    references: f64,
    test: f64,
    /// Of the first generation, which may be a parent's.
    sizes: Option<Sizes>,
}

impl Forecast {
    /// Times a few episodes, for about `probe` at a time, and writes nothing.
    pub fn measure(
        experiment: &Experiment,
        time_limit: Option<Duration>,
        probe: Duration,
        evaluator: &Evaluator,
    ) -> Result<Self> {
        evaluator.progress().begin("timing a few episodes", Goal::Time(6 * probe));
        Ok(Self::of(
            experiment,
            time_limit,
            &Costs::measure(experiment, probe, evaluator)?,
            evaluator.threads(),
        ))
    }

    /// It plans as the run itself does.
    fn of(experiment: &Experiment, time_limit: Option<Duration>, costs: &Costs, threads: usize) -> Self {
        let budget = experiment.budget();
        let sum = |part: fn(&Experiment, &EvolvingSide, Sizes) -> u64| -> u64 {
            experiment
                .sides
                .iter()
                .map(|evolving| part(experiment, evolving, costs.sizes.unwrap_or(experiment.first_sizes())))
                .sum()
        };
        let generation = sum(Experiment::generation_episodes);
        let training = sum(Experiment::training_episodes);
        let choosing = |generations: u64| {
            experiment.choosing_episodes(generations, generations * training / experiment.sides.len() as u64)
        };
        let pace = generation as f64 * costs.episode + costs.calibration;
        let played = |generations: u64| costs.references + generations as f64 * pace;
        let untested = |generations: u64| {
            let choosing = choosing(generations) as f64 * costs.episode;
            let calibrations = budget.shortlist as f64 * costs.calibration;
            played(generations) + choosing + calibrations + WRAP_UP.as_secs_f64()
        };
        let replicates = budget.replicates as u64;
        let limit = time_limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64() / replicates as f64);
        let affordable = experiment.end.max_episodes.map(|most| (most / training).max(1));
        let counted = experiment.end.generations.into_iter().chain(affordable).min();
        let is_open_ended = counted.is_none() && time_limit.is_none();
        let has_time_after = |done: u64| {
            time_limit.is_none()
                || Ending::of(experiment, generation, choosing(done + 1)).fits_after(
                    played(done),
                    pace,
                    limit,
                )
        };
        // A binary search for the first generation after which there is no time for another.
        let mut generations = 1;
        let mut most = counted
            .unwrap_or(if is_open_ended { DEFAULT_GENERATIONS } else { MAX_GENERATIONS })
            .min(MAX_GENERATIONS);
        while generations < most {
            let middle = u64::midpoint(generations, most);
            (generations, most) =
                if has_time_after(middle) { (middle + 1, most) } else { (generations, middle) };
        }
        let ending = choosing(generations) + experiment.all_test_episodes();
        let episodes = generations * generation + ending;
        let seconds = limit.clamp(untested(generations), untested(generations) + costs.test);
        let least = untested(1) + costs.test;
        Self {
            threads,
            generations,
            episodes: episodes.saturating_mul(replicates),
            seconds: seconds * replicates as f64,
            too_short: least > limit,
            least_seconds: least * replicates as f64,
            conditions: experiment.conditions(),
            genomes_bytes: experiment.records_genomes.then(|| {
                let rows = generations.saturating_mul(replicates * budget.population as u64);
                rows.saturating_mul(
                    experiment.sides.iter().map(|side| GenomeRow::bytes(&side.with_first_network())).sum(),
                )
            }),
            may_slow_down: experiment.algorithm.chooses_sizes
                || experiment.sides.iter().any(|side| side.stages.are_several()),
            is_open_ended,
        }
    }
}

impl Costs {
    /// An evolved policy is taken to cost as much as the start, or as the first generation if that costs more.
    fn measure(experiment: &Experiment, probe: Duration, evaluator: &Evaluator) -> Result<Self> {
        let mut costs = Self::default();
        for evolution @ Evolution { evolving, optimiser, .. } in &Evolution::begin(experiment)? {
            costs.sizes = Some(evolution.sizes(experiment));
            let scorer = Scorer::new(experiment, evolving, evaluator);
            let ancestor = Team::from(evolving.with_first_network());
            let start: Vec<_> = scorer.matches(&ancestor, &evolving.against).collect();
            let (calibration, of_start) = time(scorer, &start, probe)?;
            let genomes = evolving.policies_at(optimiser.ask().rows().into_iter().take(SAMPLE));
            let teams = Vec::from_iter(genomes.into_iter().map(Team::from));
            let sample = teams.iter().zip(start.iter().cycle()).map(|(team, &one)| Match { team, ..one });
            let (_, of_genomes) = time(scorer.for_training(), &Vec::from_iter(sample), probe)?;
            let (other_calibrations, of_test) = time(
                scorer,
                &TestPlan::new(experiment, evolving, &evolving.ancestor, None, None).matches(),
                probe,
            )?;

            let references =
                evolving.benchmarks().len() * start.len() * experiment.reference_seeds(evolving, 0);
            costs.episode += of_start.max(of_genomes) / experiment.sides.len() as f64;
            costs.calibration += if experiment.is_training_approximate(evolving) { calibration } else { 0.0 };
            costs.references += calibration + other_calibrations + references as f64 * of_test;
            costs.test += experiment.test_episodes(evolving) as f64 * of_test;
        }
        Ok(costs)
    }
}

/// The seconds for the calibrations of these matches, and then for each of their episodes, with every thread busy.
fn time(scorer: Scorer<'_>, matches: &[Match<'_>], probe: Duration) -> Result<(f64, f64)> {
    let play = |count| {
        let began = Instant::now();
        scorer.play(matches, scorer.experiment.seeds(Purpose::Study, 0, count)).map(|_| began.elapsed())
    };
    let calibrations = play(0)?;
    let mut count = scorer.evaluator.threads().div_ceil(matches.len());
    loop {
        let took = play(count)?;
        let episodes = count * matches.len();
        if took >= probe || episodes >= MAX_PROBE {
            return Ok((calibrations.as_secs_f64(), took.as_secs_f64() / episodes as f64));
        }
        count *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Registry;

    /// A generation is 32 × 4 + 16 episodes, choosing 9 × 64, and the audit a tenth of 32 × 4 + 9 × 64. So they take 1.44 s,
    /// 5.76 s and 0.7 s, and the test 10 s.
    fn forecast(seconds: u64) -> Forecast {
        let mut experiment =
            Experiment::parse("world = 'pack'\nsearch.algorithm = 'ga'", &Registry::default()).unwrap();
        experiment.end.generations = None;
        Forecast::of(
            &experiment,
            Some(Duration::from_secs(seconds)),
            &Costs { episode: 0.01, test: 10.0, ..Costs::default() },
            1,
        )
    }

    #[test]
    fn a_time_that_is_too_short_is_not_promised() {
        let Forecast { generations, seconds, too_short, least_seconds, .. } = forecast(2);
        assert!(generations == 1 && too_short);
        assert!((seconds - 8.4).abs() < 1e-9 && (least_seconds - 18.4).abs() < 1e-9);
        assert!(forecast(18).too_short && !forecast(19).too_short);
    }
}
