//! The policy that each stage begins from.

use super::evolving_side::EvolvingSide;
use super::layout::Layout;
use crate::error::Result;
use crate::policy::{Policy, Shape, SignalNames};
use crate::random::mix;

/// A new network is the same in every run, as the genes of the start are.
const NETWORK_SEED: u64 = 1;
/// No hidden layer grows past this. An episode's time soon grows in step with the units.
const MOST_GROWN_UNITS: usize = 64;

impl EvolvingSide {
    /// The policy with the first network that evolves, if any does, behaving just as it did.
    pub fn with_first_network(&self, policy: &Policy) -> Result<Policy> {
        self.stages
            .network
            .clone()
            .map_or_else(|| Ok(policy.clone()), |shape| self.layout.reshaped(policy, shape))
    }

    /// What the genomes of the first stage are variants of, before any bounds.
    pub fn first_ancestor(&self) -> Result<Policy> {
        let waits = self.stages.is_staged && self.start.network().is_none();
        if waits { Ok(self.start.clone()) } else { self.with_first_network(&self.start) }
    }

    /// Whether the present stage is the one before the first network.
    pub fn awaits_network(&self) -> bool {
        self.stages.network.is_some() && self.ancestor.network().is_none()
    }

    /// The ancestor of the stage that follows one with this `champion`, if there is such a stage.
    pub fn next_ancestor(&self, champion: &Policy) -> Option<Policy> {
        let Some(network) = champion.network() else {
            return self.layout.reshaped(champion, self.stages.network.clone()?).ok();
        };
        let doubled = |&units: &usize| (2 * units).min(MOST_GROWN_UNITS).max(units);
        let shape =
            Shape { hidden: network.shape().hidden.iter().map(doubled).collect(), ..*network.shape() };
        (self.stages.grows && shape != *network.shape())
            .then(|| self.layout.reshaped(champion, shape).ok())?
    }
}

impl Layout {
    /// The policy with a network of this `shape`, which has no fewer units than any that it has.
    pub fn reshaped(&self, policy: &Policy, shape: Shape) -> Result<Policy> {
        let spec = policy.role().network_spec()?;
        let signals = self.signals.clone().unwrap_or_else(|| SignalNames::of(spec));
        let seed = mix(NETWORK_SEED, policy.role().side as u64);
        let network = match policy.network() {
            Some(network) => signals.extended(network, spec, shape, seed)?,
            None => signals.silent(spec, shape, seed)?,
        };
        Ok(policy.clone().with_network(network))
    }
}
