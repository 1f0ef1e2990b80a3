//! A run's fitness curves, as they are written to its folder and read back.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::policy::Side;

pub const GENERATIONS: &str = "generations.csv";
pub const REFERENCES: &str = "references.json";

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
    pub(super) const HEADER: &str =
        "generation,episodes,best,mean,sd,validation,best_so_far,validation_episodes";

    /// Its fields in the order of the header, with the fewest digits that read back exactly.
    pub(super) fn line(&self) -> String {
        let figures = [self.best, self.mean, self.sd, self.validation, self.best_so_far];
        let figures = figures.map(|figure| figure.map_or_else(String::new, |figure| figure.to_string()));
        format!("{},{},{},{}", self.generation, self.episodes, figures.join(","), self.validation_episodes)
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
    /// At least one.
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
        let history = History::read(folder)?;
        Ok(vec![Self { name: history.name.clone(), runs: vec![history] }])
    }
}

impl History {
    /// Takes no lock, so it works while the run is going.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(GENERATIONS);
        let text = std::fs::read(&path).map_err(|cause| {
            Error::input(format!(
                "cannot read {GENERATIONS}: {cause}; give a folder that `redqueen evolve` made"
            ))
            .at(folder.display())
        })?;
        // The last line may be half written.
        let whole_lines = &text[..text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)];
        let rows = csv::Reader::from_reader(whole_lines).deserialize().collect::<Result<Vec<Row>, _>>();
        let rows = rows.map_err(|cause| damaged(&path, cause))?;
        if rows.is_empty() {
            return Err(Error::input("no generation has finished yet; try again later").at(folder.display()));
        }
        let path = folder.join(REFERENCES);
        let text = std::fs::read(&path).map_err(|cause| damaged(&path, cause))?;
        let references = serde_json::from_slice(&text).map_err(|cause| damaged(&path, cause))?;
        let absolute = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let name = absolute.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, references, rows, test: None })
    }
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("{cause}; restore the file as redqueen wrote it")).at(path.display())
}
