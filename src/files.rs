//! Writing a file so that a kill or a power cut leaves the old one or the new one, never a part.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::{Error, Result};

const DRAFT_EXTENSION: &str = "redqueen-draft";

/// Replaces the file at `path` in one step, and makes its folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    // A rename would replace a device or a pipe, such as /dev/stdout, instead of writing to it.
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return fs::write(path, bytes).map_err(|cause| Error::cannot_write(path, cause));
    }
    Draft::write(path, bytes.as_ref())?.publish()
}

/// [`write`] for indented JSON.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(value).map_err(|cause| Error::cannot_write(path, cause))?;
    write(path, text + "\n")
}

/// Refuses, before any work is spent, a path that [`write`] could not write.
pub fn check_writable(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            Err(Error::input(format!("{} is a folder; give the name of a file", path.display())))
        }
        Ok(found) if !found.is_file() => Ok(()),
        _ => Draft::write(path, b"").map(drop).map_err(|error| Error::input(error.to_string())),
    }
}

/// Deletes the drafts that a killed process left in a folder.
pub fn remove_drafts(folder: &Path) {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == DRAFT_EXTENSION)) {
        let _ = fs::remove_file(path);
    }
}

/// A file that is whole on the disk beside its place. Dropped unpublished, it is deleted.
pub struct Draft {
    draft: PathBuf,
    place: PathBuf,
}

impl Draft {
    pub fn write(place: &Path, bytes: &[u8]) -> Result<Self> {
        let mut name = place.as_os_str().to_owned();
        name.push(format!(".{}.{DRAFT_EXTENSION}", std::process::id()));
        let this = Self { draft: name.into(), place: place.to_owned() };
        this.fill(bytes).map_err(|cause| Error::cannot_write(place, cause))?;
        Ok(this)
    }

    pub fn publish(self) -> Result<()> {
        fs::rename(&self.draft, &self.place).map_err(|cause| Error::cannot_write(&self.place, cause))?;
        // This makes the rename itself last. Windows and some network file systems cannot sync a folder.
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn fill(&self, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.folder())?;
        let mut file = File::create(&self.draft)?;
        file.write_all(bytes)?;
        file.sync_all()
    }

    fn folder(&self) -> &Path {
        self.place.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.draft);
    }
}
