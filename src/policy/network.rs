//! The neural controller's genome: a small network that corrects what a policy's genes would do.

use serde::{Deserialize, Serialize};

use super::gene::Gene;
use crate::error::{Error, Result};
use crate::input::{Value, shown};
use crate::random::Stream;

const MAX_LAYERS: usize = 4;
const MAX_UNITS: usize = 256;
/// This many fit in a policy file.
const MAX_WEIGHTS: usize = 20_000;
/// The bounds and search scale of every weight.
pub const WEIGHT: Gene = Gene::linear("weight", 0.0, -4.0, 4.0);

/// One input or output of a network.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    pub name: &'static str,
    pub about: &'static str,
}

/// What a side's network is told, and what it can change.
#[derive(Clone, Copy, Debug)]
pub struct NetworkSpec {
    pub observations: &'static [Signal],
    pub actions: &'static [Signal],
}

/// Fully connected layers. Each unit clamps its weighted sum to ±1.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The inputs, each hidden layer, and the outputs.
    pub(super) sizes: Vec<usize>,
    /// For each unit in turn, its bias and then a weight for each unit of the layer before.
    pub(super) weights: Vec<f64>,
}

impl Network {
    /// One whose outputs are all zero, so that it corrects nothing yet. The hidden weights are random, so that
    /// the units differ.
    pub fn silent(network_spec: NetworkSpec, hidden: &[usize], seed: u64) -> Result<Self> {
        let sizes = sizes(network_spec, hidden)?;
        let (mut stream, mut weights) = (Stream::new(seed), Vec::new());
        for (layer, pair) in sizes.windows(2).enumerate() {
            let spread = if layer == hidden.len() { 0.0 } else { 1.0 / (pair[0] as f64).sqrt() };
            let draw = || (spread * f64::from(stream.normal()) + 0.0).clamp(WEIGHT.min, WEIGHT.max);
            weights.extend(std::iter::repeat_with(draw).take((pair[0] + 1) * pair[1]));
        }
        Ok(Self { sizes, weights })
    }

    pub fn hidden(&self) -> &[usize] {
        &self.sizes[1..self.sizes.len() - 1]
    }
}

/// The units of each hidden layer: the value of a key `hidden`.
#[derive(Deserialize, Serialize)]
#[serde(try_from = "Value")]
pub struct HiddenLayers(pub Vec<usize>);

impl TryFrom<Value> for HiddenLayers {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let units = |item: &Value| Ok(item.whole("hidden", 1..=MAX_UNITS as u64)? as usize);
        value.items()?.iter().map(units).collect::<Result<_>>().map(Self)
    }
}

pub(super) fn sizes(network_spec: NetworkSpec, hidden: &[usize]) -> Result<Vec<usize>> {
    if hidden.len() > MAX_LAYERS || hidden.iter().any(|units| !(1..=MAX_UNITS).contains(units)) {
        let why = format!(
            "`hidden` is {}; use at most {MAX_LAYERS} layers of 1 to {MAX_UNITS} units",
            shown(&format!("{hidden:?}"))
        );
        return Err(Error::input(why));
    }
    let sizes = [&[network_spec.observations.len()], hidden, &[network_spec.actions.len()]].concat();
    match weight_count(&sizes) {
        ..=MAX_WEIGHTS => Ok(sizes),
        count => Err(Error::input(format!(
            "`hidden` {hidden:?} makes {count} weights, and the limit is {MAX_WEIGHTS}; use smaller layers"
        ))),
    }
}

pub(super) fn weight_count(sizes: &[usize]) -> usize {
    sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum()
}
