//! A run's folder, which one process at a time may write to.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use super::clock::SavedClock;
use super::lock::Lock;
use super::manifest::Manifest;
use super::migration::files as migration;
use super::ownership::{check_unused, is_grids_name, is_runs_name, would_overwrite};
use super::parent::ParentState;
use super::paths::{
    CHECKPOINT, CLOCK, EXPERIMENT, GENERATIONS, GRID, LOCK, MANIFEST, PARENT, POLICIES, replicate_name,
};
use crate::error::{Error, Result};
use crate::files::{self, Draft};
use crate::policy::{Policy, PolicyFile};
use crate::run::experiment::{Experiment, Parent};

/// A folder that this process has to itself, until the value and its clones are dropped or the process ends.
#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    lock: Arc<Lock>,
}

impl Folder {
    /// Makes the folder, and keeps in it the experiment and a copy of each policy file and parent that it names.
    pub fn create(path: &Path, experiment: &mut Experiment) -> Result<Self> {
        let folder = Self::claim(path, check_unused)?;
        files::remove_drafts(&path.join(POLICIES), |name| name.ends_with(".json"));
        folder.keep_inputs("", experiment)?;
        // The manifest comes first, since an experiment without one is taken for format 1.
        folder.write_json(MANIFEST, &Manifest::of(experiment))?;
        folder.write(EXPERIMENT, &experiment.to_toml())?;
        Ok(folder)
    }

    /// Copies the policy files and the parent that the `experiment` names to paths that begin with `within`, and makes it name the copies.
    pub(super) fn keep_inputs(&self, within: &str, experiment: &mut Experiment) -> Result<()> {
        let mut copies = Vec::new();
        experiment.rename_policies(|policy| self.keep(within, policy, &mut copies))?;
        if let Some(parent) = ParentState::of(experiment)? {
            let name = format!("{within}{PARENT}");
            self.write(&name, &serde_json::json!(parent).to_string())?;
            experiment.parent = Some(Parent { path: self.file(&name), name });
        }
        Ok(())
    }

    /// Makes and locks a folder that passes the `check`.
    pub(super) fn claim(path: &Path, check: fn(&Path) -> Result<()>) -> Result<Self> {
        check(path)?;
        files::make_folder(path).map_err(|cause| unusable(path, &cause))?;
        let lock = acquire_lock(path)?;
        // Again, since another run may have begun and ended before we had the lock.
        check(path)?;
        Self::with_lock(path, lock)
    }

    /// The name by which the run finds `policy` again: a preset's own, or else the path of its copy in this folder.
    /// `copies` holds those made so far, each with the stem of its file.
    fn keep(&self, within: &str, policy: &Policy, copies: &mut Vec<(Policy, String)>) -> Result<String> {
        if let Some(preset) = policy.as_preset() {
            return Ok(preset.name.to_owned());
        }
        if let Some((_, stem)) = copies.iter().find(|(copied, _)| copied == policy) {
            return Ok(format!("{within}{POLICIES}/{stem}.json"));
        }
        let mut stem = files::safe_stem(policy.name());
        // The name tells which replicate has stood for a folder of them.
        let source = policy.source().filter(|source| source.replicate.is_some());
        if let Some(replicate) = source.and_then(|source| source.file.parent()?.file_name()) {
            stem = format!("{stem}-{}", replicate.display());
        }
        let role = policy.role();
        if copies.iter().any(|(copied, other)| *other == stem && copied.role().side != role.side) {
            stem = format!("{stem}-{}", role.side);
        }
        let taken: Vec<String> = copies.iter().map(|(_, stem)| stem.clone()).collect();
        let stem = files::distinct_name(&stem, &taken);
        let name = format!("{within}{POLICIES}/{stem}.json");
        // A start that was killed may have left this very copy.
        if self.file(&name).exists() && role.find(&name, &self.path).ok().as_ref() != Some(policy) {
            return Err(would_overwrite(&name).at(self.path.display()));
        }
        self.write_json(&name, &PolicyFile::from(policy))?;
        copies.push((policy.clone(), stem));
        Ok(name)
    }

    pub fn open(path: &Path) -> Result<Self> {
        let holds = |name: &str| path.join(name).exists();
        let has_played = [CHECKPOINT, GENERATIONS, &replicate_name(1)].into_iter().any(holds);
        let why = match (holds(EXPERIMENT), has_played, holds(LOCK)) {
            _ if holds(GRID) => return Self::with_lock(path, acquire_lock(path)?),
            (true, true, _) | (true, _, true) => return Self::with_lock(path, acquire_lock(path)?),
            (false, true, _) => format!("{EXPERIMENT} is missing; restore it from a copy"),
            (false, _, true) => {
                "this run was stopped before it began; start it again with `redqueen evolve`".into()
            }
            _ if path.exists() => "this is not a run's folder; give one that `redqueen evolve` made".into(),
            _ => "no such folder; give one that `redqueen evolve` made".into(),
        };
        Err(Error::input(why).at(path.display()))
    }

    fn with_lock(path: &Path, mut lock: Lock) -> Result<Self> {
        lock.take_over()?;
        files::remove_drafts(path, |name| {
            is_runs_name(name) || path.join(GRID).exists() && is_grids_name(name)
        });
        Ok(Self { path: path.to_owned(), lock: Arc::new(lock) })
    }

    /// Fails if the folder has been moved, or another process has taken it over.
    pub fn check_held(&self) -> Result<()> {
        self.lock.check_held()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn write_experiment(&self, experiment: &Experiment) -> Result<()> {
        self.write(EXPERIMENT, &experiment.to_toml())?;
        Manifest::read(&self.path)?
            .map_or_else(|| self.write_json(MANIFEST, &Manifest::of(experiment)), |_| Ok(()))
    }

    /// Brings a folder without a manifest to the present format. Its `experiment` is known to be the one that it began with.
    pub fn upgrade(&self, experiment: &Experiment) -> Result<()> {
        Manifest::read(&self.path)?.map_or_else(|| self.write_experiment(experiment), |_| Ok(()))
    }

    /// Keeps what is left of a `--for`.
    pub fn save_time_left(&self, time: Option<Duration>) -> Result<()> {
        let seconds_left = time.map(|time| time.as_secs_f64());
        self.write_json(CLOCK, &SavedClock { seconds_left, ..SavedClock::read(&self.path) })
    }

    pub fn write_json(&self, name: &str, value: &impl serde::Serialize) -> Result<()> {
        self.write(name, &files::json_text(&self.file(name), value)?)
    }

    /// A symbolic link of this name is replaced, since the file that it leads to is not the run's.
    pub(super) fn write(&self, name: &str, text: &str) -> Result<()> {
        self.check_held()?;
        let draft = Draft::write(&self.file(name), text.as_bytes())?;
        // Again, since syncing the draft takes a while.
        self.check_held()?;
        draft.publish()
    }

    /// A JSON file of the run that can be made again, or `None` if it is missing or damaged.
    pub fn read_json<T: serde::de::DeserializeOwned>(&self, name: &str) -> Option<T> {
        migration::read(&self.file(name)).ok()
    }
}

fn acquire_lock(path: &Path) -> Result<Lock> {
    let why = "another redqueen is working in this folder; wait for it, or stop it";
    let lock = Lock::acquire(path).map_err(|cause| unusable(path, &cause))?;
    lock.ok_or_else(|| Error::input(why).at(path.display()))
}

/// Makes the first of `parent/name`, `parent/name-2`, ... that does not exist, even if others are doing the same.
pub fn unused_path(parent: &Path, name: &str) -> Result<PathBuf> {
    files::make_folder(parent).map_err(|cause| unusable(parent, &cause))?;
    let mut number = 1;
    loop {
        let path = parent.join(files::numbered(name, number));
        match fs::create_dir(&path) {
            Ok(()) => return Ok(path),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(cause) => return Err(unusable(&path, &cause)),
        }
    }
}

fn unusable(path: &Path, cause: &io::Error) -> Error {
    if matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) {
        return Error::cannot_write(path, cause);
    }
    Error::input(format!("cannot write here: {cause}; check the path and its permissions")).at(path.display())
}
