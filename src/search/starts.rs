//! Several starts, for an algorithm that has one mean. Its first generation only finds the best of them.

use ndarray::{Array1, Array2};

use super::ranking::ranking;

/// The starts after the first, which is the mean and has the first row of a population.
pub struct OtherStarts(pub Vec<Array1<f64>>);

impl OtherStarts {
    /// Whether the generation after so many `told` is the one that chooses.
    pub fn are_due(&self, told: u64) -> bool {
        told == 0 && !self.0.is_empty()
    }

    /// Puts them in the place of samples, as far as there is room.
    pub fn put_into(&self, population: &mut Array2<f64>) {
        population.rows_mut().into_iter().skip(1).zip(&self.0).for_each(|(mut row, start)| row.assign(start));
    }

    /// The fittest of all the starts in that `population`.
    pub fn best(&self, population: &Array2<f64>, fitnesses: &[Option<f64>]) -> Array1<f64> {
        let starts = fitnesses.len().min(1 + self.0.len());
        population.row(ranking(&fitnesses[..starts])[0]).to_owned()
    }
}
