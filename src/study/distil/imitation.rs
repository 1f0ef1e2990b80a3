//! Picking the terms that best imitate a teacher's actions, greedily.

use ndarray::{Array1, Axis};

use super::regression::{Fit, LEAST_RIDGE, RIDGE};
use super::terms::{Feature, NamedTerm, Term};
use crate::policy::{Role, is_lateral};
use crate::study::states::States;

/// A product or a threshold is harder to read than a plain observation, so its gain counts for this share.
const NONLINEAR_SHARE: f64 = 0.7;
/// Turning toward or away from something is seldom called for, and often decides an episode. So it counts so many times.
const TURNING_FACTOR: f64 = 4.0;
/// A threshold must have at least this share of the states on each side.
const LEAST_SHARE: f64 = 0.005;
/// An error below this is only that of single precision, and of the least ridge.
const EXACT: f64 = 1e-7;

/// The terms that give just the teacher's actions, if so few can.
pub fn exact_terms(states: &States, outputs: usize, most: usize) -> Option<Vec<Term>> {
    let fit = |output, features: &[Feature]| {
        Fit::new(output, features, states.outputs.row(output), states, LEAST_RIDGE)
    };
    let mut terms = Vec::new();
    // On the way it may take features that later ones make needless.
    for (output, mut own) in fits(states, outputs, &|_, _| 1.0, 2 * most, LEAST_RIDGE).into_iter().enumerate()
    {
        if own.error > EXACT {
            return None;
        }
        for feature in own.features() {
            let fewer =
                fit(output, &Vec::from_iter(own.features().into_iter().filter(|&other| other != feature)));
            if fewer.error <= EXACT {
                own = fewer;
            }
        }
        terms.extend(own.terms);
    }
    (terms.iter().filter(|term| !term.is_offset()).count() <= most).then_some(terms)
}

/// At most so many terms, and the offsets. `costs` has for each output what a unit of its error costs in fitness.
pub fn best_terms(role: Role, states: &States, costs: &[f64], most: usize) -> Vec<Term> {
    let weight = |output: usize, feature: Feature| {
        let NamedTerm { action, term, .. } = Term { output, feature, weight: 0.0 }.named(role);
        let is_turning = matches!(feature, Feature::Plain(_)) && is_lateral(action) && is_lateral(&term);
        costs[output] * if is_turning { TURNING_FACTOR } else { 1.0 }
    };
    fits(states, costs.len(), &weight, most, RIDGE).into_iter().flat_map(|fit| fit.terms).collect()
}

/// One for each of so many `outputs`. `weight` multiplies what a feature gains for an output.
fn fits(
    states: &States,
    outputs: usize,
    weight: &dyn Fn(usize, Feature) -> f64,
    most: usize,
    ridge: f64,
) -> Vec<Fit> {
    let candidates = candidates(states);
    let fit = |output: usize, features: &[Feature]| {
        Fit::new(output, features, states.outputs.row(output), states, ridge)
    };
    let best_addition = |output: usize, fit: &Fit| {
        let present = fit.features();
        let gains = fit.gains(candidates.iter().map(|(_, values)| values));
        let weighed = |(gain, &(feature, _)): (f64, &(Feature, _))| {
            let share = if matches!(feature, Feature::Plain(_)) { 1.0 } else { NONLINEAR_SHARE };
            (gain * share * weight(output, feature), feature)
        };
        let all = gains
            .into_iter()
            .zip(&candidates)
            .map(weighed)
            .filter(|(gain, feature)| *gain > 0.0 && !present.contains(feature));
        all.filter(|_| fit.error > EXACT).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut fits = Vec::from_iter((0..outputs).map(|output| fit(output, &[Feature::One])));
    let mut additions =
        Vec::from_iter(fits.iter().enumerate().map(|(output, fit)| best_addition(output, fit)));
    for _ in 0..most {
        let offers =
            additions.iter().enumerate().filter_map(|(output, addition)| Some((output, (*addition)?)));
        let Some((output, (_, feature))) = offers.max_by(|a, b| a.1.0.total_cmp(&b.1.0)) else { break };
        fits[output] = fit(output, &[fits[output].features(), vec![feature]].concat());
        additions[output] = best_addition(output, &fits[output]);
    }
    fits
}

/// Each observation, each product of two, and each threshold at a multiple of 0.05 that parts the states in a way of its own.
fn candidates(states: &States) -> Vec<(Feature, Array1<f64>)> {
    let mut features = Vec::new();
    for (place, observed) in states.observations.axis_iter(Axis(0)).enumerate() {
        features.push(Feature::Plain(place));
        features.extend((0..=place).map(|earlier| Feature::Product(earlier, place)));
        // Of thresholds that are alike, the one nearest to zero is kept.
        let mut thresholds = Vec::from_iter((-19..=19).map(|step| f64::from(step) / 20.0));
        thresholds.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        let mut shares = Vec::new();
        for threshold in thresholds {
            let share =
                observed.iter().filter(|&&value| value > threshold).count() as f64 / observed.len() as f64;
            if (LEAST_SHARE..=1.0 - LEAST_SHARE).contains(&share) && !shares.contains(&share) {
                shares.push(share);
                features.push(Feature::Above(place, threshold));
            }
        }
    }
    features.into_iter().map(|feature| (feature, feature.values(states))).collect()
}
