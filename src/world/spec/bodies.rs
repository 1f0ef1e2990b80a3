//! The settings that policies carry, which take the place of those that they play in.

use std::borrow::Cow;

use super::settings::Settings;
use super::spec::Spec;
use crate::error::{Error, Result};
use crate::policy::{Gene, Policy, Side, Team};

impl Spec {
    /// Refuses a body with a part that is no numeric setting, or that has two owners or a gene's name.
    pub(in crate::world) fn check_bodies(&'static self) -> Result<()> {
        for side in Side::BOTH {
            for part in self.role(side).species.body {
                let is_declared =
                    |setting: Gene| (setting.name, setting.bounds()) == (part.name, part.bounds());
                let is_sound =
                    part.min < part.max && self.settings.iter().any(|setting| is_declared(setting.as_gene()));
                if !is_sound
                    || self.role(side).gene_place(part.name).is_ok()
                    || self.role(side.other()).body_place(part.name).is_ok()
                {
                    return Err(Error::input(format!(
                        "`{}` cannot be in the body of the {side}; give a setting that is a number, by `Setting::as_gene`, which the \
                         other side's body lacks and whose name is no gene's",
                        part.name
                    )));
                }
            }
        }
        Ok(())
    }
}

impl Settings {
    /// Those that are played when these `teams` meet.
    pub(crate) fn with_bodies(&self, teams: [&Team; 2]) -> Cow<'_, Self> {
        let mut played = Cow::Borrowed(self);
        for (setting, value) in teams.into_iter().flat_map(Team::members).flat_map(Policy::own_settings) {
            played.to_mut().put(setting.name, setting.played(value));
        }
        played
    }

    /// Refuses a team whose members would need different settings. A side's agents all have one body.
    pub(in crate::world) fn check_one_body(&self, team: &Team) -> Result<()> {
        let members = Vec::from_iter(team.alternatives());
        let carried = |place: &usize| members.iter().any(|member| member.own_setting(*place).is_some());
        for place in (0..team.role().species.body.len()).filter(carried) {
            let setting = &team.role().species.body[place];
            let value = |member: &Policy| {
                member.own_setting(place).map(|own| setting.played(own)).or(self.get(setting.name))
            };
            if let Some(other) = members.iter().find(|other| value(other) != value(members[0])) {
                return Err(Error::input(format!(
                    "`{}` and `{}` differ in `{}`, and the agents of a team all have one body; remove it from the `settings` of \
                     their files, or give both the same value there",
                    members[0].name(),
                    other.name(),
                    setting.name
                )));
            }
        }
        Ok(())
    }
}
