//! The form of a world's `paper.toml` and `figures.csv`. `docs/papers.md` describes it.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::checks::Test;
use super::tolerance::Tolerance;
use crate::error::{At, Error, Result};
use crate::world::{PaperFiles, Spec};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paper {
    pub source: String,
    /// The fewest episodes of a trial.
    pub episodes: usize,
    /// A trial with short episodes plays more of them, until it has played about this much.
    #[serde(default)]
    pub agent_steps: u64,
    #[serde(default, rename = "table")]
    pub tables: Vec<TableSpec>,
    #[serde(default, rename = "claim")]
    pub claims: Vec<Claim>,
    #[serde(default, rename = "plot")]
    pub plots: Vec<PlotSpec>,
    #[serde(skip)]
    pub figures: Vec<FigureSpec>,
}

impl Paper {
    pub fn of(spec: &Spec) -> Result<Self> {
        let name = spec.name;
        let paper =
            spec.paper.ok_or_else(|| Error::input(format!("{name} has no paper; choose another world")))?;
        Self::read(paper).at(name)
    }

    pub fn read(files: PaperFiles) -> Result<Self> {
        let fault = |file: &str, cause: &dyn std::fmt::Display| Error::failure(format!("{file}: {cause}"));
        let paper: Self = toml::from_str(files.toml).map_err(|cause| fault("paper.toml", &cause))?;
        let mut reader = csv::Reader::from_reader(files.figures_csv.as_bytes());
        let figures: Result<Vec<FigureSpec>, _> = reader.deserialize().collect();
        let figures = figures.map_err(|cause| fault("figures.csv", &cause))?;
        match figures.iter().find(|figure| paper.tables.iter().all(|table| table.name != figure.table)) {
            Some(stray) => {
                Err(fault("figures.csv", &format_args!("paper.toml has no table `{}`", stray.table)))
            }
            None => Ok(Self { figures, ..paper }),
        }
    }
}

/// Who measured a figure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Paper,
    /// Another implementation of the same rules, where the paper gives no figures of its own.
    Independent,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Independent => "independent",
        }
    }
}

/// A group of figures.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableSpec {
    pub name: String,
    pub title: String,
    pub origin: Source,
    /// Whether constants were chosen so as to match these figures.
    #[serde(default)]
    pub fitted: bool,
    #[serde(default)]
    pub note: String,
    /// In place of the paper's.
    pub episodes: Option<usize>,
    /// For some metrics, the largest median of the relative errors.
    #[serde(default)]
    pub median: BTreeMap<String, f64>,
}

#[derive(Deserialize)]
pub struct FigureSpec {
    pub table: String,
    pub trial: String,
    pub metric: String,
    /// As it was printed, since its last digit says how it was rounded.
    pub mean: String,
    pub se: Option<f64>,
    pub tolerance: Option<Tolerance>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub name: String,
    pub says: String,
    #[serde(default)]
    pub known_to_fail: bool,
    /// Whether constants were chosen so as to make it hold.
    #[serde(default)]
    pub fitted: bool,
    /// Whether it is our own claim, and not the paper's.
    #[serde(default)]
    pub ours: bool,
    #[serde(default)]
    pub note: String,
    /// It holds if they all pass.
    pub checks: Vec<Check>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub metric: String,
    pub test: Test,
    /// It passes if the test does not.
    #[serde(default)]
    pub not: bool,
    /// The least gap that counts as one mean being above another.
    #[serde(default)]
    pub by: f64,
    /// Words that every trial shares.
    #[serde(default)]
    pub with: String,
    pub trials: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlotSpec {
    pub name: String,
    pub title: String,
    pub panels: Vec<PanelSpec>,
}

#[derive(Deserialize)]
pub struct PanelSpec {
    #[serde(default)]
    pub with: String,
    pub trials: Vec<String>,
    #[serde(flatten)]
    pub kind: PanelKind,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum PanelKind {
    /// A curve for each trial.
    Sweep { metric: String, vary: String, values: Vec<f64> },
    /// A row for each trial.
    Rows { metric: String },
    /// A series of the recorder, up to `until`: a histogram with this `bin` width, or else its running sum.
    Tally { tally: String, x: String, y: String, until: u32, bin: Option<NonZeroU32> },
}
