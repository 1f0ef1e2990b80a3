//! The `network` of a policy file.

use serde::{Deserialize, Serialize};

use super::network::{HiddenLayers, Network, NetworkSpec, Signal, WEIGHT, sizes, weight_count};
use crate::error::{Error, Result};
use crate::input::{Given, InputFile, Names, Value, given, same_name, shown};

/// It names its signals, so that it is never read with other ones. Every key is required.
#[derive(Default, Deserialize, Serialize)]
pub struct NetworkFile {
    observations: Given<Names>,
    hidden: Given<HiddenLayers>,
    actions: Given<Names>,
    weights: Given<Value>,
}

impl NetworkFile {
    pub fn new(network: &Network, spec: NetworkSpec) -> Self {
        Self {
            observations: given(Names::of(names(spec.observations))),
            hidden: given(HiddenLayers(network.hidden().to_vec())),
            actions: given(Names::of(names(spec.actions))),
            weights: given(Value::new(network.weights.clone())),
        }
    }

    /// `place` is that of the whole `network`.
    pub fn to_network(&self, spec: NetworkSpec, input: &InputFile<'_>, place: &str) -> Result<Network> {
        let missing = |key: &str| {
            Error::input(format!("`network` has no `{key}`; copy it whole from a champion's file")).at(place)
        };
        let check = |key: &str, listed: &Given<Names>, signals: &[Signal]| {
            input
                .read(listed, |listed| check_names(key, &listed.to_vec(), signals))?
                .ok_or_else(|| missing(key))
        };
        check("observations", &self.observations, spec.observations)?;
        check("actions", &self.actions, spec.actions)?;
        let sizes =
            input.read(&self.hidden, |hidden| sizes(spec, &hidden.0))?.ok_or_else(|| missing("hidden"))?;
        let weights =
            input.read(&self.weights, |list| weights(list, &sizes))?.ok_or_else(|| missing("weights"))?;
        Ok(Network { sizes, weights })
    }
}

fn names(signals: &[Signal]) -> Vec<&'static str> {
    signals.iter().map(|signal| signal.name).collect()
}

fn check_names(key: &str, listed: &[&str], signals: &[Signal]) -> Result<()> {
    let own = names(signals);
    if listed.len() == own.len() && listed.iter().zip(&own).all(|(name, own)| same_name(name, own)) {
        return Ok(());
    }
    Err(Error::input(format!("`{key}` is [{}]; this side has {own:?}", shown(&listed.join(", ")))))
}

fn weights(list: &Value, sizes: &[usize]) -> Result<Vec<f64>> {
    let (items, wanted) = (list.items()?, weight_count(sizes));
    if items.len() != wanted {
        let why = format!("there are {} `weights`; layers of {sizes:?} take {wanted}", items.len());
        return Err(Error::input(why));
    }
    items.iter().map(|item| item.real(WEIGHT.name, WEIGHT.bounds())).collect()
}
