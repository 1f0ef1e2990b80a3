//! The settings.

use crate::world::prelude::*;

parameters! {
    pub struct Config: Setting {
        /// Number of prey
        prey: u32 = whole(6, 1, 10_000),
        /// Number of predators
        predators: u32 = whole(15, 0, 10_000),
        /// Number of obstacles
        obstacles: u32 = whole(0, 0, 1000),
        /// Longest episode
        steps: u32 = whole(250, 1, 1_000_000),
        /// How far a prey sees its neighbours and predators
        prey_sight: f32 = real(30.0, 0.0, 1000.0),
        /// How far a predator sees its neighbours and obstacles
        predator_sight: f32 = real(5.0, 0.0, 1000.0),
    }
}
