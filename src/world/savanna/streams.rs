//! Where an episode's random numbers come from.
//!
//! Each use has its own source, so two policies that play one seed share as much of their luck as they can.

use crate::random::{RngKey, Stream};

/// What a draw is for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Start,
    Food,
    Bin,
    Angle,
    Speed,
    Imagine,
    ImaginedLock,
    Blindness,
    KeepTarget,
    PickTarget,
}

/// An episode's seed and the step being played.
#[derive(Clone, Copy)]
pub struct Now {
    pub seed: u64,
    pub step: u32,
}

impl Now {
    #[inline(always)]
    pub fn key(self, purpose: Purpose) -> RngKey {
        RngKey::new(self.seed, self.step, purpose as u8)
    }

    /// A stream for this step and purpose, and for one `agent` if several draw.
    pub fn stream(self, purpose: Purpose, agent: u32) -> Stream {
        self.key(purpose).stream_of(agent)
    }
}
