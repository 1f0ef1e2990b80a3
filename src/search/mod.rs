//! Optimisers. Each proposes points of the unit cube and is told their scores, and knows nothing else.

mod breeding;
mod cmaes;
mod covariance;
mod ga;
mod map_elites;
mod nsga2;
mod optimiser;
mod pareto;
mod random;
mod ranking;
mod restore;
mod space;
#[cfg(test)]
mod tests;

pub use optimiser::{Algorithm, Artifact, Columns, Elite, Optimiser, Task, UnsupportedOption};
pub use pareto::fronts;
pub use ranking::{distinct, fitnesses, ranking};
pub use space::Space;

pub const ALGORITHMS: &[Algorithm] =
    &[ga::ALGORITHM, cmaes::ALGORITHM, nsga2::ALGORITHM, map_elites::ALGORITHM, random::ALGORITHM];
