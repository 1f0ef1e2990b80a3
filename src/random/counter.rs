//! Random numbers for what all agents do at once, computed from a key and not from a state.

use super::key::RngKey;
use super::stream::{GRAIN, Stream};
use crate::simd::{F32, MOST_LANES, Operand, Simd, U32, Vec2, block};

block! {
    /// Each agent's own random numbers, as a hash of the agent's seed and an [`RngKey`].
    ///
    /// A draw changes nothing, so it can be skipped, and an agent gets the same numbers in any lane.
    pub struct CounterRng<S> {
        seed: U32<S>,
    }
}

block! {
    /// An [`RngKey`] for each lane, or as much of it as a uniform draw reads.
    pub struct LaneKeys<S> {
        bits: U32<S>,
    }
}

impl<S: Simd> LaneKeys<S> {
    #[inline(always)]
    pub fn new(simd: S, key: impl Fn(usize) -> RngKey) -> Self {
        let mut keys = [0; MOST_LANES];
        for (lane, bits) in keys[..F32::<S>::WIDTH].iter_mut().enumerate() {
            *bits = key(lane).0 as u32;
        }
        Self { bits: U32::load(simd, &keys) }
    }
}

impl<S: Simd> Operand<S, Self> for LaneKeys<S> {
    #[inline(always)]
    fn spread(self, _: S) -> Self {
        self
    }
}

impl<S: Simd> Operand<S, LaneKeys<S>> for RngKey {
    #[inline(always)]
    fn spread(self, simd: S) -> LaneKeys<S> {
        LaneKeys { bits: U32::splat(simd, self.0 as u32) }
    }
}

impl<S: Simd> CounterRng<S> {
    /// For agents that have a number and no seed, and several draws with one key. Both factors are odd and far apart.
    #[inline(always)]
    pub fn numbered(agents: U32<S>, draw: u32) -> Self {
        Self { seed: agents * 0x9E37_79B9 + draw.wrapping_mul(0x85EB_CA6B) }
    }

    /// Gives the agent in `lane` a seed of its own.
    #[inline(always)]
    pub fn seed_lane(&mut self, lane: usize, stream: &mut Stream) {
        self.seed.set(lane, stream.bits());
    }

    /// From 0, up to but not including 1.
    #[inline(always)]
    pub fn uniform(self, key: impl Operand<S, LaneKeys<S>>) -> F32<S> {
        self.hash(key.spread(self.seed.simd()).bits)
    }

    /// A standard normal, by the Box–Muller method.
    #[inline(always)]
    pub fn normal(self, key: RngKey) -> F32<S> {
        let radius = (-2.0 * (1.0 - self.uniform(key)).ln()).sqrt();
        radius * Vec2::at_turns(self.hash((key.0 >> 32) as u32)).x
    }

    /// The constants are those of Wellons's `lowbias32`, whose last shift changes only bits that we drop or
    /// barely use.
    #[inline(always)]
    fn hash(self, salt: impl Operand<S, U32<S>>) -> F32<S> {
        let mut z = self.seed ^ salt;
        z = (z ^ (z >> 16)) * 0x7FEB_352D;
        z = (z ^ (z >> 15)) * 0x846C_A68B;
        (z >> 8).to_real() * GRAIN
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Now, StreamId};
    use crate::simd::{InstructionSet, Kernel, Lanes};

    const DRAWS: u32 = 200_000;

    /// For each step: one agent's uniform, another's, and the first one's normal.
    struct Draws;

    impl Kernel for Draws {
        type Output = Vec<[f64; 3]>;

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let (mut rng, mut stream, mut draws) = (CounterRng::zero(simd), Stream::new(1), Vec::new());
            rng.seed_lane(0, &mut stream);
            rng.seed_lane(1, &mut stream);
            for step in 0..DRAWS {
                let uniform = rng.uniform(Now { seed: 7, step }.key(StreamId(0)));
                let normal = rng.normal(Now { seed: 7, step }.key(StreamId(1)));
                draws.push([uniform.get(0), uniform.get(1), normal.get(0)].map(f64::from));
            }
            draws
        }
    }

    #[test]
    fn draws_have_the_moments_of_their_distributions_and_are_independent_between_agents() {
        let draws = InstructionSet::from_environment().unwrap().run(Draws);
        let check = |statistic: fn(&[f64; 3]) -> f64, expected: f64, variance: f64| {
            let mean = draws.iter().map(statistic).sum::<f64>() / f64::from(DRAWS);
            assert!(
                (mean - expected).abs() < 4.0 * (variance / f64::from(DRAWS)).sqrt(),
                "{mean} {expected}"
            );
        };
        check(|draw| draw[0], 0.5, 1.0 / 12.0);
        check(|draw| draw[0] * draw[0], 1.0 / 3.0, 4.0 / 45.0);
        check(|draw| (draw[0] - 0.5) * (draw[1] - 0.5), 0.0, 1.0 / 144.0);
        check(|draw| draw[2], 0.0, 1.0);
        check(|draw| draw[2] * draw[2], 1.0, 2.0);
        check(|draw| f64::from(draw[2].abs() > 1.96), 0.05, 0.0475);
    }
}
