//! The rows of `generations.csv`.

use serde::{Deserialize, Serialize};

/// What begins the names of the columns of the first side that evolves, and of the predators if both do.
pub const PREFIXES: [&str; 2] = ["", "predator_"];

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

    pub(crate) fn header(sides: usize) -> String {
        let columns =
            PREFIXES[..sides].iter().flat_map(|prefix| Self::COLUMNS.map(|name| format!(",{prefix}{name}")));
        std::iter::once("generation".to_owned()).chain(columns).collect()
    }

    /// Each side's row of one generation, with the fewest digits that read back exactly.
    pub(crate) fn line(sides: &[Self]) -> String {
        let fields = sides.iter().map(|row| {
            let figures = [row.best, row.mean, row.sd, row.validation, row.best_so_far];
            let figures = figures.map(|figure| figure.map_or_else(String::new, |figure| figure.to_string()));
            format!(",{},{},{}", row.episodes, figures.join(","), row.validation_episodes)
        });
        std::iter::once(sides[0].generation.to_string()).chain(fields).collect()
    }
}

/// The rows of the side whose columns begin with `prefix`.
pub fn rows(csv: &[u8], prefix: &str) -> csv::Result<Vec<Row>> {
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
