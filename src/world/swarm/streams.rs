//! The streams of random numbers.

use crate::random::{RngKey, Stream};

/// What a draw is for. Each use has its own source, so more of one kind of thing leaves the others in place.
#[derive(Clone, Copy)]
pub enum Purpose {
    Obstacles,
    Prey,
    Predators,
    CounterRng,
    JumpX,
    JumpY,
}

impl Purpose {
    #[inline(always)]
    pub fn key(self, seed: u64, step: u32) -> RngKey {
        RngKey::new(seed, step, self as u8)
    }

    /// The draws that are made before the first step.
    pub fn stream(self, seed: u64) -> Stream {
        self.key(seed, 0).stream()
    }
}
