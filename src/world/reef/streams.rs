//! The streams of random numbers. Each fish has its own, so it starts alike however many others there are.

use crate::random::mix;
use crate::world::prelude::*;

pub fn of_prey(now: Now, number: usize) -> Stream {
    Stream::new(mix(mix(now.seed, 0), number as u64))
}

pub fn of_predator(now: Now, number: usize) -> Stream {
    Stream::new(mix(mix(now.seed, 1), number as u64))
}

/// For the noise of a step: the blur of a track, and the jitter of a wandering predator.
pub struct Noise(u64);

impl Noise {
    pub fn new(now: Now) -> Self {
        Self(mix(now.seed, 2))
    }

    #[inline(always)]
    pub fn key(&self, now: Now) -> RngKey {
        Now { seed: self.0, ..now }.key(StreamId(0))
    }
}
