//! Taking up a job of format 1.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use crate::error::{At, Result};
use crate::files::limited_read;
use crate::run::store::checkpoint::Checkpoint;
use crate::run::store::folder::Folder;
use crate::run::store::grid::GridFile;
use crate::run::store::paths::{CHECKPOINT, EXPERIMENT, FORMAT, GRID, MANIFEST, SCHEDULE};
use crate::world::Registry;

/// Brings the files of a job's own `folder` to the present format. Format 1 gave each run a fixed part of the time.
pub fn upgrade_job(folder: &Folder, grid: Option<&GridFile>, unfinished_runs: usize) -> Result<()> {
    let old_grid = grid.filter(|grid| grid.format < FORMAT);
    if old_grid.is_none() && !folder.file(SCHEDULE).exists() {
        return Ok(());
    }
    let time_for_each = |name| {
        let file = limited_read::read_json::<Value>(&folder.file(name))?;
        Duration::deserialize(&file["time_for_each"]).ok()
    };
    let each = time_for_each(SCHEDULE).or_else(|| time_for_each(GRID));
    let left = each.and_then(|each| each.checked_mul(unfinished_runs as u32));
    folder.save_time_left(left.filter(|time| !time.is_zero()))?;
    old_grid.iter().try_for_each(|grid| grid.save(folder, None))?;
    let _ = std::fs::remove_file(folder.file(SCHEDULE));
    Ok(())
}

/// Refuses an edited experiment in a run's `folder` that has no manifest, where only the checkpoint can tell.
pub fn check_old_run(folder: &Path, registry: &Registry) -> Result<()> {
    if folder.join(MANIFEST).exists() || !folder.join(CHECKPOINT).exists() {
        return Ok(());
    }
    let experiment = super::files::experiment(folder, &[], registry)?;
    let Ok(checkpoint) = Checkpoint::newest(folder, &experiment) else { return Ok(()) };
    experiment.check_unchanged(&checkpoint.fingerprint).at(folder.join(EXPERIMENT).display())
}
