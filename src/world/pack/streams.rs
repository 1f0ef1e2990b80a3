//! The streams of random numbers.

use crate::random::{RngKey, Stream};

/// What a draw is for. Each use has its own source, so two policies that play one seed share their luck.
#[derive(Clone, Copy)]
pub enum Purpose {
    Start,
    Bodies,
    Regrowth,
    Turn,
    Direction,
}

impl Purpose {
    pub fn stream(self, seed: u64) -> Stream {
        RngKey::new(seed, 0, self as u8).stream()
    }
}
