//! Saving all that a run needs to go on, and reading it back.

use std::fs;
use std::path::Path;

use ndarray::Array1;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::logs::LogPositions;
use super::migration::files as migration;
use super::paths::{
    BEST_GENOMES, CHECKPOINT, DAMAGED_CHECKPOINT, EXPERIMENT, FORMAT, PREVIOUS_CHECKPOINT, SUMMARY,
};
use super::repair::Repair;
use crate::error::{Error, Result};
use crate::files::limited_read::{has_content, read_checkpoint};
use crate::files::{self, Draft};
use crate::run::experiment::Experiment;

/// The results version of the world from one generation on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ResultsVersion {
    pub version: u32,
    pub from_generation: u64,
}

/// A run between two generations. It holds no time, path or host.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    pub fingerprint: Map<String, Value>,
    pub versions: Vec<ResultsVersion>,
    pub sides: Vec<SavedSide>,
    pub logs: LogPositions,
}

/// The search of one side. Its genomes are laid out by the names in the folder's manifest.
#[derive(Serialize, Deserialize)]
pub struct SavedSide {
    pub state: Value,
    pub optimiser: Value,
    /// The point from which a new optimiser begins, in place of the saved one. Only the migration sets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restart: Option<Array1<f64>>,
}

/// The file. The checksum is of the exact text of `state`.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u32,
    crc32: u32,
    #[serde(borrow)]
    state: &'a RawValue,
}

/// The part of the file that every format has.
#[derive(Deserialize)]
struct Header {
    format: u64,
}

impl Checkpoint {
    /// At every moment of this, one of the two files is whole.
    pub fn save(&self, folder: &Path) -> Result<()> {
        let path = folder.join(CHECKPOINT);
        let text = self.to_text().map_err(|cause| Error::cannot_write(&path, cause))?;
        let draft = Draft::write(&path, text.as_bytes())?;
        if path.exists() {
            let previous = folder.join(PREVIOUS_CHECKPOINT);
            fs::rename(&path, &previous).map_err(|cause| Error::cannot_write(&previous, cause))?;
        }
        draft.publish()
    }

    fn to_text(&self) -> serde_json::Result<String> {
        let state = serde_json::value::to_raw_value(self)?;
        let crc32 = crc32fast::hash(state.get().as_bytes());
        Ok(serde_json::to_string(&Envelope { format: FORMAT, crc32, state: &state })? + "\n")
    }

    /// The newest checkpoint that is whole and that agrees with the log.
    pub fn find(folder: &Path, experiment: &Experiment, repaired: impl Fn(Repair)) -> Result<Option<Self>> {
        let mut faults = Vec::new();
        for name in [CHECKPOINT, PREVIOUS_CHECKPOINT].into_iter().filter(|name| folder.join(name).exists()) {
            match Self::read(folder, name, experiment) {
                Ok(checkpoint) => {
                    // Left in place, a bad newest file would displace this good one at the next save.
                    if name != CHECKPOINT {
                        let _ = files::set_aside(&folder.join(CHECKPOINT), DAMAGED_CHECKPOINT);
                    }
                    faults.pop().map(Repair::PreviousCheckpoint).into_iter().for_each(&repaired);
                    return Ok(Some(checkpoint));
                }
                Err(fault) => faults.push(fault),
            }
            if let Some(format) = format_of(&folder.join(name)).filter(|format| *format > FORMAT.into()) {
                let why =
                    format!("{name} has format {format}, and this program knows {FORMAT}; update redqueen");
                return Err(Error::input(why).at(folder.display()));
            }
        }
        if faults.is_empty() {
            if ![BEST_GENOMES, SUMMARY].iter().any(|name| has_content(&folder.join(name))) {
                // It was killed before its first checkpoint.
                return Ok(None);
            }
            faults.push(format!("{CHECKPOINT} is missing"));
        }
        faults.dedup();
        Err(Error::input(format!(
            "{}; restore the folder from a copy, or play the same run again with `redqueen evolve` on its \
             {EXPERIMENT}",
            faults.join(", and ")
        ))
        .at(folder.display()))
    }

    /// The newest whole checkpoint of another run, which may be going. It changes nothing there.
    pub fn newest(folder: &Path, experiment: &Experiment) -> Result<Self> {
        Self::read(folder, CHECKPOINT, experiment)
            .or_else(|fault| Self::read(folder, PREVIOUS_CHECKPOINT, experiment).or(Err(fault)))
            .map_err(|fault| {
                Error::input(format!(
                    "{fault}; give the folder of one run that has played, or of one replicate"
                ))
                .at(folder.display())
            })
    }

    /// The checkpoint in one file, or what is wrong with it.
    fn read(folder: &Path, name: &str, experiment: &Experiment) -> Result<Self, String> {
        let bytes = read_checkpoint(&folder.join(name))
            .map_err(|cause| format!("{name} cannot be read ({cause})"))?;
        let checkpoint = Self::parse(&bytes, experiment).ok_or_else(|| format!("{name} is damaged"))?;
        let agrees = checkpoint.logs.hold(folder);
        agrees.then_some(checkpoint).ok_or_else(|| format!("{BEST_GENOMES} has been cut or changed"))
    }

    fn parse(bytes: &[u8], experiment: &Experiment) -> Option<Self> {
        let Envelope { format, crc32, state } = serde_json::from_slice(bytes).ok()?;
        let text = Some(state.get()).filter(|text| crc32fast::hash(text.as_bytes()) == crc32)?;
        match format {
            FORMAT => serde_json::from_str(text).ok(),
            1 => serde_json::from_value(migration::checkpoint(serde_json::from_str(text).ok()?, experiment))
                .ok(),
            _ => None,
        }
    }
}

fn format_of(path: &Path) -> Option<u64> {
    Some(serde_json::from_slice::<Header>(&read_checkpoint(path).ok()?).ok()?.format)
}
