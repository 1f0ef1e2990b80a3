//! Making and finding the policies of one side of one world.

use std::path::Path;

use super::{Gene, NetworkSpec, Policy, Preset, Side, Species, file};
use crate::error::{Error, Result};
use crate::input::{choose, listing, locate, looks_like_path, position};

/// A world's name and one of its sides: all that it takes to make, check or read a policy.
#[derive(Clone, Copy, Debug)]
pub struct Role {
    pub(crate) world: &'static str,
    pub(crate) side: Side,
    pub(crate) species: &'static Species,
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

    /// The preset of this name, or else the policy file or run folder at this path, taken from `folder`, or else
    /// the built-in champion of this name.
    pub fn find(self, name: &str, folder: &Path) -> Result<Policy> {
        let path = locate(name, folder);
        let is_path = path.exists() || looks_like_path(name);
        let policy = if name.is_empty() || !is_path || position(name, self.preset_names()).is_some() {
            self.built_in(name)
        } else if path.is_dir() {
            file::read(self, &file::champion_path(&path, Some(self.side))?)
        } else if !path.exists() && Path::new(name).exists() {
            let why = "no such file; a path starts from the folder of the file that holds it, not from the working one";
            Err(Error::input(why).at(path.display()))
        } else {
            file::read(self, &path)
        };
        Ok(policy?.named(name))
    }

    /// The preset or champion of this name.
    pub(crate) fn built_in(self, name: &str) -> Result<Policy> {
        let Species { presets, champions, .. } = self.species;
        let names = self.preset_names().chain(champions.iter().map(|champion| champion.name));
        match choose(name, names, "policy", &self.within())?.checked_sub(presets.len()) {
            Some(place) => Ok(file::parse(self, Path::new(name), champions[place].text)?.named(name)),
            None => self.preset(name),
        }
    }

    /// The side's default preset.
    pub(crate) fn first_preset(self) -> Policy {
        self.policy(&self.species.presets[0])
    }

    pub(crate) fn gene_place(self, name: &str) -> Result<usize> {
        choose(name, self.species.genes.iter().map(|gene| gene.name), "gene", &self.within())
    }

    pub(crate) fn network_spec(self) -> Result<NetworkSpec> {
        let Self { world, side, species } = self;
        species
            .network_spec
            .ok_or_else(|| Error::input(format!("the {side} of {world} cannot be `neural`; use `factors`")))
    }

    /// Refuses an empty list, and a policy of another world or side.
    pub(crate) fn check_cast(self, policies: &[Policy]) -> Result<()> {
        let Self { world, side, .. } = self;
        match policies.iter().find(|policy| (policy.role.world, policy.role.side) != (world, side)) {
            Some(Policy { name, role, .. }) => Err(Error::input(format!(
                "`{name}` is for the {} of {}; give a policy for the {side} of {world}",
                role.side, role.world
            ))),
            None if policies.is_empty() => {
                Err(Error::input(format!("no {side} policy is named; use {}", listing(self.preset_names()))))
            }
            None => Ok(()),
        }
    }

    /// Refuses a declaration that would make [`Role::presets`] panic or break a gene's bounds.
    pub(crate) fn check(self) -> Result<()> {
        let Species { genes, presets, .. } = self.species;
        let refuse =
            |why: String| Err(Error::input(why).at(format_args!("the {} of {}", self.side, self.world)));
        if presets.is_empty() {
            return refuse("there is no preset; declare at least one".to_owned());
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

    fn within(self) -> String {
        format!("for the {} of {}", self.side, self.world)
    }

    fn preset_names(self) -> impl Iterator<Item = &'static str> {
        self.species.presets.iter().map(|preset| preset.name)
    }

    pub(super) fn policy(self, base: &'static Preset) -> Policy {
        let value = |gene: &Gene| {
            base.changes.iter().find(|(name, _)| *name == gene.name).map_or(gene.default, |(_, value)| *value)
        };
        let genes = self.species.genes.iter().map(value).collect();
        Policy { name: base.name.to_owned(), role: self, base, genes, network: None }
    }
}
