//! Two policies in a world, and changing one thing about them by name.

use crate::error::Result;
use crate::eval::Pairing;
use crate::input::{Value, same_name};
use crate::policy::{Policy, Side};
use crate::world::Settings;

/// Something that can be varied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Setting(&'static str),
    Gene(Side, &'static str),
}

impl Key {
    /// Reads `SETTING`, `prey.GENE` or `predator.GENE`.
    pub fn parse(text: &str, settings: &Settings) -> Result<Self> {
        let spec = settings.world().spec();
        let (prefix, name) = text.split_once('.').unwrap_or(("", text));
        if let Some(side) = Side::BOTH.into_iter().find(|side| same_name(prefix, side.name())) {
            let role = spec.role(side);
            return Ok(Self::Gene(side, role.species.genes[role.gene_place(name)?].name));
        }
        let name = if same_name(prefix, "settings") { name } else { text };
        Ok(Self::Setting(spec.settings[settings.place(name)?].name))
    }
}

/// All that an episode depends on, apart from its seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub settings: Settings,
    pub prey: Policy,
    pub predator: Policy,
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
}
