//! The content of `references.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::migration::files as migration;
use crate::error::Result;
use crate::files::limited_read::damaged;
use crate::policy::Side;

/// What the curves measure, and the levels to read them against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct References {
    pub world: String,
    pub side: Side,
    /// Such as `lifespan` or `-time_uneaten`.
    pub fitness: String,
    /// The metric's unit, which may be empty.
    pub unit: String,
    /// Whether the validation curve calibrates each policy itself. Only the migration makes it false.
    pub exact_curve: bool,
    /// Behind each of the policies' scores. `None` if a release began the run with a curve on a few fixed seeds, which these share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fresh_seeds: Option<usize>,
    /// The start policy first, then the paper's.
    pub policies: Vec<Reference>,
    /// `None` unless individuals are selected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead: Option<LeadMeasure>,
}

/// What the column `lead` measures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeadMeasure {
    /// The name of an agent's outcome.
    pub outcome: String,
    pub unit: String,
    /// The name of the best of the paper's `policies`, or of the start if the paper has none.
    pub over: String,
}

impl References {
    pub fn read(folder: &Path, name: &str) -> Result<Self> {
        let path = folder.join(name);
        migration::read(&path).map_err(|cause| damaged(&path, cause))
    }

    /// The fitness of the policy of this name.
    pub fn fitness_of(&self, name: &str) -> Option<f64> {
        self.policies.iter().find(|policy| policy.name == name)?.fitness
    }
}

/// A fixed policy's fitness on validation seeds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub name: String,
    pub fitness: Option<f64>,
}
