//! A grid's folder: its cells and its source in `grid.json`, and in `cells/` an ordinary folder for each cell that has begun.

use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::migration::files as migration;
use super::ownership::check_unused_for_grid;
use super::paths::{CELLS, EXPERIMENT, FORMAT, GRID, GRID_SOURCE, INPUTS};
use crate::error::{At, Error, Result};
use crate::files::limited_read::{self, damaged};
use crate::files::{self, make_folder};
use crate::run::experiment::Override;
use crate::run::experiment::plan::{Cell, Flags, Plan};
use crate::run::experiment::source::Source;
use crate::world::Registry;

/// The content of `grid.json`.
#[derive(Clone, Serialize, Deserialize)]
pub struct GridFile {
    pub format: u32,
    pub keys: Vec<String>,
    pub cells: Vec<Cell>,
    /// The text from which each cell is made. `grid.toml` is a copy of it. `None` if the grid did not keep it.
    pub source: Option<String>,
    /// Changes that the source has, and that some cells' folders may still lack.
    pub changes: Vec<Override>,
}

impl GridFile {
    pub fn is_in(folder: &Path) -> bool {
        folder.join(GRID).is_file() && (folder.join(CELLS).is_dir() || !folder.join(EXPERIMENT).exists())
    }

    /// Makes the folder. A start that is killed before the list of cells is written can be begun again.
    pub fn create(path: &Path, plan: Plan) -> Result<Folder> {
        let folder = Folder::claim(path, check_unused_for_grid)?;
        let source = plan.source.map(Source::without_copies);
        Self::of(Plan { source, ..plan }, &folder)?.save(&folder, None)?;
        make_folder(&folder.file(CELLS)).map_err(|cause| Error::cannot_write(&folder.file(CELLS), cause))?;
        Ok(folder)
    }

    /// It copies into the `folder` whatever the plan names that has no copy there yet.
    pub fn of(plan: Plan, folder: &Folder) -> Result<Self> {
        let Plan { keys, cells, source } = plan;
        let keep = |number, experiment: &mut _| {
            let within = format!("{INPUTS}/{number}/");
            // Only a start that was killed can have left it.
            let _ = fs::remove_dir_all(folder.file(&within));
            folder.keep_inputs(&within, experiment)
        };
        let experiments = Vec::from_iter(cells.iter().map(|(_, experiment)| experiment));
        let source = source.map(|source| source.text(&experiments, keep)).transpose()?;
        Ok(Self {
            format: FORMAT,
            keys,
            cells: cells.into_iter().map(|(cell, _)| cell).collect(),
            source,
            changes: Vec::new(),
        })
    }

    /// A `grid.toml` that is neither this source nor that of the `earlier` file has been edited, and is set aside.
    pub fn save(&self, folder: &Folder, earlier: Option<&Self>) -> Result<()> {
        let copy = limited_read::read(&folder.file(GRID_SOURCE))
            .ok()
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if let Some(source) =
            self.source.as_ref().filter(|_| earlier.is_none_or(|earlier| earlier.source != self.source))
        {
            if copy.is_some() && earlier.is_some_and(|earlier| earlier.source != copy) && copy != self.source
            {
                files::set_aside(&folder.file(GRID_SOURCE), "grid.changed.toml")?;
            }
            folder.write(GRID_SOURCE, source)?;
        }
        folder.write_json(GRID, &Self { format: FORMAT, ..self.clone() })
    }

    /// `None` if the folder holds no grid.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(GRID);
        if !Self::is_in(folder) {
            return Ok(None);
        }
        let this: Self = migration::read(&path).map_err(|cause| damaged(&path, cause))?;
        let fits = |cell: &Cell| {
            cell.values.len() == this.keys.len()
                && matches!(Vec::from_iter(Path::new(&cell.name).components())[..], [Component::Normal(_)])
        };
        if this.cells.is_empty() || !this.cells.iter().all(fits) {
            return Err(damaged(&path, "its cells do not fit its keys"));
        }
        Ok(Some(this))
    }

    /// Every cell as the source in this `folder` describes it, with the `flags` put in. Each old cell keeps its name.
    pub fn plan(&self, folder: &Path, flags: Flags<'_>, registry: &Registry) -> Result<Plan> {
        let why = "this grid kept no source, so no cell can be made anew; restore a missing cell from a copy, or start a new grid";
        let source = self.source.as_ref().ok_or(Error::input(why)).at(folder.display())?;
        let mut plan = Plan::parse(&folder.join(GRID_SOURCE), source, flags, registry)?;
        plan.settle_ends(self.cells.iter().any(|cell| cell.is_timed));
        let is_kept = |old: &&Cell| {
            plan.cells
                .iter()
                .any(|(new, _)| (&new.name, &new.case, &new.values) == (&old.name, &old.case, &old.values))
        };
        match self.cells.iter().find(|old| !is_kept(old)) {
            Some(lost) => Err(Error::input(format!(
                "the cell `{}` would get another name; list the new values last",
                lost.name
            ))
            .at(folder.display())),
            None => Ok(plan),
        }
    }
}

pub fn cell_folder(grid: &Path, cell: &Cell) -> PathBuf {
    grid.join(CELLS).join(&cell.name)
}
