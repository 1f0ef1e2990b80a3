//! The two logs of a run. `best.jsonl` is the record, and `generations.csv` can be made again from it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Row;
use super::folder::{BEST_GENOMES, CHANGED_GENERATIONS};
use super::history::GENERATIONS;
use super::journal::{Journal, Mark};
use crate::error::{Error, Result};
use crate::policy::{Policy, PolicyFile};

/// Where both logs stood at a checkpoint.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Marks {
    generations: Mark,
    best_genomes: Mark,
}

impl Marks {
    /// Whether the record still begins as it did.
    pub fn hold(self, folder: &Path) -> bool {
        self.best_genomes.holds(&folder.join(BEST_GENOMES))
    }
}

/// One line of `best.jsonl`.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    row: &'a Row,
    policy: PolicyFile,
}

pub struct Logs {
    generations: Journal,
    best_genomes: Journal,
}

impl Logs {
    /// Cuts both logs back to `marks`, which must [hold](Marks::hold). A `generations.csv` that has changed, as
    /// it does when a spreadsheet saves it, is set aside and written again, with a line added to `notes`.
    pub fn open(folder: &Path, marks: Marks, notes: &mut Vec<String>) -> Result<Self> {
        let (csv, record) = (folder.join(GENERATIONS), folder.join(BEST_GENOMES));
        let best_genomes = Journal::open(record.clone(), marks.best_genomes)?;
        let intact = marks.generations.holds(&csv);
        if !intact {
            let kept = fs::rename(&csv, folder.join(CHANGED_GENERATIONS)).is_ok();
            let kept = if kept {
                format!(", and what was there is now {CHANGED_GENERATIONS}")
            } else {
                String::new()
            };
            notes
                .push(format!("{GENERATIONS} had changed, so it is written again from {BEST_GENOMES}{kept}"));
        }
        let mut generations = Journal::open(csv, if intact { marks.generations } else { Mark::default() })?;
        if generations.is_empty() {
            generations.append(Row::HEADER)?;
            let unreadable =
                |cause: &dyn std::fmt::Display| Error::failure(cause.to_string()).at(record.display());
            for line in BufReader::new(File::open(&record).map_err(|cause| unreadable(&cause))?).lines() {
                let line = line.map_err(|cause| unreadable(&cause))?;
                generations.append(
                    &serde_json::from_str::<Row>(&line).map_err(|cause| unreadable(&cause))?.line(),
                )?;
            }
        }
        Ok(Self { generations, best_genomes })
    }

    pub fn append(&mut self, row: &Row, best: &Policy) -> Result<()> {
        let line = serde_json::to_string(&Line { row, policy: best.into() });
        self.best_genomes
            .append(&line.map_err(|cause| Error::cannot_write(BEST_GENOMES.as_ref(), cause))?)?;
        self.generations.append(&row.line())
    }

    pub fn sync(&self) -> Result<Marks> {
        Ok(Marks { generations: self.generations.sync()?, best_genomes: self.best_genomes.sync()? })
    }
}
