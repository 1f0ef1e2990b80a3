//! What decides for one side inside a kernel.

use super::declare::Parameters;
use crate::policy::{Inference, NetworkState, Policy, Signals};
use crate::simd::{Lanes, Simd};

/// A side's policy, in the form that its rules use: genes `G`, senses, and perhaps a network.
///
/// Every side decides in the same way. It follows its genes, and if it [has a network](Self::has_network), it
/// makes an observation and lets the [action](Self::act) correct that decision.
pub struct Controller<S: Simd, G> {
    pub genes: G,
    /// Their name, in a world that has several kinds.
    pub senses: &'static str,
    network: Option<Inference<S>>,
}

impl<S: Simd, G: Parameters> Controller<S, G> {
    pub fn new(simd: S, policy: &Policy) -> Self {
        Self {
            genes: G::from_values(policy.genes()),
            senses: policy.senses(),
            network: policy.network().map(|network| Inference::new(simd, network)),
        }
    }

    /// Without one, there is no need to observe.
    #[inline(always)]
    pub fn has_network(&self) -> bool {
        self.network.is_some()
    }

    /// The actions of a block of agents, whose `state` it brings up to date. Without a network they are zero, which corrects nothing.
    #[inline(always)]
    pub fn act<A: Signals<S> + Lanes<S>>(
        &mut self,
        simd: S,
        observation: &impl Signals<S>,
        state: &mut NetworkState<S>,
    ) -> A {
        match &mut self.network {
            Some(network) => network.run(observation, state),
            None => A::zero(simd),
        }
    }

    /// What the agent in the first lane last observed.
    #[cfg(test)]
    pub fn observed(&self) -> Vec<f32> {
        self.network.as_ref().expect("a network").inputs(0)
    }
}
