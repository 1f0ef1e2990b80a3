//! What some runs leave besides a champion: a front, an archive, or a matrix of coevolved champions.

use serde::{Deserialize, Serialize};

use crate::stats::Estimate;

/// What an axis measures.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measure {
    /// The metric's name, without a sign.
    pub metric: String,
    /// May be empty.
    pub unit: String,
    /// Whether less of it is better. Values in these files are the metric's own, never negated.
    pub minimise: bool,
}

/// The content of `front.json`. Everything in it was scored afresh, on the same validation seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Front {
    pub world: String,
    /// Two or more.
    pub objectives: Vec<Measure>,
    /// The evolved policies that no other evolved one beats in every objective, best in the first objective first.
    pub members: Vec<Scored>,
    /// The start and the paper's policies.
    pub references: Vec<Scored>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scored {
    /// A preset's name, or the path of a policy file within the run's folder.
    pub policy: String,
    /// One for each objective.
    pub scores: Vec<Estimate>,
}

/// The content of `archive.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Archive {
    pub world: String,
    pub objective: Measure,
    pub descriptors: [Measure; 2],
    /// For each descriptor, the edges of its bins, ascending.
    pub edges: [Vec<f64>; 2],
    pub cells: Vec<ArchiveCell>,
}

/// A filled cell. Its descriptors are its holder's means in training. Its objective was scored afresh, on `episodes`
/// validation seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ArchiveCell {
    /// Its bin along each descriptor, from 0.
    pub cell: [usize; 2],
    /// The path of a policy file within the run's folder.
    pub policy: String,
    pub objective: f64,
    pub descriptors: [f64; 2],
    pub episodes: u64,
    /// The mean by which it won the cell, and the episodes behind that.
    #[serde(default)]
    pub training_objective: f64,
    #[serde(default)]
    pub training_episodes: u64,
}

/// The content of `ciao.json`: each sampled generation's best prey against each one's best predator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ciao {
    pub world: String,
    /// The prey's objective.
    pub measure: Measure,
    /// Ascending. Generation 0 is the start policy.
    pub generations: Vec<u64>,
    /// Behind each value.
    pub episodes: usize,
    /// By the prey's generation, and then the predators'.
    pub values: Vec<Vec<Option<f64>>>,
}
