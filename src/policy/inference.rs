//! Running a network for a whole vector of agents at once.

use super::Policy;
use crate::simd::{F32, Lanes, Simd};

/// Units that are summed side by side, since each addition of one sum must wait for the one before.
const GROUP: usize = 8;

/// A struct of observations or actions. Declare one with [`signals!`].
pub trait Signals<S: Simd> {
    fn write(&self, units: &mut [F32<S>]);
    fn read(units: &[F32<S>]) -> Self;
}

/// Declares a struct with an [`F32`] for each signal, and a table that describes them by their doc comments.
macro_rules! signals {
    ($(#[$meta:meta])* $vis:vis struct $name:ident<S> in $table:ident { $($(#[doc = $about:literal])* $field:ident,)* }) => {
        $crate::simd::block! {
            $(#[$meta])*
            $vis struct $name<S> { $($(#[doc = $about])* pub $field: $crate::simd::F32<S>,)* }
        }

        const $table: &[$crate::policy::Signal] = &[$(
            $crate::policy::Signal { name: stringify!($field), about: concat!($($about),*).trim_ascii() }
        ),*];

        impl<S: $crate::simd::Simd> $crate::policy::Signals<S> for $name<S> {
            #[inline(always)]
            fn write(&self, units: &mut [$crate::simd::F32<S>]) {
                units[..$table.len()].copy_from_slice(&[$(self.$field),*]);
            }

            #[inline(always)]
            fn read(units: &[$crate::simd::F32<S>]) -> Self {
                let &[$($field),*, ..] = units else { unreachable!("a network has room for its widest layer") };
                Self { $($field),* }
            }
        }
    };
}
pub(crate) use signals;

/// A policy's network, ready to run without allocating.
pub struct Inference<S: Simd> {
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
        Some(Self { sizes: network.sizes.clone(), weights, layers: [units.clone(), units] })
    }

    /// Each lane's actions, from −1 to 1. Observations should be finite, and of about that size.
    #[inline(always)]
    pub fn run<A: Signals<S>>(&mut self, simd: S, observation: &impl Signals<S>) -> A {
        let [below, above] = &mut self.layers;
        let (mut below, mut above, mut weights) = (&mut below[..], &mut above[..], &self.weights[..]);
        observation.write(below);
        for pair in self.sizes.windows(2) {
            let (layer, rest) = weights.split_at((pair[0] + 1) * pair[1]);
            let (inputs, row) = (&below[..pair[0]], pair[0] + 1);
            let (groups, odd_units) = above[..pair[1]].as_chunks_mut::<GROUP>();
            let (group_rows, odd_rows) = layer.split_at(groups.len() * GROUP * row);
            for (units, rows) in groups.iter_mut().zip(group_rows.chunks_exact(GROUP * row)) {
                *units = activate(simd, inputs, rows);
            }
            for (unit, row) in odd_units.iter_mut().zip(odd_rows.chunks_exact(row)) {
                [*unit] = activate(simd, inputs, row);
            }
            (below, above, weights) = (above, below, rest);
        }
        A::read(below)
    }
}

#[cfg(test)]
impl<S: Simd> Inference<S> {
    /// One that corrects nothing. It has no hidden layer, so its inputs outlast a thought.
    pub fn probe(simd: S, network_spec: super::NetworkSpec) -> Self {
        let (inputs, outputs) = (network_spec.observations.len(), network_spec.actions.len());
        let layers = [inputs, outputs].map(|units| vec![F32::zero(simd); units]);
        Self { sizes: vec![inputs, outputs], weights: vec![0.0; (inputs + 1) * outputs], layers }
    }

    /// What a [`Inference::probe`] was last told in a lane.
    pub fn inputs(&self, lane: usize) -> Vec<f32> {
        let inputs = Vec::from_iter(self.layers[0].iter().map(|unit| unit.get(lane)));
        assert!(inputs.iter().all(|input| input.is_finite()), "{inputs:?}");
        inputs
    }
}

/// `N` units, whose `rows` of weights lie end to end.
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
    use crate::policy::{Network, Preset, Role, Side, Species};
    use crate::simd::{InstructionSet, Kernel};

    signals! {
        struct Pair<S> in PAIR {
            /// One
            a,
            /// The other
            b,
        }
    }

    struct Run(Policy);

    impl Kernel for Run {
        type Output = [f32; 2];

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> [f32; 2] {
            let seen = Pair { a: F32::splat(simd, 0.5), b: F32::splat(simd, -1.0) };
            let Pair { a, b } = Inference::of(simd, &self.0).unwrap().run(simd, &seen);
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
