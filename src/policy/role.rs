//! One side of one world.

use super::network::{NetworkSpec, PREFERENCES, Signal};
use super::side::Side;
use super::species::Species;
use crate::error::{Error, Result};
use crate::input::{choose, listing};

/// A world's name and one of its sides: all that it takes to make, check or read a policy.
#[derive(Clone, Copy, Debug)]
pub struct Role {
    pub(crate) world: &'static str,
    pub(crate) side: Side,
    pub(crate) species: &'static Species,
}

impl Role {
    pub(crate) fn gene_place(self, name: &str) -> Result<usize> {
        choose(name, self.species.genes.iter().map(|gene| gene.name), "gene", &self.within())
    }

    pub(crate) fn network_spec(self) -> Result<NetworkSpec> {
        let Self { world, side, species } = self;
        species.network_spec.ok_or_else(|| {
            Error::input(format!("the {side} of {world} cannot be `neural` or have `rules`; use `factors`"))
        })
    }

    /// What a network or rules can give: the side's actions, and then a predator's preference among prey.
    pub(crate) fn outputs(self) -> Vec<Signal> {
        let preferences = if self.side == Side::Predator { PREFERENCES } else { &[] };
        self.species.network_spec.map_or(Vec::new(), |spec| [spec.actions, preferences].concat())
    }

    /// Refuses a declaration that would make [`Role::presets`] panic or break a gene's bounds.
    pub(crate) fn check(self) -> Result<()> {
        let Species { genes, presets, .. } = self.species;
        let refuse =
            |why: String| Err(Error::input(why).at(format_args!("the {} of {}", self.side, self.world)));
        if presets.is_empty() {
            return refuse("there is no preset; declare at least one".to_owned());
        }
        if self
            .species
            .network_spec
            .is_some_and(|spec| spec.observations.is_empty() || spec.actions.is_empty())
        {
            return refuse("its network needs at least one observation and one action".to_owned());
        }
        if let Some(gene) = genes.iter().find(|gene| !gene.is_sound()) {
            return refuse(format!("gene `{}` needs finite bounds around its default", gene.name));
        }
        for (name, value) in presets.iter().flat_map(|preset| preset.changes) {
            if !genes.iter().any(|gene| gene.name == *name && gene.bounds().contains(value)) {
                let known = listing(genes.iter().map(|gene| gene.name));
                return refuse(format!("a preset sets `{name}` to {value}; set {known}, within its bounds"));
            }
        }
        Ok(())
    }

    pub(super) fn within(self) -> String {
        format!("for the {} of {}", self.side, self.world)
    }

    pub(crate) fn preset_names(self) -> impl Iterator<Item = &'static str> {
        self.species.presets.iter().map(|preset| preset.name)
    }
}
