//! A network for a world that plays its agents one by one.

use super::inference::Inference;
use super::shape::NetworkSpec;
use super::state::NetworkState;
use super::weights::Network;
use crate::error::{Error, Result};
use crate::simd::{Baseline, F32, Lanes, Point, Vec2, baseline};

/// One agent's network, with what it remembers. Get one from [`Policy::agent_network`](crate::Policy::agent_network).
pub struct AgentNetwork {
    inference: Inference<Baseline>,
    state: NetworkState<Baseline>,
    observations: usize,
    actions: Vec<f32>,
}

impl AgentNetwork {
    pub(in crate::policy) fn new(network: &Network, spec: NetworkSpec) -> Self {
        Self {
            inference: Inference::new(baseline(), network),
            state: NetworkState::zero(baseline()),
            observations: spec.observations.len(),
            actions: vec![0.0; spec.actions.len()],
        }
    }

    /// The actions, each from −1 to 1, for an `observation` whose numbers are of about that size. Call it once a step.
    ///
    /// Both are in the order of [`Species::network`](crate::Species::network). A network begins with actions of zero,
    /// so those should leave the agent to its genes.
    pub fn act(&mut self, observation: &[f32]) -> Result<&[f32]> {
        if observation.len() != self.observations || observation.iter().any(|value| !value.is_finite()) {
            return Err(Error::failure(format!(
                "the world gave a network the observation {observation:?}; it must give {} numbers, each finite",
                self.observations
            )));
        }
        let outputs = self.inference.run_one(observation, self.actions.len(), &mut self.state);
        self.actions.iter_mut().zip(outputs).for_each(|(action, output)| *action = output.get(0));
        Ok(&self.actions)
    }

    /// What multiplies the square of a prey's distance when this predator chooses its target. It is 1 without `targeting`.
    ///
    /// `direction` is a unit vector to the prey, ahead and to the left. `approach` is the prey's speed toward the
    /// predator, in its top speeds.
    pub fn preference(&self, [ahead, left]: [f32; 2], approach: f32) -> f32 {
        let direction = Vec2::splat(baseline(), Point::new(ahead, left));
        self.state.preference.factor(direction, F32::splat(baseline(), approach)).get(0)
    }
}
