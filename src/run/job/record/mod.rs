//! The one reader of a job's folder, be it a run, replicates or a grid. Reading changes nothing, so the job may be going.

mod run;

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use self::run::Within;
pub use self::run::{RunRecord, RunState, SideRecord};
use super::lookup::experiment_of;
use crate::error::{Error, Result};
use crate::policy::median::replicate_folders;
use crate::run::experiment::Experiment;
use crate::run::experiment::plan::{Cell, Flags};
use crate::run::store::clock::SavedClock;
use crate::run::store::grid::{GridFile, cell_folder};
use crate::run::store::lock::LockState;
use crate::run::store::paths::{EXPERIMENT, FIRST_RUN, GENERATIONS, replicate_name};
use crate::stats::mean;
use crate::world::Registry;

pub struct JobRecord {
    pub folder: PathBuf,
    pub grid: Option<GridFile>,
    /// The keys that a grid varies.
    pub keys: Vec<String>,
    /// There is just one, unless it is a grid.
    pub cells: Vec<CellRecord>,
    pub lock: LockState,
}

pub struct CellRecord {
    pub cell: Cell,
    pub folder: PathBuf,
    /// It is an error if it cannot be read, has been edited, or is not that of one of its runs. They have then all failed.
    pub experiment: Result<Experiment>,
    /// Whether `--for` ends its runs if no `generations` do. To the other cells of a grid it is only a deadline.
    pub may_be_timed: bool,
    /// Those that have not begun are among them, so there is at least one.
    pub runs: Vec<RunRecord>,
    /// The lock of the whole job.
    pub lock: LockState,
}

impl CellRecord {
    /// The folder of a run or of replicates, by itself.
    pub fn read(folder: &Path, registry: &Registry) -> Self {
        // The lock comes first, so that a run that ends meanwhile is not judged by the logs of an earlier moment.
        let lock = LockState::of(folder);
        Self::new(Cell::default(), folder, experiment_of(folder, registry), true, lock, registry)
    }

    /// The same cell as it is now, once it has a folder.
    pub fn read_again(&self, registry: &Registry) -> Self {
        let experiment = experiment_of(&self.folder, registry);
        Self::new(self.cell.clone(), &self.folder, experiment, self.may_be_timed, self.lock, registry)
    }

    fn new(
        cell: Cell,
        folder: &Path,
        experiment: Result<Experiment>,
        may_be_timed: bool,
        lock: LockState,
        registry: &Registry,
    ) -> Self {
        let holds = |name: &str| folder.join(name).exists();
        let replicates =
            experiment.as_ref().map_or_else(|_| replicate_folders(folder).len(), |it| it.budget().replicates);
        let is_moving = replicates > 1 && folder.join(FIRST_RUN).join(EXPERIMENT).exists();
        let is_lone = replicates <= 1 && !holds(&replicate_name(1)) || holds(GENERATIONS) && !is_moving;
        let folders = match is_lone {
            true => vec![folder.to_owned()],
            false => (1..=replicates).map(|number| folder.join(replicate_name(number))).collect(),
        };
        let runs = experiment.as_ref().map_err(Error::clone).and_then(|experiment| {
            let within = Within { folder, experiment, may_be_timed, lock };
            let read = |(replicate, path): (_, &PathBuf)| RunRecord::read(path, replicate, &within, registry);
            (1..).zip(&folders).map(read).collect()
        });
        let experiment = runs.as_ref().map_err(Error::clone).and(experiment);
        let runs = runs.unwrap_or_else(|error| {
            (1..).zip(&folders).map(|(replicate, path)| RunRecord::failed(path, replicate, &error)).collect()
        });
        Self { cell, folder: folder.to_owned(), experiment, may_be_timed, runs, lock }
    }

    /// Whether its runs have folders of their own within its folder.
    pub fn has_replicates(&self) -> bool {
        self.runs.iter().any(|run| run.folder != self.folder)
    }

    /// A grid makes a cell's folder when its first run begins.
    pub fn has_folder(&self) -> bool {
        self.folder.join(EXPERIMENT).exists()
    }
}

impl JobRecord {
    pub fn read(folder: &Path, registry: &Registry) -> Result<Self> {
        let lock = LockState::of(folder);
        let Some(grid) = GridFile::read(folder)? else {
            let only = CellRecord::read(folder, registry);
            only.experiment.as_ref().map_err(Error::clone)?;
            let cells = vec![only];
            return Ok(Self { folder: folder.to_owned(), grid: None, keys: Vec::new(), cells, lock });
        };
        let plan = LazyCell::new(|| grid.plan(folder, Flags::default(), registry));
        let cell = |(place, cell): (usize, &Cell)| {
            let path = cell_folder(folder, cell);
            // A cell that has no folder yet is read from the grid's source.
            let planned = (!path.join(EXPERIMENT).exists()).then(|| plan.as_ref());
            let experiment = match planned.map(|plan| plan.map(|plan| plan.cells.get(place))) {
                Some(Ok(Some((_, experiment)))) => Ok(experiment.clone()),
                Some(Err(error)) => Err(error.clone()),
                Some(Ok(None)) | None => experiment_of(&path, registry),
            };
            CellRecord::new(cell.clone(), &path, experiment, cell.is_timed, lock, registry)
        };
        let cells = grid.cells.iter().enumerate().map(cell).collect();
        Ok(Self { folder: folder.to_owned(), keys: grid.keys.clone(), cells, lock, grid: Some(grid) })
    }

    pub fn is_lone_run(&self) -> bool {
        self.runs().all(|(_, run)| run.folder == self.folder)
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

    /// For the whole folder, if it is going and its pace is known. A run that has not begun is taken to last as long as the
    /// others of its cell, or else as long as all others.
    pub fn seconds_left(&self) -> Option<f64> {
        let whole = |run: &RunRecord| {
            Some(run.seconds_spent() + if run.state == RunState::Done { 0.0 } else { run.left? })
        };
        let usual = mean(self.runs().filter_map(|(_, run)| whole(run)));
        let left = |(cell, run): (&CellRecord, &RunRecord)| match run.state {
            RunState::Done | RunState::Failed => Some(0.0),
            _ if run.generations > 0 => run.seconds_left().or(run.left),
            _ => mean(cell.runs.iter().filter_map(whole)).or(usual),
        };
        let by_work = self.runs().map(left).collect::<Option<Vec<_>>>().map(|left| {
            let shared = left.iter().sum::<f64>() / self.count(RunState::Going).max(1) as f64;
            left.into_iter().fold(shared, f64::max)
        });
        let by_clock = SavedClock::read(&self.folder)
            .seconds_left
            .map(|left| (left - SavedClock::age(&self.folder)).max(0.0));
        by_work.into_iter().chain(by_clock).reduce(f64::min).filter(|_| self.state() == RunState::Going)
    }
}
