//! What an error in imitating a teacher is expected to cost in fitness.

use super::trials::{Trials, loss};
use crate::error::Result;
use crate::policy::{Controller, Policy};
use crate::stats::mean;
use crate::study::explain::SignalGroup;
use crate::study::states::States;

/// An action that is nearly always zero counts as if it had this mean square, so that noise does not make it seem vital.
const LEAST_SQUARE: f64 = 0.01;

pub struct Worth {
    /// The fitness that the teacher's controller adds to its genes.
    pub gain: f64,
    /// For each output, the fitness that a unit of its mean square error costs.
    pub costs: Vec<f64>,
}

impl Worth {
    /// Silencing an action is an error of its mean square, and what that costs is played, in about so many `episodes` in all.
    pub fn measure(teacher: &Policy, states: &States, episodes: usize, trials: &Trials<'_>) -> Result<Self> {
        let [_, groups] = SignalGroup::of(teacher);
        let mut policies = vec![teacher.clone(), teacher.clone().with_controller(Controller::Factors)];
        policies.extend(groups.iter().map(|group| group.silenced(teacher)));
        let seeds = trials.fresh_seeds((episodes / policies.len()).max(2));
        let scores = trials.play(policies, seeds)?;
        // It is never zero, so that every action is imitated if there are terms to spare.
        let size = |variant: &Vec<f64>| {
            let lost = loss(&scores[0], variant);
            lost.mean.unwrap_or(0.0).abs().max(lost.se.unwrap_or(0.0)).max(1e-12)
        };
        let square =
            |place| mean(states.outputs.row(place).iter().map(|output| output * output)).unwrap_or(0.0);
        let mut costs = Vec::new();
        for (group, silenced) in groups.iter().zip(&scores[2..]) {
            let cost = size(silenced) / group.places().map(square).sum::<f64>().max(LEAST_SQUARE);
            costs.extend(group.places().map(|_| cost));
        }
        Ok(Self { gain: size(&scores[1]), costs })
    }
}
