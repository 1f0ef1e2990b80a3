//! Saving all that a run needs to go on, and reading it back.

use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::logs::LogPositions;
use super::paths::{BEST_GENOMES, CHECKPOINT, DAMAGED_CHECKPOINT, EXPERIMENT, PREVIOUS_CHECKPOINT, SUMMARY};
use crate::error::{Error, Result};
use crate::files::limited_read::{has_content, read_checkpoint};
use crate::files::{self, Draft};

const FORMAT: u64 = 1;

/// The results version of the world from one generation on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ResultsVersion {
    pub version: u32,
    pub from_generation: u64,
}

/// A run between two generations. It holds no time, path or host.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint<L> {
    pub fingerprint: Map<String, Value>,
    #[serde(rename = "eras")]
    pub versions: Vec<ResultsVersion>,
    /// For each side that evolves, its state `L` and its optimiser's state.
    #[serde(rename = "camps")]
    pub sides: Vec<(L, Value)>,
    pub logs: LogPositions,
}

/// The file. The checksum is of the exact text of `state`.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u64,
    crc32: u32,
    #[serde(borrow)]
    state: &'a RawValue,
}

/// The part of the file that every format has.
#[derive(Deserialize)]
struct Header {
    format: u64,
}

impl<L: Serialize + DeserializeOwned> Checkpoint<L> {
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

    /// The newest checkpoint that is whole and that agrees with the log. If it passes over one, it adds to `notes`.
    pub fn find(folder: &Path, notes: &mut Vec<String>) -> Result<Option<Self>> {
        let mut faults = Vec::new();
        for name in [CHECKPOINT, PREVIOUS_CHECKPOINT].into_iter().filter(|name| folder.join(name).exists()) {
            match Self::read(folder, name) {
                Ok(checkpoint) => {
                    // Left in place, a bad newest file would displace this good one at the next save.
                    if name != CHECKPOINT {
                        let _ = files::set_aside(&folder.join(CHECKPOINT), DAMAGED_CHECKPOINT);
                    }
                    notes
                        .extend(faults.pop().map(|fault| format!("{fault}, so the run goes on from {name}")));
                    return Ok(Some(checkpoint));
                }
                Err(fault) => faults.push(fault),
            }
            if let Some(format) = format_of(&folder.join(name)).filter(|format| *format > FORMAT) {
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
    pub fn newest(folder: &Path) -> Result<Self> {
        Self::read(folder, CHECKPOINT)
            .or_else(|fault| Self::read(folder, PREVIOUS_CHECKPOINT).or(Err(fault)))
            .map_err(|fault| {
                Error::input(format!(
                    "{fault}; give the folder of one run that has played, or of one replicate"
                ))
                .at(folder.display())
            })
    }

    /// The checkpoint in one file, or what is wrong with it.
    fn read(folder: &Path, name: &str) -> Result<Self, String> {
        let bytes = read_checkpoint(&folder.join(name))
            .map_err(|cause| format!("{name} cannot be read ({cause})"))?;
        let checkpoint = Self::parse(&bytes).ok_or_else(|| format!("{name} is damaged"))?;
        let agrees = checkpoint.logs.hold(folder);
        agrees.then_some(checkpoint).ok_or_else(|| format!("{BEST_GENOMES} has been cut or changed"))
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let Envelope { format, crc32, state } = serde_json::from_slice(bytes).ok()?;
        let is_whole = format == FORMAT && crc32fast::hash(state.get().as_bytes()) == crc32;
        if is_whole { serde_json::from_str(state.get()).ok() } else { None }
    }
}

fn format_of(path: &Path) -> Option<u64> {
    Some(serde_json::from_slice::<Header>(&read_checkpoint(path).ok()?).ok()?.format)
}
