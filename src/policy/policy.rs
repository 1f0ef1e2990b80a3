//! A policy, and making one from a preset.

use std::sync::Arc;

use super::agent::AgentCount;
use super::controller::Controller;
use super::gene::Gene;
use super::listener::Listener;
use super::network::{Network, Shape};
use super::origin::Origin;
use super::role::Role;
use super::rules::Rules;
use super::source::PolicySource;
use super::species::Preset;
use crate::error::{Error, Result};
use crate::input::{Value, choose, listing, same_name};

/// How one side behaves: the senses of a preset, a value for each gene, and perhaps a network or rules that correct them.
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
    /// Only the copy that a world is given in an episode has this.
    pub(super) agent_count: Option<Arc<AgentCount>>,
    pub(super) listener: Option<Arc<dyn Listener>>,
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

    /// It compares byte by byte. Most senses are "", and glibc's AVX-512 `memcmp` is very slow on an empty string's
    /// dangling pointer.
    pub(crate) fn has_senses_of(&self, other: &Self) -> bool {
        self.senses().bytes().eq(other.senses().bytes())
    }

    /// The genes, in the order in which the world declares its genes.
    pub fn genes(&self) -> &[f64] {
        &self.genes
    }

    /// The value of the gene of this name, which may be a constant of its rules.
    pub fn gene(&self, name: &str) -> Option<f64> {
        self.all_genes().find(|(gene, _)| same_name(gene.name, name)).map(|(_, value)| value)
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

    /// Refuses a gene that it lacks.
    pub(crate) fn assign(&mut self, name: &str, value: &Value) -> Result<()> {
        self.role.gene_among(name, [&*self])?;
        self.assign_if_present(name, value)
    }

    /// A constant of some rules is a gene that other policies of the side lack.
    pub(super) fn assign_if_present(&mut self, name: &str, value: &Value) -> Result<()> {
        let found = self.all_genes().enumerate().find(|(_, (gene, _))| same_name(gene.name, name));
        if let Some((place, (&gene, _))) = found {
            let value = value.real(gene.name, gene.bounds())?;
            self.traits_mut().nth(place).into_iter().for_each(|own| *own = value);
        }
        let mut members = self.mixture.iter_mut().flat_map(Arc::make_mut);
        members.try_for_each(|(member, _)| member.assign_if_present(name, value))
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

    pub(crate) fn rules(&self) -> Option<&Rules> {
        self.controller.rules()
    }

    /// Whether both have no rules, or the same ones apart from the values of their constants.
    pub(crate) fn has_formulas_of(&self, other: &Self) -> bool {
        match (self.rules(), other.rules()) {
            (Some(own), Some(theirs)) => own.has_formulas_of(theirs),
            (own, theirs) => own.is_none() && theirs.is_none(),
        }
    }

    pub(crate) fn with_rules(self, rules: Rules) -> Self {
        self.with_controller(Controller::Rules(rules))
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
        (self.role.world, self.role.side) == (other.role.world, other.role.side)
            && self.has_senses_of(other)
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
            agent_count: None,
            listener: None,
        }
    }
}
