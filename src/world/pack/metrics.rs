//! The metrics, and a prey's own outcome.

use crate::world::prelude::*;

pub const PREY_FITNESS: Metric = Metric::new("prey_fitness", "")
    .range(0.0, f64::INFINITY)
    .about("Half of its own `survival`, plus its part of what all the food stored adds to `prey_fitness`");

metrics! {
    pub struct Metrics {
        /// Half of `capture_rate` plus half of 1 − `survival`
        predator_fitness: Option<f64> = "" in ZERO_TO_ONE,
        /// Half of `survival` plus a tenth of `food_stored`, which counts up to 5
        prey_fitness: Option<f64> = "" in ZERO_TO_ONE,
        /// Share of the prey that were killed
        capture_rate: Option<f64> = "share" in ZERO_TO_ONE,
        /// Time of the first kill, or of the last step with none
        first_capture_time: Option<f64> = "seconds" in FROM_ZERO,
        /// Share of the longest episode for which a prey lived
        survival: Option<f64> = "share" in ZERO_TO_ONE,
        /// Food items that a prey brought to the nest
        food_stored: Option<f64> = "items" in FROM_ZERO,
        /// A beta's mean distance from the circle around the alpha
        formation_error: Option<f64> = "metres" in FROM_ZERO,
        /// Share of the steps in which a beta did not see the alpha
        lost_share: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share of the steps with every beta behind the alpha, and some on each side
        v_share: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share of the steps in which two wolves stalked or hunted different prey
        split_share: Option<f64> = "share" in ZERO_TO_ONE,
        /// Of the steps in which a wolf saw prey, the share in which another saw none
        partial_sight: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share of a wolf's moves that would have overlapped another wolf
        bump_rate: f64 = "share" in ZERO_TO_ONE,
        /// Distance that a prey moved
        prey_distance: Option<f64> = "metres" in FROM_ZERO,
        /// Distance that a wolf moved
        predator_distance: f64 = "metres" in FROM_ZERO,
    }
}
