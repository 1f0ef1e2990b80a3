//! How much of the spread between genomes is luck.

use ndarray::{ArrayView3, Axis};

use crate::stats::{mean, standard_deviation};

/// The share of the variance between the genomes' fitnesses that other seeds would not repeat, from 0 to 1.
///
/// It is a two-way analysis of variance. What a seed does to all genomes alike changes no rank, so it is taken out
/// first. `None` if all genomes score alike, or none has two scores.
pub fn noise_share(scores: ArrayView3<'_, f64>) -> Option<f64> {
    let mut scores = scores.index_axis(Axis(2), 0).to_owned();
    for mut of_seed in scores.columns_mut() {
        of_seed -= mean(of_seed.iter().copied()).unwrap_or(0.0);
    }
    let (mut squares, mut errors) = (Vec::new(), Vec::new());
    for of_genome in scores.rows() {
        let present: Vec<f64> = of_genome.iter().copied().filter(|score| !score.is_nan()).collect();
        squares.extend(mean(present.iter().copied()).map(|fitness| fitness * fitness));
        errors.extend(standard_deviation(&present).map(|sd| sd * sd / present.len() as f64));
    }
    let (spread, error) = (mean(squares)?, mean(errors)?);
    Some(error / spread).filter(|share| !share.is_nan()).map(|share| share.min(1.0))
}

#[cfg(test)]
mod tests {
    use ndarray::{Array3, array};

    use super::*;
    use crate::random::Stream;

    #[test]
    fn a_seed_that_helps_every_genome_alike_is_no_noise() {
        assert_eq!(noise_share(array![[[1.0], [101.0]], [[3.0], [103.0]]].view()), Some(0.0));
        assert_eq!(noise_share(array![[[1.0], [101.0]], [[1.0], [101.0]]].view()), None);
        assert_eq!(noise_share(array![[[1.0]], [[3.0]]].view()), None);
    }

    #[test]
    fn the_share_is_that_of_the_variances_behind_the_scores() {
        // Genomes differ with a variance of 1. Four episodes with a variance of 9 add 2.25.
        let mut stream = Stream::new(1);
        let worths: Vec<f64> = (0..4000).map(|_| stream.normal().into()).collect();
        let scores = Array3::from_shape_fn((4000, 4, 1), |(genome, episode, _)| {
            worths[genome] + 10.0 * episode as f64 + 3.0 * f64::from(stream.normal())
        });
        assert!((noise_share(scores.view()).unwrap() - 2.25 / 3.25).abs() < 0.04);
    }
}
