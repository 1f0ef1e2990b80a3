//! Giving a job another end, more time, more replicates or more cells.

use std::time::Duration;

use super::ancestry;
use super::job::Job;
use super::record::{CellRecord, JobRecord, RunState};
use crate::error::{At, Error, Result};
use crate::grouping::unique_by;
use crate::input::{same_name, split_assignment};
use crate::run::experiment::plan::{Flags, check_runs};
use crate::run::experiment::{End, Experiment, Override, is_same_key};
use crate::run::store::folder::Folder;
use crate::run::store::grid::GridFile;
use crate::run::store::manifest::read_experiment;
use crate::run::store::paths::{EXPERIMENT, FIRST_RUN, GENERATIONS};

const REPLICATES: &str = "search.replicates";

/// What `resume` asks of a job.
#[derive(Default)]
pub struct Request {
    pub time: Option<Duration>,
    /// Changes of the keys of an [`End`], and of the number of replicates.
    pub changes: Vec<Override>,
    /// More values for the keys that a grid varies.
    pub varied: Vec<Override>,
}

impl Job {
    /// Nothing changes unless all of the request can be met.
    pub fn change(&self, Request { time, mut changes, varied }: Request) -> Result<()> {
        if time.is_none() && changes.is_empty() && varied.is_empty() {
            return Ok(());
        }
        let record = self.record()?;
        let has_generations = changes.iter().any(|change| change.sets(End::GENERATIONS));
        let is_removal = |change: &Override| {
            split_assignment(&change.assignment).is_ok_and(|(_, value)| same_name(value, "none"))
        };
        let new_rule = changes
            .iter()
            .find(|change| End::RULES.iter().any(|rule| change.sets(rule)) && !is_removal(change));
        let has_end = has_generations || new_rule.is_some();
        // A new rule sets `generations` aside, and so does `--for`, unless it is the deadline of a grid.
        let sets_aside = new_rule
            .map(|rule| rule.flag.clone())
            .or(time.filter(|_| record.grid.is_none()).map(|_| "--for".to_owned()));
        changes.extend(
            sets_aside
                .filter(|_| !has_generations)
                .map(|flag| Override::new(End::GENERATIONS, "none", &flag)),
        );
        changes.iter().try_for_each(|change| refuse_flattening(&record, change))?;
        let changed = |cell: &CellRecord| {
            let experiment = read_experiment(&cell.folder, &changes, &self.registry)?;
            let furthest = cell.runs.iter().map(|run| run.generations).fold(0, u64::max);
            experiment
                .end
                .check_reached(if has_generations { furthest } else { 0 })
                .at(self.folder.path().display())?;
            let why = format!(
                "this job has {} replicates, and loses none; ask for that many or more",
                cell.runs.len()
            );
            (experiment.budget().replicates >= cell.runs.len())
                .then_some(experiment)
                .ok_or(Error::input(why))
                .at("--replicates")
        };
        let made = record.cells.iter().filter(|cell| cell.has_folder() && cell.experiment.is_ok());
        check_runs(made.map(changed).collect::<Result<Vec<_>>>()?.iter())?;
        let grid = match (&record.grid, varied.first()) {
            (Some(old), _) => Some(self.changed_grid(
                old,
                Flags { overrides: &changes, varied: &varied, enlarges: true },
                has_end,
            )?),
            (None, Some(flag)) => {
                return Err(Error::input(
                    "this is no grid, so it has no cells to add to; start one with `redqueen evolve`",
                )
                .at(&flag.flag));
            }
            (None, None) => None,
        };
        if time.is_some() || has_generations {
            self.save_time_left(time)?;
        }
        let Some(grid) = grid else {
            return record.cells.iter().try_for_each(|cell| self.change_cell(cell, &changes));
        };
        grid.save(&self.folder, record.grid.as_ref())?;
        self.finish_change()?;
        // Cells that time ends get more of it once the others have reached their ends.
        let has_ended =
            |cell: &CellRecord| cell.cell.is_timed || cell.runs.iter().all(|run| run.state == RunState::Done);
        let is_extended = time.is_some() && !has_end && record.cells.iter().all(has_ended);
        let mut extended = record.cells.iter().filter(|cell| is_extended && cell.cell.is_timed);
        extended
            .try_for_each(|cell| self.change_cell(cell, &[Override::new(End::GENERATIONS, "none", "--for")]))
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
    pub(super) fn finish_change(&self) -> Result<()> {
        let Some(grid) = GridFile::read(self.folder.path())?.filter(|grid| !grid.changes.is_empty()) else {
            return Ok(());
        };
        self.record()?.cells.iter().try_for_each(|cell| self.change_cell(cell, &grid.changes))?;
        GridFile { changes: Vec::new(), ..grid.clone() }.save(&self.folder, Some(&grid))
    }

    /// A cell that has no folder yet will be made from the source, and one that is damaged has failed anyway.
    fn change_cell(&self, cell: &CellRecord, changes: &[Override]) -> Result<()> {
        let Some(old) = cell.experiment.as_ref().ok().filter(|_| cell.has_folder()) else { return Ok(()) };
        let folder = self.folder_at(&cell.folder)?;
        let mut new = read_experiment(&cell.folder, changes, &self.registry)?;
        let first_run = folder.file(FIRST_RUN);
        let is_begun = first_run.join(EXPERIMENT).exists() && !first_run.join(GENERATIONS).exists();
        if new.budget().replicates > 1
            && folder.file(GENERATIONS).exists()
            && !cell.has_replicates()
            && !is_begun
        {
            Folder::create(&first_run, &mut old.clone())?;
        }
        // Once its last rule is removed, a run that time does not end has the default end.
        if !cell.cell.is_timed
            && !changes.iter().any(|change| change.sets(End::GENERATIONS))
            && !old.end.is_open()
        {
            new.end = new.end.or_default(cell.runs.iter().map(|run| run.generations).fold(0, u64::max));
        }
        folder.write_experiment(&new)?;
        self.move_first_run(&cell.read_again(&self.registry))
    }
}

/// Refuses to give every cell one value of a key in which they differ.
fn refuse_flattening(record: &JobRecord, change: &Override) -> Result<()> {
    let key = split_assignment(&change.assignment).at(&change.flag)?.0;
    let value =
        |experiment: &Experiment| experiment.dotted_keys().into_iter().find(|(own, _)| is_same_key(own, key));
    // Time takes each cell to other generations.
    let cells = record.cells.iter().filter(|cell| !cell.cell.is_timed || change.sets(REPLICATES));
    let values = unique_by(cells.flat_map(|cell| &cell.experiment).map(value), PartialEq::eq);
    let why = format!(
        "the cells of this grid differ in `{key}`, so it cannot be set for all; resume one cell's folder, or start a new grid"
    );
    if values.len() > 1 || record.keys.iter().any(|varied| is_same_key(varied, key)) {
        Err(Error::input(why).at(&change.flag))
    } else {
        Ok(())
    }
}
