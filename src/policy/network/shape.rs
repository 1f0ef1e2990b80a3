//! Which units a network has.

use serde::{Deserialize, Serialize};

use super::signals::Signal;
use crate::error::{Error, Result};
use crate::input::{Value, shown};

const MAX_LAYERS: usize = 4;
const MAX_UNITS: usize = 256;
/// This many fit in a policy file.
const MAX_WEIGHTS: usize = 20_000;
/// The units of memory that every agent has room for.
pub const MAX_MEMORY: usize = 4;
/// The outputs that give a predator's network a say in its choice of target.
pub const PREFERENCE_COUNT: usize = 3;

/// What a side's network is told, and what it can change.
#[derive(Clone, Copy, Debug)]
pub struct NetworkSpec {
    pub observations: &'static [Signal],
    pub actions: &'static [Signal],
}

/// What the user chooses of a network: its layers, and a field for each of the [options](super::OPTIONS).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// The units of each hidden layer.
    pub hidden: Vec<usize>,
    /// Outputs that come back as inputs in the next step.
    #[serde(default)]
    pub memory: usize,
    /// Whether it has the outputs of a preference among prey.
    #[serde(default)]
    pub targeting: bool,
    /// Whether its push turns the heading that the genes have drawn, in place of joining the draw.
    #[serde(default)]
    pub steering: bool,
}

impl Shape {
    /// The inputs, each hidden layer, and the outputs. The inputs are the observations and then the memory. The
    /// outputs are the actions, the preference, and then the memory.
    pub(super) fn layer_sizes(&self, observations: usize, actions: usize) -> Vec<usize> {
        [&[observations + self.memory], &self.hidden[..], &[self.outputs(actions)]].concat()
    }

    /// The units of its last layer, on a side with so many `actions`.
    pub fn outputs(&self, actions: usize) -> usize {
        actions + self.preferences() + self.memory
    }

    /// The [sizes of its layers](Self::layer_sizes) on this side, unless they pass a limit.
    pub(super) fn sizes(&self, spec: NetworkSpec) -> Result<Vec<usize>> {
        let Self { hidden, memory, .. } = self;
        if hidden.len() > MAX_LAYERS || hidden.iter().any(|units| !(1..=MAX_UNITS).contains(units)) {
            let why = format!(
                "`hidden` is {}; use at most {MAX_LAYERS} layers of 1 to {MAX_UNITS} units",
                shown(&format!("{hidden:?}"))
            );
            return Err(Error::input(why));
        }
        if *memory > MAX_MEMORY {
            return Err(Error::input(format!("`memory` is {memory}; use at most {MAX_MEMORY}")));
        }
        let sizes = self.layer_sizes(spec.observations.len(), spec.actions.len());
        match weight_count(&sizes) {
            ..=MAX_WEIGHTS => Ok(sizes),
            count => Err(Error::input(format!(
                "`hidden` {hidden:?} makes {count} weights, and the limit is {MAX_WEIGHTS}; use smaller layers"
            ))),
        }
    }

    /// Whether it has hidden layers, and each has a unit for every output. It can then do just what a linear layer does.
    pub fn can_hold_linear(&self, actions: usize) -> bool {
        self.hidden.iter().min().is_some_and(|&units| units >= self.outputs(actions))
    }

    /// The same without its hidden layers.
    pub fn linear(&self) -> Self {
        Self { hidden: Vec::new(), ..*self }
    }

    /// Of all its hidden layers.
    pub fn hidden_units(&self) -> usize {
        self.hidden.iter().sum()
    }

    pub(super) fn preferences(&self) -> usize {
        if self.targeting { PREFERENCE_COUNT } else { 0 }
    }
}

pub(super) fn weight_count(sizes: &[usize]) -> usize {
    sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum()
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
