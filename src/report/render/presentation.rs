//! The forms in which a result can be printed.

use serde::Serialize;

use super::document::Document;
use super::table::{Field, Table, row};
use crate::stats::Estimate;

/// A result that a command prints. Its JSON is its serialisation.
pub trait Presentable: Serialize {
    /// The label of its first table in LaTeX, unless the user gives one.
    const NAME: &str;

    /// For people, with rounded figures.
    fn document(&self) -> Document;

    /// One tidy table, with every digit.
    fn tidy(&self) -> Table;
}

/// The last column of a tidy table, which holds what differs from the world's defaults.
pub const CONDITIONS: &str = "conditions";

/// The columns that an [`Estimate`] takes in a tidy table.
pub const ESTIMATE_COLUMNS: [&str; 5] = ["n", "mean", "se", "ci95_low", "ci95_high"];

/// The fields of [`ESTIMATE_COLUMNS`].
pub fn estimate_fields(estimate: &Estimate) -> Vec<Field> {
    let end = |side: usize| estimate.ci95.map(|ends| ends[side]);
    row![estimate.n, estimate.mean, estimate.se, end(0), end(1)]
}
