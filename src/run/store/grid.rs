//! A grid's folder: the list of its cells in `grid.json`, and in `cells/` an ordinary folder for each.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::ownership::check_unused_for_grid;
use super::paths::{CELLS, CELLS_DRAFT, EXPERIMENT, GRID, replicate_name};
use super::summary::FORMAT;
use crate::error::{Error, Result};
use crate::files::limited_read::{self, damaged};
use crate::run::experiment::Experiment;
use crate::run::experiment::grid::{Cell, Grid};

/// The content of `grid.json`.
#[derive(Serialize, Deserialize)]
pub struct GridFile {
    format: u32,
    pub keys: Vec<String>,
    pub cells: Vec<Cell>,
    /// For each run of a cell that has no end, if the grid began with `--for`.
    pub time_for_each: Option<Duration>,
}

impl GridFile {
    pub fn is_in(folder: &Path) -> bool {
        folder.join(GRID).is_file() && !folder.join(EXPERIMENT).exists()
    }

    /// Makes the folder with all of its cells. They appear in one step, so a start that is killed can be begun again.
    pub fn create(
        path: &Path,
        Grid { keys, mut cells }: Grid,
        time_for_each: Option<Duration>,
    ) -> Result<Folder> {
        let folder = Folder::claim(path, check_unused_for_grid)?;
        let draft = folder.file(CELLS_DRAFT);
        let _ = fs::remove_dir_all(&draft);
        for (cell, experiment) in &mut cells {
            Folder::create(&draft.join(&cell.name), experiment)?;
        }
        let cells = cells.into_iter().map(|(cell, _)| cell).collect();
        folder.write_json(GRID, &Self { format: FORMAT, keys, cells, time_for_each })?;
        fs::rename(&draft, folder.file(CELLS))
            .map_err(|cause| Error::cannot_write(&folder.file(CELLS), cause))?;
        Ok(folder)
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(GRID);
        if !folder.join(CELLS).is_dir() {
            let why = format!(
                "this grid has no `{CELLS}`; if it was stopped before it began, start it again with `redqueen evolve`"
            );
            return Err(Error::input(why).at(folder.display()));
        }
        let text = limited_read::read(&path).map_err(|cause| damaged(&path, cause))?;
        let this: Self = serde_json::from_slice(&text).map_err(|cause| damaged(&path, cause))?;
        let fits = |cell: &Cell| {
            cell.values.len() == this.keys.len()
                && matches!(Vec::from_iter(Path::new(&cell.name).components())[..], [Component::Normal(_)])
        };
        if this.format > FORMAT {
            let why =
                format!("format {} is newer than this program's {FORMAT}; update redqueen", this.format);
            return Err(Error::input(why).at(path.display()));
        }
        if this.cells.is_empty() || !this.cells.iter().all(fits) {
            return Err(damaged(&path, "its cells do not fit its keys"));
        }
        Ok(this)
    }

    /// Whether time alone ends the runs of this cell.
    pub fn is_timed(&self, cell: &Cell) -> bool {
        self.time_for_each.is_some() && !cell.has_end
    }
}

pub fn cell_folder(grid: &Path, cell: &Cell) -> PathBuf {
    grid.join(CELLS).join(&cell.name)
}

/// The folder of each run of the `experiment` in a `folder`, whether it has begun or not.
pub fn planned_runs(folder: &Path, experiment: &Experiment) -> Vec<PathBuf> {
    match experiment.budget().replicates {
        1 if !folder.join(replicate_name(1)).exists() => vec![folder.to_owned()],
        count => (1..=count).map(|number| folder.join(replicate_name(number))).collect(),
    }
}
