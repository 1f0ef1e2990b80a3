//! The `network` of a policy file.

use serde::{Deserialize, Serialize};

use super::shape::{HiddenLayers, NetworkSpec, Shape, weight_count};
use super::signals::Signal;
use super::weights::{Network, WEIGHT};
use crate::error::{Error, Result};
use crate::input::{Given, InputFile, Names, Value, given, keys_of, same_name, shown};

/// It names its signals, so that it is never read with other ones. Only its options may be left out.
#[derive(Default, Deserialize, Serialize)]
pub struct NetworkFile {
    observations: Given<Names>,
    hidden: Given<HiddenLayers>,
    actions: Given<Names>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory: Given<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub targeting: Given<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steering: Given<Value>,
    weights: Given<Value>,
}

impl NetworkFile {
    pub fn new(network: &Network, spec: NetworkSpec) -> Self {
        let Shape { hidden, memory, targeting, steering } = network.shape.clone();
        Self {
            observations: given(Names::of(Signal::names(spec.observations))),
            hidden: given(HiddenLayers(hidden)),
            actions: given(Names::of(Signal::names(spec.actions))),
            memory: given(Value::new(memory as u32)).filter(|_| memory > 0),
            targeting: given(Value::new(true)).filter(|_| targeting),
            steering: given(Value::new(true)).filter(|_| steering),
            weights: given(Value::new(network.weights.clone())),
        }
    }

    pub fn keys() -> Vec<String> {
        let any = || given(Value::new(0));
        keys_of(Self { memory: any(), targeting: any(), steering: any(), ..Self::default() })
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
        let memory = input.read(&self.memory, Shape::read_memory)?.unwrap_or(0);
        let switch = |key, value: &Given<Value>| input.read(value, |value| value.switch(key));
        let targeting = switch("targeting", &self.targeting)?.unwrap_or(false);
        let steering = switch("steering", &self.steering)?.unwrap_or(false);
        let layers = |hidden: &HiddenLayers| {
            let shape = Shape { hidden: hidden.0.clone(), memory, targeting, steering };
            Ok((shape.sizes(spec)?, shape))
        };
        let (sizes, shape) = input.read(&self.hidden, layers)?.ok_or_else(|| missing("hidden"))?;
        let weights =
            input.read(&self.weights, |list| weights(list, &sizes))?.ok_or_else(|| missing("weights"))?;
        Ok(Network { shape, sizes, weights })
    }
}

fn check_names(key: &str, listed: &[&str], signals: &[Signal]) -> Result<()> {
    let own = Signal::names(signals);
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
