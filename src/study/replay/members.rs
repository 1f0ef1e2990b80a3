//! Which policy each agent of a replay follows.

use crate::error::Result;
use crate::grouping::unique_by;
use crate::policy::{Side, Team};
use crate::world::scene::AgentSpec;
use crate::world::{Outcome, Settings};

/// How one member of a mixed team did in a whole episode.
pub struct MemberResult {
    /// Its place among its side's [members](AgentSpec::members).
    pub place: usize,
    /// What the outcome measures.
    pub metric: &'static str,
    /// The mean over the agents that it began with.
    pub outcome: f64,
}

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

    /// Those of the team that plays. There are none unless it is mixed.
    pub fn results(&self, side: Side, settings: &Settings, outcome: &Outcome) -> Vec<MemberResult> {
        let Ok((agents, _)) = settings.agents(side) else { return Vec::new() };
        let result = |(&place, &outcome)| MemberResult { place, metric: agents.outcome.name, outcome };
        self.places.iter().zip(&outcome.members[side as usize]).map(result).collect()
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
