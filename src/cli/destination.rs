//! The file or folder that a command writes to.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{At, Error, Result};
use crate::eval::Evaluator;
use crate::files;
use crate::run::store::folder::unused_path;
use crate::run::store::paths::check_not_kept;

/// Where folders go that the user has not named.
pub const RUNS: &str = "runs";

/// Refuses, before the work, a file that cannot be written or that is a run's own.
pub fn check_file(path: &Path) -> Result<()> {
    check_not_kept(path)?;
    files::check_writable(path)
}

/// The folder for a study's files, checked before the work: `--out`, or else a new one in [`RUNS`].
fn results_folder(out: Option<PathBuf>, name: &str) -> Result<PathBuf> {
    match out {
        Some(file) if file.exists() && !file.is_dir() => {
            Err(Error::input(format!("{} is a file; give a folder", file.display())).at("--out"))
        }
        Some(folder) => {
            files::check_writable(&folder.join(format!("{name}.csv"))).at("--out").map(|()| folder)
        }
        None => unused_path(Path::new(RUNS), name),
    }
}

/// Does `work` for a [`results_folder`], and returns both. If the work fails, a folder made for it is removed.
pub fn study_into<T>(
    out: Option<PathBuf>,
    name: &str,
    evaluator: &Evaluator,
    work: impl FnOnce() -> Result<T>,
) -> Result<(T, PathBuf)> {
    let is_new = out.as_ref().is_none_or(|folder| !folder.exists());
    let folder = results_folder(out, name)?;
    let result = work();
    evaluator.progress().end();
    if result.is_err() && is_new {
        let _ = fs::remove_dir(&folder);
    }
    Ok((result?, folder))
}
