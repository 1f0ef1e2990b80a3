//! Finding runs on the disk: the one that a path belongs to.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::run::experiment::Experiment;
use crate::run::store::grid::GridFile;
use crate::run::store::manifest::read_experiment;
use crate::run::store::paths::{
    ARCHIVE_POLICIES, EXPERIMENT, FRONT_POLICIES, GENERATIONS, POOL_POLICIES, replicate_name,
};
use crate::world::Registry;

/// The experiment of a run, given its folder or a file such as `RUN/champion.json` or `RUN/front/001.json`.
pub fn experiment_of(path: &Path, registry: &Registry) -> Result<Experiment> {
    let Some(folder) = enclosing_run(path) else {
        if GridFile::is_in(path) {
            return Err(Error::input("this is a whole grid; give one of the folders in its `cells`")
                .at(path.display()));
        }
        let why = if path.exists() { &format!("no run's {EXPERIMENT} is here") } else { "no such folder" };
        let why = format!("{why}; give a folder that `redqueen evolve` made");
        return Err(Error::input(why).at(path.display()));
    };
    read_experiment(&folder, &[], registry)
}

/// The folder of the run that `path` names, or whose file it names.
///
/// The files in a run's `policies/` are copies of its start and its opponents, which did not evolve there.
pub fn enclosing_run(path: &Path) -> Option<PathBuf> {
    if path.is_dir() {
        return (path.join(EXPERIMENT).exists() && !GridFile::is_in(path)).then(|| path.to_owned());
    }
    let mut folder = path.canonicalize().ok()?.parent()?.to_owned();
    if [FRONT_POLICIES, ARCHIVE_POLICIES, POOL_POLICIES].iter().any(|name| folder.ends_with(name)) {
        folder = enclosing_run(&folder).or_else(|| folder.parent().map(Path::to_owned))?;
    }
    // A working folder may hold an experiment.toml too.
    let has_played = folder.join(GENERATIONS).exists() || folder.join(replicate_name(1)).exists();
    enclosing_run(&folder).filter(|_| has_played)
}

/// A folder's own name, even if the path is `.` or a link.
pub fn name_of(folder: &Path) -> String {
    let absolute = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    absolute.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
