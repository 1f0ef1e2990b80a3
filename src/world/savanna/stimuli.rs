//! Turning stimuli into a heading, by way of twelve bins of direction.

use super::streams;
use crate::world::prelude::*;

const BINS: usize = 12;
const COS_15: f32 = 0.965_925_8;
const SIN_15: f32 = 0.258_819_04;
const COS_45: f32 = std::f32::consts::FRAC_1_SQRT_2;
/// The centres of the first six bins. The other six are their opposites.
const CENTRES: [Point; BINS / 2] = [
    Point::new(COS_15, SIN_15),
    Point::new(COS_45, COS_45),
    Point::new(SIN_15, COS_15),
    Point::new(-SIN_15, COS_15),
    Point::new(-COS_45, COS_45),
    Point::new(-COS_15, SIN_15),
];

/// At most one stimulus for each lane. A lane without one has strength zero.
#[derive(Clone, Copy)]
struct Layer<S: Simd> {
    direction: Vec2<S>,
    strength: F32<S>,
    used: Mask<S>,
}

/// The stimuli on one block of agents.
///
/// Spreading a layer over the bins is the costliest part of a step, and most stimuli reach only a lane or two. So
/// stimuli that reach different lanes share a layer. Each lane still adds its own in the order given.
pub struct Stimuli<S: Simd> {
    layers: Vec<Layer<S>>,
}

/// A heading, and the share of the total weight that its bin held.
pub struct Choice<S: Simd> {
    pub heading: Vec2<S>,
    pub share: F32<S>,
}

/// How something lies from each prey.
pub struct Bearing<S: Simd> {
    pub toward: Vec2<S>,
    pub distance: F32<S>,
    /// `prey_sight` ÷ distance, which scales a stimulus.
    pub nearness: F32<S>,
}

impl<S: Simd> Bearing<S> {
    #[inline(always)]
    pub fn new(offset: Vec2<S>, sight: f32) -> Self {
        let distance = offset.length().max(TINY);
        let inverse = 1.0 / distance;
        Self { toward: offset * inverse, distance, nearness: inverse * sight }
    }
}

impl<S: Simd> Stimuli<S> {
    pub fn with_capacity(layers: usize) -> Self {
        Self { layers: Vec::with_capacity(layers) }
    }

    /// Adds a stimulus with a unit `direction` to some `lanes`.
    #[inline(always)]
    pub fn add(&mut self, lanes: Mask<S>, direction: Vec2<S>, strength: F32<S>) {
        if let Some(top) = self.layers.last_mut()
            && !(top.used & lanes).any()
        {
            top.direction = lanes.select(direction, top.direction);
            top.strength = lanes.select(strength, top.strength);
            top.used |= lanes;
        } else {
            self.layers.push(Layer {
                direction: direction.only(lanes),
                strength: strength.only(lanes),
                used: lanes,
            });
        }
    }

    /// Adds a stimulus along a `vector` of any length. A zero vector adds nothing.
    #[inline(always)]
    pub fn pull(&mut self, lanes: Mask<S>, vector: Vec2<S>, strength: F32<S>) {
        let square = vector.length_squared();
        let lanes = lanes & square.gt(TINY * TINY) & strength.gt(0.0);
        if lanes.any() {
            self.add(lanes, vector * (1.0 / square.sqrt()), strength);
        }
    }

    /// Draws a bin in proportion to its weight and a heading within it, and forgets the stimuli.
    #[inline(always)]
    pub fn choose(&mut self, simd: S, rng: CounterRng<S>, now: Now) -> Choice<S> {
        let weights = self.weights(simd);
        self.layers.clear();
        let mut running = weights;
        for bin in 1..BINS {
            running[bin] = running[bin - 1] + weights[bin];
        }
        let total = running[BINS - 1];
        let drawn = rng.uniform(now.key(streams::BIN)) * total;
        let (mut chosen, mut weight) = (U32::zero(simd), weights[0]);
        for bin in 1..BINS {
            let reached = running[bin - 1].le(drawn);
            chosen += reached.ones();
            weight = reached.pick(weights[bin], weight);
        }
        let turns = (chosen.to_real() + rng.uniform(now.key(streams::ANGLE))) * (1.0 / BINS as f32);
        Choice { heading: Vec2::at_turns(turns), share: weight / total }
    }

    #[inline(always)]
    fn weights(&self, simd: S) -> [F32<S>; BINS] {
        let mut weights = [F32::zero(simd); BINS];
        for layer in &self.layers {
            // † Only bins less than 90° away get weight, which is one bin of each opposite pair.
            for (bin, centre) in CENTRES.iter().enumerate() {
                let cos = layer.direction.x * centre.x + layer.direction.y * centre.y;
                let reach = (2.0 - 2.0 * cos.abs()).max(0.0).sqrt() + 0.5;
                let weight = layer.strength / (reach * reach * reach);
                let opposite = bin + BINS / 2;
                weights[bin].add_where(cos.gt(0.0), weight);
                weights[opposite].add_where(cos.lt(0.0), weight);
            }
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{InstructionSet, Kernel};

    /// Gives lane 0 a stimulus at 15° and lane 1 one at 195°, and returns both lanes' weights.
    struct TwoStimuli;

    impl Kernel for TwoStimuli {
        type Output = [[f32; BINS]; 2];

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let mut stimuli = Stimuli::with_capacity(2);
            stimuli.pull(Mask::only(simd, 0), Vec2::splat(simd, CENTRES[0] * 7.0), F32::splat(simd, 1.0));
            stimuli.add(Mask::only(simd, 1), Vec2::splat(simd, -CENTRES[0]), F32::splat(simd, 2.0));
            assert_eq!(stimuli.layers.len(), 1);
            let weights = stimuli.weights(simd);
            [0, 1].map(|lane| weights.map(|weight| weight.get(lane)))
        }
    }

    #[test]
    fn a_stimulus_spreads_by_the_inverse_cube_of_chord_plus_a_half() {
        // The chords at 0°, 30° and 60° are 0, 0.5176 and 1.
        let by_hand = [(0, 8.0), (1, 0.9489), (11, 0.9489), (2, 0.2963), (10, 0.2963), (4, 0.0), (6, 0.0)];
        for set in InstructionSet::available() {
            let [first, second] = set.run(TwoStimuli);
            for (bin, weight) in by_hand {
                assert!((first[bin] - weight).abs() <= 0.004 * weight, "bin {bin}: {}", first[bin]);
                assert!((second[(bin + 6) % BINS] - 2.0 * weight).abs() <= 0.008 * weight, "bin {bin}");
            }
        }
    }
}
