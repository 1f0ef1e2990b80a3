//! Policies as JSON files.

use std::path::Path;

use serde::Serialize;

use super::json::Part;
use super::network::{Network, NetworkFile};
use super::policy::{CONTROLLERS, Policy};
use super::role::Role;
use super::side::Side;
use crate::error::{At, Error, Result};
use crate::input::{look_alike, read_text, same_name, shown};

const FORMAT: u64 = 1;
const KEYS: [&str; 7] = ["format", "world", "side", "controller", "base", "genes", "network"];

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
        let network = policy
            .network()
            .zip(species.network_spec)
            .map(|(network, network_spec)| NetworkFile::new(network, network_spec));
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

pub(super) fn read(role: Role, path: &Path) -> Result<Policy> {
    parse(role, path, &read_text(path)?)
}

/// `path` is only for errors to name.
pub(super) fn parse(role: Role, path: &Path, text: &str) -> Result<Policy> {
    let file = Part::whole(path, text).object()?;
    // First, because a later format may have keys that this one lacks.
    if let Some(part) = file.get("format") {
        let format = part.read(|value| value.whole("format", 1..=u32::MAX.into()))?;
        if format > FORMAT {
            let why = format!("format {format} is newer than this program's {FORMAT}; update redqueen");
            return Err(Error::input(why).at(part));
        }
    }
    file.allow(&KEYS, "in a policy")?;
    for (key, wanted) in [("world", role.world), ("side", role.side.name())] {
        file.get(key).map_or(Ok(()), |part| part.read(|value| require(key, value.text(key)?, wanted)))?;
    }
    let mut policy = match file.get("base") {
        Some(part) => part.read(|value| role.preset(value.text("base")?))?,
        None => role.first_preset(),
    };
    if let Some(genes) = file.get("genes") {
        genes
            .object()?
            .0
            .iter()
            .try_for_each(|(name, part)| part.read(|value| policy.assign(name, value)))?;
    }
    if let Some(part) = file.get("network") {
        policy = policy.with_network(Network::read(part, role.network_spec().at(part)?)?);
    }
    if let Some(part) = file.get("controller") {
        let named = CONTROLLERS[part.read(|value| value.choice("controller", CONTROLLERS))?];
        if named != policy.controller() {
            let why = format!(
                "`controller` is `{named}`; a policy is `neural` if it has a `network`, and only then"
            );
            return Err(Error::input(why).at(part));
        }
    }
    Ok(policy)
}

/// Each key of a policy file that holds one word, and the word. They say for which role to read it.
pub fn read_header(path: &Path) -> Result<Vec<(String, String)>> {
    let text = read_text(path)?;
    let members = Part::whole(path, &text).object()?.0.into_iter();
    Ok(members
        .filter_map(|(key, part)| part.value().text(&key).ok().map(|word| (key, word.to_owned())))
        .collect())
}

fn require(key: &str, found: &str, wanted: &str) -> Result<()> {
    if same_name(found, wanted) {
        return Ok(());
    }
    let fix =
        look_alike(found).map_or_else(|| format!("give a policy whose `{key}` is `{wanted}`"), str::to_owned);
    Err(Error::input(format!("`{key}` is `{}`; {fix}", shown(found))))
}
