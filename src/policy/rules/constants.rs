//! The named numbers of rules, which are genes of their policy.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::policy::gene::Gene;
use crate::policy::origin::Origin;

/// The values that a constant can have if it is given no bounds.
pub(super) const ANY: [f64; 2] = [-1e9, 1e9];
/// Ours. Without bounds, a search reaches so many times a constant's size to either side, so its sign can change.
const REACH: f64 = 3.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Constant {
    pub name: String,
    pub value: f64,
    pub bounds: Option<[f64; 2]>,
}

impl Constant {
    pub(super) fn as_gene(&self) -> Gene {
        let [min, max] = self.bounds.unwrap_or(ANY);
        Gene::linear(interned(&self.name), self.value, min, max)
            .about("A constant of the rules")
            .origin(Origin::Ours)
    }
}

impl Gene {
    pub(crate) fn is_unbounded(&self) -> bool {
        [self.min, self.max] == ANY
    }

    /// The same with the bounds of a search that starts at this `value`. Only a constant that has none gets others.
    pub(crate) fn searched_from(self, value: f64) -> Self {
        if !self.is_unbounded() {
            return self;
        }
        let reach = if value.abs() < 1e-9 { 1.0 } else { REACH * value.abs() };
        Self { min: (value - reach).max(self.min), max: (value + reach).min(self.max), ..self }
    }
}

/// The name of a gene lasts as long as the program. Each distinct one is kept once.
fn interned(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name).copied().unwrap_or_else(|| {
        let kept = &*name.to_owned().leak();
        names.insert(kept);
        kept
    })
}
