//! Paths that come from Python.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;

use crate::input;

/// Where a path leads, as the program reads it: `~` is the home folder.
#[pyfunction]
pub fn locate(path: PathBuf) -> PathBuf {
    path.to_str().map(|text| input::locate(text, Path::new(""))).unwrap_or(path)
}
