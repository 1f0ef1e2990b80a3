//! Ordering genomes by their fitness, and telling equal ones apart from the rest.

use std::collections::HashSet;

use ndarray::{ArrayView1, ArrayView2, ArrayView3, Axis};

use crate::stats::{mean, median};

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

/// The place of the point that lies nearest to the median of all `points`, by the sum of the distances along each axis.
pub fn most_typical(points: ArrayView2<'_, f64>) -> usize {
    let middle = points.map_axis(Axis(0), |axis| median(axis.to_vec()).unwrap_or(0.0));
    let nearness = |point: ArrayView1<'_, f64>| {
        Some(-point.iter().zip(&middle).map(|(own, middle)| (own - middle).abs()).sum::<f64>())
    };
    ranking(&Vec::from_iter(points.rows().into_iter().map(nearness)))[0]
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
    fn the_most_typical_point_belongs_to_the_majority_and_not_to_the_gap_beside_it() {
        // The mean of the first axis is 0.58, which is nearest to the 0.5.
        assert_eq!(
            most_typical(array![[0.0, 0.1], [0.5, 0.9], [0.9, 0.3], [0.7, 0.2], [0.8, 0.2]].view()),
            3
        );
    }

    #[test]
    fn a_missing_fitness_never_ranks_above_a_real_one() {
        let nan = f64::NAN;
        let scores = array![[[nan], [nan]], [[-9e99], [nan]], [[1.0], [3.0]], [[2.0], [2.0]]];
        assert_eq!(fitnesses(scores.view()), [None, Some(-9e99), Some(2.0), Some(2.0)]);
        assert_eq!(ranking(&fitnesses(scores.view())), [2, 3, 1, 0]);
    }
}
