//! The neural controller's genome: a small network that corrects what a policy's genes would do.

use serde::Serialize;

use super::gene::Gene;
use super::json::Part;
use crate::error::{Error, Result};
use crate::input::{Value, same_name, shown};
use crate::random::Stream;

pub const MAX_LAYERS: usize = 4;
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

impl NetworkSpec {
    fn names(signals: &[Signal]) -> Vec<String> {
        signals.iter().map(|signal| signal.name.to_owned()).collect()
    }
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

    /// Reads what a [`NetworkFile`] holds.
    pub(super) fn read(part: Part<'_>, network_spec: NetworkSpec) -> Result<Self> {
        let file = part.object()?;
        let member = |key: &str| {
            let missing =
                || Error::input(format!("`network` has no `{key}`; copy it whole from a champion's file"));
            file.get(key).ok_or_else(|| missing().at(part))
        };
        file.allow(&["observations", "hidden", "actions", "weights"], "in `network`")?;
        for (key, signals) in [("observations", network_spec.observations), ("actions", network_spec.actions)]
        {
            member(key)?.read(|value| check_names(key, value, signals))?;
        }
        let sizes = member("hidden")?.read(|value| sizes(network_spec, &hidden_sizes(value)?))?;
        let weights = member("weights")?.read(|value| weights(value, &sizes))?;
        Ok(Self { sizes, weights })
    }

    pub fn hidden(&self) -> &[usize] {
        &self.sizes[1..self.sizes.len() - 1]
    }
}

/// The units of each layer that a `hidden` lists.
pub fn hidden_sizes(value: &Value) -> Result<Vec<usize>> {
    let units = |text| Ok(Value::word(text).whole("hidden", 1..=MAX_UNITS as u64)? as usize);
    value.texts("hidden")?.into_iter().map(units).collect()
}

fn check_names(key: &str, value: &Value, signals: &[Signal]) -> Result<()> {
    let names = value.texts(key)?;
    if names.len() == signals.len() && names.iter().zip(signals).all(|(name, own)| same_name(name, own.name))
    {
        return Ok(());
    }
    Err(Error::input(format!(
        "`{key}` is {}; this side has {:?}",
        shown(&value.to_string()),
        NetworkSpec::names(signals)
    )))
}

fn weights(value: &Value, sizes: &[usize]) -> Result<Vec<f64>> {
    let (texts, wanted) = (value.texts("weights")?, weight_count(sizes));
    if texts.len() != wanted {
        return Err(Error::input(format!(
            "there are {} `weights`; layers of {sizes:?} take {wanted}",
            texts.len()
        )));
    }
    texts.into_iter().map(|text| Value::word(text).real(WEIGHT.name, WEIGHT.bounds())).collect()
}

fn sizes(network_spec: NetworkSpec, hidden: &[usize]) -> Result<Vec<usize>> {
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

fn weight_count(sizes: &[usize]) -> usize {
    sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum()
}

/// A network in a policy file. It names its signals, so that it is never read with other ones.
#[derive(Serialize)]
pub struct NetworkFile {
    observations: Vec<String>,
    hidden: Vec<usize>,
    actions: Vec<String>,
    weights: Vec<f64>,
}

impl NetworkFile {
    pub fn new(network: &Network, network_spec: NetworkSpec) -> Self {
        Self {
            observations: NetworkSpec::names(network_spec.observations),
            hidden: network.hidden().to_vec(),
            actions: NetworkSpec::names(network_spec.actions),
            weights: network.weights.clone(),
        }
    }
}
