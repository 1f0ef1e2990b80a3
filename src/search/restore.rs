//! Reading an optimiser's saved state. A checksum shows that a state is whole, but not that this task could reach it.

use ndarray::{Array2, ArrayView1};
use serde::de::{DeserializeOwned, Error};
use serde_json::{Result, Value};

use super::optimiser::Task;

/// No run counts this far, and sums and small multiples of it cannot overflow.
const LARGEST_COUNT: u64 = 1 << 53;

/// The state, if it `fits`: if the optimiser can go on from it without a panic.
pub fn read<S: DeserializeOwned>(
    saved: Value,
    task: &Task<'_>,
    fits: fn(&S, &Task<'_>) -> bool,
) -> Result<S> {
    let is_modest = counts_are_modest(&saved);
    let state = Some(serde_json::from_value(saved)?).filter(|state| is_modest && fits(state, task));
    state.ok_or_else(|| Error::custom("the optimiser's state does not fit the experiment"))
}

fn counts_are_modest(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(counts_are_modest),
        Value::Object(members) => members.values().all(counts_are_modest),
        other => other.as_u64().is_none_or(|count| count <= LARGEST_COUNT),
    }
}

/// Whether there are `length` numbers, and none is further from zero than `reach`.
pub fn is_within(numbers: ArrayView1<'_, f64>, length: usize, reach: f64) -> bool {
    numbers.len() == length && numbers.iter().all(|number| number.abs() <= reach)
}

impl Task<'_> {
    /// Whether it is a point of the unit cube, give or take far more than rounding.
    pub(super) fn is_point(&self, point: ArrayView1<'_, f64>) -> bool {
        is_within(point, self.start.len(), 2.0)
    }

    pub(super) fn is_population(&self, points: &Array2<f64>) -> bool {
        points.nrows() == self.population && points.rows().into_iter().all(|point| self.is_point(point))
    }
}
