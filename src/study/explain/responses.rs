//! How the main actions go with the main observations, over states that occur.

use ndarray::ArrayView1;
use serde::Serialize;

use super::SignalLoss;
use crate::stats::{extremes, mean, quartiles, standard_deviation};
use crate::study::states::States;

/// So many of the costliest observations are set against so many of the costliest actions.
const MAIN_OBSERVATIONS: usize = 3;
const MAIN_ACTIONS: usize = 2;
/// An action with a smaller standard deviation responds to nothing.
const LEAST_SPREAD: f64 = 0.03;
const BINS: usize = 20;
/// A bin with fewer states is left out.
const LEAST_STATES: usize = 10;

/// The other observations vary too, so this is what happens in play, and no cause by itself.
#[derive(Serialize)]
pub struct Response {
    pub observation: &'static str,
    pub action: &'static str,
    /// Ascending.
    pub bins: Vec<Bin>,
}

/// The states whose observations are about equal.
#[derive(Serialize)]
pub struct Bin {
    pub states: usize,
    /// Their means.
    pub observation: f64,
    pub action: f64,
    /// Half of their actions lie between these.
    pub quartiles: [f64; 2],
}

impl Response {
    /// Of two vectors it takes the parts that go together most.
    pub(super) fn main(observations: &[SignalLoss], actions: &[SignalLoss], states: &States) -> Vec<Self> {
        let mut responses = Vec::new();
        let varies = |&(output, _): &(usize, &str)| {
            standard_deviation(&states.outputs.row(output).to_vec()) > Some(LEAST_SPREAD)
        };
        for outputs in used(actions).filter(|parts| parts.iter().any(varies)).take(MAIN_ACTIONS) {
            for inputs in used(observations).take(MAIN_OBSERVATIONS) {
                let pairs = inputs.iter().flat_map(|input| outputs.iter().map(move |output| (input, output)));
                let each = pairs.map(|(&(input, observation), &(output, action))| Self {
                    observation,
                    action,
                    bins: bins(states.observations.row(input), states.outputs.row(output)),
                });
                responses.extend(
                    each.filter(|one| one.bins.len() > 1)
                        .max_by(|a, b| a.strength().total_cmp(&b.strength())),
                );
            }
        }
        responses
    }

    /// The sum of squares of the action that the bins account for.
    fn strength(&self) -> f64 {
        let sum = |of: &dyn Fn(f64) -> f64| {
            self.bins.iter().map(|bin| bin.states as f64 * of(bin.action)).sum::<f64>()
        };
        let overall = sum(&|action| action) / sum(&|_| 1.0);
        sum(&|action| (action - overall) * (action - overall))
    }
}

/// The place and the name of each part of the signals that lose anything at all.
fn used(ranked: &[SignalLoss]) -> impl Iterator<Item = Vec<(usize, &'static str)>> {
    let loses =
        |one: &&SignalLoss| [one.loss.lost.estimate.mean, one.loss.lost.estimate.se] != [Some(0.0); 2];
    ranked.iter().filter(loses).map(|one| one.signal.places().zip(one.signal.parts.iter().copied()).collect())
}

fn bins(observations: ArrayView1<'_, f64>, actions: ArrayView1<'_, f64>) -> Vec<Bin> {
    let [least, most] = extremes(observations.iter().copied()).unwrap_or_default();
    let mut members = vec![Vec::new(); BINS];
    for (&observation, &action) in observations.iter().zip(actions) {
        let place = ((observation - least) / (most - least) * BINS as f64) as usize;
        members[place.min(BINS - 1)].push((observation, action));
    }
    let bin = |members: Vec<(f64, f64)>| {
        let (observations, actions): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let [low, _, high] = quartiles(actions.clone())?;
        Some(Bin {
            states: actions.len(),
            observation: mean(observations)?,
            action: mean(actions)?,
            quartiles: [low, high],
        })
    };
    members.into_iter().filter(|members| members.len() >= LEAST_STATES).filter_map(bin).collect()
}
