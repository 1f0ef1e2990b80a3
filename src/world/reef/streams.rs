//! The streams of random numbers. Each fish has its own, so it starts alike however many others there are.

use crate::random::mix;
use crate::world::prelude::*;

/// The noise of a step: the blur of a track, and the jitter of a wandering predator.
pub const NOISE: StreamId = StreamId(0);

pub fn of_prey(seed: u64, number: usize) -> Stream {
    Stream::new(mix(mix(seed, 0), number as u64))
}

pub fn of_predator(seed: u64, number: usize) -> Stream {
    Stream::new(mix(mix(seed, 1), number as u64))
}

/// What the episode's clock has as its seed.
pub fn of_noise(seed: u64) -> u64 {
    mix(seed, 2)
}
