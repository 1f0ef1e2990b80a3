//! What some runs leave besides a champion: a front, an archive, or a matrix of coevolved champions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::run::experiment::scoring::Scoring;
use crate::stats::Estimate;
use crate::world::Objective;

/// The CRC-32 of each policy file as it was written, by its path within the run's folder. It tells the run's own
/// files from those that a user has saved or changed.
pub type Checksums = BTreeMap<String, u32>;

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

impl Measure {
    /// An `objective`, as this `scoring` scores it.
    pub fn new(Objective { metric, minimise, .. }: &Objective, scoring: Scoring) -> Self {
        Self { metric: scoring.name_of(&metric.name), unit: metric.unit.to_owned(), minimise: *minimise }
    }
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
    /// The member that is the run's champion, if it is among them.
    pub champion: Option<String>,
    pub checksums: Checksums,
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
    /// For each descriptor, the edges of its bins, ascending. A descriptor that never varies has one bin of no width.
    pub edges: [Vec<f64>; 2],
    pub cells: Vec<ArchiveBin>,
    pub checksums: Checksums,
}

/// A filled cell. Its objective and its descriptors are means over the same `episodes`, on validation seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ArchiveBin {
    /// Its bin along each descriptor, from 0.
    pub cell: [usize; 2],
    /// The path of a policy file within the run's folder.
    pub policy: String,
    pub objective: f64,
    pub descriptors: [f64; 2],
    pub episodes: u64,
    /// Its means in training, and the episodes behind them.
    pub training_objective: f64,
    /// `None` if the policy was placed by its training alone.
    pub training_descriptors: Option<[f64; 2]>,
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
