//! Two policies in a world, and changing one thing about them by name.

use crate::error::Result;
use crate::eval::Pairing;
use crate::input::Value;
use crate::policy::{PolicyFile, Side, Team};
use crate::world::{Key, Settings};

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
