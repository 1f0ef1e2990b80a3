//! Which policy each agent of a replay follows.

use crate::error::Result;
use crate::grouping::unique_by;
use crate::policy::Team;
use crate::world::Settings;
use crate::world::scene::AgentSpec;

/// Of one side, in one episode. A policy has the same place in all the episodes that are shown together.
pub struct Members {
    names: Vec<String>,
    is_mixed: bool,
    /// The place among `names` of each member of the team that plays.
    places: Vec<usize>,
    deal: Vec<usize>,
}

impl Members {
    /// For the `team` that plays, which is one of `all`.
    pub fn new(team: &Team, all: &[Team], settings: &Settings, seed: u64) -> Result<Self> {
        let names = unique_by(all.iter().flat_map(labels), PartialEq::eq);
        let places = labels(team).filter_map(|label| names.iter().position(|name| *name == label)).collect();
        Ok(Self { names, is_mixed: all.iter().any(Team::is_mixed), places, deal: settings.deal(team, seed)? })
    }

    /// The place of the policy of a `founder` and its descendants.
    pub fn of(&self, founder: u32) -> usize {
        self.places[self.deal.get(founder as usize).copied().unwrap_or(0)]
    }

    pub fn describe(&self, spec: &mut AgentSpec) {
        (spec.members, spec.is_mixed) = (self.names.clone(), self.is_mixed);
    }
}

/// The members' names. One that is there twice is `NAME (2)` the second time.
fn labels(team: &Team) -> impl Iterator<Item = String> {
    team.members().iter().enumerate().map(|(place, member)| {
        match team.members()[..place].iter().filter(|other| other.name() == member.name()).count() {
            0 => member.name().to_owned(),
            earlier => format!("{} ({})", member.name(), earlier + 1),
        }
    })
}
