//! The `network` of a policy file. It names its signals, so it still reads after its world has gained others.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::names::{SignalNames, check_list};
use super::options::NetworkOption;
use super::shape::{HiddenLayers, NetworkSpec, Shape};
use super::signals::Signal;
use super::weights::{Network, WEIGHT};
use crate::error::{At, Error, Result};
use crate::input::{InputFile, Names, Value};
use crate::policy::role::Role;

/// The key of a policy file that holds the network.
pub const SECTION: &str = "network";
const WEIGHTS: &str = "weights";

pub fn keys() -> impl Iterator<Item = &'static str> {
    ["observations", "hidden", "actions"].into_iter().chain(NetworkOption::keys()).chain([WEIGHTS])
}

pub fn write(network: &Network, spec: NetworkSpec) -> Map<String, Json> {
    let SignalNames { observations, actions } = SignalNames::of(spec);
    let mut members = Map::new();
    members.insert("observations".to_owned(), observations.into());
    members.insert("hidden".to_owned(), network.shape.hidden.clone().into());
    members.insert("actions".to_owned(), actions.into());
    members.extend(network.shape.changed_options());
    members.insert(WEIGHTS.to_owned(), network.weights().into());
    members
}

/// The file's network, if it has one. `weights` are those that [`split_weights`] has taken out of it.
pub fn read(input: &InputFile<'_>, role: Role, weights: Option<Vec<f64>>) -> Result<Option<Network>> {
    let Some(entry) = input.entry("", SECTION) else { return Ok(None) };
    let section = Section { input, place: input.place_of(&entry) };
    let spec = role.network_spec().at(&section.place)?;
    let names = SignalNames {
        observations: section.names("observation", spec.observations)?,
        actions: section.names("action", spec.actions)?,
    };
    let options = Shape::plain(Vec::new()).read_options(input, SECTION, role, None, None)?;
    let shape = section.required("hidden", |hidden: &HiddenLayers| {
        let shape = Shape { hidden: hidden.0.clone(), ..options };
        shape.sizes(spec).map(|_| shape)
    })?;
    let network = match weights {
        Some(weights) => names.network(spec, shape, &weights).at(&section.place),
        None => section.required(WEIGHTS, |list: &Value| {
            let weight = |item: &Value| item.real(WEIGHT.name, WEIGHT.bounds());
            names.network(spec, shape, &list.items()?.iter().map(weight).collect::<Result<Vec<_>>>()?)
        }),
    };
    network.map(Some)
}

/// A `policy` without its weights, and those, if all are plain numbers within bounds. They are nearly all of a
/// policy, and then need none of the slow care that typed values get.
pub fn split_weights(policy: &Json) -> Option<(Json, Vec<f64>)> {
    let without = |object: &Json, left_out: &str| {
        let others = object.as_object()?.iter().filter(|(key, _)| *key != left_out);
        Some(Map::from_iter(others.map(|(key, value)| (key.clone(), value.clone()))))
    };
    let network = policy.get(SECTION)?;
    let weight = |item: &Json| item.as_f64().filter(|weight| WEIGHT.bounds().contains(weight));
    let weights = network.get(WEIGHTS)?.as_array()?.iter().map(weight).collect::<Option<_>>()?;
    let mut rest = without(policy, SECTION)?;
    rest.insert(SECTION.to_owned(), without(network, WEIGHTS)?.into());
    Some((rest.into(), weights))
}

struct Section<'a> {
    input: &'a InputFile<'a>,
    /// Where the whole `network` begins.
    place: String,
}

impl Section<'_> {
    fn required<T: DeserializeOwned, U>(&self, key: &str, read: impl FnOnce(&T) -> Result<U>) -> Result<U> {
        self.input.read(&self.input.get(SECTION, key)?, read)?.ok_or_else(|| {
            let why = format!("`{SECTION}` has no `{key}`; copy it whole from a champion's file");
            Error::input(why).at(&self.place)
        })
    }

    fn names(&self, kind: &str, signals: &[Signal]) -> Result<Vec<String>> {
        self.required(&format!("{kind}s"), |listed: &Names| {
            let listed = Vec::from_iter(listed.to_vec().into_iter().map(str::to_owned));
            check_list(kind, &listed, signals).map(|()| listed)
        })
    }
}
