//! A policy, and making one from a preset.

use std::sync::Arc;

use super::controller::Controller;
use super::gene::Gene;
use super::network::{AgentNetwork, Network, Shape};
use super::origin::Origin;
use super::role::Role;
use super::source::PolicySource;
use super::species::Preset;
use crate::error::{Error, Result};
use crate::input::{Value, choose, listing};

/// How one side behaves: the senses of a preset, a value for each gene, and perhaps a network that corrects them.
///
/// A paper's policy and an evolved one are the same kind of thing, and the same code runs both.
#[derive(Clone, Debug)]
pub struct Policy {
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) base: &'static Preset,
    pub(super) genes: Vec<f64>,
    /// For each setting of the side's body, its own value if it has one.
    pub(super) body: Vec<Option<f64>>,
    pub(super) controller: Controller,
    /// If it is a mixture, each member with its share.
    pub(super) mixture: Option<Arc<Vec<(Policy, f64)>>>,
    /// `None` unless it was read from a file.
    pub(super) source: Option<Arc<PolicySource>>,
}

impl Policy {
    /// What tables call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The senses of the preset that it derives from.
    pub fn senses(&self) -> &'static str {
        self.base.senses
    }

    /// The genes, in the order in which the world declares its genes.
    pub fn genes(&self) -> &[f64] {
        &self.genes
    }

    /// The value of the gene of this name.
    pub fn gene(&self, name: &str) -> Option<f64> {
        self.role.gene_place(name).ok().map(|place| self.genes[place])
    }

    /// The same policy under another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same policy with one gene changed.
    pub fn with_gene(mut self, name: &str, value: f64) -> Result<Self> {
        self.assign(name, &Value::new(value))?;
        Ok(self)
    }

    /// Its network, if it has one, for one agent to use throughout an episode.
    pub fn agent_network(&self) -> Option<AgentNetwork> {
        Some(AgentNetwork::new(self.network()?, self.role.species.network_spec?))
    }

    pub(crate) fn assign(&mut self, name: &str, value: &Value) -> Result<()> {
        let place = self.role.gene_place(name)?;
        let gene = &self.role.species.genes[place];
        self.genes[place] = value.real(gene.name, gene.bounds())?;
        let mut members = self.mixture.iter_mut().flat_map(Arc::make_mut);
        members.try_for_each(|(member, _)| member.assign(name, value))
    }

    pub(crate) fn controller(&self) -> &Controller {
        &self.controller
    }

    pub(crate) fn with_controller(self, controller: Controller) -> Self {
        Self { controller, ..self }
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        self.controller.network()
    }

    /// The shape of its network, if it has one.
    pub(crate) fn shape(&self) -> Option<&Shape> {
        self.network().map(Network::shape)
    }

    pub(crate) fn with_network(self, network: Network) -> Self {
        self.with_controller(Controller::Network(network))
    }

    /// The parameters of its controller.
    pub(crate) fn weights(&self) -> &[f64] {
        self.controller.parameters()
    }

    /// The same with other parameters in its controller, which the caller has kept within bounds.
    pub(crate) fn with_weights(mut self, weights: &[f64]) -> Self {
        self.controller.set_parameters(weights);
        self
    }

    pub(crate) fn role(&self) -> Role {
        self.role
    }

    /// The preset that it derives from.
    pub(crate) fn base(&self) -> Self {
        self.role.policy(self.base)
    }

    /// Whether it is one of the paper's own policies.
    pub(crate) fn is_papers(&self) -> bool {
        self.as_preset().is_some_and(|preset| preset.origin == Origin::Paper)
    }

    /// The preset that this is, if no gene was changed.
    pub(crate) fn as_preset(&self) -> Option<&'static Preset> {
        (*self == self.base()).then_some(self.base)
    }
}

/// Policies are equal if they behave alike, whatever they are called.
impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        (self.role.world, self.role.side, self.senses())
            == (other.role.world, other.role.side, other.senses())
            && (&self.genes, &self.body, &self.controller) == (&other.genes, &other.body, &other.controller)
            && self.mixture == other.mixture
    }
}

impl Role {
    /// The preset of this name.
    pub fn preset(self, name: &str) -> Result<Policy> {
        Ok(self.policy(&self.species.presets[choose(name, self.preset_names(), "policy", &self.within())?]))
    }

    /// Every preset, the side's default first.
    pub fn presets(self) -> impl Iterator<Item = Policy> {
        self.species.presets.iter().map(move |preset| self.policy(preset))
    }

    /// The side's default preset.
    pub(crate) fn first_preset(self) -> Policy {
        self.policy(&self.species.presets[0])
    }

    /// Refuses an empty list, and a policy of another world or side.
    pub(crate) fn check_policies<'a>(self, policies: impl IntoIterator<Item = &'a Policy>) -> Result<()> {
        let (Self { world, side, .. }, mut policies) = (self, policies.into_iter().peekable());
        let is_empty = policies.peek().is_none();
        match policies.find(|policy| (policy.role.world, policy.role.side) != (world, side)) {
            Some(Policy { name, role, .. }) => Err(Error::input(format!(
                "`{name}` is for the {} of {}; give a policy for the {side} of {world}",
                role.side, role.world
            ))),
            None if is_empty => {
                Err(Error::input(format!("no {side} policy is named; use {}", listing(self.preset_names()))))
            }
            None => Ok(()),
        }
    }

    pub(super) fn policy(self, base: &'static Preset) -> Policy {
        let value = |gene: &Gene| {
            base.changes.iter().find(|(name, _)| *name == gene.name).map_or(gene.default, |(_, value)| *value)
        };
        let genes = self.species.genes.iter().map(value).collect();
        let body = vec![None; self.species.body.len()];
        Policy {
            name: base.name.to_owned(),
            role: self,
            base,
            genes,
            body,
            controller: Controller::Factors,
            mixture: None,
            source: None,
        }
    }
}
