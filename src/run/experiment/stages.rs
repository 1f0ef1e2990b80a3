//! What an experiment says of the network that evolves.

use crate::error::Result;
use crate::policy::{Network, Policy, Shape};
use crate::random::mix;

/// A new network is the same in every run, as the genes of the start are.
const NETWORK_SEED: u64 = 1;
/// No hidden layer grows past this. An episode's time soon grows in step with the units.
const MOST_GROWN_UNITS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct NetworkPlan {
    /// Of the first network.
    pub shape: Shape,
    /// Whether the network waits until the genes alone have stalled.
    pub is_staged: bool,
    /// Whether the genes evolve along with the weights.
    pub evolves_genes: bool,
    /// Whether a network that has stalled gets more hidden units.
    pub grows: bool,
}

impl NetworkPlan {
    /// The policy with a network of the plan's shape, behaving just as it did.
    pub fn fitted_to(&self, policy: &Policy) -> Result<Policy> {
        reshaped(policy, self.shape.clone())
    }

    /// The ancestor of the stage that follows one with this `champion`, if there is such a stage.
    pub fn next_ancestor(&self, champion: &Policy) -> Option<Policy> {
        let Some(network) = champion.network() else { return self.fitted_to(champion).ok() };
        let doubled = |&units: &usize| (2 * units).min(MOST_GROWN_UNITS).max(units);
        let shape =
            Shape { hidden: network.shape().hidden.iter().map(doubled).collect(), ..*network.shape() };
        (self.grows && shape != *network.shape()).then(|| reshaped(champion, shape).ok())?
    }
}

/// The policy with a network of this `shape`, which has no fewer units than any that it has.
pub fn reshaped(policy: &Policy, shape: Shape) -> Result<Policy> {
    let (spec, seed) = (policy.role().network_spec()?, mix(NETWORK_SEED, policy.role().side as u64));
    let network = match policy.network() {
        Some(network) => network.extended(spec, shape, seed)?,
        None => Network::silent(spec, shape, seed)?,
    };
    Ok(policy.clone().with_network(network))
}
