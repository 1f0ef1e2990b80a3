//! The rows of `generations.csv`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::digits::exact;
use crate::policy::{Controller, Policy};
use crate::run::experiment::evolving_side::{EvolvingSide, PREFIXES};

/// What evolves in one stage of a run. Files have it as `factors`, `rules`, `linear`, or `network-16` for 16 hidden units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum StageName {
    Factors,
    Rules,
    Network { units: usize },
}

impl StageName {
    pub fn of(ancestor: &Policy) -> Self {
        match ancestor.controller() {
            Controller::Factors => Self::Factors,
            Controller::Rules(_) => Self::Rules,
            Controller::Network(network) => Self::Network { units: network.shape().hidden_units() },
        }
    }
}

impl Display for StageName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Factors => f.write_str("factors"),
            Self::Rules => f.write_str("rules"),
            Self::Network { units: 0 } => f.write_str("linear"),
            Self::Network { units } => write!(f, "network-{units}"),
        }
    }
}

impl From<StageName> for String {
    fn from(stage: StageName) -> Self {
        stage.to_string()
    }
}

impl TryFrom<String> for StageName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let units = match name.as_str() {
            "factors" => return Ok(Self::Factors),
            "rules" => return Ok(Self::Rules),
            "linear" => Some(0),
            other => other.strip_prefix("network-").and_then(|units| units.parse().ok()),
        };
        units.map(|units| Self::Network { units }).ok_or("unknown stage")
    }
}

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
    /// This generation's winner on fresh seeds.
    pub validation: Option<f64>,
    /// The highest `validation` so far.
    pub best_so_far: Option<f64>,
    /// Episodes spent on `validation` so far.
    pub validation_episodes: u64,
    /// Only a run that selects individuals has this column: the winner's lead over the paper's best in a shared team,
    /// on the same seeds. `best`, `mean` and `sd` are then outcomes of agents.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<f64>,
    /// Only a run that can have several stages has this column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<StageName>,
}

impl Row {
    /// The score by which the run judges its winner.
    pub(crate) fn merit(&self) -> Option<f64> {
        self.lead.or(self.validation)
    }

    /// The names of the columns of the `sides`, and their fields in a generation that has these `rows`.
    fn columns(rows: &[Self], sides: &[EvolvingSide]) -> (Vec<String>, Vec<String>) {
        let figure = |figure: Option<f64>| figure.map_or_else(String::new, exact);
        let mut columns =
            Vec::from_iter(rows.last().map(|row| ("generation".to_owned(), row.generation.to_string())));
        let mut optional = Vec::new();
        for (row, side) in rows.iter().zip(sides) {
            let named = |(name, field): (&str, String)| (format!("{}{name}", PREFIXES[side.place]), field);
            let fields = [
                ("episodes", row.episodes.to_string()),
                ("best", figure(row.best)),
                ("mean", figure(row.mean)),
                ("sd", figure(row.sd)),
                ("validation", figure(row.validation)),
                ("best_so_far", figure(row.best_so_far)),
                ("validation_episodes", row.validation_episodes.to_string()),
            ];
            columns.extend(fields.map(named));
            optional.extend(side.scoring.individuals().map(|_| named(("lead", figure(row.lead)))));
            let stage = row.stage.map(String::from).unwrap_or_default();
            optional.extend(side.stages.are_several().then(|| named(("stage", stage))));
        }
        columns.into_iter().chain(optional).unzip()
    }

    pub(crate) fn header(sides: &[EvolvingSide]) -> String {
        Self::columns(&vec![Self::default(); sides.len()], sides).0.join(",")
    }

    /// Each side's row of one generation, with the fewest digits that read back exactly.
    pub(crate) fn line(rows: &[Self], sides: &[EvolvingSide]) -> String {
        Self::columns(rows, sides).1.join(",")
    }
}

/// Hands over each row of the side whose columns begin with `prefix`.
pub fn each_row(csv: impl std::io::Read, prefix: &str, mut visit: impl FnMut(Row)) -> csv::Result<()> {
    let mut reader = csv::Reader::from_reader(csv);
    let written = reader.headers()?.clone();
    if !written.iter().any(|name| name.starts_with(prefix)) {
        return Ok(());
    }
    let own =
        |name| if name == "generation" { name } else { str::strip_prefix(name, prefix).unwrap_or_default() };
    let header: csv::StringRecord = written.iter().map(own).collect();
    reader.records().try_for_each(|record| record?.deserialize(Some(&header)).map(&mut visit))
}
