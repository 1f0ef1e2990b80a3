//! A policy's own settings, and its *traits*: the genes of its side, the constants of any rules, and then those settings.

use super::controller::Controller;
use super::gene::Gene;
use super::policy::Policy;
use super::role::Role;
use crate::error::{Error, Result};
use crate::grouping::unique_by;
use crate::input::{Value, choose};

impl Role {
    /// The side's genes, and then the constants of those of the `policies` that are its own.
    pub(crate) fn genes_among<'a>(self, policies: impl IntoIterator<Item = &'a Policy>) -> Vec<Gene> {
        let own = policies
            .into_iter()
            .filter(|policy| policy.role.side == self.side)
            .flat_map(Policy::alternatives);
        let constants = own.flat_map(|(policy, _)| policy.constants()).map(|(constant, _)| *constant);
        [self.species.genes, &unique_by(constants, |a, b| a.name == b.name)].concat()
    }

    /// One of [those](Self::genes_among), by its name.
    pub(crate) fn gene_among<'a>(
        self,
        name: &str,
        policies: impl IntoIterator<Item = &'a Policy>,
    ) -> Result<Gene> {
        let genes = self.genes_among(policies);
        Ok(genes[choose(name, genes.iter().map(|gene| gene.name), "gene", &self.within())?])
    }

    /// The place of a setting among those of the side's body.
    pub(crate) fn body_place(self, name: &str) -> Result<usize> {
        if self.species.body.is_empty() {
            return Err(Error::input(format!(
                "the {} of {} has no settings of its own body",
                self.side, self.world
            )));
        }
        choose(name, self.species.body.iter().map(|setting| setting.name), "body setting", &self.within())
    }
}

impl Policy {
    /// The settings that it carries, with their values. They hold wherever it plays.
    pub(crate) fn own_settings(&self) -> impl Iterator<Item = (&'static Gene, f64)> {
        self.role
            .species
            .body
            .iter()
            .zip(&self.body)
            .filter_map(|(setting, value)| Some((setting, (*value)?)))
    }

    /// The same, as files have them.
    pub(crate) fn shown_settings(&self) -> serde_json::Map<String, serde_json::Value> {
        self.own_settings().map(|(setting, value)| (setting.name.to_owned(), value.into())).collect()
    }

    /// The value that it carries of the setting at this place in its body.
    pub(crate) fn own_setting(&self, place: usize) -> Option<f64> {
        self.body[place]
    }

    pub(crate) fn assign_setting(&mut self, name: &str, value: &Value) -> Result<()> {
        let place = self.role.body_place(name)?;
        let setting = &self.role.species.body[place];
        self.body[place] = Some(value.real(setting.name, setting.bounds())?);
        Ok(())
    }

    /// The same with the settings that `other` carries, in place of its own.
    pub(crate) fn with_body_of(self, other: &Self) -> Self {
        Self { body: other.body.clone(), ..self }
    }

    /// The same, carrying just the settings that `other` does. Where it has no value, it takes the other's.
    pub(crate) fn with_traits_like(mut self, other: &Self) -> Self {
        self.body
            .iter_mut()
            .zip(&other.body)
            .for_each(|(own, theirs)| *own = theirs.map(|theirs| own.unwrap_or(theirs)));
        self
    }

    /// Those of its rules, with their values.
    pub(crate) fn constants(&self) -> impl Iterator<Item = (&Gene, f64)> {
        self.rules().into_iter().flat_map(|rules| rules.genes().iter().zip(rules.constants.iter().copied()))
    }

    /// The genes of its side, and then its constants.
    pub(crate) fn all_genes(&self) -> impl Iterator<Item = (&Gene, f64)> {
        self.role.species.genes.iter().zip(self.genes.iter().copied()).chain(self.constants())
    }

    /// The place of one of [those](Self::all_genes), which is also its place among the traits.
    pub(crate) fn gene_place(&self, name: &str) -> Result<usize> {
        choose(name, self.all_genes().map(|(gene, _)| gene.name), "gene", &self.role.within())
    }

    pub(crate) fn traits(&self) -> impl Iterator<Item = (&Gene, f64)> {
        self.all_genes().chain(self.own_settings().map(|(setting, value)| (setting as &Gene, value)))
    }

    pub(super) fn traits_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        let constants = match &mut self.controller {
            Controller::Rules(rules) => &mut rules.constants[..],
            Controller::Factors | Controller::Network(_) => &mut [],
        };
        self.genes.iter_mut().chain(constants).chain(self.body.iter_mut().flatten())
    }

    pub(crate) fn trait_values(&self) -> Vec<f64> {
        self.traits().map(|(_, value)| value).collect()
    }

    /// The same with other values of its traits, which the caller has kept within bounds.
    pub(crate) fn with_traits(mut self, values: &[f64]) -> Self {
        self.traits_mut().zip(values).for_each(|(own, &value)| *own = value);
        self
    }

    /// The same, with each whole-numbered trait at the number that is played.
    pub(crate) fn as_played(&self) -> Self {
        self.clone().with_traits(&Vec::from_iter(self.traits().map(|(gene, value)| gene.played(value))))
    }
}
