//! The lock by which one process at a time writes to a run's folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::paths::LOCK;
use crate::error::{Error, Result};
use crate::files::limited_read;
use crate::files::{Draft, FileId};

/// How often, and how long each time, a run waits for [`LockState::of`] to let go of its lock.
const RETRIES: u32 = 1000;
const RETRY_PAUSE: Duration = Duration::from_millis(5);

/// Whether a process is writing to a folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LockState {
    Held,
    Free,
    /// The file system has no locks, as on some clusters.
    Unknown,
}

impl LockState {
    /// Asking shares the lock for an instant, which a run that is starting waits out.
    pub fn of(folder: &Path) -> Self {
        match limited_read::open(&folder.join(LOCK)).map(|file| file.try_lock_shared()) {
            Ok(Err(TryLockError::WouldBlock)) => Self::Held,
            Ok(Err(TryLockError::Error(_))) => Self::Unknown,
            Ok(Ok(())) | Err(_) => Self::Free,
        }
    }
}

/// An open lock file. The folder is ours for as long as its `lock` is this very file.
pub struct Lock {
    folder: PathBuf,
    file: File,
    /// False on a file system without locks.
    is_exclusive: bool,
}

impl Lock {
    /// `None` if another process holds it. Call [`Lock::take_over`] before writing.
    pub fn acquire(folder: &Path) -> io::Result<Option<Self>> {
        let file = File::options().write(true).create(true).truncate(false).open(folder.join(LOCK))?;
        for _ in 0..RETRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if LockState::of(folder) == LockState::Held => break,
                Err(TryLockError::WouldBlock) => std::thread::sleep(RETRY_PAUSE),
                locked => {
                    return Ok(Some(Self { folder: folder.to_owned(), file, is_exclusive: locked.is_ok() }));
                }
            }
        }
        Ok(None)
    }

    /// Without locks, nothing tells a run that is going from one that was killed. So the newest process puts a new
    /// lock file in place, and an older one stops at its next [`Lock::check_held`].
    pub fn take_over(&mut self) -> Result<()> {
        if self.is_exclusive {
            return Ok(());
        }
        let path = self.folder.join(LOCK);
        let draft = Draft::write(&path, b"")?;
        self.file = draft.file().try_clone().map_err(|cause| Error::cannot_write(&path, cause))?;
        draft.publish()
    }

    /// Fails once the folder's path no longer leads to our lock. To go on would split the run between two folders,
    /// or write over the work of another process.
    pub fn check_held(&self) -> Result<()> {
        let moved = "the folder was moved, or its lock deleted or replaced, while the run was going; if it was \
                     moved, resume it there or move it back";
        let [ours, found] = [self.file.metadata(), fs::metadata(self.folder.join(LOCK))]
            .map(|metadata| metadata.map(|metadata| FileId::of(&metadata)).map_err(|cause| cause.kind()));
        let is_replaced = match (ours, found) {
            (_, Err(ErrorKind::NotFound)) => return Err(Error::failure(moved).at(self.folder.display())),
            (Ok(ours), Ok(found)) => ours != found,
            // NFS says this of a file that another machine has replaced.
            (ours, _) => ours == Err(ErrorKind::StaleNetworkFileHandle),
        };
        match (is_replaced, self.is_exclusive) {
            (false, _) => Ok(()),
            (true, true) => Err(Error::failure(moved).at(self.folder.display())),
            (true, false) => Err(another_writer(&self.folder)),
        }
    }
}

pub fn another_writer(path: &Path) -> Error {
    let why = "another process has written here, so this one stops, and the run is safe; if that is another \
               redqueen, let it end";
    Error::failure(why).at(path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_waits_for_a_reader_of_its_lock_and_refuses_another_run() {
        let folder = tempfile::tempdir().unwrap();
        let reader = File::create(folder.path().join(LOCK)).unwrap();
        reader.lock_shared().unwrap();
        assert_eq!(LockState::of(folder.path()), LockState::Free);
        std::thread::spawn(move || {
            std::thread::sleep(10 * RETRY_PAUSE);
            drop(reader);
        });
        let _run = Lock::acquire(folder.path()).unwrap().unwrap();
        assert_eq!(LockState::of(folder.path()), LockState::Held);
        assert!(Lock::acquire(folder.path()).unwrap().is_none());
    }
}
