//! The noise in a predator's wandering.

use super::streams::NOISE;
use crate::world::prelude::*;

/// Normals drawn at once: a multiple of three, and of every vector's width.
const BATCH: usize = 48;

/// Triples of standard normals for one predator. They are drawn ahead, because one triple would leave most of a vector idle.
#[derive(Clone)]
pub struct Jitter<S: Simd> {
    rng: Vec<CounterRng<S>>,
    normals: [f32; BATCH],
    used: usize,
}

impl<S: Simd> Jitter<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            rng: vec![CounterRng::zero(simd); BATCH / F32::<S>::WIDTH],
            normals: [0.0; BATCH],
            used: BATCH,
        }
    }

    #[inline(always)]
    pub fn seed(&mut self, stream: &mut Stream) {
        for place in 0..BATCH {
            self.rng[place / F32::<S>::WIDTH].seed_lane(place % F32::<S>::WIDTH, stream);
        }
        self.used = BATCH;
    }

    /// Call it at most once in a step.
    #[inline(always)]
    pub fn draw(&mut self, now: Now) -> Point3 {
        if self.used == BATCH {
            for (rng, normals) in self.rng.iter().zip(self.normals.chunks_exact_mut(F32::<S>::WIDTH)) {
                let drawn = rng.normal(now.key(NOISE));
                for (lane, normal) in normals.iter_mut().enumerate() {
                    *normal = drawn.get(lane);
                }
            }
            self.used = 0;
        }
        self.used += 3;
        Point3::from_fn(|axis, _| self.normals[self.used - 3 + axis])
    }
}
