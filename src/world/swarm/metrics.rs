//! What an episode counts, and the metrics that follow.

use crate::world::declare::metrics;

metrics! {
    pub struct Metrics {
        /// Share of the prey that got home
        success: f64 = "share" in ZERO_TO_ONE,
        /// Steps played, until no prey is left or time is up
        duration: f64 = "steps" in FROM_ZERO,
        /// Share of the prey destroyed by a predator
        caught: f64 = "share" in ZERO_TO_ONE,
        /// Share of the prey destroyed by an obstacle
        crashed: f64 = "share" in ZERO_TO_ONE,
    }
}

/// How many prey have left, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub home: u32,
    pub caught: u32,
    pub crashed: u32,
}
