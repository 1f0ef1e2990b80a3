//! What ends a run, apart from `generations` and `--for`.

use super::evolving_side::{Aggregate, EvolvingSide};
use super::file::SearchSection;
use crate::error::{Error, Result};
use crate::input::{Given, InputFile, Value, given, same_name};
use crate::world::Settings;

/// Far more than any run plays, and still exact as a JSON number.
const MOST_EPISODES: u64 = 1 << 53;

/// They decide only where a run ends, so they may change between its invocations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StopRules {
    /// Training episodes, over all stages and sides.
    pub max_episodes: Option<u64>,
    /// A fitness.
    pub target: Option<f64>,
    /// Generations without progress.
    pub patience: Option<u64>,
}

impl StopRules {
    /// As a run's fingerprint and `--set` name them.
    pub const KEYS: [&str; 3] = ["search.max_episodes", "search.target", "search.patience"];

    pub fn read(input: &InputFile<'_>, search: &SearchSection) -> Result<Self> {
        let target = |value: &Value| {
            value.real("target", f64::MIN..=f64::MAX).map(Some).map_err(|_| not_a_number(value))
        };
        let count = |key, value: &Given<Value>| {
            input.read(value, |value| {
                unless_none(value, |value| value.whole(key, 1..=MOST_EPISODES).map(Some))
            })
        };
        Ok(Self {
            max_episodes: count("max_episodes", &search.max_episodes)?.flatten(),
            target: input.read(&search.target, |value| unless_none(value, target))?.flatten(),
            patience: count("patience", &search.patience)?.flatten(),
        })
    }

    /// Refuses a target that the curve of the `evolving` side cannot reach in these `sets` of settings, or cannot miss.
    pub fn check_target(&self, evolving: &EvolvingSide, sets: &[Settings]) -> Result<()> {
        let fitness = evolving.fitness().bounds(sets);
        let range =
            if evolving.aggregate == Aggregate::WorstLead { fitness.of_differences() } else { fitness };
        let Some(target) = self.target.filter(|&target| !range.contains(target)) else { return Ok(()) };
        let fix = match range.contains(-target) {
            true => format!("write {}", -target),
            false => format!("use a number from {} to {}", range.min, range.max),
        };
        Err(Error::input(format!(
            "`target` is {target}, which the fitness `{}` cannot be; {fix}",
            evolving.curve_name()
        )))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// `max_episodes`, `target` and `patience`, for a file.
    pub fn values(&self) -> [Given<Value>; 3] {
        let count = |count: Option<u64>| count.and_then(|count| given(Value::new(count.cast_signed())));
        [
            count(self.max_episodes),
            self.target.and_then(|target| given(Value::new(target))),
            count(self.patience),
        ]
    }
}

/// The word `none` switches a rule off, which is how `--set` removes one.
fn unless_none<T>(value: &Value, read: impl FnOnce(&Value) -> Result<Option<T>>) -> Result<Option<T>> {
    if same_name(&value.to_string(), "none") { Ok(None) } else { read(value) }
}

fn not_a_number(value: &Value) -> Error {
    Error::input(format!(
        "`target` is {}; give one number, with a point for decimals, such as 0.95",
        value.quoted()
    ))
}
