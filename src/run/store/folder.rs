//! A run's folder, which one process at a time may write to.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::limited_read;
use super::paths::{
    CHECKPOINT, EXPERIMENT, GENERATIONS, LOCK, POLICIES, check_unused, replicate_name, would_overwrite,
};
use crate::error::{Error, Result};
use crate::files;
use crate::policy::{Policy, PolicyFile};
use crate::run::experiment::Experiment;

/// How often, and how long each time, a run waits for [`is_in_use`] to let go of its lock.
const PATIENCE: (u32, Duration) = (1000, Duration::from_millis(5));

/// A folder that this process has to itself, until the value is dropped or the process ends.
pub struct Folder {
    path: PathBuf,
    lock: File,
}

impl Folder {
    /// Makes the folder, and keeps in it the experiment and a copy of each policy file that it names.
    pub fn create(path: &Path, experiment: &mut Experiment) -> Result<Self> {
        check_unused(path)?;
        fs::create_dir_all(path).map_err(|cause| unusable(path, &cause))?;
        let folder = Self::lock(path)?;
        // Again, since another run may have begun and ended before we had the lock.
        check_unused(path)?;
        files::remove_drafts(&path.join(POLICIES));
        let mut copies: Vec<(Policy, String)> = Vec::new();
        for policy in experiment.policies_mut() {
            let name = if let Some(preset) = policy.as_preset() {
                preset.name.to_owned()
            } else if let Some((_, stem)) = copies.iter().find(|(copied, _)| copied == policy) {
                format!("{POLICIES}/{stem}.json")
            } else {
                let taken: Vec<String> = copies.iter().map(|(_, stem)| stem.clone()).collect();
                let (mut stem, side) = (files::safe_stem(policy.name()), policy.role().side);
                if copies.iter().any(|(copied, other)| *other == stem && copied.role().side != side) {
                    stem = format!("{stem}-{side}");
                }
                let stem = files::distinct_name(&stem, &taken);
                let name = format!("{POLICIES}/{stem}.json");
                // A start that was killed may have left this very copy.
                if path.join(&name).exists() && policy.role().find(&name, path).ok().as_ref() != Some(policy)
                {
                    return Err(would_overwrite(&name).at(path.display()));
                }
                folder.write_json(&name, &PolicyFile::from(&*policy))?;
                copies.push((policy.clone(), stem));
                name
            };
            *policy = policy.clone().named(name);
        }
        folder.write_experiment(experiment)?;
        Ok(folder)
    }

    pub fn open(path: &Path) -> Result<Self> {
        let holds = |name: &str| path.join(name).exists();
        let has_played = [CHECKPOINT, GENERATIONS, &replicate_name(1)].into_iter().any(holds);
        let why = match (holds(EXPERIMENT), has_played, holds(LOCK)) {
            (true, true, _) | (true, _, true) => return Self::lock(path),
            (false, true, _) => format!("{EXPERIMENT} is missing; restore it from a copy"),
            (false, _, true) => {
                "this run was stopped before it began; start it again with `redqueen evolve`".into()
            }
            _ if path.exists() => "this is not a run's folder; give one that `redqueen evolve` made".into(),
            _ => "no such folder; give one that `redqueen evolve` made".into(),
        };
        Err(Error::input(why).at(path.display()))
    }

    fn lock(path: &Path) -> Result<Self> {
        let lock = File::create(path.join(LOCK)).map_err(|cause| unusable(path, &cause))?;
        // Any other error is a file system without locks, as on some clusters, where a run should still work.
        let mut waits = 0;
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if waits == PATIENCE.0 || is_in_use(path) {
                let why = "another redqueen is working in this folder; wait for it, or stop it";
                return Err(Error::input(why).at(path.display()));
            }
            waits += 1;
            std::thread::sleep(PATIENCE.1);
        }
        files::remove_drafts(path);
        Ok(Self { path: path.to_owned(), lock })
    }

    /// Fails once the path no longer leads to our lock. To go on would split the run between two folders, or write
    /// over another run that has taken this one's place.
    pub fn check_held(&self) -> Result<()> {
        let is_held = match fs::metadata(self.file(LOCK)) {
            Ok(found) => self.lock.metadata().ok().is_none_or(|held| is_same_file(&held, &found)),
            Err(cause) => cause.kind() != io::ErrorKind::NotFound,
        };
        let why = "the folder was moved, or its lock deleted, while the run was going; if it was moved, resume it \
                   there or move it back";
        if is_held { Ok(()) } else { Err(Error::failure(why).at(self.path.display())) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn write_experiment(&self, experiment: &Experiment) -> Result<()> {
        self.check_held()?;
        files::write(&self.file(EXPERIMENT), experiment.to_toml())
    }

    pub fn write_json(&self, name: &str, value: &impl serde::Serialize) -> Result<()> {
        self.check_held()?;
        files::write_json(&self.file(name), value)
    }

    /// Deletes a folder within this one, whose files are about to be written anew.
    pub fn clear(&self, name: &str) -> Result<()> {
        self.check_held()?;
        let _ = fs::remove_dir_all(self.file(name));
        Ok(())
    }

    /// A JSON file of the run that can be made again, or `None` if it is missing or damaged.
    pub fn read_json<T: serde::de::DeserializeOwned>(&self, name: &str) -> Option<T> {
        limited_read::read_json(&self.file(name))
    }
}

#[cfg(unix)]
fn is_same_file(a: &fs::Metadata, b: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

/// Elsewhere, a folder with open files cannot be moved.
#[cfg(not(unix))]
fn is_same_file(_: &fs::Metadata, _: &fs::Metadata) -> bool {
    true
}

/// Whether a run holds the folder's lock. Asking shares the lock for an instant, which a run that is starting
/// waits out.
pub fn is_in_use(path: &Path) -> bool {
    limited_read::open(&path.join(LOCK))
        .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Makes the first of `parent/name`, `parent/name-2`, ... that does not exist, even if others are doing the same.
pub fn unused_path(parent: &Path, name: &str) -> Result<PathBuf> {
    fs::create_dir_all(parent).map_err(|cause| unusable(parent, &cause))?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_waits_for_a_reader_of_its_lock_and_refuses_another_run() {
        let folder = tempfile::tempdir().unwrap();
        let reader = File::create(folder.path().join(LOCK)).unwrap();
        reader.lock_shared().unwrap();
        assert!(!is_in_use(folder.path()));
        std::thread::spawn(move || {
            std::thread::sleep(10 * PATIENCE.1);
            drop(reader);
        });
        let _run = Folder::lock(folder.path()).unwrap();
        assert!(is_in_use(folder.path()) && Folder::lock(folder.path()).is_err());
    }
}
