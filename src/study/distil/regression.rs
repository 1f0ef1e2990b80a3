//! Fitting one action to sampled states by least squares.
//!
//! Actions are clamped to ±1, so a formula that passes a limit at which its target lies makes no error there.

use nalgebra::{DMatrix, DVector};
use ndarray::{Array1, ArrayView1};

use super::terms::{Feature, Term};
use crate::study::states::States;

/// What the square of a weight adds to the error. Without it, an action that is mostly at its limits gets vast weights.
pub const RIDGE: f64 = 2e-4;
/// With this in its place, a fit can be exact.
pub const LEAST_RIDGE: f64 = 1e-10;
/// Each fit leaves out the states that the one before has rightly taken past a limit. They soon stay the same.
const MOST_FITS: usize = 12;

/// The best weights of some features.
pub struct Fit {
    pub terms: Vec<Term>,
    /// The mean square of the residuals, and what the weights add to it.
    pub error: f64,
    /// By state: 1 if it counts, and 0 if the formula and its target are both at one limit.
    counted: Array1<f64>,
    ridge: f64,
    residuals: Array1<f64>,
    /// Each term's feature, by state.
    columns: Vec<Array1<f64>>,
}

impl Fit {
    pub fn new(
        output: usize,
        features: &[Feature],
        targets: ArrayView1<'_, f64>,
        states: &States,
        ridge: f64,
    ) -> Self {
        let columns = Vec::from_iter(features.iter().map(|feature| feature.values(states)));
        let count = states.count().max(1) as f64;
        let mut fit = Self {
            terms: Vec::new(),
            error: f64::INFINITY,
            counted: Array1::ones(targets.len()),
            residuals: targets.to_owned(),
            columns,
            ridge,
        };
        for _ in 0..MOST_FITS {
            let counted = Vec::from_iter(fit.columns.iter().map(|column| column * &fit.counted));
            let size = counted.len();
            let products = DMatrix::from_fn(size, size, |a, b| {
                counted[a].dot(&counted[b]) + f64::from(a == b) * ridge * count
            });
            let moments = DVector::from_fn(size, |a, _| counted[a].dot(&targets));
            let Some(weights) = products.cholesky().map(|factors| factors.solve(&moments)) else { break };
            let terms =
                features.iter().zip(&weights).map(|(&feature, &weight)| Term { output, feature, weight });
            let terms = Vec::from_iter(terms);
            let formula = sum(&terms, states);
            let is_beyond = |(value, target): (&f64, &f64)| target.abs() >= 1.0 && value * target >= 1.0;
            let counted =
                Array1::from_iter(formula.iter().zip(targets).map(|pair| f64::from(!is_beyond(pair))));
            let residuals = (&targets - &formula) * &counted;
            let error = residuals.dot(&residuals) / count
                + ridge * weights.iter().map(|weight| weight * weight).sum::<f64>();
            if error >= fit.error {
                break;
            }
            fit = Self { terms, error, counted, residuals, ..fit };
        }
        fit
    }

    pub fn features(&self) -> Vec<Feature> {
        self.terms.iter().map(|term| term.feature).collect()
    }

    /// How much each of some further features, given by state, would lower the error.
    pub fn gains<'a>(&self, candidates: impl Iterator<Item = &'a Array1<f64>>) -> Vec<f64> {
        let (count, ridge) = (self.counted.len() as f64, self.ridge * self.counted.len() as f64);
        // An orthonormal basis of the present features, by Gram and Schmidt's method.
        let mut basis: Vec<Array1<f64>> = Vec::new();
        for column in &self.columns {
            let mut rest = column * &self.counted;
            for unit in &basis {
                let along = unit.dot(&rest);
                rest.scaled_add(-along, unit);
            }
            let square = rest.dot(&rest);
            basis.extend((square > ridge).then(|| rest / square.sqrt()));
        }
        let gain = |candidate: &Array1<f64>| {
            let known: f64 = basis.iter().map(|unit| unit.dot(candidate)).map(|part| part * part).sum();
            let whole = (candidate * &self.counted).dot(candidate);
            let along = self.residuals.dot(candidate);
            // What is new in a feature that nearly repeats others is mostly rounding.
            if whole - known > 1e-4 * whole { along * along / (whole - known + ridge) / count } else { 0.0 }
        };
        candidates.map(gain).collect()
    }
}

/// Of some `terms` in each state, before any clamping.
pub fn sum(terms: &[Term], states: &States) -> Array1<f64> {
    let mut sum = Array1::zeros(states.count());
    terms.iter().for_each(|term| sum.scaled_add(term.weight, &term.feature.values(states)));
    sum
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;

    #[test]
    fn a_line_is_found_although_most_of_it_is_clamped() {
        let observations = Array2::from_shape_fn((1, 201), |(_, state)| state as f64 / 100.0 - 1.0);
        let outputs = observations.mapv(|x| (0.5 + 4.0 * x).clamp(-1.0, 1.0));
        let states = States { observations, outputs };
        let fit =
            Fit::new(0, &[Feature::One, Feature::Plain(0)], states.outputs.row(0), &states, LEAST_RIDGE);
        assert!((fit.terms[0].weight - 0.5).abs() < 1e-5 && (fit.terms[1].weight - 4.0).abs() < 1e-5);
    }
}
