//! What an episode counts, and the metrics that follow.

use super::settings::Config;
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
        /// Distance that a prey moved
        prey_distance: f64 = "" in FROM_ZERO,
        /// Distance that a predator moved; missing without any
        predator_distance: Option<f64> = "" in FROM_ZERO,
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
    /// The metrics of an episode that lasted `steps`, in which all the prey and all the predators moved these `distances`.
    pub fn metrics(&self, config: &Config, steps: u32, distances: [f64; 2]) -> Metrics {
        let prey = f64::from(config.prey);
        let [success, caught, crashed] =
            [self.home, self.caught, self.crashed].map(|count| f64::from(count) / prey);
        let (prey_distance, predator_distance) =
            (distances[0] / prey, ratio(distances[1], config.predators.into()));
        Metrics { success, duration: steps.into(), caught, crashed, prey_distance, predator_distance }
    }
}
