//! The folder into which a study writes its tables and pictures.

use std::fs;
use std::path::{Path, PathBuf};

use super::guard::Guard;
use crate::error::{At, Error, ErrorKind, Result};
use crate::eval::Evaluator;
use crate::files;
use crate::run::store::folder::unused_path;
use crate::study::partial::{PartialResults, Request};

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
        files::remove_drafts(&folder, |name| self.files.iter().any(|own| own == name));
        let result = work(&folder);
        evaluator.progress().end();
        if result.is_err() && is_new {
            let _ = fs::remove_dir(&folder);
        }
        Ok((result?, folder))
    }

    /// The same for work that keeps its finished points in the folder. It goes on from those of an earlier, equal
    /// request. The caller removes the partial results once it has saved the whole.
    pub fn run_resumably<T>(
        mut self,
        request: &Request,
        evaluator: &Evaluator,
        work: impl FnOnce(&PartialResults) -> Result<T>,
    ) -> Result<((T, PartialResults), PathBuf)> {
        let name = request.file_name(&self.default_name);
        self.out = self.out.take().or_else(|| self.default_folder_with(&name));
        self.files.push(name.clone());
        self.run(evaluator, |folder| {
            let partial = PartialResults::open(&folder.join(&name), request)?;
            let kept = |count| format!("{} has the finished points ({count})", folder.display());
            if partial.count() > 0 {
                evaluator.progress().note(&format!("{}, so this goes on from there", kept(partial.count())));
            }
            let error = match work(&partial) {
                Ok(result) => return Ok((result, partial)),
                Err(error) => error,
            };
            if partial.count() == 0 {
                partial.remove();
                return Err(error);
            }
            let advice = format!("{}, and the same command goes on from there", kept(partial.count()));
            Err(match error.kind() {
                ErrorKind::Interrupted => Error::interrupted(format!("Stopped. {advice}.")),
                _ => Error::failure(format!("{error}\n{advice}.")),
            })
        })
    }

    /// The folder of the default name, with or without a number, that holds this file.
    fn default_folder_with(&self, file: &str) -> Option<PathBuf> {
        let is_default = |name: &str| {
            let number = name.rsplit('-').next().and_then(|number| number.parse().ok());
            name == files::numbered(&self.default_name, number.unwrap_or(1))
        };
        let entries = fs::read_dir(RUNS).ok()?.flatten();
        let folders = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_default));
        folders.map(|entry| entry.path()).filter(|folder| folder.join(file).exists()).min()
    }
}

/// Ends a study whose results are saved. If points failed, the others stay in the partial results, so that the same
/// command plays only those again.
pub fn conclude(partial: PartialResults, failed: usize) -> Result<()> {
    if failed > 0 {
        let why =
            format!("points that could not be played: {failed}; they are marked, and all others are saved");
        return Err(Error::failure(why));
    }
    partial.remove();
    Ok(())
}

/// The names of these tables, and of the SVG and the PNG of each picture.
pub fn file_names(tables: &[&str], picture_stems: &[impl AsRef<str>]) -> Vec<String> {
    let pictures = (picture_stems.iter())
        .flat_map(|stem| ["svg", "png"].map(|extension| format!("{}.{extension}", stem.as_ref())));
    tables.iter().map(|&name| name.to_owned()).chain(pictures).collect()
}
