//! The columns that tell a grid's cells apart.

use crate::report::render::table::{Field, row};
use crate::run::experiment::plan::Cell;

pub struct Labels<'a> {
    pub keys: &'a [String],
    pub has_cases: bool,
}

impl Labels<'_> {
    /// A key that has one of the `taken` names is given in full.
    pub fn header(&self, taken: &[&str]) -> Vec<Field> {
        let full = |key: &String| {
            if key == "case" || taken.contains(&key.as_str()) {
                format!("settings.{key}")
            } else {
                key.clone()
            }
        };
        row![..self.has_cases.then_some("case"), ..self.keys.iter().map(full)]
    }

    pub fn fields(&self, cell: &Cell) -> Vec<Field> {
        let field = |value: &String| {
            if number(value).is_some() { Field::Number(value.clone()) } else { value.into() }
        };
        row![..cell.case.as_ref(), ..cell.values.iter().map(field)]
    }
}

pub fn number(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A key without its section. A label that stands in its place is left whole.
pub fn short(key: &str) -> &str {
    let sections = ["settings.", "search.", "evolve.constants.", "evolve."];
    sections.into_iter().find_map(|section| key.strip_prefix(section)).unwrap_or(key)
}
