//! Policies as files. We write JSON, and a person may write TOML too.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::controller::Controller;
use super::policy::Policy;
use super::role::Role;
use super::{network, rules};
use crate::error::{Error, Result};
use crate::input::{
    Given, InputFile, Name, Value, choose, given, keys_of, look_alike, read_text, same_name, shown,
};

const FORMAT: u32 = 1;

/// The keys of a policy file. A user may leave out any of them, and we write them all.
#[derive(Default, Deserialize, Serialize)]
pub struct PolicyFile {
    format: Given<Value>,
    pub world: Given<Name>,
    pub side: Given<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    controller: Given<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Given<Name>,
    /// The world declares its keys, so each is read by its gene.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    genes: Option<serde_json::Map<String, serde_json::Value>>,
    /// Likewise for the settings of its body.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    settings: Option<serde_json::Map<String, serde_json::Value>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    network: Option<serde_json::Map<String, serde_json::Value>>,
    /// And for the keys of any rules.
    #[serde(skip_deserializing, flatten)]
    rules: serde_json::Map<String, serde_json::Value>,
    /// A mixture has this in place of the keys of a single policy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mixture: Given<serde_json::Value>,
}

/// The keys of a single policy, which a mixture lacks.
pub(super) fn own_keys() -> impl Iterator<Item = &'static str> {
    ["controller", "base", "genes", "settings", network::file::SECTION].into_iter().chain(rules::file::KEYS)
}

impl PolicyFile {
    /// The whole text of a policy's file.
    pub fn text(policy: &Policy) -> String {
        serde_json::to_string_pretty(&Self::from(policy)).expect("a policy is names and numbers") + "\n"
    }

    /// The same as TOML, if the name of the file asks for that.
    #[cfg(any(test, feature = "python"))]
    pub fn text_at(path: &Path, policy: &Policy) -> String {
        let as_toml = || toml::to_string(&Self::from(policy)).expect("a policy is names and numbers");
        if is_toml(path) { as_toml() } else { Self::text(policy) }
    }
}

impl From<&Policy> for PolicyFile {
    fn from(policy: &Policy) -> Self {
        let Role { world, side, species } = policy.role;
        let genes = species.genes.iter().zip(&policy.genes);
        let network = policy.network().zip(species.network_spec);
        let header = Self {
            format: given(Value::new(FORMAT)),
            world: given(world),
            side: given(side.name()),
            ..Self::default()
        };
        if policy.is_mixture() {
            let member =
                |(member, share)| serde_json::json!({ "share": share, "policy": Self::from(member) });
            return Self { mixture: given(Vec::from_iter(policy.alternatives().map(member))), ..header };
        }
        Self {
            controller: given(policy.controller().name()),
            base: given(policy.base.name),
            genes: Some(genes.map(|(gene, &value)| (gene.name.to_owned(), value.into())).collect()),
            settings: Some(policy.shown_settings()).filter(|settings| !settings.is_empty()),
            network: network.map(|(network, spec)| network::file::write(network, spec)),
            rules: policy.rules().map(rules::file::write).unwrap_or_default(),
            ..header
        }
    }
}

impl PolicyFile {
    /// For its `world` and `side`, which say for which role to read the rest.
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::parse(path, &read_text(path)?)?.0)
    }

    /// The file, unless it is for another `role`.
    pub(super) fn parse_for<'a>(role: Role, path: &'a Path, text: &'a str) -> Result<(Self, InputFile<'a>)> {
        let (file, input) = Self::parse(path, text)?;
        input.read(&file.world, |world| require("world", world, role.world))?;
        input.read(&file.side, |side| require("side", side, role.side.name()))?;
        Ok((file, input))
    }

    /// The one policy that it holds, whose `weights` may have been read already.
    pub(super) fn single(
        &self,
        role: Role,
        input: &InputFile<'_>,
        weights: Option<Vec<f64>>,
    ) -> Result<Policy> {
        input.refuse(&self.mixture, "a mixture cannot hold a mixture; list that one's members instead")?;
        let mut policy =
            input.read(&self.base, |base| role.preset(base))?.unwrap_or_else(|| role.first_preset());
        input.read_each("genes", |gene, value| policy.assign(gene, value))?;
        input.read_each("settings", |setting, value| policy.assign_setting(setting, value))?;
        if let Some(network) = network::file::read(input, role, weights)? {
            policy = policy.with_network(network);
            let why = "a policy has `rules` or a `network`, and not both; remove one";
            input.refuse(&input.get::<serde_json::Value>("", "rules")?, why)?;
        }
        if let Some(rules) = rules::file::read(input, role)? {
            policy = policy.with_rules(rules);
        }
        input.read(&self.controller, |name| {
            match Controller::NAMES[choose(name, Controller::NAMES, "controller", "")?] {
                named if named == policy.controller().name() => Ok(()),
                named => Err(Error::input(format!(
                    "`controller` is `{named}`; a policy is `neural` if it has a `network`, `rules` if it has `rules`, and else `factors`"
                ))),
            }
        })?;
        Ok(policy)
    }

    fn parse<'a>(path: &'a Path, text: &'a str) -> Result<(Self, InputFile<'a>)> {
        if text.trim().is_empty() {
            let why =
                r#"the file is empty; a policy is JSON such as {"base": "NAME", "genes": {"GENE": 1.5}}"#;
            return Err(Error::input(why).at(path.display()));
        }
        let input = if is_toml(path) { InputFile::toml(path, text) } else { InputFile::json(path, text) }?;
        if input.has_section("evolve") || input.has_section("search") {
            let why = "this is an experiment, and no policy; run it with `redqueen evolve`, and name its run's folder";
            return Err(Error::input(why).at(path.display()));
        }
        // First, because a later format may have keys that this one lacks.
        input.read(&input.get("", "format")?, check_format)?;
        let known = keys_of(Self::default());
        input.check_keys("", |key| {
            let known =
                known.iter().map(String::as_str).chain(own_keys().map(|key| key as &str)).chain(["mixture"]);
            choose(key, known, "key", "in a policy").map(drop)
        })?;
        input.check_keys(network::file::SECTION, |key| {
            choose(key, network::file::keys(), "key", "in `network`").map(drop)
        })?;
        for section in ["genes", "settings", network::file::SECTION].into_iter().chain(rules::file::SECTIONS)
        {
            input.require_table(section, "expected an object, so write its keys and values in { }")?;
        }
        Ok((input.deserialize()?, input))
    }
}

impl Role {
    /// The policy that a checkpoint or a log holds, laid out as a policy file. The caller puts its place before any error.
    pub(crate) fn policy_from_json(self, stored: &serde_json::Value) -> Result<Policy> {
        let path = Path::new("policy");
        match network::file::split_weights(stored) {
            Some((rest, weights)) => parse_with(self, path, &rest.to_string(), Some(weights)),
            None => parse(self, path, &stored.to_string()),
        }
    }
}

/// A policy that is no mixture. `path` is only for errors to name.
pub(super) fn parse(role: Role, path: &Path, text: &str) -> Result<Policy> {
    parse_with(role, path, text, None)
}

/// The same for a `text` whose `weights` may have been read already.
fn parse_with(role: Role, path: &Path, text: &str, weights: Option<Vec<f64>>) -> Result<Policy> {
    let (file, input) = PolicyFile::parse_for(role, path, text)?;
    file.single(role, &input, weights)
}

/// Whether a policy file of this name is read as TOML.
pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn check_format(value: &Value) -> Result<()> {
    let format = value.whole("format", 1..=u32::MAX.into())?;
    if format > FORMAT.into() {
        let why = format!("format {format} is newer than this program's {FORMAT}; update redqueen");
        return Err(Error::input(why));
    }
    Ok(())
}

fn require(key: &str, found: &str, wanted: &str) -> Result<()> {
    if same_name(found, wanted) {
        return Ok(());
    }
    let fix =
        look_alike(found).map_or_else(|| format!("give a policy whose `{key}` is `{wanted}`"), str::to_owned);
    Err(Error::input(format!("`{key}` is `{}`; {fix}", shown(found))))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Registry, Side};

    fn prey() -> Role {
        Registry::default().find("savanna").unwrap().spec().role(Side::Prey)
    }

    #[test]
    fn a_stored_policy_reads_back_as_it_was() {
        for name in ["intention", "evolved", "evolved-staged"] {
            let policy = prey().find(name, Path::new("")).unwrap();
            assert_eq!(prey().policy_from_json(&json!(PolicyFile::from(&policy))).unwrap(), policy);
        }
    }

    #[test]
    fn a_network_may_list_some_signals_in_any_order() {
        let spec = prey().network_spec().unwrap();
        let stored = |first: &str, weights: &[f64]| {
            let observations = [first, spec.observations[0].name];
            let actions = [spec.actions[1].name];
            json!({"network": {"observations": observations, "hidden": [], "actions": actions, "weights": weights}})
        };
        let third = spec.observations[2].name;
        let row = spec.observations.len() + 1;
        let mut expected = vec![0.0; row * spec.actions.len()];
        expected[row..row + 4].copy_from_slice(&[1.0, 3.0, 0.0, 2.0]);
        let sound = stored(third, &[1.0, 2.0, 3.0]);
        assert_eq!(prey().policy_from_json(&sound).unwrap().weights(), expected);
        assert_eq!(parse(prey(), Path::new("p"), &sound.to_string()).unwrap().weights(), expected);
        for (faulty, words) in [
            (stored("smell", &[1.0, 2.0, 3.0]), "unknown observation `smell`"),
            (stored(third, &[1.0, 2.0]), "there are 2 `weights`; layers of [2, 1] take 3"),
            (stored(third, &[1.0, 2.0, 5.0]), "`weight` is `5`"),
        ] {
            let error = prey().policy_from_json(&faulty).unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
    }
}
