//! A policy's own settings, and its *traits*: its genes, followed by those settings.

use super::gene::Gene;
use super::policy::Policy;
use super::role::Role;
use crate::error::{Error, Result};
use crate::input::{Value, choose};

impl Role {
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

    pub(crate) fn traits(&self) -> impl Iterator<Item = (&'static Gene, f64)> {
        self.role.species.genes.iter().zip(self.genes.iter().copied()).chain(self.own_settings())
    }

    pub(crate) fn trait_values(&self) -> Vec<f64> {
        self.traits().map(|(_, value)| value).collect()
    }

    /// The same with other values of its traits, which the caller has kept within bounds.
    pub(crate) fn with_traits(mut self, values: &[f64]) -> Self {
        self.genes
            .iter_mut()
            .chain(self.body.iter_mut().flatten())
            .zip(values)
            .for_each(|(own, &value)| *own = value);
        self
    }

    /// The same, with each whole-numbered trait at the number that is played.
    pub(crate) fn as_played(&self) -> Self {
        self.clone().with_traits(&Vec::from_iter(self.traits().map(|(gene, value)| gene.played(value))))
    }
}
