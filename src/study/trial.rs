//! Two policies in a world, and changing one thing about them by name.

use std::fmt::{self, Display};

use crate::error::{Error, Result};
use crate::eval::Pairing;
use crate::input::{Value, choose, same_name};
use crate::policy::{PolicyFile, Side, Team};
use crate::world::{Settings, Spec};

/// Something that can be varied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Setting(&'static str),
    Gene(Side, &'static str),
}

impl Key {
    /// Reads `SETTING`, `prey.GENE` or `predator.GENE`. A gene needs no side if nothing else has its name.
    pub fn parse(text: &str, settings: &Settings) -> Result<Self> {
        let spec = settings.world().spec();
        let (prefix, name) = text.split_once('.').unwrap_or(("", text));
        if let Some(side) = Side::BOTH.into_iter().find(|side| same_name(prefix, side.name())) {
            let role = spec.role(side);
            return Ok(Self::Gene(side, role.species.genes[role.gene_place(name)?].name));
        }
        if same_name(prefix, "settings") {
            return Ok(Self::Setting(spec.settings[settings.place(name)?].name));
        }
        Self::bare(text, spec)
    }

    /// A setting wins over a gene of its name.
    fn bare(text: &str, spec: &'static Spec) -> Result<Self> {
        let genes = |side| spec.role(side).species.genes.iter().map(move |gene| Self::Gene(side, gene.name));
        let settings = spec.settings.iter().map(|setting| Self::Setting(setting.name));
        let keys: Vec<_> = settings.chain(Side::BOTH.into_iter().flat_map(genes)).collect();
        let names = keys.iter().map(|(Self::Setting(name) | Self::Gene(_, name))| *name);
        match keys[choose(text, names, "setting or gene", &format!("in {}", spec.name))?] {
            Self::Gene(side, name) if spec.role(side.other()).gene_place(name).is_ok() => Err(Error::input(
                format!("both sides have a gene `{name}`; write `prey.{name}` or `predator.{name}`"),
            )),
            key => Ok(key),
        }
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

/// All that an episode depends on, apart from its seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub settings: Settings,
    pub prey: Team,
    pub predator: Team,
}

impl Trial {
    pub fn assign(&mut self, key: Key, value: &Value) -> Result<()> {
        match key {
            Key::Setting(name) => self.settings.assign(name, value),
            Key::Gene(Side::Prey, name) => self.prey.assign(name, value),
            Key::Gene(Side::Predator, name) => self.predator.assign(name, value),
        }
    }

    pub fn pairing(&self) -> Pairing<'_> {
        Pairing::new(&self.settings, &self.prey, &self.predator)
    }

    /// All that its episodes depend on, for a study's [`Request`](super::partial::Request).
    pub fn request(&self) -> serde_json::Value {
        let spec = self.settings.world().spec();
        serde_json::json!({
            "world": spec.name,
            "results_version": spec.results_version,
            "settings": self.settings.shown(),
            "policies": [described(&self.prey), described(&self.predator)],
        })
    }
}

/// A team's policy file, or if it is mixed, each member's with its share.
pub(super) fn described(team: &Team) -> serde_json::Value {
    match &Vec::from_iter(team.members().iter().map(PolicyFile::from))[..] {
        [only] => serde_json::json!(only),
        members => serde_json::json!({ "members": members, "shares": team.shares() }),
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
        assert_eq!(Key::bare("size", &SPEC).unwrap(), Key::Setting("size"));
        assert_eq!(Key::bare("Bite", &SPEC).unwrap(), Key::Gene(Side::Predator, "bite"));
        let error = Key::bare("pace", &SPEC).unwrap_err().to_string();
        assert!(error.ends_with("`prey.pace` or `predator.pace`"));
    }
}
