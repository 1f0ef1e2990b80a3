//! Running a network for a whole vector of agents at once.

use super::{Policy, Signals};
use crate::simd::{F32, Lanes, Simd, outlined};

/// Units that are summed side by side, since each addition of one sum must wait for the one before.
const GROUP: usize = 8;

/// A policy's network, ready to run without allocating.
pub struct Inference<S: Simd> {
    simd: S,
    sizes: Vec<usize>,
    weights: Vec<f32>,
    /// The units of one layer and of the next.
    layers: [Vec<F32<S>>; 2],
}

impl<S: Simd> Inference<S> {
    /// `None` unless the policy is neural.
    pub fn of(simd: S, policy: &Policy) -> Option<Self> {
        let network = policy.network.as_ref()?;
        let units = vec![F32::zero(simd); network.sizes.iter().copied().max()?];
        let weights = network.weights.iter().map(|&weight| weight as f32).collect();
        Some(Self { simd, sizes: network.sizes.clone(), weights, layers: [units.clone(), units] })
    }

    /// Each lane's actions, from −1 to 1. Observations should be finite, and of about that size.
    #[inline(always)]
    pub fn run<A: Signals<S>>(&mut self, observation: &impl Signals<S>) -> A {
        observation.write(&mut self.layers[0]);
        self.propagate();
        A::read(&self.layers[(self.sizes.len() - 1) % 2])
    }

    /// Computes each layer from the one before, in the two buffers by turns.
    fn propagate(&mut self) {
        let Self { simd, ref sizes, ref weights, layers: [ref mut below, ref mut above] } = *self;
        outlined(
            simd,
            #[inline(always)]
            move || {
                let (mut below, mut above, mut weights) = (&mut below[..], &mut above[..], &weights[..]);
                for pair in sizes.windows(2) {
                    let (rows, rest) = weights.split_at((pair[0] + 1) * pair[1]);
                    layer(simd, &below[..pair[0]], rows, &mut above[..pair[1]]);
                    (below, above, weights) = (above, below, rest);
                }
            },
        );
    }
}

#[cfg(test)]
impl<S: Simd> Inference<S> {
    /// The last inputs in a lane. They outlast a run only if there is no hidden layer.
    pub fn inputs(&self, lane: usize) -> Vec<f32> {
        let inputs = Vec::from_iter(self.layers[0].iter().map(|unit| unit.get(lane)));
        assert!(inputs.iter().all(|input| input.is_finite()), "{inputs:?}");
        inputs
    }
}

/// Fills the `units` of one layer, each of which has one of the `rows` of weights.
#[inline(always)]
fn layer<S: Simd>(simd: S, inputs: &[F32<S>], mut rows: &[f32], units: &mut [F32<S>]) {
    let (groups, odd_units) = units.as_chunks_mut::<GROUP>();
    for group in groups {
        *group = activate(simd, inputs, rows);
        rows = &rows[GROUP * (inputs.len() + 1)..];
    }
    for unit in odd_units {
        [*unit] = activate(simd, inputs, rows);
        rows = &rows[inputs.len() + 1..];
    }
}

/// `N` units, whose rows of weights lie end to end at the start of `rows`.
#[inline(always)]
fn activate<S: Simd, const N: usize>(simd: S, inputs: &[F32<S>], rows: &[f32]) -> [F32<S>; N] {
    let (mut sums, mut weights) = ([F32::zero(simd); N], [rows; N]);
    for unit in 0..N {
        let row = &rows[unit * (inputs.len() + 1)..];
        (sums[unit], weights[unit]) = (F32::splat(simd, row[0]), &row[1..][..inputs.len()]);
    }
    for (place, &input) in inputs.iter().enumerate() {
        for unit in 0..N {
            sums[unit] += input * weights[unit][place];
        }
    }
    for sum in &mut sums {
        *sum = sum.clamp(-1.0, 1.0);
    }
    sums
}

/// An action as a factor: 0 at −1, exactly 1 at 0, and 16 at 1.
#[inline(always)]
pub fn gain<S: Simd>(action: F32<S>) -> F32<S> {
    let square = (action + 1.0) * (action + 1.0);
    square * square
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::{Network, Preset, Role, Side, Species, signals};
    use crate::simd::{InstructionSet, Kernel};

    signals! {
        struct Pair<S> in PAIR {
            /// One
            a: F32,
            /// The other
            b: F32,
        }
    }

    struct Run(Policy);

    impl Kernel for Run {
        type Output = [f32; 2];

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> [f32; 2] {
            let seen = Pair { a: F32::splat(simd, 0.5), b: F32::splat(simd, -1.0) };
            let Pair { a, b } = Inference::of(simd, &self.0).unwrap().run(&seen);
            [a.get(1), b.get(1)]
        }
    }

    #[test]
    fn a_small_network_matches_a_hand_calculation() {
        static SPECIES: Species = Species::new(&[], &[Preset::new("", &[])], "");
        // The hidden units are 0.25 + 0.5 − 0.5 = 0.25, 0 + 2 + 0 clamped to 1, and −0.5.
        let hidden = [0.25, 1.0, 0.5, 0.0, 4.0, 0.0, 0.0, 0.0, 0.5];
        let outputs = [0.0, 1.0, 0.5, 1.0, -3.0, 0.0, 1.0, 0.0];
        let network = Network { sizes: vec![PAIR.len(), 3, 2], weights: [&hidden[..], &outputs].concat() };
        let policy =
            Role { world: "", side: Side::Prey, species: &SPECIES }.first_preset().with_network(network);
        for set in InstructionSet::available() {
            assert_eq!(set.run(Run(policy.clone())), [0.25, -1.0]);
        }
    }
}
