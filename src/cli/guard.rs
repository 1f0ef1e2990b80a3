//! The check that every output of every command passes before the work begins.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::{self, FileId, Route};
use crate::input::locate;
use crate::policy::{Policy, champion_path};
use crate::run::store::ownership::is_runs_data;

/// The files that a command reads and writes. No output may replace an input, a run's data or another output.
#[derive(Default)]
pub struct Guard {
    inputs: Vec<Place>,
    outputs: Vec<Place>,
}

/// A path as it was given, and the file that it leads to.
struct Place {
    path: PathBuf,
    route: Route,
    id: Option<FileId>,
}

impl Place {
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
    /// For a command that plays these policies. Commands that read only runs need no inputs, since the data of every
    /// run is guarded anyway.
    pub fn reading<'a>(policies: impl IntoIterator<Item = &'a Policy>) -> Self {
        let inputs = policies.into_iter().filter_map(|policy| Place::of(&file_of(policy)?).ok());
        Self { inputs: inputs.collect(), outputs: Vec::new() }
    }

    /// Adds outputs, unless something would be lost by writing them.
    pub fn add(&mut self, paths: &[PathBuf]) -> Result<()> {
        paths.iter().try_for_each(|path| self.add_one(path))
    }

    fn add_one(&mut self, path: &Path) -> Result<()> {
        if files::is_device(path) {
            return Ok(());
        }
        let refuse = |why: String| Error::input(format!("{why}; choose another name")).at(path.display());
        let output = Place::of(path).map_err(|cause| refuse(cause.to_string()))?;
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
    pub fn check(mut self, paths: &[PathBuf]) -> Result<()> {
        self.add(paths)?;
        self.outputs.iter().try_for_each(|output| files::check_writable(&output.path))
    }
}

/// The file that a policy was read from. A policy bears the name by which it was asked for.
fn file_of(policy: &Policy) -> Option<PathBuf> {
    let (role, path) = (policy.role(), locate(policy.name(), Path::new("")));
    let file = if path.is_dir() { champion_path(&path, Some(role.side)).ok()? } else { path };
    (file.exists() && role.preset(policy.name()).is_err()).then_some(file)
}
