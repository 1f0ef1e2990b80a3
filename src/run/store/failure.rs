//! The error that last stopped a run, kept for `status` until the run is tried again.

use std::fs;
use std::path::Path;

use super::paths::FAILURE;
use crate::error::{Error, ErrorKind};
use crate::files;
use crate::files::limited_read;

/// A signal is no failure. If the disk is the fault, nothing may be kept.
pub fn record(folder: &Path, error: &Error) {
    if error.kind() != ErrorKind::Interrupted {
        let _ = files::Draft::write(&folder.join(FAILURE), format!("{error}\n").as_bytes())
            .and_then(files::Draft::publish);
    }
}

pub fn clear(folder: &Path) {
    let _ = fs::remove_file(folder.join(FAILURE));
}

pub fn read(folder: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&limited_read::read(&folder.join(FAILURE)).ok()?).trim().to_owned())
}
