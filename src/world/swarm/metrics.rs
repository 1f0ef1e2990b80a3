//! What an episode counts, and the metrics that follow.

use crate::world::declare::metrics;

metrics! {
    pub struct Metrics {
        /// Share of the prey that got home
        success: f64 = "share",
        /// Steps played, until no prey is left or time is up
        duration: f64 = "steps",
        /// Share of the prey destroyed by a predator
        caught: f64 = "share",
        /// Share of the prey destroyed by an obstacle
        crashed: f64 = "share",
    }
}

/// How many prey have left, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub home: u32,
    pub caught: u32,
    pub crashed: u32,
}
