//! The map between a policy's free genes and the unit cube.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2};

use crate::policy::Gene;
use crate::stats::mean;

/// One axis for each gene that is not frozen, on that gene's own scale.
pub struct Space {
    start: Vec<f64>,
    /// Each axis's gene, and its place in the genome.
    axes: Vec<(usize, Gene)>,
}

impl Space {
    /// `frozen` holds the places of the genes that keep their values in `start`.
    pub fn new(genes: &[Gene], start: &[f64], frozen: &[usize]) -> Self {
        let axes = genes.iter().copied().enumerate().filter(|(place, _)| !frozen.contains(place)).collect();
        Self { start: start.to_vec(), axes }
    }

    pub fn start(&self) -> Array1<f64> {
        self.point(&self.start)
    }

    /// A value beyond its bounds is taken to the nearer one.
    pub fn point(&self, genome: &[f64]) -> Array1<f64> {
        self.axes.iter().map(|(place, gene)| gene.to_unit(genome[*place].clamp(gene.min, gene.max))).collect()
    }

    pub fn genome(&self, point: ArrayView1<'_, f64>) -> Vec<f64> {
        let mut genome = self.start.clone();
        for ((place, gene), &unit) in self.axes.iter().zip(point) {
            // A round trip through a log scale would turn the start's 1.5 into 1.5000000000000002.
            if unit != gene.to_unit(genome[*place]) {
                genome[*place] = gene.at_unit(unit);
            }
        }
        genome
    }
}

/// The mean of some points, one a row.
pub fn centre(points: ArrayView2<'_, f64>) -> Array1<f64> {
    points.columns().into_iter().map(|axis| mean(axis.iter().copied()).unwrap_or(0.0).min(1.0)).collect()
}

/// One or more points of one length, each as a row.
pub fn stacked(points: &[Array1<f64>]) -> Array2<f64> {
    Array2::from_shape_fn((points.len(), points[0].len()), |(row, axis)| points[row][axis])
}

/// Moves a `point` toward a `goal`, by the distance between them divided by `span`.
pub fn approach(point: &mut Array1<f64>, goal: &Array1<f64>, span: f64) {
    point.zip_mut_with(goal, |old, new| *old = (*old + (new - *old) / span).clamp(0.0, 1.0));
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    const GENES: [Gene; 3] = [
        Gene::log("a", 1.5, 0.0, 100.0, 0.5),
        Gene::linear("b", 1.0, 0.0, 4.0),
        Gene::linear("c", 0.3, 0.2, 1.0),
    ];

    #[test]
    fn the_start_comes_back_exactly() {
        let space = Space::new(&GENES, &[1.5, 1.0, 0.3], &[]);
        assert_eq!(space.genome(space.start().view()), [1.5, 1.0, 0.3]);
    }

    #[test]
    fn a_frozen_gene_has_no_axis() {
        let space = Space::new(&GENES, &[1.5, 1.0, 0.3], &[1]);
        assert_eq!(space.genome(array![0.0, 1.0].view()), [0.0, 1.0, 1.0]);
    }
}
