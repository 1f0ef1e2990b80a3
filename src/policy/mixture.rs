//! Mixtures: several policies, of which one is drawn for each episode.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::file::{self, PolicyFile};
use super::find::champion_path;
use super::policy::Policy;
use super::role::Role;
use super::team::{MAX_MEMBERS, SHARES};
use crate::error::{At, Error, Result};
use crate::input::{MAX_MEGABYTES, Value, choose, locate};
use crate::random::{Stream, mix};

/// The key of a policy file that lists them.
pub(super) const KEY: &str = "mixture";
const EXAMPLE: &str = r#"{"policy": "NAME", "share": 1}"#;

impl Policy {
    /// In each episode it plays as one of the `members`, which is drawn in proportion to its share. There is at least
    /// one, all are of one role, and none is a mixture.
    pub(crate) fn mixture(members: Vec<(Self, f64)>) -> Self {
        let plain = members[0].0.base().named(KEY);
        Self { mixture: Some(Arc::new(members)), ..plain }
    }

    /// Whether it draws one of several policies for each episode. Its own genes are then never played.
    pub fn is_mixture(&self) -> bool {
        self.mixture.is_some()
    }

    /// Each policy that it may play as, with its share.
    pub(crate) fn alternatives(&self) -> impl Iterator<Item = (&Self, f64)> {
        let members = self.mixture.iter().flat_map(|members| members.iter());
        members.map(|(member, share)| (member, *share)).chain((!self.is_mixture()).then_some((self, 1.0)))
    }

    /// The one that it plays as in the episode with this `seed`.
    pub(crate) fn drawn(&self, seed: u64) -> &Self {
        // No world's stream has so large a part, and the deals of mixed teams have the two above these.
        let mut stream = Stream::new(mix(seed, u64::MAX - 2 - self.role.side as u64));
        let mut left = f64::from(stream.uniform()) * self.alternatives().map(|(_, share)| share).sum::<f64>();
        let is_reached = |(_, share): &(&Self, f64)| {
            left -= share;
            left < 0.0
        };
        self.alternatives().find(is_reached).or(self.alternatives().last()).map_or(self, |(member, _)| member)
    }

    /// Refuses a mixture, for something that `needs` one genome.
    pub(crate) fn require_single(&self, needs: &str) -> Result<()> {
        let why =
            format!("`{}` is a mixture, and {needs} needs one genome; name one of its members", self.name);
        if self.is_mixture() { Err(Error::input(why)) } else { Ok(()) }
    }
}

/// The value of the key, with every member written out.
pub(super) fn write(policy: &Policy) -> Json {
    let member = |(member, share)| json!({ "share": share, "policy": PolicyFile::from(member) });
    policy.alternatives().map(member).collect()
}

/// From the value of the key, in a file that lies in `folder`.
pub(super) fn read(list: &Json, role: Role, folder: &Path) -> Result<Policy> {
    let items =
        list.as_array().filter(|items| (1..=MAX_MEMBERS).contains(&items.len())).ok_or_else(|| {
            Error::input(format!("`{KEY}` must be a list of 1 to {MAX_MEMBERS} members, as in [{EXAMPLE}]"))
        })?;
    let member = |(number, item)| read_member(item, role, folder).at(format_args!("member {number}"));
    let mixture = Policy::mixture((1..).zip(items).map(member).collect::<Result<_>>()?);
    // A run keeps a copy with every member written out, which it must be able to read again.
    if PolicyFile::text(&mixture).len() as u64 > MAX_MEGABYTES << 20 {
        return Err(Error::input(format!(
            "its members take more than {MAX_MEGABYTES} MB together; list fewer"
        )));
    }
    Ok(mixture)
}

fn read_member(item: &Json, role: Role, folder: &Path) -> Result<(Policy, f64)> {
    let mut fields = [None; 2];
    for (key, value) in item.as_object().into_iter().flatten() {
        fields[choose(key, ["policy", "share"], "key", "in a member")?] = Some(value);
    }
    let [Some(policy), Some(share)] = fields else {
        return Err(Error::input(format!("it needs a `policy` and a `share`, as in {EXAMPLE}")));
    };
    let share = share.as_str().map_or_else(|| Value::word(share), Value::word).real("share", SHARES)?;
    // So deep in a file, an object arrives as its text.
    let text = policy
        .as_str()
        .ok_or_else(|| Error::input(format!("`policy` is {policy}; give a name, a path or {{ ... }}")))?;
    let is_written_out = text.starts_with('{');
    let own = Path::new("policy");
    // This is checked before the member is read, since a file could name itself.
    let header = if is_written_out {
        PolicyFile::parse(own, text).map(|(file, _)| file)
    } else {
        header_of(text, role, folder)
    };
    if header.is_ok_and(|file| file.mixture.is_some()) {
        return Err(Error::input("a mixture cannot hold a mixture; list that one's members here"));
    }
    Ok((if is_written_out { file::parse(role, own, text) } else { role.find(text, folder) }?, share))
}

fn header_of(name: &str, role: Role, folder: &Path) -> Result<PolicyFile> {
    let path = locate(name, folder);
    PolicyFile::read(&if path.is_dir() { champion_path(&path, Some(role.side))? } else { path })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Registry, Side};

    #[test]
    fn members_are_drawn_by_their_shares_and_read_back_as_they_were() {
        let role = Registry::default().find("reef").unwrap().spec().role(Side::Prey);
        let [rare, common] = ["sneaker", "evolved-staged"].map(|name| role.built_in(name).unwrap());
        let mixture = Policy::mixture(vec![(rare.clone(), 0.5), (common, 1.5)]);
        // Binomial, with a mean of 1000 and a standard deviation of 27.
        assert!((0..4000).filter(|&seed| *mixture.drawn(seed) == rare).count().abs_diff(1000) < 100);
        assert_eq!(role.policy_from_json(&json!(PolicyFile::from(&mixture))).unwrap(), mixture);
    }
}
