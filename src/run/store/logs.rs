//! The two logs of a run. `best.jsonl` is the record, and `generations.csv` can be made again from it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::append_only::{AppendOnly, LogPosition};
use super::generations::Row;
use super::paths::{BEST_GENOMES, CHANGED_GENERATIONS, GENERATIONS};
use crate::error::{Error, Result};
use crate::files;
use crate::policy::{Policy, PolicyFile};

/// Where both logs stood at a checkpoint.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct LogPositions {
    generations: LogPosition,
    best_genomes: LogPosition,
}

impl LogPositions {
    /// Whether the record still begins as it did.
    pub fn hold(self, folder: &Path) -> bool {
        self.best_genomes.holds(&folder.join(BEST_GENOMES))
    }
}

/// One line of `best.jsonl`. Reading it back for its rows skips the policies.
#[derive(Serialize, Deserialize)]
struct Line<P> {
    #[serde(flatten)]
    row: Row,
    policy: P,
    /// The same for the predators, when both sides evolve.
    #[serde(skip_serializing_if = "Option::is_none")]
    predator: Option<Box<Self>>,
}

impl<P> Line<P> {
    fn rows(&self) -> Vec<Row> {
        std::iter::once(self.row).chain(self.predator.as_ref().map(|line| line.row)).collect()
    }
}

pub struct Logs {
    generations: AppendOnly,
    best_genomes: AppendOnly,
}

impl Logs {
    /// Cuts both logs back to `positions`, which must [hold](LogPositions::hold). A `generations.csv` that has changed, as
    /// it does when a spreadsheet saves it, is set aside and written again, with a line added to `notes`.
    pub fn open(
        folder: &Path,
        positions: LogPositions,
        sides: usize,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let (csv, record) = (folder.join(GENERATIONS), folder.join(BEST_GENOMES));
        let best_genomes = AppendOnly::open(record.clone(), positions.best_genomes)?;
        let intact = positions.generations.holds(&csv);
        if !intact {
            let mut note = format!("{GENERATIONS} had changed, so it is written again from {BEST_GENOMES}");
            if csv.symlink_metadata().is_ok() {
                let kept = files::set_aside(&csv, CHANGED_GENERATIONS)?;
                note += &format!(", and what was there is now {kept}");
            }
            notes.push(note);
        }
        let mut generations =
            AppendOnly::open(csv, if intact { positions.generations } else { LogPosition::default() })?;
        if generations.is_empty() {
            generations.append(&Row::header(sides))?;
            let unreadable = |cause: io::Error| Error::failure(cause.to_string()).at(record.display());
            for line in BufReader::new(File::open(&record).map_err(unreadable)?).lines() {
                let line = line.and_then(|line| Ok(serde_json::from_str::<Line<IgnoredAny>>(&line)?));
                generations.append(&Row::line(&line.map_err(unreadable)?.rows()))?;
            }
        }
        Ok(Self { generations, best_genomes })
    }

    /// Takes each side's row and winner.
    pub fn append(&mut self, sides: &[(Row, Policy)]) -> Result<()> {
        let line = |(row, winner): &(Row, Policy), predator| Line {
            row: *row,
            policy: PolicyFile::from(winner),
            predator,
        };
        let line = line(&sides[0], sides.get(1).map(|predators| Box::new(line(predators, None))));
        let text = serde_json::to_string(&line)
            .map_err(|cause| Error::cannot_write(BEST_GENOMES.as_ref(), cause))?;
        // A second writer shows in the record, even where locks do not reach from one machine to another.
        // `generations.csv` is not checked, since a spreadsheet that saves it must not stop the run.
        self.best_genomes.check_length()?;
        self.best_genomes.append(&text)?;
        self.best_genomes.check_length()?;
        self.generations.append(&Row::line(&line.rows()))
    }

    pub fn sync(&self) -> Result<LogPositions> {
        self.best_genomes.check_length()?;
        Ok(LogPositions { generations: self.generations.sync()?, best_genomes: self.best_genomes.sync()? })
    }
}
