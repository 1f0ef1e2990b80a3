//! The results of a sweep.

use serde::{Serialize, Serializer};
use serde_json::Map;

use super::leads::PaperLead;
use super::variation::{Level, Variation};
use crate::policy::Side;
use crate::stats::Estimate;
use crate::study::lineup::Labels;
use crate::study::tournament::Cell;
use crate::world::{Conditions, Quantity};

/// What a [`Sweep`](super::Sweep) found. It serialises as `sweep --format json` prints it.
#[derive(Serialize)]
pub struct SweepResult {
    pub world: &'static str,
    pub seed: u64,
    /// The settings that do not vary.
    pub settings: Map<String, serde_json::Value>,
    #[serde(rename = "vary", serialize_with = "as_map")]
    pub variations: Vec<Variation>,
    /// By prey, predator, first key and second key, of which the last changes fastest.
    #[serde(rename = "cells")]
    pub points: Vec<SweepPoint>,
    /// `seed` in decimal digits, for readers that round large numbers.
    pub seed_text: String,
    pub conditions: Conditions,
    /// Of each point that did not fail.
    #[serde(skip)]
    pub episodes: usize,
    /// The metric that the table and the pictures show.
    #[serde(skip)]
    pub metric: Quantity,
    #[serde(skip)]
    pub labels: Labels,
    /// The side whose policies share a panel.
    #[serde(skip)]
    pub subject: Side,
    /// How many predator policies played.
    #[serde(skip)]
    pub predators: usize,
}

/// One pair at one value of each key.
#[derive(Serialize)]
pub struct SweepPoint {
    pub at: Map<String, Level>,
    #[serde(flatten)]
    pub cell: Cell,
    /// `None` for the paper's own policies.
    #[serde(flatten)]
    pub lead: Option<PaperLead>,
    /// Why the world could not play it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Empty unless they were asked for.
    #[serde(skip)]
    pub episodes: Vec<RawEpisode>,
}

/// An episode's agent-steps, and its value of each of the cell's metrics.
pub type RawEpisode = (u64, Vec<Option<f64>>);

impl SweepResult {
    /// The points of each pair in turn.
    pub fn pairs(&self) -> impl Iterator<Item = &[SweepPoint]> {
        self.points.chunks(self.variations.iter().map(|variation| variation.levels.len()).product())
    }

    pub fn failed(&self) -> impl Iterator<Item = &SweepPoint> {
        self.points.iter().filter(|point| point.error.is_some())
    }

    /// The metric to show, at one of the points.
    pub fn shown(&self, point: &SweepPoint) -> Estimate {
        point.cell.metric(&self.metric.name).expect("a cell has each metric of its world")
    }
}

fn as_map<S: Serializer>(variations: &[Variation], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(variations.iter().map(|variation| (variation.key.to_string(), &variation.levels)))
}
