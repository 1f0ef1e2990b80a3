//! Policies as JSON files.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::network::NetworkFile;
use super::{Network, Policy, Role, Side};
use crate::error::{At, Error, Result};
use crate::input::{Value, choose, fold, read_text, same_name};

const FORMAT: u64 = 1;
/// Genes that weigh the paper's own rules, and the same with a network that corrects them.
pub const CONTROLLERS: [&str; 2] = ["factors", "neural"];
const KEYS: [&str; 7] = ["format", "world", "side", "controller", "base", "genes", "network"];

/// The file in which a run folder keeps its champion, or that of one `side` if both evolved.
pub fn champion_file(side: Option<Side>) -> String {
    side.map_or_else(|| "champion.json".to_owned(), |side| format!("champion-{side}.json"))
}

/// A policy as we write it, with every gene listed.
#[derive(Serialize)]
pub struct PolicyFile {
    format: u64,
    world: &'static str,
    side: Side,
    controller: &'static str,
    base: &'static str,
    genes: serde_json::Map<String, serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    network: Option<NetworkFile>,
}

impl From<&Policy> for PolicyFile {
    fn from(policy: &Policy) -> Self {
        let Role { world, side, species } = policy.role;
        let named = species.genes.iter().zip(&policy.genes);
        let genes = named.map(|(gene, &value)| (gene.name.to_owned(), value.into())).collect();
        let network =
            policy.network().zip(species.wiring).map(|(network, wiring)| NetworkFile::new(network, wiring));
        Self {
            format: FORMAT,
            world,
            side,
            controller: policy.controller(),
            base: policy.base.name,
            genes,
            network,
        }
    }
}

pub(super) fn read_champion(role: Role, folder: &Path) -> Result<Policy> {
    let paths = [Some(role.side), None].map(|side| folder.join(champion_file(side)));
    let path = paths.iter().find(|path| path.exists()).ok_or_else(|| {
        let mend = "name one of its replicates if it has them, or else finish its run with `redqueen resume`";
        Error::input(format!("this folder has no champion.json; {mend}")).at(folder.display())
    })?;
    read(role, path)
}

pub(super) fn read(role: Role, path: &Path) -> Result<Policy> {
    Source { path, text: &read_text(path)? }.policy(role)
}

struct Source<'a> {
    path: &'a Path,
    text: &'a str,
}

impl<'a> Source<'a> {
    fn policy(&self, role: Role) -> Result<Policy> {
        let members = self.members(self.text)?;
        let member =
            |key: &str| members.iter().find(|(name, _)| same_name(name, key)).map(|(_, raw)| raw.get());
        // First, because a later format may have keys that this one lacks.
        if let Some(raw) = member("format") {
            let format = value(raw).whole("format", 1..=u32::MAX.into()).at(self.place(raw))?;
            if format > FORMAT {
                let why = format!("format {format} is newer than this program's {FORMAT}; update redqueen");
                return Err(Error::input(why).at(self.place(raw)));
            }
        }
        for (name, raw) in &members {
            choose(name, KEYS, "key", "in a policy").at(self.place(raw.get()))?;
        }
        for (key, wanted) in [("world", role.world), ("side", role.side.name())] {
            if let Some(raw) = member(key).filter(|raw| !same_name(&value(raw).to_string(), wanted)) {
                let why = format!("`{key}` is `{}`; give a policy whose `{key}` is `{wanted}`", value(raw));
                return Err(Error::input(why).at(self.place(raw)));
            }
        }
        let mut policy = match member("base") {
            Some(raw) => role.preset(&value(raw).to_string()).at(self.place(raw))?,
            None => role.first_preset(),
        };
        for (name, raw) in member("genes").map_or(Ok(Vec::new()), |genes| self.members(genes))? {
            policy.assign(&name, &value(raw.get())).at(self.place(raw.get()))?;
        }
        if let Some(raw) = member("network") {
            policy = policy.with_network(network(raw, role).at(self.place(raw))?);
        }
        if let Some(raw) = member("controller") {
            let named = CONTROLLERS[value(raw).choice("controller", CONTROLLERS).at(self.place(raw))?];
            if named != policy.controller() {
                let why = format!(
                    "`controller` is `{named}`; a policy is `neural` if it has a `network`, and only then"
                );
                return Err(Error::input(why).at(self.place(raw)));
            }
        }
        Ok(policy)
    }

    /// The members of the JSON object in `part` of the text.
    fn members(&self, part: &'a str) -> Result<Vec<(String, &'a RawValue)>> {
        let Members(members) = serde_json::from_str(part).map_err(|cause| {
            let line = self.line(part) + cause.line().saturating_sub(1);
            let why = cause.to_string();
            let why = why.split(" at line ").next().unwrap_or_default();
            let example = r#"{"base": "NAME", "genes": {"GENE": 1.5}}"#;
            let near =
                excerpt(part.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default(), cause.column());
            Error::input(format!(
                "{why} near `{near}`; a policy is JSON such as {example}, with finite numbers and no comments"
            ))
            .at(format_args!("{}:{line}", self.path.display()))
        })?;
        let mut seen = HashSet::new();
        match members.iter().find(|(name, _)| !seen.insert(fold(name))) {
            Some((name, raw)) => {
                Err(Error::input(format!("`{name}` is given twice; keep one")).at(self.place(raw.get())))
            }
            None => Ok(members),
        }
    }

    fn line(&self, part: &str) -> usize {
        let offset = part.as_ptr() as usize - self.text.as_ptr() as usize;
        1 + self.text[..offset].matches('\n').count()
    }

    fn place(&self, part: &str) -> String {
        format!("{}:{}", self.path.display(), self.line(part))
    }
}

fn network(raw: &str, role: Role) -> Result<Network> {
    let file: NetworkFile = serde_json::from_str(raw).map_err(|cause| {
        Error::input(format!("{cause} of `network`; copy it whole from a champion's file"))
    })?;
    file.into_network(role.wiring()?)
}

/// A few characters on each side of a byte `column`.
fn excerpt(line: &str, column: usize) -> String {
    const REACH: usize = 20;
    let near = line.char_indices().filter(|(offset, _)| offset.abs_diff(column) <= REACH);
    near.map(|(_, character)| character).collect::<String>().trim().to_owned()
}

fn value(raw: &str) -> Value {
    Value::Word(serde_json::from_str(raw).unwrap_or_else(|_| raw.to_owned()))
}

/// An object's members in order. Unlike a map, it keeps repeated keys, and each value's place in the text.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object in { }")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
