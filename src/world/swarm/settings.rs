//! The settings.

use crate::world::prelude::*;

parameters! {
    pub struct Config: Setting {
        /// Number of prey
        prey: u32 = whole(6, 1, 10_000).plausible(3.0, 12.0),
        /// Number of predators
        predators: u32 = whole(15, 0, 10_000).plausible(8.0, 30.0),
        /// Number of obstacles
        obstacles: u32 = whole(0, 0, 1000).plausible(0.0, 10.0),
        /// Longest episode
        steps: u32 = whole(250, 1, 1_000_000),
        /// How far a prey sees its neighbours and predators
        prey_sight: f32 = real(30.0, 0.0, 1000.0).plausible(15.0, 45.0),
        /// How far a predator sees its neighbours and obstacles
        predator_sight: f32 = real(5.0, 0.0, 1000.0).plausible(2.5, 10.0),
    }
}
