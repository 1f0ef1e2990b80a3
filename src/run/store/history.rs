//! A run's curves, read back from its logs. Reading them takes no lock, so the run may be going.

use std::io::BufReader;
use std::path::Path;

use super::logs::generations::{Row, each_row};
use super::paths::{GENERATIONS, REFERENCES};
use super::references::References;
use super::summary::Summary;
use crate::error::{Error, Result};
use crate::files::limited_read::{self, damaged};
use crate::run::experiment::evolving_side::PREFIXES;
use crate::stats::Estimate;

/// A longer run's curves are thinned as they are read, so that its end needs no more memory than this many rows.
const MOST_ROWS: usize = 100_000;

/// One side of one run.
#[derive(Clone, Debug)]
pub struct History {
    pub references: References,
    /// At least one. Of a very long run, only the first, the last and evenly spaced ones between.
    pub rows: Vec<Row>,
    /// `None` until the last of `rows` has been tested.
    pub test: Option<TestScore>,
}

/// A champion's result in the final test.
#[derive(Clone, Copy, Debug)]
pub struct TestScore {
    /// The run's seed.
    pub seed: u64,
    pub fitness: f64,
    /// The test episodes that have the fitness, and all that were played.
    pub episodes: [usize; 2],
}

impl History {
    /// One for each side that evolves, or none before the first generation.
    pub fn read(folder: &Path) -> Result<Vec<Self>> {
        let path = folder.join(GENERATIONS);
        let file = limited_read::open(&path).map_err(|cause| {
            let why =
                format!("cannot read {GENERATIONS}: {cause}; give a folder that `redqueen evolve` made");
            Error::input(why).at(folder.display())
        })?;
        let table = limited_read::read_rows(&mut BufReader::new(file), MOST_ROWS)
            .map_err(|cause| damaged(&path, cause))?;
        let summary = Summary::read(folder).ok().flatten();
        let mut histories = Vec::new();
        for (side, prefix) in PREFIXES.into_iter().enumerate() {
            let mut rows = Vec::new();
            each_row(&table[..], prefix, |row| rows.push(row)).map_err(|cause| damaged(&path, cause))?;
            let Some(last) = rows.last() else { break };
            let summary = summary.as_ref().filter(|summary| summary.generations == last.generation);
            let test = summary.and_then(|summary| TestScore::of(summary.sides().nth(side)?));
            histories.push(Self { references: References::read(folder, REFERENCES[side])?, rows, test });
        }
        Ok(histories)
    }
}

impl TestScore {
    fn of(summary: &Summary) -> Option<Self> {
        let worst_lead = summary.worst_lead.as_ref().map(|worst| worst.lead.estimate);
        let Estimate { mean, n, .. } = worst_lead.unwrap_or(summary.test.first()?.fitness);
        Some(Self { seed: summary.seed, fitness: mean?, episodes: [n, summary.test_episodes] })
    }
}
