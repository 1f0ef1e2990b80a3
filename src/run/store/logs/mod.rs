//! The logs of a run. `best.jsonl` is the record, and `generations.csv` can be made again from it.

mod append_only;
pub mod best_genomes;
pub mod generations;
pub mod genomes;
pub mod population;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use self::append_only::{AppendOnly, LogPosition};
use self::generations::{Row, each_row};
use self::genomes::GenomeRow;
use self::population::PopulationRow;
use super::paths::{BEST_GENOMES, GENERATIONS, GENOMES, POPULATIONS, changed_name};
use super::repair::Repair;
use crate::error::{Error, Result};
use crate::files;
use crate::policy::{Policy, PolicyFile};
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::{EvolvingSide, PREFIXES};

/// Where the logs stood at a checkpoint.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LogPositions {
    generations: LogPosition,
    best_genomes: LogPosition,
    /// Of each table of populations or genomes, by its name.
    tables: BTreeMap<String, LogPosition>,
}

impl LogPositions {
    /// Whether the record still begins as it did.
    pub fn hold(&self, folder: &Path) -> bool {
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

/// What one side adds to the logs in one generation.
pub struct Entry {
    pub row: Row,
    pub winner: Policy,
    pub population: PopulationRow,
    /// Empty unless the experiment records them.
    pub genomes: Vec<GenomeRow>,
}

pub struct Logs {
    generations: AppendOnly,
    best_genomes: AppendOnly,
    /// One of each for each side, but none for genomes unless the experiment records them.
    populations: Vec<AppendOnly>,
    genomes: Vec<AppendOnly>,
}

/// Hands each generation's rows to `visit`, in order, from a `generations.csv` that [`Logs::open`] has made whole.
pub fn replay_rows(folder: &Path, sides: usize, mut visit: impl FnMut(usize, &Row)) -> Result<()> {
    let path = folder.join(GENERATIONS);
    for (side, prefix) in PREFIXES[..sides].iter().enumerate() {
        let read = File::open(&path)
            .map_err(csv::Error::from)
            .and_then(|file| each_row(file, prefix, |row| visit(side, &row)));
        read.map_err(|cause| Error::failure(cause.to_string()).at(path.display()))?;
    }
    Ok(())
}

impl Logs {
    /// Cuts the logs back to `positions`, which must [hold](LogPositions::hold). A `generations.csv` that has changed, as
    /// it does when a spreadsheet saves it, is set aside and written again.
    pub fn open(
        folder: &Path,
        positions: &LogPositions,
        experiment: &Experiment,
        repaired: impl Fn(Repair),
    ) -> Result<Self> {
        let csv = folder.join(GENERATIONS);
        let record = folder.join(BEST_GENOMES);
        let best_genomes = AppendOnly::open(record.clone(), positions.best_genomes)?;
        let intact = positions.generations.holds(&csv);
        if !intact {
            let kept =
                csv.symlink_metadata().is_ok().then(|| files::set_aside(&csv, &changed_name(GENERATIONS)));
            repaired(Repair::Rewritten(kept.transpose()?));
        }
        let mut generations =
            AppendOnly::open(csv, if intact { positions.generations } else { LogPosition::default() })?;
        if generations.is_empty() {
            generations.append(&Row::header(&experiment.sides))?;
            let unreadable = |cause: io::Error| Error::failure(cause.to_string()).at(record.display());
            for line in BufReader::new(File::open(&record).map_err(unreadable)?).lines() {
                let line = line.and_then(|line| Ok(serde_json::from_str::<Line<IgnoredAny>>(&line)?));
                generations.append(&Row::line(&line.map_err(unreadable)?.rows(), &experiment.sides))?;
            }
        }
        let open = |names: &[&'static str]| {
            names
                .iter()
                .map(|name| open_table(folder, name, positions, &repaired))
                .collect::<Result<Vec<_>>>()
        };
        let sides = experiment.sides.len();
        let populations = open(&POPULATIONS[..sides])?;
        let genomes = open(&GENOMES[..if experiment.records_genomes { sides } else { 0 }])?;
        Ok(Self { generations, best_genomes, populations, genomes })
    }

    /// Takes an entry for each of the `sides`.
    pub fn append(&mut self, entries: &[Entry], sides: &[EvolvingSide]) -> Result<()> {
        let line = entries.iter().rev().fold(None, |predator, Entry { row, winner, .. }| {
            Some(Box::new(Line { row: *row, policy: PolicyFile::from(&winner.as_played()), predator }))
        });
        let text = serde_json::to_string(&line)
            .map_err(|cause| Error::cannot_write(BEST_GENOMES.as_ref(), cause))?;
        // A second writer shows in the record, even where locks do not reach from one machine to another.
        // `generations.csv` is not checked, since a spreadsheet that saves it must not stop the run.
        self.best_genomes.check_length()?;
        self.best_genomes.append(&text)?;
        self.best_genomes.check_length()?;
        for (log, (entry, side)) in self.populations.iter_mut().zip(entries.iter().zip(sides)) {
            append_rows(log, || PopulationRow::header(side), [entry.population.line()])?;
        }
        for (log, (entry, side)) in self.genomes.iter_mut().zip(entries.iter().zip(sides)) {
            append_rows(
                log,
                || GenomeRow::header(side),
                entry.genomes.iter().map(|one| one.line(entry.row.generation)),
            )?;
        }
        self.generations.append(&Row::line(&Vec::from_iter(entries.iter().map(|entry| entry.row)), sides))
    }

    pub fn sync(&self) -> Result<LogPositions> {
        self.best_genomes.check_length()?;
        let tables = (POPULATIONS.iter().zip(&self.populations)).chain(GENOMES.iter().zip(&self.genomes));
        let tables = tables.map(|(&name, log)| Ok((name.to_owned(), log.sync()?))).collect::<Result<_>>()?;
        Ok(LogPositions {
            generations: self.generations.sync()?,
            best_genomes: self.best_genomes.sync()?,
            tables,
        })
    }
}

/// Such a table cannot be made again. So one that has changed, or that the checkpoint does not know, is set aside,
/// and a new one begins with the next generation.
fn open_table(
    folder: &Path,
    name: &'static str,
    positions: &LogPositions,
    repaired: impl Fn(Repair),
) -> Result<AppendOnly> {
    let path = folder.join(name);
    let position = positions.tables.get(name).copied().filter(|position| position.holds(&path));
    if position.is_none() && path.symlink_metadata().is_ok_and(|file| file.len() > 0) {
        repaired(Repair::SetAside { table: name, kept: files::set_aside(&path, &changed_name(name))? });
    }
    AppendOnly::open(path, position.unwrap_or_default())
}

fn append_rows(
    table: &mut AppendOnly,
    header: impl FnOnce() -> String,
    rows: impl IntoIterator<Item = String>,
) -> Result<()> {
    let lines: Vec<String> = table.is_empty().then(header).into_iter().chain(rows).collect();
    table.append(&lines.join("\n"))
}
