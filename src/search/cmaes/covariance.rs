//! The covariance matrix C of CMA-ES, whole or diagonal, with its eigendecomposition C = B D² Bᵀ.
//!
//! Products are plain loops, because those of ndarray and nalgebra round differently from one CPU to the next.
//! nalgebra's `SymmetricEigen` uses none of them, and no function but the square root, which is exactly rounded.

use nalgebra::DMatrix;
use ndarray::{Array1, Array2, ArrayView1};
use serde::{Deserialize, Serialize};

use crate::search::restore::is_within;

#[derive(Serialize, Deserialize)]
pub struct Covariance {
    form: Form,
    /// The diagonal of D, as of the last decomposition.
    lengths: Array1<f64>,
}

#[derive(Serialize, Deserialize)]
enum Form {
    Diagonal(Array1<f64>),
    /// Each row of `axes` is a column of B, as of the last decomposition.
    Full {
        matrix: Array2<f64>,
        axes: Array2<f64>,
    },
}

impl Covariance {
    /// Whether it is for this many genes, with unit axes and lengths, and no variance beyond `reach`.
    pub fn is_within(&self, genes: usize, reach: f64) -> bool {
        const ABOUT_ONE: f64 = 2.0;
        let is_square = |matrix: &Array2<f64>, reach| {
            matrix.nrows() == genes && matrix.rows().into_iter().all(|row| is_within(row, genes, reach))
        };
        is_within(self.lengths.view(), genes, ABOUT_ONE)
            && match &self.form {
                Form::Diagonal(variances) => is_within(variances.view(), genes, reach),
                Form::Full { matrix, axes } => is_square(matrix, reach) && is_square(axes, ABOUT_ONE),
            }
    }

    pub fn identity(genes: usize, diagonal: bool) -> Self {
        let form = if diagonal {
            Form::Diagonal(Array1::ones(genes))
        } else {
            Form::Full { matrix: Array2::eye(genes), axes: Array2::eye(genes) }
        };
        Self { form, lengths: Array1::ones(genes) }
    }

    pub fn variance(&self, gene: usize) -> f64 {
        match &self.form {
            Form::Diagonal(variances) => variances[gene],
            Form::Full { matrix, .. } => matrix[[gene, gene]],
        }
    }

    /// The shortest axis as a share of the longest.
    pub fn roundness(&self) -> f64 {
        self.lengths.iter().copied().fold(1.0, f64::min)
    }

    /// B z.
    pub fn rotate(&self, z: Array1<f64>) -> Array1<f64> {
        let Form::Full { axes, .. } = &self.form else { return z };
        let mut rotated = Array1::zeros(z.len());
        for (axis, &along) in axes.rows().into_iter().zip(&z) {
            rotated.scaled_add(along, &axis);
        }
        rotated
    }

    /// B D z.
    pub fn shape(&self, z: &Array1<f64>) -> Array1<f64> {
        self.rotate(z * &self.lengths)
    }

    pub fn scale(&mut self, factor: f64) {
        match &mut self.form {
            Form::Diagonal(variances) => *variances *= factor,
            Form::Full { matrix, .. } => *matrix *= factor,
        }
    }

    /// Adds `weight` y yᵀ.
    pub fn add(&mut self, weight: f64, y: ArrayView1<'_, f64>) {
        match &mut self.form {
            Form::Diagonal(variances) => variances.zip_mut_with(&y, |c, y| *c += weight * (y * y)),
            Form::Full { matrix, .. } => add_outer(matrix, weight, y),
        }
    }

    /// Refreshes B and D, with every length held between `shortest` and `longest`, which also fixes an eigenvalue
    /// that rounding has made negative. Then divides all by the greatest length and returns it, so that the
    /// scale lives in the step size alone and the two cannot drift apart until one overflows.
    pub fn decompose(&mut self, shortest: f64, longest: f64) -> f64 {
        let hold = |variance: f64| variance.clamp(shortest * shortest, longest * longest);
        match &mut self.form {
            Form::Diagonal(variances) => {
                variances.mapv_inplace(hold);
                self.lengths = variances.mapv(f64::sqrt);
            }
            Form::Full { matrix, axes } => {
                let genes = matrix.nrows();
                let eigen = DMatrix::from_fn(genes, genes, |i, j| matrix[[i, j]]).symmetric_eigen();
                *axes = Array2::from_shape_fn((genes, genes), |(axis, i)| eigen.eigenvectors[(i, axis)]);
                for (axis, &variance) in eigen.eigenvalues.iter().enumerate() {
                    add_outer(matrix, hold(variance) - variance, axes.row(axis));
                    self.lengths[axis] = hold(variance).sqrt();
                }
            }
        }
        let greatest = self.lengths.iter().copied().fold(0.0, f64::max);
        self.lengths /= greatest;
        self.scale(1.0 / (greatest * greatest));
        greatest
    }
}

fn add_outer(matrix: &mut Array2<f64>, weight: f64, y: ArrayView1<'_, f64>) {
    for (mut row, &y_i) in matrix.rows_mut().into_iter().zip(y) {
        row.zip_mut_with(&y, |c, y_j| *c += weight * (y_i * y_j));
    }
}
