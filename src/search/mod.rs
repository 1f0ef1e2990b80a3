//! Optimisers. Each proposes points of the unit cube and hears their scores, and knows nothing else.

mod cmaes;
mod covariance;
mod ga;
mod map_elites;
mod nsga2;
mod pareto;
mod random;
mod saved;
mod space;
#[cfg(test)]
mod trials;
mod variation;

use std::collections::HashSet;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, ArrayView3, Axis};

pub use pareto::fronts;
pub use space::Space;

use crate::stats::mean;
use crate::world::Setting;

pub const ALGORITHMS: &[Algorithm] =
    &[ga::ALGORITHM, cmaes::ALGORITHM, nsga2::ALGORITHM, map_elites::ALGORITHM, random::ALGORITHM];

/// A search in progress.
pub trait Optimiser {
    /// The [`Task::population`] genomes to score next, one a row. Asking changes nothing, so a generation can be abandoned.
    fn ask(&self) -> ArrayView2<'_, f64>;

    /// Their scores, by genome, episode and column. The columns are the objectives, in which higher is better, and
    /// then the descriptors. NaN is a missing score.
    fn tell(&mut self, scores: ArrayView3<'_, f64>);

    /// The row of [`Optimiser::ask`] that it believes in most before hearing any score, if it has one.
    fn favourite(&self) -> Option<usize> {
        None
    }

    /// What it has gathered besides a single best genome.
    fn artifact(&self) -> Option<Artifact> {
        None
    }

    /// All that [`Algorithm::restore`] needs to go on with the same bytes.
    fn save(&self) -> serde_json::Result<serde_json::Value>;
}

/// Many genomes that are each the best in some way.
pub enum Artifact {
    Front {
        /// Genomes that no other beats in every objective, one a row.
        members: Array2<f64>,
        /// The next best, if the front is small. With noisy scores, they may belong to the true front too.
        runners_up: Array2<f64>,
    },
    Archive {
        /// For each descriptor, the edges of its bins, ascending.
        edges: [Vec<f64>; 2],
        elites: Vec<Elite>,
    },
}

/// The holder of one cell of an archive.
pub struct Elite {
    pub point: Array1<f64>,
    /// Its mean fitness and descriptors, over `episodes`. Its first scoring counts only until it has a second.
    pub fitness: f64,
    pub descriptors: [f64; 2],
    pub episodes: u64,
}

/// The columns of scores that an algorithm takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Columns {
    OneObjective,
    SeveralObjectives,
    /// One objective and two descriptors.
    Mapped,
}

/// An entry of the registry.
#[derive(Debug)]
pub struct Algorithm {
    pub name: &'static str,
    pub columns: Columns,
    /// Its own keys in an experiment's `[search]`.
    pub options: &'static [Setting],
    pub misfit: fn(&Task<'_>) -> Option<Misfit>,
    pub begin: fn(&Task<'_>) -> Box<dyn Optimiser>,
    pub restore: fn(&Task<'_>, serde_json::Value) -> serde_json::Result<Box<dyn Optimiser>>,
}

/// An option that an algorithm cannot honour in some task. It runs all the same, as if the option were `nearest`.
pub struct Misfit {
    pub option: &'static str,
    pub nearest: f64,
    /// What follows the option's name in an error.
    pub why: String,
}

/// What an optimiser is told at the start.
pub struct Task<'a> {
    /// The first generation must hold this point.
    pub start: Array1<f64>,
    /// The share of each axis within which good points are likely to lie around `start`, up to 1. It scales
    /// every step size.
    pub reach: f64,
    /// Two or more.
    pub population: usize,
    /// In the order of [`Algorithm::options`].
    pub options: &'a [f64],
    pub seed: u64,
}

/// Each genome's mean of the first objective, over the episodes that have it.
pub fn fitnesses(scores: ArrayView3<'_, f64>) -> Vec<Option<f64>> {
    scores.index_axis(Axis(2), 0).rows().into_iter().map(|episodes| mean(episodes.iter().copied())).collect()
}

/// Places, from the fittest down. A missing fitness comes last, and of equals the earlier comes first.
pub fn ranking(fitnesses: &[Option<f64>]) -> Vec<usize> {
    let key = |place: usize| fitnesses[place].unwrap_or(f64::NEG_INFINITY);
    let mut places: Vec<usize> = (0..fitnesses.len()).collect();
    places.sort_by(|&a, &b| key(b).total_cmp(&key(a)));
    places
}

/// The places of the genomes that equal no earlier one.
pub fn distinct<'a>(genomes: impl Iterator<Item = ArrayView1<'a, f64>>) -> impl Iterator<Item = usize> {
    let mut seen = HashSet::new();
    // Adding zero turns -0 into 0.
    let bits = |genome: ArrayView1<'_, f64>| -> Vec<u64> {
        genome.iter().map(|gene| (gene + 0.0).to_bits()).collect()
    };
    genomes.enumerate().filter_map(move |(place, genome)| seen.insert(bits(genome)).then_some(place))
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn a_missing_fitness_never_ranks_above_a_real_one() {
        let nan = f64::NAN;
        let scores = array![[[nan], [nan]], [[-9e99], [nan]], [[1.0], [3.0]], [[2.0], [2.0]]];
        assert_eq!(fitnesses(scores.view()), [None, Some(-9e99), Some(2.0), Some(2.0)]);
        assert_eq!(ranking(&fitnesses(scores.view())), [2, 3, 1, 0]);
    }
}
