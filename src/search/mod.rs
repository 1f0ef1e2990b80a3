//! Optimisers. Each proposes points of the unit cube and is told their scores, and knows nothing else.

mod auto;
mod breeding;
mod cmaes;
mod es;
mod ga;
mod lineage;
mod map_elites;
mod noise;
mod nsga2;
mod optimiser;
mod pareto;
mod random;
mod ranking;
mod restore;
mod space;
mod starts;
#[cfg(test)]
mod tests;

pub use lineage::{Parents, genome_id};
pub use noise::noise_share;
pub use optimiser::{
    Algorithm, Artifact, Axis, Columns, Elite, NetworkTask, Optimiser, Task, UnsupportedOption,
};
pub use pareto::fronts;
pub use ranking::{distinct, fitnesses, most_typical, ranking};
pub use space::Space;

pub use auto::ALGORITHM as AUTO;
pub use es::ALGORITHM as ES;
pub use ga::ALGORITHM as GA;

pub const ALGORITHMS: &[Algorithm] = &[
    auto::ALGORITHM,
    ga::ALGORITHM,
    es::ALGORITHM,
    cmaes::ALGORITHM,
    nsga2::ALGORITHM,
    map_elites::ALGORITHM,
    random::ALGORITHM,
];
