//! The finished parts of a long study, kept in a file so that the same command can go on after a stop.
//!
//! The first line is the request: all that the results depend on. Each further line is one part, as
//! `CHECKSUM KEY JSON`. A line that a kill or a power cut has damaged is skipped, and its part is played again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::request::{Request, checksum};
use crate::error::{Error, Result};
use crate::files;
use crate::files::limited_read;

pub struct PartialResults {
    path: PathBuf,
    file: Mutex<File>,
    /// The JSON of each part that was in the file when it was opened.
    earlier: HashMap<String, String>,
    added: AtomicUsize,
}

impl PartialResults {
    /// Reads the file, or begins it.
    pub fn open(path: &Path, request: &Request) -> Result<Self> {
        if !path.exists() {
            files::write(path, &request.0)?;
        }
        let unusable =
            |why: String| Error::input(format!("{why}; move it away to start anew")).at(path.display());
        let earlier = read(path, request).map_err(|cause| unusable(cause.to_string()))?;
        let file =
            File::options().append(true).open(path).map_err(|cause| Error::cannot_write(path, cause))?;
        Ok(Self { path: path.to_owned(), file: Mutex::new(file), earlier, added: AtomicUsize::new(0) })
    }

    /// The folder that the file lies in.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The number of finished parts.
    pub fn count(&self) -> usize {
        self.earlier.len() + self.added.load(Ordering::Relaxed)
    }

    /// A part that an earlier process finished.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(self.earlier.get(key)?).ok()
    }

    /// Keeps a finished part. The `key` has no spaces.
    pub fn add(&self, key: &str, part: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(part).map_err(|cause| Error::cannot_write(&self.path, cause))?;
        let entry = format!("{key} {json}");
        // The line break comes first, to end any half of a line that a kill has left.
        let line = format!("\n{} {entry}", checksum(&entry));
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(line.as_bytes()).map_err(|cause| Error::cannot_write(&self.path, cause))?;
        self.added.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    /// Deletes the file, once nothing in it is needed.
    pub fn remove(self) {
        let _ = fs::remove_file(self.path);
    }
}

fn read(path: &Path, request: &Request) -> io::Result<HashMap<String, String>> {
    let mut lines = BufReader::new(limited_read::open(path)?).split(b'\n');
    if lines.next().transpose()?.as_deref() != Some(request.0.as_bytes()) {
        return Err(io::Error::other("this file does not hold the partial results of this command"));
    }
    let mut parts = HashMap::new();
    for line in lines {
        parts.extend(parse(&String::from_utf8_lossy(&line?)));
    }
    Ok(parts)
}

fn parse(line: &str) -> Option<(String, String)> {
    let (_, entry) = line.split_once(' ').filter(|(written, entry)| *written == checksum(entry))?;
    entry.split_once(' ').map(|(key, json)| (key.to_owned(), json.to_owned()))
}

/// An empty one, in a folder that lasts as long as the second value.
#[cfg(test)]
pub fn temporary() -> (PartialResults, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (PartialResults::open(&folder.path().join("partial"), &Request::new(&1).unwrap()).unwrap(), folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_lines_of_the_same_request_are_taken_up() {
        let (partial, _folder) = temporary();
        let reopen = |study: u8| PartialResults::open(&partial.path, &Request::new(&study).unwrap());
        for (key, value) in [("whole", 0.1 + 0.2), ("changed", 0.25), ("cut", 0.125)] {
            partial.add(key, &value).unwrap();
        }
        let text = fs::read_to_string(&partial.path).unwrap().replace("changed 0.25", "changed 0.26");
        fs::write(&partial.path, &text[..text.len() - 1]).unwrap();
        reopen(1).unwrap().add("later", &4.0).unwrap();

        let found = ["whole", "changed", "cut", "later"].map(|key| reopen(1).unwrap().get::<f64>(key));
        assert_eq!(found, [Some(0.1 + 0.2), None, None, Some(4.0)]);
        assert!(reopen(2).is_err());
    }
}
