//! Ordering genomes by their fitness, and telling equal ones apart from the rest.

use std::collections::HashSet;

use ndarray::{ArrayView1, ArrayView3, Axis};

use crate::stats::mean;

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
    let bits = |genome: ArrayView1<'_, f64>| genome.mapv(|gene| (gene + 0.0).to_bits());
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
