//! Files that grow by a line each generation.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::files::limited_read;
use crate::run::store::lock::another_writer;

/// The length and checksum of what a file held at one moment.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct LogPosition {
    bytes: u64,
    crc32: u32,
}

impl LogPosition {
    fn extend(&mut self, bytes: &[u8]) {
        let mut hasher = Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        *self = Self { bytes: self.bytes + bytes.len() as u64, crc32: hasher.finalize() };
    }

    /// Whether the file still begins as it did at this position.
    pub fn holds(self, path: &Path) -> bool {
        let read = || -> io::Result<Self> {
            let mut reader = BufReader::new(limited_read::open(path)?.take(self.bytes));
            let mut found = Self::default();
            while let chunk @ [_, ..] = reader.fill_buf()? {
                let length = chunk.len();
                found.extend(chunk);
                reader.consume(length);
            }
            Ok(found)
        };
        read().unwrap_or_default() == self
    }
}

/// An open log, and what it should hold.
pub struct AppendOnly {
    path: PathBuf,
    file: File,
    position: LogPosition,
}

impl AppendOnly {
    /// Drops whatever follows `position`: generations that the checkpoint does not know, or half a line.
    pub fn open(path: PathBuf, position: LogPosition) -> Result<Self> {
        let open = || {
            File::options().create(true).write(true).truncate(false).open(&path)?.set_len(position.bytes)?;
            File::options().append(true).open(&path)
        };
        let file = open().map_err(|cause| Error::cannot_write(&path, cause))?;
        Ok(Self { path, file, position })
    }

    pub fn is_empty(&self) -> bool {
        self.position.bytes == 0
    }

    /// Fails if the file is longer or shorter than we left it.
    pub fn check_length(&self) -> Result<()> {
        let is_changed = self.file.metadata().is_ok_and(|found| found.len() != self.position.bytes);
        if is_changed { Err(another_writer(&self.path)) } else { Ok(()) }
    }

    pub fn append(&mut self, line: &str) -> Result<()> {
        let line = format!("{line}\n");
        self.file.write_all(line.as_bytes()).map_err(|cause| Error::cannot_write(&self.path, cause))?;
        self.position.extend(line.as_bytes());
        Ok(())
    }

    /// Puts all that was appended safely on the disk, and returns its position.
    pub fn sync(&self) -> Result<LogPosition> {
        self.file.sync_data().map_err(|cause| Error::cannot_write(&self.path, cause))?;
        Ok(self.position)
    }
}
