//! What differs between the experiments of several folders.

use maud::{Markup, html};
use serde_json::Value;

use super::blocks::table;
use crate::report::render::table::{Table, row};
use crate::study::runs::summaries::JobSummaries;

pub fn section(summaries: &JobSummaries) -> Option<Markup> {
    let differences = summaries.differences();
    let header = row!["key", ..summaries.folders.iter().map(|job| &job.name)];
    let rows = differences
        .iter()
        .map(|(key, values)| row![key, ..values.iter().map(|value| value.as_ref().map(words))]);
    (summaries.folders.len() > 1).then(|| {
        html! {
            @if differences.is_empty() {
                p { "The experiments are the same in every key." }
            } @else {
                p { "The experiments agree in every other key that they share." }
                (table(&Table::new(header, rows)))
            }
        }
    })
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
