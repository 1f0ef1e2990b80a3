//! A run's fitness curves, as they are written to its folder and read back.

use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::layout::{REPLICATE, SUMMARY, replicate_name};
use super::{Summary, stored};
use crate::error::{Error, Result};
use crate::policy::Side;

pub const GENERATIONS: &str = "generations.csv";
/// For the first side that evolves, and for the predators if both do.
pub const REFERENCES: [&str; 2] = ["references.json", "references-predator.json"];
/// What begins the names of each one's columns.
const PREFIXES: [&str; 2] = ["", "predator_"];
/// A longer run's curves are thinned as they are read, so that its end needs no more memory than this many rows.
const MOST_ROWS: usize = 100_000;

/// One line of `generations.csv`. Every figure is a fitness, so higher is better; `None` is a missing one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    /// Counted from 1.
    pub generation: u64,
    /// Training episodes so far.
    pub episodes: u64,
    /// The best, mean and standard deviation of the population, on this generation's seeds.
    pub best: Option<f64>,
    pub mean: Option<f64>,
    pub sd: Option<f64>,
    /// This generation's best genome on the curve's fixed seeds.
    pub validation: Option<f64>,
    /// The highest `validation` so far.
    pub best_so_far: Option<f64>,
    /// Episodes spent on `validation` so far.
    pub validation_episodes: u64,
}

impl Row {
    /// After `generation`, in the order of [`Row::line`].
    const COLUMNS: [&str; 7] =
        ["episodes", "best", "mean", "sd", "validation", "best_so_far", "validation_episodes"];

    pub(super) fn header(sides: usize) -> String {
        let columns =
            PREFIXES[..sides].iter().flat_map(|prefix| Self::COLUMNS.map(|name| format!(",{prefix}{name}")));
        std::iter::once("generation".to_owned()).chain(columns).collect()
    }

    /// Each side's row of one generation, with the fewest digits that read back exactly.
    pub(super) fn line(sides: &[Self]) -> String {
        let fields = sides.iter().map(|row| {
            let figures = [row.best, row.mean, row.sd, row.validation, row.best_so_far];
            let figures = figures.map(|figure| figure.map_or_else(String::new, |figure| figure.to_string()));
            format!(",{},{},{}", row.episodes, figures.join(","), row.validation_episodes)
        });
        std::iter::once(sides[0].generation.to_string()).chain(fields).collect()
    }
}

/// What the curves measure, and the levels to read them against: the content of `references.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct References {
    pub world: String,
    pub side: Side,
    /// Such as `lifespan` or `-time_uneaten`.
    pub fitness: String,
    /// The metric's unit, which may be empty.
    pub unit: String,
    /// The start policy first, then the paper's.
    pub policies: Vec<Reference>,
}

impl References {
    fn read(folder: &Path, name: &str) -> Result<Self> {
        let path = folder.join(name);
        let text = stored::read(&path).map_err(|cause| damaged(&path, cause))?;
        serde_json::from_slice(&text).map_err(|cause| damaged(&path, cause))
    }
}

/// A fixed policy's fitness on the seeds of the validation curve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub name: String,
    pub fitness: Option<f64>,
}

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
        let file = stored::open(&path).map_err(|cause| {
            Error::input(format!(
                "cannot read {GENERATIONS}: {cause}; give a folder that `redqueen evolve` made"
            ))
            .at(folder.display())
        })?;
        let table =
            stored::read_rows(&mut BufReader::new(file), MOST_ROWS).map_err(|cause| damaged(&path, cause))?;
        let summary: Option<Summary> = stored::read_json(&folder.join(SUMMARY));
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
    // By its exact name, so that a backup such as `replicate-01.old` does not count twice.
    let is_replicate = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.strip_prefix(REPLICATE)
            .and_then(|number| number.parse().ok())
            .is_some_and(|number| name == replicate_name(number))
    };
    let inside = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut runs: Vec<PathBuf> =
        inside.filter(|path| is_replicate(path) && path.join(GENERATIONS).exists()).collect();
    runs.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    if runs.is_empty() {
        runs.push(folder.to_owned());
    }
    runs
}

/// The rows of the side whose columns begin with `prefix`.
fn rows(csv: &[u8], prefix: &str) -> csv::Result<Vec<Row>> {
    let mut reader = csv::Reader::from_reader(csv);
    let written = reader.headers()?.clone();
    if !written.iter().any(|name| name.starts_with(prefix)) {
        return Ok(Vec::new());
    }
    let own =
        |name| if name == "generation" { name } else { str::strip_prefix(name, prefix).unwrap_or_default() };
    let header: csv::StringRecord = written.iter().map(own).collect();
    reader.records().map(|record| record?.deserialize(Some(&header))).collect()
}

pub(super) fn name_of(folder: &Path) -> String {
    let absolute = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    absolute.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("{cause}; restore the file as redqueen wrote it")).at(path.display())
}
