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
    /// The policy as the first stage has it, behaving just as it did.
    pub fn in_first_stage(&self, policy: &Policy) -> Result<Policy> {
        let Some(shape) = &self.stages.network else { return Ok(policy.clone()) };
        match self.start.network() {
            None if self.stages.is_staged => Ok(policy.clone()),
            None => self.layout.reshaped(policy, shape.clone()),
            Some(own) => self.layout.reshaped(policy, Shape { hidden: own.shape().hidden.clone(), ..*shape }),
        }
    }

    /// Whether the present stage is the one before the first network.
    pub fn awaits_network(&self) -> bool {
        self.stages.network.is_some() && self.ancestor.network().is_none()
    }

    /// Whether the present stage is a linear layer that hidden ones are to follow.
    pub fn awaits_hidden_layers(&self) -> bool {
        self.ancestor.network().is_some() && self.planned_shape(&self.ancestor).is_some()
    }

    /// The network of the planned stage after the one of this `policy`. A linear layer comes before hidden ones that can hold it.
    fn planned_shape(&self, policy: &Policy) -> Option<Shape> {
        let planned = self.stages.network.clone()?;
        match policy.shape() {
            None if self.can_hold_linear(&planned) => Some(planned.linear()),
            None => Some(planned),
            Some(own) => Some(planned).filter(|planned| own.hidden.len() < planned.hidden.len()),
        }
    }

    fn can_hold_linear(&self, shape: &Shape) -> bool {
        self.layout.signals.as_ref().is_some_and(|signals| shape.can_hold_linear(signals.actions.len()))
    }

    /// The ancestor of the stage that follows one with this `champion`, if there is such a stage.
    pub fn next_ancestor(&self, champion: &Policy) -> Option<Policy> {
        let grown = || {
            let own = champion.network().filter(|_| self.stages.grows)?.shape();
            let doubled = |&units: &usize| (2 * units).min(MOST_GROWN_UNITS).max(units);
            Some(Shape { hidden: own.hidden.iter().map(doubled).collect(), ..*own })
                .filter(|shape| shape != own)
        };
        self.layout.reshaped(champion, self.planned_shape(champion).or_else(grown)?).ok()
    }

    /// The ancestor, with the first network of a staged run.
    pub fn with_first_network(&self) -> Policy {
        let mut stages = self.through_stages(self.ancestor.clone());
        stages.find(|policy| policy.network().is_some()).unwrap_or_else(|| self.ancestor.clone())
    }

    /// The `policy`, and then what each later stage would make of it.
    pub fn through_stages(&self, policy: Policy) -> impl Iterator<Item = Policy> {
        std::iter::successors(Some(policy), |policy| self.next_ancestor(policy))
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
