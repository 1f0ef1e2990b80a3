//! Two policies in a world, and changing one thing about them by name.

use serde::Serialize;

use super::request::{as_settings, as_team};
use crate::error::Result;
use crate::eval::Pairing;
use crate::input::Value;
use crate::policy::{Side, Team};
use crate::world::{Key, Settings};

/// All that an episode depends on, apart from its seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trial {
    #[serde(serialize_with = "as_settings")]
    pub settings: Settings,
    #[serde(serialize_with = "as_team")]
    pub prey: Team,
    #[serde(serialize_with = "as_team")]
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
}
