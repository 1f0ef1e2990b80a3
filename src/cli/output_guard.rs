//! The check that every output of every command passes before the work begins.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::{self, FileId, Route};
use crate::policy::{Policy, champion_path};
use crate::run::store::ownership::is_runs_data;
use crate::study::Lineup;

/// The files that a command reads and writes. No output may replace an input, a run's data or another output.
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
        let file = |policy: &Policy| match policy.source()? {
            folder if folder.is_dir() => champion_path(&folder, Some(policy.role().side)).ok(),
            file => Some(file),
        };
        let inputs = lineup.policies().filter_map(|policy| ResolvedPath::of(&file(policy)?).ok());
        Self { inputs: inputs.collect(), outputs: Vec::new() }
    }

    /// Adds outputs, unless something would be lost by writing them.
    pub fn add(&mut self, paths: &[impl AsRef<Path>]) -> Result<()> {
        paths.iter().try_for_each(|path| self.add_one(path.as_ref()))
    }

    fn add_one(&mut self, path: &Path) -> Result<()> {
        if files::is_device(path) {
            return Ok(());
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
        self.outputs.push(output);
        Ok(())
    }

    /// Takes the last outputs, and tries whether all can be written. That makes their folders, so it comes last.
    pub fn check(mut self, paths: &[impl AsRef<Path>]) -> Result<()> {
        self.add(paths)?;
        self.outputs.iter().try_for_each(|output| files::check_writable(&output.path))
    }
}
