//! Naming a setting or a gene.

use std::fmt::{self, Display};

use super::{Settings, Spec};
use crate::error::{Error, Result};
use crate::input::{choose, same_name};
use crate::policy::{Policy, Side, Team};
use crate::stats::{Range, extremes, mean};

/// A setting or a gene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Setting(&'static str),
    Gene(Side, &'static str),
}

impl Key {
    /// Reads `SETTING`, `prey.GENE` or `predator.GENE`. A gene needs no side if nothing else has its name.
    pub fn parse(text: &str, spec: &'static Spec) -> Result<Self> {
        Self::parse_among(text, spec, &[])
    }

    /// The same, where the constants of these `policies` are genes too.
    pub fn parse_among(text: &str, spec: &'static Spec, policies: &[&Policy]) -> Result<Self> {
        let (prefix, name) = text.split_once('.').unwrap_or(("", text));
        if let Some(side) = Side::BOTH.into_iter().find(|side| same_name(prefix, side.name())) {
            return Ok(Self::Gene(side, spec.role(side).gene_among(name, policies.iter().copied())?.name));
        }
        if same_name(prefix, "settings") {
            return Ok(Self::Setting(spec.settings[spec.setting_place(name)?].name));
        }
        Self::bare(text, spec, policies)
    }

    /// A setting wins over a gene of its name.
    fn bare(text: &str, spec: &'static Spec, policies: &[&Policy]) -> Result<Self> {
        let keys = Vec::from_iter(Self::all_among(spec, policies));
        let names = keys.iter().map(|key| key.name());
        match keys[choose(text, names, "setting or gene", &format!("in {}", spec.name))?] {
            Self::Gene(side, name) if keys.contains(&Self::Gene(side.other(), name)) => Err(Error::input(
                format!("both sides have a gene `{name}`; write `prey.{name}` or `predator.{name}`"),
            )),
            key => Ok(key),
        }
    }

    /// The settings, and then each side's genes.
    pub fn all(spec: &'static Spec) -> impl Iterator<Item = Self> {
        Self::all_among(spec, &[])
    }

    fn all_among(spec: &'static Spec, policies: &[&Policy]) -> impl Iterator<Item = Self> {
        let genes = move |side| {
            let genes = spec.role(side).genes_among(policies.iter().copied());
            genes.into_iter().map(move |gene| Self::Gene(side, gene.name))
        };
        spec.settings
            .iter()
            .map(|setting| Self::Setting(setting.name))
            .chain(Side::BOTH.into_iter().flat_map(genes))
    }

    /// Without its side.
    pub fn name(self) -> &'static str {
        let (Self::Setting(name) | Self::Gene(_, name)) = self;
        name
    }

    /// The number that is played when these `teams` meet in these `settings`, in the episode with this `seed`. A mixed
    /// team's gene is the mean over that episode's agents.
    pub fn value(self, settings: &Settings, teams: [&Team; 2], seed: u64) -> Option<f64> {
        let [prey, predators] = &teams.map(|team| team.drawn(seed));
        let teams = [&**prey, predators];
        let Self::Gene(side, name) = self else { return settings.with_bodies(teams).get(self.name()) };
        let team = teams[side as usize];
        let place = team.role().gene_place(name).ok()?;
        let played =
            |member: usize| team.role().species.genes[place].played(team.members()[member].genes()[place]);
        if team.is_mixed() {
            mean(settings.deal(team, seed).ok()?.into_iter().map(played))
        } else {
            Some(played(0))
        }
    }

    /// The numbers that it can be while a search plays these `sets` of settings.
    pub fn range(self, sets: &[Settings]) -> Range {
        let spec = sets[0].world().spec();
        let mut evolving = Side::BOTH.into_iter().flat_map(|side| match self {
            Self::Setting(_) => spec.role(side).species.body,
            Self::Gene(own, _) if own == side => spec.role(side).species.genes,
            Self::Gene(..) => &[],
        });
        let of_trait = evolving.find(|gene| gene.name == self.name()).map(|gene| [gene.min, gene.max]);
        let of_setting = || extremes(sets.iter().filter_map(|settings| settings.get(self.name())));
        of_trait.or_else(of_setting).map_or(Range::ANY, |[min, max]| Range { min, max })
    }

    pub fn is_setting(self, name: &str) -> bool {
        matches!(self, Self::Setting(own) if same_name(own, name))
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting(name) => f.write_str(name),
            Self::Gene(side, name) => write!(f, "{side}.{name}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::{Gene, Species};
    use crate::world::Setting;

    #[test]
    fn a_bare_name_is_a_setting_or_else_a_gene_of_one_side_only() {
        const fn gene(name: &'static str) -> Gene {
            Gene::linear(name, 0.0, 0.0, 1.0)
        }
        const PREY: Species = Species::new(&[gene("pace"), gene("size")], &[], "");
        const PREDATOR: Species = Species::new(&[gene("pace"), gene("bite")], &[], "");
        static SPEC: Spec = Spec::new("test", &[Setting::switch("size", true)], PREY, PREDATOR, &[]);
        assert_eq!(Key::bare("size", &SPEC, &[]).unwrap(), Key::Setting("size"));
        assert_eq!(Key::bare("Bite", &SPEC, &[]).unwrap(), Key::Gene(Side::Predator, "bite"));
        let error = Key::bare("pace", &SPEC, &[]).unwrap_err().to_string();
        assert!(error.ends_with("`prey.pace` or `predator.pace`"));
    }
}
