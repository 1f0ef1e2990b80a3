//! The result of a run: the content of `summary.json`.

use serde::{Deserialize, Serialize};

use super::checkpoint::Era;
use crate::policy::Side;
use crate::stats::{Difference, Estimate};

pub const FORMAT: u32 = 1;

/// A finished run. It serialises as `summary.json` has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub(super) format: u32,
    /// Of the program.
    pub(super) version: String,
    pub(crate) world: String,
    pub(super) results_versions: Vec<Era>,
    pub(super) seed: u64,
    pub(crate) side: Side,
    pub(crate) fitness: String,
    /// Generations played.
    pub generations: u64,
    pub(super) training_episodes: u64,
    pub(super) curve_episodes: u64,
    pub(crate) champion_generation: u64,
    /// How many champions this run has tested. Each look is another chance to be lucky.
    pub(crate) tests: u64,
    pub(crate) test_episodes: usize,
    /// The final test. Its first row is the champion against the panel, and its second the start policy.
    pub test: Vec<Standing>,
    pub(super) timings: Timings,
}

/// One row of the final test.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// `champion`, or the name of a policy of its side.
    pub policy: String,
    /// `evolved`, `paper`, `ours` or `file`.
    pub origin: String,
    /// The opponents, over which `fitness` is the mean.
    pub against: Vec<String>,
    /// Whether the champion was evolved against them.
    pub trained_against: bool,
    /// On the test seeds.
    pub fitness: Estimate,
    /// The champion's fitness minus this policy's. `None` in the champion's own rows.
    pub champion_lead: Option<Difference>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timings {
    /// Wall time, over all the sittings of the run.
    pub seconds: f64,
    /// The part of it spent on choosing and testing this champion.
    pub final_seconds: f64,
    /// In the last sitting.
    pub threads: usize,
    pub instruction_set: String,
}
