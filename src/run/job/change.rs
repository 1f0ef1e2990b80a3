//! Giving a job another end, more time, more replicates or more cells.

use std::time::Duration;

use super::ancestry;
use super::job::{Job, Observer, check_unedited};
use super::lookup::name_of;
use super::record::{CellRecord, JobRecord, RunState};
use crate::error::{At, Error, Result};
use crate::grouping::unique_by;
use crate::input::{same_name, split_assignment};
use crate::run::experiment::plan::{Flags, check_runs};
use crate::run::experiment::{End, Experiment, Override, is_same_key};
use crate::run::store::clock::SavedClock;
use crate::run::store::folder::Folder;
use crate::run::store::grid::GridFile;
use crate::run::store::manifest::read_experiment;
use crate::run::store::paths::{EXPERIMENT, FIRST_RUN, GENERATIONS, is_replicate_name};

const REPLICATES: &str = "search.replicates";

/// What `resume` asks of a job.
pub struct Request {
    pub time: Option<Duration>,
    /// Changes of the keys of an [`End`], and of the number of replicates.
    pub changes: Vec<Override>,
    /// More values for the keys that a grid varies.
    pub varied: Vec<Override>,
}

impl Request {
    fn sets(&self, key: &str) -> bool {
        self.changes.iter().any(|change| change.sets(key))
    }

    /// The first change that gives a stop rule a value.
    fn new_rule(&self) -> Option<&Override> {
        let has_value = |change: &&Override| {
            !split_assignment(&change.assignment).is_ok_and(|(_, value)| same_name(value, "none"))
        };
        self.changes.iter().filter(|change| End::is_rule(change)).find(has_value)
    }

    fn has_end(&self) -> bool {
        self.sets(End::GENERATIONS) || self.new_rule().is_some()
    }

    /// Its changes, and the one that follows from them. A new rule sets `generations` aside, and so does `--for`,
    /// unless it is the deadline of a grid. Cells that differ in `generations` keep them.
    fn all_changes(&self, record: &JobRecord) -> Vec<Override> {
        let by_time = self.time.filter(|_| record.grid.is_none()).map(|_| "--for");
        let flag = self.new_rule().map(|rule| rule.flag.as_str()).or(by_time);
        let implied = flag.map(|flag| Override::new(End::GENERATIONS, "none", flag));
        let is_wanted =
            |change: &_| !self.sets(End::GENERATIONS) && refuse_flattening(record, change).is_ok();
        self.changes.iter().cloned().chain(implied.filter(is_wanted)).collect()
    }
}

impl Job {
    /// Nothing changes unless all of the request can be met.
    pub fn change(&self, request: Request, observer: Observer<'_>) -> Result<()> {
        if request.time.is_none() && request.changes.is_empty() && request.varied.is_empty() {
            return Ok(());
        }
        let record = self.record()?;
        let changes = request.all_changes(&record);
        self.check(&request, &changes, &record)?;
        let flags = Flags { overrides: &changes, varied: &request.varied, enlarges: true };
        let changed = |old| self.changed_grid(old, flags, request.has_end());
        let grid = record.grid.as_ref().map(changed).transpose()?;
        if request.time.is_some() || request.sets(End::GENERATIONS) {
            self.folder.save_time_left(request.time)?;
        }
        let Some(grid) = grid else {
            return record.cells.iter().try_for_each(|cell| self.change_cell(cell, &changes, observer));
        };
        grid.save(&self.folder, record.grid.as_ref())?;
        self.finish_change(observer)?;
        // Cells that time ends get more of it once the others have reached their ends.
        let has_ended =
            |cell: &CellRecord| cell.cell.is_timed || cell.runs.iter().all(|run| run.state == RunState::Done);
        if request.time.is_some() && !request.has_end() && record.cells.iter().all(has_ended) {
            let no_end = [Override::new(End::GENERATIONS, "none", "--for")];
            for cell in record.cells.iter().filter(|cell| cell.cell.is_timed) {
                self.change_cell(cell, &no_end, observer)?;
            }
        }
        Ok(())
    }

    fn check(&self, request: &Request, changes: &[Override], record: &JobRecord) -> Result<()> {
        let folder = self.folder.path();
        let refuse = |why: &str, flag: &str| Err(Error::input(why).at(flag));
        let is_replicate = is_replicate_name(&name_of(folder)) && folder.join("..").join(EXPERIMENT).exists();
        if is_replicate && request.sets(REPLICATES) {
            return refuse("this is one replicate; resume the folder above it to add more", "--replicates");
        }
        if let Some(Override { flag, .. }) = request.varied.first() {
            let has_time = request.time.or(SavedClock::read(folder).time_left()).is_some();
            if record.grid.is_none() {
                let why = "this is no grid, so it has no cells to add to; start one with `redqueen evolve`";
                return refuse(why, flag);
            } else if record.cells.iter().any(|cell| cell.cell.is_timed) && !has_time && !request.has_end() {
                return refuse("only time ends this grid's runs, and it has none left; add --for", flag);
            }
        }
        request.changes.iter().try_for_each(|change| refuse_flattening(record, change))?;
        // A cell that missed a change would differ from the others for good. Time alone can pass a failed one by.
        let is_changed =
            |cell: &&CellRecord| cell.has_folder() && (cell.experiment.is_ok() || !changes.is_empty());
        let mut changed = Vec::new();
        for cell in record.cells.iter().filter(is_changed) {
            cell.experiment.as_ref().map_err(Error::clone)?;
            check_unedited(cell, &self.registry)?;
            let experiment = read_experiment(&cell.folder, changes, &self.registry)?;
            if request.sets(End::GENERATIONS) {
                experiment.end.check_reached(furthest(cell)).at(folder.display())?;
            }
            let count = cell.runs.len();
            if experiment.budget().replicates < count {
                let why =
                    format!("this job has {count} replicates, and loses none; ask for that many or more");
                return refuse(&why, "--replicates");
            }
            changed.push(experiment);
        }
        check_runs(changed.iter())
    }

    /// The grid with the `flags` put into its source. Its cells are no longer timed if those give them an end.
    fn changed_grid(&self, old: &GridFile, flags: Flags<'_>, has_end: bool) -> Result<GridFile> {
        let mut grid = old.clone();
        grid.cells.iter_mut().for_each(|cell| cell.is_timed &= !has_end);
        if !flags.varied.is_empty() || old.source.is_some() && !flags.overrides.is_empty() {
            let mut plan = grid.plan(self.folder.path(), flags, &self.registry)?;
            ancestry::resolve_all(&mut plan)?;
            grid = GridFile::of(plan, &self.folder)?;
        }
        Ok(GridFile { changes: flags.overrides.to_vec(), ..grid })
    }

    /// Gives a grid's cells the changes that its source has.
    pub(super) fn finish_change(&self, observer: Observer<'_>) -> Result<()> {
        let Some(grid) = GridFile::read(self.folder.path())?.filter(|grid| !grid.changes.is_empty()) else {
            return Ok(());
        };
        self.record()?.cells.iter().try_for_each(|cell| self.change_cell(cell, &grid.changes, observer))?;
        GridFile { changes: Vec::new(), ..grid.clone() }.save(&self.folder, Some(&grid))
    }

    /// A cell that has no folder yet will be made from the source, and one that is damaged has failed anyway.
    fn change_cell(&self, cell: &CellRecord, changes: &[Override], observer: Observer<'_>) -> Result<()> {
        let Some(old) = cell.experiment.as_ref().ok().filter(|_| cell.has_folder()) else { return Ok(()) };
        let folder = self.folder_at(&cell.folder)?;
        let mut new = read_experiment(&cell.folder, changes, &self.registry)?;
        let first_run = folder.file(FIRST_RUN);
        let is_lone_run = !cell.has_replicates() && folder.file(GENERATIONS).exists();
        let has_room = first_run.join(EXPERIMENT).exists() && !first_run.join(GENERATIONS).exists();
        if is_lone_run && new.budget().replicates > 1 && !has_room {
            Folder::create(&first_run, &mut old.clone())?;
        }
        // Once its last rule is removed, a run that time does not end has the default end.
        let sets_generations = changes.iter().any(|change| change.sets(End::GENERATIONS));
        if !cell.cell.is_timed && !sets_generations && !old.end.is_open() {
            new.end = new.end.or_default(furthest(cell));
        }
        folder.write_experiment(&new)?;
        self.move_first_run(&cell.read_again(&self.registry), observer)
    }
}

/// The most generations that one of the cell's runs has finished.
fn furthest(cell: &CellRecord) -> u64 {
    cell.runs.iter().map(|run| run.generations).fold(0, u64::max)
}

/// Refuses to give every cell one value of a key in which they differ.
fn refuse_flattening(record: &JobRecord, change: &Override) -> Result<()> {
    let key = split_assignment(&change.assignment).at(&change.flag)?.0;
    let value =
        |experiment: &Experiment| experiment.dotted_keys().into_iter().find(|(own, _)| is_same_key(own, key));
    // Time takes each cell to other generations.
    let cells = record.cells.iter().filter(|cell| !cell.cell.is_timed || change.sets(REPLICATES));
    let values = unique_by(cells.flat_map(|cell| &cell.experiment).map(value), PartialEq::eq);
    if values.len() <= 1 && !record.keys.iter().any(|varied| is_same_key(varied, key)) {
        return Ok(());
    }
    let why = format!(
        "the cells of this grid differ in `{key}`, so it cannot be set for all; resume one cell's \
         folder, or start a new grid"
    );
    Err(Error::input(why).at(&change.flag))
}
