//! Playing a grid. Each of its runs is an ordinary one, and several share the evaluator at a time.

mod forecast;

use std::path::Path;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

pub use self::forecast::{CellForecast, GridForecast};
use super::ancestry;
use super::player::Player;
use super::queue::{Queue, share};
use super::record::{JobRecord, RunState};
use super::replicates::{Replicated, with_stop_rules};
use crate::error::{At, Error, Result};
use crate::eval::{Evaluator, Goal};
use crate::run::evolve::generation_loop::too_few_generations;
use crate::run::evolve::time_limit::{Limits, SavedClock};
use crate::run::experiment::grid::{Cell, Grid, is_same_key};
use crate::run::experiment::{Experiment, Override};
use crate::run::store::folder::Folder;
use crate::run::store::grid::{GridFile, cell_folder};
use crate::run::store::paths::{CLOCK, GRID, SUMMARY};
use crate::run::store::summary::StopRule;
use crate::world::Registry;

/// Each run keeps several files open.
const MOST_AT_ONCE: usize = 64;
/// Runs are played side by side until their generations have this many episodes for each thread.
const EPISODES_A_THREAD: u64 = 4;

pub struct GridJob {
    folder: Folder,
    /// For a run that time alone ends.
    time_for_each: Option<Duration>,
    registry: Registry,
}

impl Grid {
    /// Does for every cell what [`ancestry::resolve`] does.
    pub fn resolve(&mut self) -> Result<()> {
        self.cells.iter_mut().try_for_each(|(cell, experiment)| {
            ancestry::resolve(experiment).at(format_args!("cell `{}`", cell.name))
        })
    }

    /// For each run of a cell that has no end, out of the whole grid's `time`.
    fn time_for_each(&self, time: Option<Duration>, threads: usize) -> Option<Duration> {
        let experiments = Vec::from_iter(self.cells.iter().map(|(_, experiment)| experiment));
        let runs = experiments.iter().map(|experiment| experiment.budget().replicates).sum();
        Some(share(time?, runs, runs_at_once(&experiments, threads)))
    }
}

/// One more than it takes to fill the threads, since each run has moments in which it plays nothing.
fn runs_at_once(experiments: &[&Experiment], threads: usize) -> usize {
    let episodes = |experiment: &&Experiment| {
        experiment.training_episodes(&experiment.sides[0], experiment.first_sizes())
    };
    let fewest = experiments.iter().map(episodes).min().unwrap_or(1);
    (1 + (EPISODES_A_THREAD * threads as u64).div_ceil(fewest) as usize).min(threads).min(MOST_AT_ONCE)
}

impl GridJob {
    /// The grid has been [resolved](Grid::resolve).
    pub fn create(
        grid: Grid,
        path: &Path,
        limits: Limits,
        evaluator: &Evaluator,
        registry: &Registry,
    ) -> Result<Self> {
        let time_for_each = grid.time_for_each(limits.duration, evaluator.threads());
        let folder = GridFile::create(path, grid, time_for_each)?;
        Ok(Self { folder, time_for_each, registry: registry.clone() })
    }

    /// Any `stop_rules` and `generations` replace those of every cell.
    pub fn open(
        path: &Path,
        stop_rules: &[Override],
        generations: Option<u64>,
        registry: &Registry,
    ) -> Result<Self> {
        let (mut file, folder) = (GridFile::read(path)?, Folder::open(path)?);
        if !stop_rules.is_empty() || generations.is_some() {
            let rules =
                stop_rules.iter().filter_map(|rule| Some((rule.assignment.split_once('=')?.0, &*rule.flag)));
            for (key, flag) in rules.chain(generations.map(|_| ("search.generations", "--generations"))) {
                if file.keys.iter().any(|varied| is_same_key(varied, key)) {
                    return Err(Error::input(format!(
                        "this grid varies `{key}`, so it cannot be set; start a new grid"
                    ))
                    .at(flag));
                }
            }
            let record = JobRecord::read(path, registry)?;
            let furthest = record.runs().map(|(_, run)| run.generations).max().unwrap_or(0);
            if let Some(asked) = generations.filter(|&asked| asked < furthest) {
                return Err(too_few_generations(asked, furthest).at(path.display()));
            }
            let changed = |cell: &Cell| -> Result<Experiment> {
                let folder = Folder::open(&cell_folder(path, cell))?;
                let mut experiment = with_stop_rules(&folder, stop_rules, registry)?;
                generations.iter().for_each(|&total| experiment.set_budget("generations", total));
                Ok(experiment)
            };
            // No cell changes unless all can. One that is damaged has failed anyway.
            let sound = file.cells.iter_mut().zip(&record.cells).filter(|(_, own)| own.experiment.is_ok());
            let changed = sound.map(|(cell, _)| Ok((changed(cell)?, cell))).collect::<Result<Vec<_>>>()?;
            for (experiment, cell) in changed {
                Folder::open(&cell_folder(path, cell))?.write_experiment(&experiment)?;
                cell.has_end |= generations.is_some() || !experiment.stop.is_empty();
            }
            folder.write_json(GRID, &file)?;
        }
        Ok(Self { folder, time_for_each: file.time_for_each, registry: registry.clone() })
    }

    /// Plays the runs that are left, or as many as `time` allows. One that fails is noted, and the rest go on.
    pub fn finish_within(&self, time: Option<Duration>, evaluator: &Evaluator) -> Result<()> {
        let (began, before) = ((evaluator.now)(), JobRecord::read(self.folder.path(), &self.registry)?);
        self.folder.write_json(
            CLOCK,
            &SavedClock { seconds_left: time.map(|time| time.as_secs_f64()), ..SavedClock::default() },
        )?;
        let at_once = runs_at_once(
            &Vec::from_iter(before.cells.iter().flat_map(|cell| &cell.experiment)),
            evaluator.threads(),
        );
        // A run that a score or a count has ended may have a new rule, which only the run itself can judge.
        let is_settled = |stopped_by| matches!(stopped_by, Some(StopRule::Generations | StopRule::Time));
        let is_extended = time.is_some() && before.count(RunState::Done) == before.runs().count();
        let mut runs = Vec::new();
        for (place, cell) in before.cells.iter().enumerate() {
            let is_open = is_extended && cell.is_timed;
            let left = cell.runs.iter().filter(|run| {
                is_open
                    || run.state != RunState::Done
                    || !is_settled(run.summary.as_ref().and_then(|it| it.stopped_by))
            });
            runs.extend(left.map(|run| (place, run.replicate)));
        }
        // Until all have had their time, each run keeps the part that it was first given.
        let time_for_each =
            time.filter(|_| is_extended).map(|time| share(time, runs.len(), at_once)).or(self.time_for_each);
        evaluator
            .progress()
            .begin("playing the grid", time.map_or(Goal::Runs(runs.len() as u64), Goal::Time));
        let player = Player {
            folder: &self.folder,
            registry: &self.registry,
            before: &before,
            evaluator,
            queue: Mutex::new(Queue::new(runs, at_once)),
            deadline: time.and_then(|time| began.checked_add(time)),
            time_for_each,
            is_extended,
        };
        thread::scope(|scope| {
            // With no thread to spare, fewer runs play at once.
            let others = Vec::from_iter(
                (1..at_once).flat_map(|_| thread::Builder::new().spawn_scoped(scope, || player.play_turns())),
            );
            let own = player.play_turns();
            others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .fold(own, Result::and)
        })?;
        self.write_summaries()
    }

    /// Gives each finished folder of replicates the summary that it would have by itself.
    fn write_summaries(&self) -> Result<()> {
        for cell in JobRecord::read(self.folder.path(), &self.registry)?.cells {
            if cell.runs[0].folder != cell.folder && cell.runs.iter().all(|run| run.state == RunState::Done) {
                let replicated =
                    Replicated::new(cell.runs.into_iter().filter_map(|run| run.summary).collect());
                Folder::open(&cell.folder)?.write_json(SUMMARY, &replicated)?;
            }
        }
        Ok(())
    }
}
