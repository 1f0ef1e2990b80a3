//! A run's fitness curves, read back from its folder.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::run::store::generations::{PREFIXES, Row, rows};
use crate::run::store::limited_read;
use crate::run::store::limited_read::damaged;
use crate::run::store::paths::{GENERATIONS, REFERENCES, SUMMARY, is_replicate_name};
use crate::run::store::references::References;
use crate::run::store::summary::Summary;

/// A longer run's curves are thinned as they are read, so that its end needs no more memory than this many rows.
const MOST_ROWS: usize = 100_000;

/// All that a plot of one run needs.
#[derive(Clone, Debug)]
pub struct History {
    /// The folder's name.
    pub name: String,
    pub references: References,
    /// At least one. Of a very long run, only the first, the last and evenly spaced ones between.
    pub rows: Vec<Row>,
    /// The champion's mean fitness in the final test, if the last of `rows` has been tested.
    pub test: Option<f64>,
}

/// The runs of one folder for one side: a single run, or its replicates.
#[derive(Clone, Debug)]
pub struct Group {
    /// The folder's name.
    pub name: String,
    /// At least one.
    pub runs: Vec<History>,
}

impl Group {
    /// One group, or after coevolution the prey's and then the predators'.
    pub fn read(folder: &Path) -> Result<Vec<Self>> {
        let mut groups: Vec<Self> = Vec::new();
        for run in &run_folders(folder) {
            for (side, history) in History::read(run)?.into_iter().enumerate() {
                if side == groups.len() {
                    groups.push(Self { name: name_of(folder), runs: Vec::new() });
                }
                groups[side].runs.push(history);
            }
        }
        if groups.is_empty() {
            return Err(Error::input("no generation has finished yet; try again later").at(folder.display()));
        }
        Ok(groups)
    }
}

impl History {
    /// One for each side that evolves, or none before the first generation. It takes no lock, so it works while
    /// the run is going.
    fn read(folder: &Path) -> Result<Vec<Self>> {
        let path = folder.join(GENERATIONS);
        let file = limited_read::open(&path).map_err(|cause| {
            Error::input(format!(
                "cannot read {GENERATIONS}: {cause}; give a folder that `redqueen evolve` made"
            ))
            .at(folder.display())
        })?;
        let table = limited_read::read_rows(&mut BufReader::new(file), MOST_ROWS)
            .map_err(|cause| damaged(&path, cause))?;
        let summary: Option<Summary> = limited_read::read_json(&folder.join(SUMMARY));
        let mut histories = Vec::new();
        for (side, prefix) in PREFIXES.into_iter().enumerate() {
            let rows = rows(&table, prefix).map_err(|cause| damaged(&path, cause))?;
            let Some(last) = rows.last() else { break };
            let tested = summary
                .iter()
                .filter(|summary| summary.generations == last.generation)
                .flat_map(Summary::sides)
                .nth(side);
            let test = tested.and_then(|summary| summary.test.first()?.fitness.mean);
            let references = References::read(folder, REFERENCES[side])?;
            histories.push(Self { name: name_of(folder), references, rows, test });
        }
        Ok(histories)
    }
}

/// The folders of the replicates that have begun, in order, or else `folder` itself.
pub(super) fn run_folders(folder: &Path) -> Vec<PathBuf> {
    let is_replicate =
        |path: &PathBuf| is_replicate_name(&path.file_name().unwrap_or_default().to_string_lossy());
    let inside = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut runs: Vec<PathBuf> =
        inside.filter(|path| is_replicate(path) && path.join(GENERATIONS).exists()).collect();
    runs.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    if runs.is_empty() {
        runs.push(folder.to_owned());
    }
    runs
}

pub(super) fn name_of(folder: &Path) -> String {
    let absolute = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    absolute.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
