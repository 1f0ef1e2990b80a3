//! What a world declares about the single agents of a side, which lets mixed teams play it.

use super::settings::Settings;
use super::spec::Agents;
use crate::error::{Error, Result};
use crate::policy::{Side, Team};

impl Settings {
    /// The side's declaration, and how many agents it has in these settings.
    pub(crate) fn agents(&self, side: Side) -> Result<(&'static Agents, usize)> {
        let spec = self.world().spec();
        let agents = spec.agents[side as usize].as_ref().ok_or_else(|| {
            Error::input(format!(
                "the {side} of {} cannot play as a mixed team, since that world has no outcome for each agent; use one \
                 policy, or have the world declare `Spec::agents`",
                spec.name
            ))
        })?;
        Ok((agents, (agents.count)(self)))
    }

    /// The same, for a side that has room for two members.
    pub(crate) fn several_agents(&self, side: Side) -> Result<(&'static Agents, usize)> {
        match self.agents(side)? {
            (agents, count @ ..2) => Err(Error::input(format!(
                "the {side} side has {}, and a mixed team needs two or more; {}",
                ["no agent", "one agent"][count],
                agents.how_to_add()
            ))),
            several => Ok(several),
        }
    }

    /// Refuses a mixed team in which a member would not have an agent in every episode.
    pub(crate) fn check_team(&self, team: &Team) -> Result<()> {
        if !team.is_mixed() {
            return Ok(());
        }
        let (side, members) = (team.role().side, team.members());
        let (agents, count) = self.several_agents(side)?;
        self.check_one_body(team)?;
        let why = match members.iter().zip(team.numbers(count)).find(|(_, number)| *number < 1.0) {
            None => return Ok(()),
            Some(_) if members.len() > count => {
                format!("has {} members, and the {side} side has {count} agents; name fewer", members.len())
            }
            Some((member, _)) => {
                format!("gives `{}` less than one of the {count} agents; raise its share", member.name())
            }
        };
        Err(Error::input(format!("the team `{}` {why}, or {}", team.name(), agents.how_to_add())))
    }

    /// The place of each agent's member, in the episode with this `seed`. It is empty unless the team is mixed.
    pub(crate) fn deal(&self, team: &Team, seed: u64) -> Result<Vec<usize>> {
        if !team.is_mixed() {
            return Ok(Vec::new());
        }
        self.check_team(team)?;
        Ok(team.deal(self.agents(team.role().side)?.1, seed))
    }
}

impl Agents {
    fn how_to_add(&self) -> String {
        self.setting.map_or("use settings with more agents".to_owned(), |setting| {
            format!("raise the setting `{setting}`")
        })
    }
}
