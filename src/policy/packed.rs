//! A policy as numbers alone, for sending to another process of the same build.

use serde::{Deserialize, Serialize};

use super::network::Network;
use super::policy::Policy;
use super::role::Role;

#[derive(Serialize, Deserialize)]
pub struct PackedPolicy {
    /// A place among the presets.
    base: usize,
    genes: Vec<f64>,
    /// Its sizes and weights.
    network: Option<(Vec<usize>, Vec<f64>)>,
}

impl From<&Policy> for PackedPolicy {
    fn from(policy: &Policy) -> Self {
        let presets = policy.role.species.presets;
        Self {
            base: presets.iter().take_while(|preset| preset.name != policy.base.name).count(),
            genes: policy.genes.clone(),
            network: policy.network().map(|network| (network.sizes.clone(), network.weights.clone())),
        }
    }
}

impl PackedPolicy {
    /// `None` if it does not fit the role.
    pub fn unpack(self, role: Role) -> Option<Policy> {
        let base =
            role.species.presets.get(self.base).filter(|_| self.genes.len() == role.species.genes.len())?;
        let network = self.network.map(|(sizes, weights)| Network { sizes, weights });
        Some(Policy { genes: self.genes, network, ..role.policy(base) })
    }
}
