//! The check that every output of every command passes before the work begins.

use std::fs;
use std::path::{Path, PathBuf};

use super::format::{Format, beginning};
use super::signature::is_ours;
use crate::error::{Error, Result};
use crate::files::{self, FileId, Route};
use crate::run::store::ownership::is_runs_data;
use crate::study::Lineup;

/// The files that a command reads and writes. No output may replace an input, a run's data or another output.
///
/// A name that the user has typed replaces only a file of the output's format. Any other name is a *default* one, and
/// replaces only a file that redqueen wrote.
#[derive(Default)]
pub struct Guard {
    inputs: Vec<ResolvedPath>,
    outputs: Vec<ResolvedPath>,
}

/// A path as it was given, and the file that it leads to.
struct ResolvedPath {
    path: PathBuf,
    route: Route,
    id: Option<FileId>,
}

impl ResolvedPath {
    fn of(path: &Path) -> std::io::Result<Self> {
        let route = Route::of(path)?;
        let id = fs::metadata(&route.end).ok().as_ref().and_then(FileId::of);
        Ok(Self { path: path.to_owned(), route, id })
    }

    /// Whether they are one file, or one would have to be the other's folder.
    fn collides_with(&self, other: &Self) -> bool {
        let (end, other_end) = (&self.route.end, &other.route.end);
        self.id.is_some() && self.id == other.id || end.starts_with(other_end) || other_end.starts_with(end)
    }
}

impl Guard {
    /// For a command that plays a lineup. Commands that read only runs need no inputs, since the data of every
    /// run is guarded anyway.
    pub fn reading(lineup: &Lineup) -> Self {
        let sources =
            lineup.policies().filter_map(|policy| policy.source()).filter(|source| source.file.is_file());
        let inputs = sources.filter_map(|source| ResolvedPath::of(&source.file).ok());
        Self { inputs: inputs.collect(), outputs: Vec::new() }
    }

    /// Adds an output whose name the user has typed, if there is one.
    pub fn typed(self, path: Option<&Path>, format: Format) -> Result<Self> {
        path.into_iter().try_fold(self, |guard, path| guard.add(path, Some(format)))
    }

    /// Adds outputs whose names are ours.
    pub fn by_default(self, paths: &[impl AsRef<Path>]) -> Result<Self> {
        paths.iter().try_fold(self, |guard, path| guard.add(path.as_ref(), None))
    }

    /// Adds the output that was `typed`, or else the `defaults`.
    pub fn typed_or_default(
        self,
        typed: Option<&Path>,
        format: Format,
        defaults: &[impl AsRef<Path>],
    ) -> Result<Self> {
        if typed.is_some() { self.typed(typed, format) } else { self.by_default(defaults) }
    }

    /// Refuses an output by which something would be lost. Only a typed name comes with a `format`.
    fn add(mut self, path: &Path, format: Option<Format>) -> Result<Self> {
        if files::is_device(path) {
            return Ok(self);
        }
        let refuse = |why: String| Error::input(format!("{why}; choose another name")).at(path.display());
        let output = ResolvedPath::of(path).map_err(|cause| refuse(cause.to_string()))?;
        if is_runs_data(path, &output.route) {
            return Err(refuse("a run keeps its own data there".to_owned()));
        }
        for (others, verb) in [(&self.inputs, "reads"), (&self.outputs, "also writes")] {
            if let Some(other) = others.iter().find(|other| other.collides_with(&output)) {
                let why = format!("it would replace {}, which this command {verb}", other.path.display());
                return Err(refuse(why));
            }
        }
        check_replaceable(&output.route.end, format).map_err(|why| Error::input(why).at(path.display()))?;
        self.outputs.push(output);
        Ok(self)
    }

    /// Tries whether all outputs can be written. That makes their folders, so it comes last.
    pub fn check(self) -> Result<()> {
        self.outputs.iter().try_for_each(|output| files::check_writable(&output.path))
    }
}

/// An empty file holds nothing to lose.
fn check_replaceable(path: &Path, format: Option<Format>) -> Result<(), String> {
    if !fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0) {
        return Ok(());
    }
    let bytes = beginning(path)
        .map_err(|cause| format!("cannot tell what this file holds: {cause}; move it, or write elsewhere"))?;
    match format {
        Some(format) if !format.is_of(path, &String::from_utf8_lossy(&bytes)) => Err(format!(
            "this file is not {0}, so {0} does not replace it; move it, or choose another name",
            format.noun()
        )),
        None if !is_ours(path, &bytes) && Format::Policy.is_of(path, "") => {
            Err("this file is a policy, so it is not replaced; move it, or write elsewhere".to_owned())
        }
        None if !is_ours(path, &bytes) => {
            Err("this file is not as redqueen writes it, so it is not replaced; move it, or write elsewhere"
                .to_owned())
        }
        _ => Ok(()),
    }
}
