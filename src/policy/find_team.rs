//! Finding the team that a text such as `evolved:4+intention:16` stands for.

use std::path::Path;

use super::policy::Policy;
use super::role::Role;
use super::team::{MAX_MEMBERS, SHARES, Team};
use crate::error::{At, Error, Result};
use crate::input::{Value, shown};

impl Role {
    /// The team of the one policy that [`Role::find`] has for `text`, or else a mixed team. Its members are joined
    /// by `+`, and have equal numbers of agents unless each has a share, as in `evolved:4+intention:16`.
    pub fn find_team(self, text: &str, folder: &Path) -> Result<Team> {
        if !self.is_team(text, folder) {
            return Ok(self.find(text, folder)?.into());
        }
        let team = self.members(text, folder).and_then(|members| {
            if members.iter().any(|(_, share)| share.is_some() != members[0].1.is_some()) {
                return Err(Error::input(
                    "only some members have a share; give each one, as in `a:4+b:16`, or none",
                ));
            }
            Team::new(members.into_iter().map(|(policy, share)| (policy, share.unwrap_or(1.0))))
        });
        Ok(team.at(format_args!("the team `{}`", shown(text)))?.named(text))
    }

    fn members(self, text: &str, folder: &Path) -> Result<Vec<(Policy, Option<f64>)>> {
        let ends = Vec::from_iter(text.match_indices('+').map(|(end, _)| end).chain([text.len()]));
        if ends.len() > MAX_MEMBERS {
            return Err(Error::input(format!("it has {} members; name at most {MAX_MEMBERS}", ends.len())));
        }
        let (mut members, mut begin) = (Vec::new(), 0);
        while let later @ &[first, ..] = &ends[ends.partition_point(|&end| end < begin)..] {
            // A path may hold a `+` of its own, so the longest name of something wins.
            let is_known = |&end: &usize| self.has(self.split_share(&text[begin..end], folder).0, folder);
            let end = later.iter().copied().rev().find(is_known).unwrap_or(first);
            let (name, share) = self.split_share(&text[begin..end], folder);
            if name.is_empty() {
                return Err(Error::input("a member has no name; write a team as `a+b`, without spaces"));
            }
            let read = |share| {
                let share = Value::word(share).real("share", SHARES).at(format_args!("`{}`", shown(name)));
                share.map_err(|error| Error::input(format!("{error}, or leave that member out")))
            };
            members.push((self.find(name, folder)?, share.map(read).transpose()?));
            begin = end + 1;
        }
        Ok(members)
    }

    /// The two halves of `NAME:SHARE`.
    fn split_share<'a>(self, member: &'a str, folder: &Path) -> (&'a str, Option<&'a str>) {
        let member = member.trim();
        match member.rsplit_once(':') {
            Some((name, share)) if !self.has(member, folder) && !share.contains(['/', '\\', '+']) => {
                (name.trim(), Some(share.trim()))
            }
            _ => (member, None),
        }
    }
}
