//! Running a network for a whole vector of agents at once.

use super::shape::Shape;
use super::signals::Signals;
use super::state::{NetworkState, Preference};
use super::weights::Network;
use crate::simd::{F32, Lanes, Operand, Simd, outlined};

/// Units that are summed side by side, since each addition of one sum must wait for the one before.
const GROUP: usize = 8;
/// A layer is filled up to a multiple of this, with units that nothing reads.
const SMALL_GROUP: usize = GROUP / 2;

/// The most weights of networks that share a vector. Larger ones would no longer fit in a cache, and run one by one.
const MOST_WEIGHTS_IN_LANES: usize = 2000;

/// One or more networks of one shape, ready to run without allocating.
pub struct Inference<S: Simd> {
    simd: S,
    sizes: Vec<usize>,
    /// The weights of each network, [in the order of their use](in_order_of_use).
    networks: Vec<Vec<f32>>,
    /// With several networks: for each block of agents, the weights of each lane's own.
    blocks: Vec<Vec<F32<S>>>,
    shape: Shape,
    /// The units of one layer and of the next.
    layers: [Vec<F32<S>>; 2],
}

impl<S: Simd> Inference<S> {
    pub fn new(simd: S, network @ Network { shape, sizes, .. }: &Network) -> Self {
        let units =
            vec![F32::zero(simd); sizes.iter().copied().fold(0, usize::max).next_multiple_of(SMALL_GROUP)];
        Self {
            simd,
            sizes: sizes.clone(),
            networks: vec![in_order_of_use(network)],
            blocks: Vec::new(),
            shape: shape.clone(),
            layers: [units.clone(), units],
        }
    }

    /// Whether a network is small enough to run beside others.
    pub fn shares_lanes(network: &Network) -> bool {
        network.weights.len() <= MOST_WEIGHTS_IN_LANES
    }

    /// The place that a network has, or now gets, among those that this runs. `None` if it cannot run beside them.
    pub fn admit(&mut self, network @ Network { shape, sizes, .. }: &Network) -> Option<usize> {
        if (sizes, shape) != (&self.sizes, &self.shape) {
            return None;
        }
        let weights = in_order_of_use(network);
        self.networks.iter().position(|known| *known == weights).or_else(|| {
            Self::shares_lanes(network).then(|| {
                self.networks.push(weights);
                self.networks.len() - 1
            })
        })
    }

    /// Whether its networks have `steering`.
    #[inline(always)]
    pub fn steers(&self) -> bool {
        self.shape.steering
    }

    /// Has a `lane` of a `block` run the network at `place`.
    #[inline(always)]
    pub fn set_lane(&mut self, block: usize, lane: usize, place: usize) {
        if self.networks.len() == 1 {
            return;
        }
        let weights = &self.networks[place];
        if self.blocks.len() <= block {
            self.blocks.resize(block + 1, vec![F32::zero(self.simd); weights.len()]);
        }
        for (lanes, &weight) in self.blocks[block].iter_mut().zip(weights) {
            lanes.set(lane, weight);
        }
    }

    /// It begins with the room for the observations. Those should be finite, and of about the size of 1.
    #[inline(always)]
    pub fn inputs(&mut self) -> &mut [F32<S>] {
        &mut self.layers[0]
    }

    /// The outputs in each lane of a `block`, from −1 to 1. They begin with so many `actions`.
    #[inline(always)]
    pub fn run(&mut self, block: usize, actions: usize, state: &mut NetworkState<S>) -> &[F32<S>] {
        let observations = self.sizes[0] - self.shape.memory;
        for unit in 0..self.shape.memory {
            self.layers[0][observations + unit] = state.memory[unit];
        }
        match self.blocks.get(block) {
            Some(weights) => propagate(self.simd, &self.sizes, weights, &mut self.layers),
            None => propagate(self.simd, &self.sizes, &self.networks[0], &mut self.layers),
        }
        let last = self.sizes.len() - 1;
        let outputs = &self.layers[last % 2][..self.sizes[last]];
        if self.shape.targeting {
            state.preference = Preference::read(&outputs[actions..]);
        }
        state.remember(&outputs[outputs.len() - self.shape.memory..]);
        outputs
    }
}

/// A network has a row of weights for each unit, which begins with its bias. Here each group of units has its biases, then
/// its weights for the first input, and so on.
fn in_order_of_use(Network { sizes, weights, .. }: &Network) -> Vec<f32> {
    let (mut ordered, mut weights) = (Vec::with_capacity(2 * weights.len()), &weights[..]);
    for pair in sizes.windows(2) {
        let row = pair[0] + 1;
        let (rows, rest) = weights.split_at(row * pair[1]);
        weights = rest;
        for group in rows.chunks(GROUP * row) {
            let units = (group.len() / row).next_multiple_of(SMALL_GROUP);
            for place in 0..row {
                ordered.extend(
                    (0..units).map(|unit| group.get(unit * row + place).map_or(0.0, |&weight| weight as f32)),
                );
            }
        }
    }
    ordered
}

/// Computes each layer from the one before, in the two buffers by turns. A weight is a scalar that all lanes share, or a vector.
fn propagate<S: Simd>(
    simd: S,
    sizes: &[usize],
    weights: &[impl Operand<S, F32<S>>],
    [below, above]: &mut [Vec<F32<S>>; 2],
) {
    outlined(
        simd,
        #[inline(always)]
        move || {
            let (mut below, mut above, mut weights) = (&mut below[..], &mut above[..], weights);
            for pair in sizes.windows(2) {
                let (inputs, units) =
                    (&below[..pair[0]], &mut above[..pair[1].next_multiple_of(SMALL_GROUP)]);
                let (groups, rest) = units.as_chunks_mut::<GROUP>();
                for group in groups {
                    *group = activate(simd, inputs, &mut weights);
                }
                if let Some(group) = rest.first_chunk_mut::<SMALL_GROUP>() {
                    *group = activate(simd, inputs, &mut weights);
                }
                (below, above) = (above, below);
            }
        },
    );
}

/// A group of `N` units, which takes its `weights` from the front.
#[inline(always)]
fn activate<S: Simd, const N: usize>(
    simd: S,
    inputs: &[F32<S>],
    weights: &mut &[impl Operand<S, F32<S>>],
) -> [F32<S>; N] {
    let own;
    (own, *weights) = weights.split_at(N * (inputs.len() + 1));
    let (own, mut sums) = (own.as_chunks::<N>().0, [F32::zero(simd); N]);
    for unit in 0..N {
        sums[unit] = own[0][unit].spread(simd);
    }
    for (&input, weights) in inputs.iter().zip(&own[1..]) {
        for unit in 0..N {
            sums[unit] += input * weights[unit];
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
    use crate::policy::{NetworkSpec, signals};
    use crate::random::Stream;
    use crate::simd::{InstructionSet, Kernel, Point, Vec2};

    signals! {
        struct Pair<S> in PAIR {
            /// One
            a: F32,
            /// The other
            b: F32,
        }
    }

    const SPEC: NetworkSpec = NetworkSpec { observations: PAIR, actions: PAIR };

    /// Shows a network each input `a` in turn, with `b` at −1. Gives its actions, and the factor for a prey that is
    /// straight ahead and flees at half its top speed.
    struct Run<'a>(&'a Network, &'a [f32]);

    impl Kernel for Run<'_> {
        type Output = Vec<[f32; 3]>;

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let (mut inference, mut state) = (Inference::new(simd, self.0), NetworkState::zero(simd));
            let step = |&a| {
                let seen = Pair { a: F32::splat(simd, a), b: F32::splat(simd, -1.0) };
                seen.write(inference.inputs());
                let Pair { a, b } = Pair::read(inference.run(0, 2, &mut state));
                let factor =
                    state.preference.factor(Vec2::splat(simd, Point::new(1.0, 0.0)), F32::splat(simd, -0.5));
                [a.get(1), b.get(1), factor.get(1)]
            };
            self.1.iter().map(step).collect()
        }
    }

    fn network(hidden: &[usize], memory: usize, targeting: bool, weights: &[f64]) -> Network {
        let shape = Shape { hidden: hidden.to_vec(), memory, targeting, steering: false };
        let network = Network { weights: weights.to_vec(), ..Network::silent(SPEC, shape, 1).unwrap() };
        assert!(network.fits(SPEC));
        network
    }

    fn assert_gives(network: &Network, inputs: &[f32], outputs: &[[f32; 3]]) {
        for set in InstructionSet::available() {
            assert_eq!(set.run(Run(network, inputs)), outputs);
        }
    }

    #[test]
    fn a_small_network_matches_a_hand_calculation() {
        // The hidden units are 0.25 + 0.5 − 0.5 = 0.25, 0 + 2 + 0 clamped to 1, and −0.5.
        let hidden = [0.25, 1.0, 0.5, 0.0, 4.0, 0.0, 0.0, 0.0, 0.5];
        let outputs = [0.0, 1.0, 0.5, 1.0, -3.0, 0.0, 1.0, 0.0];
        assert_gives(
            &network(&[3], 0, false, &[&hidden[..], &outputs].concat()),
            &[0.5],
            &[[0.25, -1.0, 1.0]],
        );
    }

    #[test]
    fn memory_holds_an_input_that_has_gone_and_fades() {
        // The first action is the memory, whose output is the input `a`.
        let weights = [[0.0, 0.0, 0.0, 1.0], [0.0; 4], [0.0, 1.0, 0.0, 0.0]];
        let outputs = [0.0, 0.25, 0.25 * 0.75, 0.25 * 0.75 * 0.75].map(|memory| [memory, 0.0, 1.0]);
        assert_gives(&network(&[], 1, false, weights.as_flattened()), &[1.0, 0.0, 0.0, 0.0], &outputs);
    }

    #[test]
    fn a_preference_makes_a_prey_seem_nearer_or_further() {
        // `prefer_ahead` is the input `a`, and `prefer_approaching` is 1. So the liking is a − 0.5.
        let weights = [[0.0; 3], [0.0; 3], [0.0, 1.0, 0.0], [0.0; 3], [1.0, 0.0, 0.0]];
        let outputs = [0.625, 1.0, 1.75].map(|factor| [0.0, 0.0, factor * factor]);
        assert_gives(&network(&[], 0, true, weights.as_flattened()), &[1.0, 0.5, -1.0], &outputs);
    }

    #[test]
    fn an_extended_network_behaves_as_before() {
        let (mut stream, set) = (Stream::new(1), InstructionSet::available()[0]);
        let inputs: Vec<f32> = (0..30).map(|_| stream.normal()).collect();
        let shape = |hidden: &[usize], memory, targeting| Shape {
            hidden: hidden.to_vec(),
            memory,
            targeting,
            steering: false,
        };
        for (small, large) in [
            (shape(&[], 1, false), shape(&[], 3, true)),
            (shape(&[], 0, false), shape(&[2], 0, false)),
            (shape(&[], 1, true), shape(&[9, 6], 1, true)),
            (shape(&[3], 2, true), shape(&[6], 2, true)),
            (shape(&[2, 5], 2, false), shape(&[9, 10], 4, true)),
        ] {
            let mut old = Network::silent(SPEC, small, 2).unwrap();
            old.weights.fill_with(|| f64::from(stream.normal()) * 0.4);
            let new = old.extended(SPEC, large.clone(), 3).unwrap();
            assert!(new.fits(SPEC) && new.shape == large);
            assert_gives(&new, &inputs, &set.run(Run(&old, &inputs)));
        }
    }
}
