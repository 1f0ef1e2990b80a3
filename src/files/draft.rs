//! Replacing a file in one step, so that a kill or a power cut leaves the old file or the new one, never a part.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};

const ENDING: &str = ".redqueen-draft";

/// A new file beside its place, called `NAME.RANDOM.redqueen-draft`. If it is dropped unpublished, it is deleted.
pub struct Draft {
    file: NamedTempFile,
    place: PathBuf,
}

impl Draft {
    /// An empty one, with the permissions of the file that it will replace. Its folder is made if need be.
    pub fn new(place: &Path) -> io::Result<Self> {
        let mut prefix = place.file_name().unwrap_or_default().to_owned();
        prefix.push(".");
        fs::create_dir_all(folder_of(place))?;
        // `tempfile_in` would make a file that only its owner can read, whatever the umask.
        let file = (tempfile::Builder::new().prefix(&prefix).suffix(ENDING))
            .make_in(folder_of(place), |path| File::create_new(path))?;
        if let Some(old) = fs::metadata(place).ok().filter(fs::Metadata::is_file) {
            // Some file systems have no permissions.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Self { file, place: place.to_owned() })
    }

    /// One whose content is safely on the disk.
    pub fn write(place: &Path, bytes: &[u8]) -> Result<Self> {
        let write = |draft: Self| {
            draft.file().write_all(bytes)?;
            draft.file().sync_all().map(|()| draft)
        };
        Self::new(place).and_then(write).map_err(|cause| Error::cannot_write(place, cause))
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Renames it to its place. A symbolic link there is replaced, and not followed.
    pub fn publish(self) -> Result<()> {
        let Self { file, place } = self;
        file.persist(&place).map_err(|failure| Error::cannot_write(&place, failure.error))?;
        // This makes the rename itself last. Some network file systems cannot sync a folder.
        let _ = File::open(folder_of(&place)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn folder_of(place: &Path) -> &Path {
    place.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Deletes the drafts that a killed process left in a folder. `is_ours` chooses them by the names of their places,
/// since another command may be writing other files there.
pub fn remove_drafts(folder: &Path, is_ours: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let parts = name.to_str().and_then(|name| name.strip_suffix(ENDING)?.rsplit_once('.'));
        if parts.is_some_and(|(place, _)| is_ours(place)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
