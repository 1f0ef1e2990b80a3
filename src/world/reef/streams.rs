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
#[inline(always)]
pub fn noise(now: Now) -> RngKey {
    Now { seed: mix(now.seed, 2), ..now }.key(StreamId(0))
}
