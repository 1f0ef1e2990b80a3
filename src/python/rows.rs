//! Tables as rows of typed values. They never pass through CSV, which guards text and loses its type.

use std::ops::Range;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::report::render::presentation::Presentable;
use crate::report::render::table::{Field, Table};
use crate::report::views::grid::GridResult;
use crate::run::job::record::JobRecord;
use crate::world::Registry;

/// The rows of a grid's table, as JSON.
#[pyfunction]
pub fn grid_rows(py: Python<'_>, folder: PathBuf) -> PyResult<String> {
    let record = py.detach(|| JobRecord::read(&folder, &Registry::default()))?;
    // The keys follow the names of the cell and of any case.
    let first = 1 + usize::from(record.cells.iter().any(|own| own.cell.case.is_some()));
    Ok(rows(&GridResult(&record).tidy(), first..first + record.keys.len()))
}

/// A list of objects, as JSON. The columns of `varied` keys may hold switches and lists.
pub fn rows(table: &Table, varied: Range<usize>) -> String {
    let value = |(column, field): (usize, &Field)| match field {
        Field::Text(text) if text.is_empty() => Value::Null,
        Field::Text(text) if varied.contains(&column) => varied_value(text),
        Field::Text(text) => Value::from(text.as_str()),
        Field::Number(digits) => digits.parse().unwrap_or(Value::Null),
    };
    let names = || table.lines()[0].iter().map(|name| name.as_str().to_owned());
    let row = |fields: &Vec<Field>| names().zip(fields.iter().enumerate().map(value)).collect::<Map<_, _>>();
    Value::from_iter(table.lines()[1..].iter().map(row)).to_string()
}

fn varied_value(text: &str) -> Value {
    let typed = text.parse::<toml::Value>().ok().filter(|value| value.is_bool() || value.is_array());
    typed.and_then(|value| serde_json::to_value(value).ok()).unwrap_or_else(|| text.into())
}
