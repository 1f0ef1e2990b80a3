//! A network's weights: making new ones, and adding units to old ones.

use serde::{Deserialize, Serialize};

use super::shape::{NetworkSpec, Shape, weight_count};
#[cfg(test)]
use crate::error::Result;
use crate::policy::gene::Gene;
use crate::random::Stream;

/// The bounds and search scale of every weight.
pub const WEIGHT: Gene = Gene::linear("weight", 0.0, -4.0, 4.0);

/// Fully connected layers. Each unit clamps its weighted sum to ±1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    pub(super) shape: Shape,
    /// The [sizes](Shape::layer_sizes) of its layers.
    pub(super) sizes: Vec<usize>,
    /// For each unit in turn, its bias and then a weight for each unit of the layer before.
    pub(in crate::policy) weights: Vec<f64>,
}

impl Network {
    /// One that corrects nothing yet. The weights of its hidden units and its memory are random, so that they differ.
    #[cfg(test)]
    pub fn silent(spec: NetworkSpec, shape: Shape, seed: u64) -> Result<Self> {
        Ok(Self::drawn(shape.sizes(spec)?, shape, seed))
    }

    /// A silent one with layers of these `sizes`.
    pub(super) fn drawn(sizes: Vec<usize>, shape: Shape, seed: u64) -> Self {
        let mut stream = Stream::new(seed);
        let mut weights = Vec::new();
        for (layer, pair) in sizes.windows(2).enumerate() {
            let silent_units = if layer == shape.hidden.len() { pair[1] - shape.memory } else { 0 };
            for unit in 0..pair[1] {
                let spread = if unit < silent_units { 0.0 } else { 1.0 / (pair[0] as f64).sqrt() };
                let draw = || (spread * f64::from(stream.normal()) + 0.0).clamp(WEIGHT.min, WEIGHT.max);
                weights.extend(std::iter::repeat_with(draw).take(pair[0] + 1));
            }
        }
        Self { shape, sizes, weights }
    }

    /// One that behaves just like this, in a `shape` that has no fewer units of any kind. It has the same layers, or
    /// this is linear and the shape [can hold that](Shape::can_hold_linear). The new units are those of a silent network, and
    /// no old unit listens to them.
    #[cfg(test)]
    pub fn extended(&self, spec: NetworkSpec, shape: Shape, seed: u64) -> Result<Self> {
        Ok(self.copied_into(Self::silent(spec, shape, seed)?))
    }

    /// The `larger` network, with this one's units in place of its first ones.
    pub(super) fn copied_into(&self, mut larger: Self) -> Self {
        if self.sizes.len() < larger.sizes.len() {
            return self.deepened(larger.shape.hidden.len()).copied_into(larger);
        }
        let mut old_rows = &self.weights[..];
        let mut new_rows = &mut larger.weights[..];
        for (layer, (old, new)) in self.sizes.windows(2).zip(larger.sizes.windows(2)).enumerate() {
            let (source, target);
            (source, old_rows) = old_rows.split_at((old[0] + 1) * old[1]);
            (target, new_rows) = new_rows.split_at_mut((new[0] + 1) * new[1]);
            for (unit, row) in source.chunks(old[0] + 1).enumerate() {
                let is_memory = layer == self.shape.hidden.len() && unit >= old[1] - self.shape.memory;
                let shift = if is_memory { larger.shape.preferences() - self.shape.preferences() } else { 0 };
                let (kept, added) =
                    target[(unit + shift) * (new[0] + 1)..][..=new[0]].split_at_mut(row.len());
                kept.copy_from_slice(row);
                added.fill(0.0);
            }
        }
        larger
    }

    /// This linear layer as the first of so many hidden `layers`. Each later one, and the outputs, pass its units on.
    fn deepened(&self, layers: usize) -> Self {
        let outputs = self.sizes[1];
        let passing =
            (0..outputs).flat_map(|unit| (0..=outputs).map(move |input| f64::from(input == unit + 1)));
        Self {
            shape: Shape { hidden: vec![outputs; layers], ..self.shape },
            sizes: [&self.sizes[..], &vec![outputs; layers]].concat(),
            weights: [self.weights.clone(), Vec::from_iter(passing).repeat(layers)].concat(),
        }
    }

    /// `None` unless the `weights` fit the shape.
    #[cfg(test)]
    pub fn from_weights(spec: NetworkSpec, shape: Shape, weights: Vec<f64>) -> Option<Self> {
        Some(Self { sizes: shape.sizes(spec).ok()?, shape, weights }).filter(|network| network.fits(spec))
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Whether one that was read from a checkpoint can run on this side, and can evolve.
    pub fn fits(&self, spec: NetworkSpec) -> bool {
        self.can_run(spec) && self.weights.iter().all(|weight| WEIGHT.bounds().contains(weight))
    }

    /// A bias that has taken in a [held](Self::holding) input may lie beyond the bounds of a search.
    pub fn can_run(&self, spec: NetworkSpec) -> bool {
        self.shape.sizes(spec).is_ok_and(|sizes| sizes == self.sizes)
            && self.weights.len() == weight_count(&self.sizes)
            && self.weights.iter().all(|weight| weight.is_finite())
    }

    /// The same, as if the input at this `place` always had this `value`.
    pub fn holding(mut self, place: usize, value: f64) -> Self {
        for row in self.weights.chunks_mut(self.sizes[0] + 1).take(self.sizes[1]) {
            row[0] += value * std::mem::take(&mut row[1 + place]);
        }
        self
    }

    /// The same, with the output at this `place` always at zero.
    pub fn silencing(mut self, place: usize) -> Self {
        let last = self.sizes.len() - 1;
        let (start, row) = (weight_count(&self.sizes[..last]), self.sizes[last - 1] + 1);
        self.weights[start + place * row..][..row].fill(0.0);
        self
    }
}
