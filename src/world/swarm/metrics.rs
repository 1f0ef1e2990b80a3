//! What an episode counts, and the metrics that follow.

use crate::world::prelude::*;

pub const SUCCESS: Metric =
    Metric::new("success", "share").range(0.0, 1.0).about("1 if it got home, and otherwise 0");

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

impl Counts {
    /// The metrics of an episode that began with this many `prey` and lasted `steps`.
    pub fn metrics(&self, prey: u32, steps: u32) -> Metrics {
        let [success, caught, crashed] =
            [self.home, self.caught, self.crashed].map(|count| f64::from(count) / f64::from(prey));
        Metrics { success, duration: steps.into(), caught, crashed }
    }
}
