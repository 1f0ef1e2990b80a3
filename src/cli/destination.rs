//! The folder into which a study writes its tables and pictures.

use std::fs;
use std::path::{Path, PathBuf};

use super::guard::Guard;
use crate::error::{At, Error, Result};
use crate::eval::Evaluator;
use crate::run::store::folder::unused_path;

/// Where folders go that the user has not named.
pub const RUNS: &str = "runs";

pub struct Destination {
    /// The folder that `--out` names.
    pub out: Option<PathBuf>,
    /// Without `--out`, the name of a new folder in [`RUNS`].
    pub default_name: String,
    /// The name of every file that the study may write there.
    pub files: Vec<String>,
    pub guard: Guard,
}

impl Destination {
    /// Checks the folder, does `work`, and returns both. If the work fails, an empty folder made for it is removed.
    pub fn run<T>(
        self,
        evaluator: &Evaluator,
        work: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<(T, PathBuf)> {
        let is_new = self.out.as_ref().is_none_or(|folder| !folder.exists());
        let folder = self.out.map_or_else(|| unused_path(Path::new(RUNS), &self.default_name), Ok)?;
        if folder.exists() && !folder.is_dir() {
            return Err(Error::input(format!("{} is a file; give a folder", folder.display())).at("--out"));
        }
        let paths: Vec<_> = self.files.iter().map(|name| folder.join(name)).collect();
        self.guard.check(&paths).at("--out")?;
        let result = work(&folder);
        evaluator.progress().end();
        if result.is_err() && is_new {
            let _ = fs::remove_dir(&folder);
        }
        Ok((result?, folder))
    }
}

/// The names of these tables, and of the SVG and the PNG of each picture.
pub fn file_names(tables: &[&str], picture_stems: &[impl AsRef<str>]) -> Vec<String> {
    let pictures = (picture_stems.iter())
        .flat_map(|stem| ["svg", "png"].map(|extension| format!("{}.{extension}", stem.as_ref())));
    tables.iter().map(|&name| name.to_owned()).chain(pictures).collect()
}
