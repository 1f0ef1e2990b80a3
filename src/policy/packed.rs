//! A policy or a team as plain data, for another process.

use serde::{Deserialize, Serialize};

use super::controller::Controller;
use super::network::Network;
use super::policy::Policy;
use super::role::Role;
use super::rules::{Rules, RulesText};
use super::species::Species;
use super::team::Team;

#[derive(Clone, Serialize, Deserialize)]
struct PackedPolicy {
    /// A place among the presets.
    base: usize,
    genes: Vec<f64>,
    network: Option<Network>,
    rules: Option<RulesText>,
    body: Vec<Option<f64>>,
    /// Empty unless it is a mixture.
    members: Vec<(Self, f64)>,
}

impl From<&Policy> for PackedPolicy {
    fn from(policy: &Policy) -> Self {
        let presets = policy.role.species.presets;
        let members = policy.alternatives().filter(|_| policy.is_mixture());
        Self {
            members: members.map(|(member, share)| (member.into(), share)).collect(),
            base: presets.iter().take_while(|preset| preset.name != policy.base.name).count(),
            genes: policy.genes.clone(),
            network: policy.network().cloned(),
            rules: policy.rules().map(Rules::text),
            body: policy.body.clone(),
        }
    }
}

impl PackedPolicy {
    /// `None` if it does not fit the role.
    fn unpack(self, role: Role) -> Option<Policy> {
        if !self.members.is_empty() {
            return unpack_all(self.members, role).map(Policy::mixture);
        }
        let Species { genes, body, presets, .. } = role.species;
        let controller = match (self.network, self.rules) {
            (Some(network), _) => Controller::Network(
                Some(network)
                    .filter(|network| role.network_spec().is_ok_and(|spec| network.can_run(spec)))?,
            ),
            (None, Some(text)) => Controller::Rules(Rules::new(role, text).ok()?),
            (None, None) => Controller::Factors,
        };
        let fits = self.genes.len() == genes.len()
            && self.body.len() == body.len()
            && genes.iter().zip(&self.genes).all(|(gene, value)| gene.bounds().contains(value))
            && body
                .iter()
                .zip(&self.body)
                .all(|(setting, value)| value.is_none_or(|value| setting.bounds().contains(&value)));
        let base = presets.get(self.base).filter(|_| fits)?;
        Some(Policy { genes: self.genes, body: self.body, controller, ..role.policy(base) })
    }
}

/// Each member, with its share.
#[derive(Serialize, Deserialize)]
pub struct PackedTeam(Vec<(PackedPolicy, f64)>);

impl PackedTeam {
    pub fn new(team: &Team) -> Self {
        Self(team.members().iter().map(PackedPolicy::from).zip(team.shares().iter().copied()).collect())
    }

    /// `None` if it does not fit the role.
    pub fn unpack(self, role: Role) -> Option<Team> {
        Team::new(unpack_all(self.0, role)?).ok()
    }
}

fn unpack_all(members: Vec<(PackedPolicy, f64)>, role: Role) -> Option<Vec<(Policy, f64)>> {
    members.into_iter().map(|(member, share)| Some((member.unpack(role)?, share))).collect()
}
