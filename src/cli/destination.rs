//! The folder into which a study writes its tables and pictures.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use super::figure_flags::FigureFlags;
use super::outputs::{Naming, Outputs};
use crate::error::{At, Error, ErrorKind, Result};
use crate::eval::Evaluator;
use crate::files;
use crate::report::output::{Format, Guard};
use crate::run::store::folder::unused_path;
use crate::study::Request;
use crate::study::partial::PartialResults;

/// Where folders go that the user has not named.
pub const RUNS: &str = "runs";

pub struct Destination {
    /// The folder that `--out` names, or the one that holds the picture that it names.
    out: Option<PathBuf>,
    /// Without `--out`, the name of a new folder in [`RUNS`].
    default_name: String,
    /// The name of every file that the study may write there.
    files: Vec<String>,
    naming: Naming,
    guard: Guard,
}

impl Destination {
    /// For these tables, and for pictures with these stems. Without `figures`, `out` can only be a folder.
    pub fn new(
        out: Option<PathBuf>,
        name: &str,
        tables: &[&str],
        stems: &[impl Display],
        figures: Option<FigureFlags>,
        guard: Guard,
    ) -> Self {
        let (out, naming) = Naming::of(out, figures, stems.len());
        let pictures = stems.iter().flat_map(|stem| naming.pictures(&stem.to_string()));
        let files = tables.iter().map(|table| naming.table(table)).chain(pictures).collect();
        Self { out, default_name: name.to_owned(), files, naming, guard }
    }

    /// Checks the folder, and does `work` in it. If the work fails, an empty folder made for it is removed.
    pub fn run(self, work: impl FnOnce(&Outputs) -> Result<()>) -> Result<()> {
        let is_new = self.out.as_ref().is_none_or(|folder| !folder.exists());
        let folder = self.out.map_or_else(|| unused_path(Path::new(RUNS), &self.default_name), Ok)?;
        if folder.exists() && !folder.is_dir() {
            return Err(Error::input(format!("{} is a file; give a folder", folder.display())).at("--out"));
        }
        let add = |guard: Guard, name: &String| {
            let path = folder.join(name);
            match Format::of_name(&path).filter(|_| self.naming.is_typed(name)) {
                Some(format) => guard.typed(Some(&path), format),
                None => guard.by_default(&[path]),
            }
        };
        self.files.iter().try_fold(self.guard, add).and_then(Guard::check).at("--out")?;
        files::remove_drafts(&folder, |name| self.files.iter().any(|own| own == name));
        work(&Outputs { folder: folder.clone(), naming: self.naming }).inspect_err(|_| {
            if is_new {
                let _ = fs::remove_dir(&folder);
            }
        })
    }

    /// The same for a study that keeps its finished points in the folder. `play` goes on from those of an earlier,
    /// equal request. `save` writes the whole result, and returns the number of points that failed.
    pub fn run_resumably<T>(
        mut self,
        request: &Request,
        evaluator: &Evaluator,
        play: impl FnOnce(&PartialResults) -> Result<T>,
        save: impl FnOnce(T, &Outputs) -> Result<usize>,
    ) -> Result<()> {
        let name = request.file_name(&self.default_name);
        self.out = self.out.take().or_else(|| self.default_folder_with(&name));
        self.files.push(name.clone());
        self.run(|outputs @ Outputs { folder, .. }| {
            let partial = PartialResults::open(&folder.join(&name), request)?;
            let kept = || format!("{} has the finished points ({})", folder.display(), partial.count());
            if partial.count() > 0 {
                evaluator.progress().note(&format!("{}, so this goes on from there", kept()));
            }
            let played = play(&partial);
            evaluator.progress().end();
            if played.is_err() && partial.count() == 0 {
                partial.remove();
                return played.map(drop);
            }
            let advice = format!("{}, and the same command goes on from there", kept());
            let result = played.map_err(|error| match error.kind() {
                ErrorKind::Interrupted => Error::interrupted(format!("Stopped. {advice}.")),
                _ => Error::failure(format!("{error}\n{advice}.")),
            })?;
            let failed = save(result, outputs).map_err(|error| match error.kind() {
                ErrorKind::Interrupted => Error::interrupted("Stopped. The same command draws the rest."),
                _ => error,
            })?;
            if failed > 0 {
                // The other points stay in the partial results, so that the same command plays only these again.
                return Err(Error::failure(format!(
                    "points that could not be played: {failed}; they are marked, and all others are saved"
                )));
            }
            partial.remove();
            Ok(())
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
