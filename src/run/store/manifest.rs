//! The content of `format.json`, and reading a folder's experiment by it.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::migration::files as migration;
use super::paths::{EXPERIMENT, FORMAT, MANIFEST};
use crate::error::{At, Result};
use crate::files::limited_read;
use crate::run::experiment::layout::Layout;
use crate::run::experiment::{Experiment, Override};
use crate::world::Registry;

/// What a folder with an experiment began as. It is written once.
#[derive(Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// The names behind the stored genomes of the prey and of the predators.
    layouts: [Layout; 2],
    fingerprint: Map<String, Value>,
}

impl Manifest {
    pub fn of(experiment: &Experiment) -> Self {
        let mut fingerprint = experiment.fingerprint();
        // A folder may gain replicates.
        fingerprint.shift_remove("search.replicates");
        Self { format: FORMAT, layouts: experiment.layouts.clone(), fingerprint }
    }

    /// `None` if the folder is of format 1, or has lost the file.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(MANIFEST);
        let Some(value) = limited_read::read_json::<Value>(&path) else { return Ok(None) };
        migration::check_format(&value).at(path.display())?;
        Ok(serde_json::from_value(value).ok())
    }
}

/// The experiment of a run, of replicates or of a cell, with `overrides` of its end. One that has been edited is refused.
pub fn read_experiment(folder: &Path, overrides: &[Override], registry: &Registry) -> Result<Experiment> {
    let Some(manifest) = Manifest::read(folder)? else {
        return migration::experiment(folder, overrides, registry);
    };
    let file = folder.join(EXPERIMENT);
    let written = Experiment::read_stored(&file, overrides, registry)?;
    let laid_out = written.clone().with_layouts(manifest.layouts);
    // An edit can also be why the names do not fit, and is then the fault to report.
    laid_out.as_ref().unwrap_or(&written).check_unchanged(&manifest.fingerprint).at(file.display())?;
    laid_out.at(folder.join(MANIFEST).display())
}
