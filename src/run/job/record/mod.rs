//! Where every run of a folder stands, be it one run, replicates or a grid. Reading it changes nothing.

mod run;
mod time_left;

use std::path::{Path, PathBuf};

pub use self::run::{RunRecord, RunState, SideRecord};
use self::time_left::read_clock;
use super::lookup::experiment_of;
use crate::error::Result;
use crate::run::experiment::Experiment;
use crate::run::experiment::grid::Cell;
use crate::run::store::grid::{GridFile, cell_folder, planned_runs};
use crate::run::store::lock::LockState;
use crate::stats::mean;
use crate::world::Registry;

pub struct JobRecord {
    pub folder: PathBuf,
    pub is_grid: bool,
    /// Those that a grid varies.
    pub keys: Vec<String>,
    /// Just one, unless it is a grid.
    pub cells: Vec<CellRecord>,
    pub lock: LockState,
}

pub struct CellRecord {
    pub cell: Cell,
    pub folder: PathBuf,
    /// A cell whose experiment cannot be read has one run, which has failed.
    pub experiment: Result<Experiment>,
    /// Whether time alone ends its runs.
    pub is_timed: bool,
    /// At least one.
    pub runs: Vec<RunRecord>,
}

impl JobRecord {
    pub fn read(folder: &Path, registry: &Registry) -> Result<Self> {
        let (lock, is_grid) = (LockState::of(folder), GridFile::is_in(folder));
        let cell = |cell: &Cell, folder: PathBuf, is_timed: bool| {
            let experiment = experiment_of(&folder, registry);
            let mut runs: Vec<_> = match &experiment {
                Ok(experiment) => {
                    // Only a grid holds all of a cell's runs to one end.
                    let end = (is_grid && !is_timed).then_some(experiment);
                    let run =
                        |(replicate, path)| RunRecord::read(path, replicate, experiment, end, lock, registry);
                    (1..).zip(planned_runs(&folder, experiment)).map(run).collect()
                }
                Err(error) => vec![RunRecord::failed(folder.clone(), 1, error)],
            };
            runs.iter_mut()
                .for_each(|run| run.planned_generations = run.planned_generations.filter(|_| !is_timed));
            CellRecord { cell: cell.clone(), folder, experiment, is_timed, runs }
        };
        let (keys, cells) = if is_grid {
            let file = GridFile::read(folder)?;
            let cells = file
                .cells
                .iter()
                .map(|own| cell(own, cell_folder(folder, own), file.is_timed(own)))
                .collect();
            (file.keys, cells)
        } else {
            let only = cell(&Cell::default(), folder.to_owned(), false);
            only.experiment.as_ref().map_err(Clone::clone)?;
            (Vec::new(), vec![only])
        };
        Ok(Self { folder: folder.to_owned(), is_grid, keys, cells, lock })
    }

    pub fn runs(&self) -> impl Iterator<Item = (&CellRecord, &RunRecord)> {
        self.cells.iter().flat_map(|cell| cell.runs.iter().map(move |run| (cell, run)))
    }

    pub fn count(&self, state: RunState) -> usize {
        self.runs().filter(|(_, run)| run.state == state).count()
    }

    /// The path of a run within the folder, with `/` on every system. It is empty for a lone run.
    pub fn name_of(&self, run: &RunRecord) -> String {
        let within = run.folder.strip_prefix(&self.folder).unwrap_or(&run.folder);
        Vec::from_iter(within.iter().map(|part| part.to_string_lossy())).join("/")
    }

    /// That of the whole folder.
    pub fn state(&self) -> RunState {
        match self.lock {
            LockState::Held => RunState::Going,
            _ if self.count(RunState::Done) == self.runs().count() => RunState::Done,
            _ if self.count(RunState::Going) > 0 => RunState::Going,
            _ if self.count(RunState::Failed) > 0 => RunState::Failed,
            LockState::Unknown => RunState::GoingOrStopped,
            LockState::Free => RunState::Stopped,
        }
    }
}

impl JobRecord {
    /// For the whole folder, if it is going and its pace is known. A run that has not begun is taken to last as long as the
    /// others of its cell, or else as long as all others.
    pub fn seconds_left(&self) -> Option<f64> {
        if self.state() != RunState::Going {
            return None;
        }
        let whole = |run: &RunRecord| {
            Some(run.time?.spent + if run.state == RunState::Done { 0.0 } else { run.time?.left? })
        };
        let usual = mean(self.runs().filter_map(|(_, run)| whole(run)));
        let left = |(cell, run): (&CellRecord, &RunRecord)| match run.time {
            _ if matches!(run.state, RunState::Done | RunState::Failed) => Some(0.0),
            Some(time) => run.seconds_left().or(time.left),
            None => mean(cell.runs.iter().filter_map(whole)).or(usual),
        };
        let by_work = self.runs().map(left).collect::<Option<Vec<_>>>().map(|left| {
            let shared = left.iter().sum::<f64>() / self.count(RunState::Going).max(1) as f64;
            left.into_iter().fold(shared, f64::max)
        });
        let clock = read_clock(&self.folder).filter(|_| self.is_grid);
        let by_clock = clock.and_then(|(clock, age)| Some((clock.seconds_left? - age).max(0.0)));
        by_work.into_iter().chain(by_clock).reduce(f64::min)
    }
}
