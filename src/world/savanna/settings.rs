//! The settings.

use crate::world::prelude::*;

/// Ours. With this many prey and the most predators, there is still room to place every body.
const MAX_PREY: usize = 1000;

parameters! {
    pub struct Config: Setting {
        /// Number of predators
        predators: usize = whole(5, 1, 200),
        /// Prey for each predator
        ratio: usize = whole(4, 1, 1000).plausible(2.0, 8.0),
        /// Longest episode
        steps: u32 = whole(10_000, 1, 10_000_000),
        /// How far a prey sees, all round
        prey_sight: f32 = real(10.0, 0.0, 400.0).plausible(5.0, 20.0),
        /// How far a predator sees
        predator_sight: f32 = real(20.0, 0.0, 400.0).plausible(10.0, 40.0),
        /// A predator's whole cone of sight, in degrees
        predator_angle: f32 = real(90.0, 0.0, 360.0),
        /// The predators' top speed, as a share of the prey's
        speed_fraction: f32 = real(0.8, 0.01, 10.0).plausible(0.6, 1.0),
        /// Longest fast that a prey survives, in steps
        mfi: u32 = whole(2000, 1, 10_000_000),
        /// Whether a starved prey leaves, or is only counted and plays on
        remove_starved: bool = switch(false),
    }
}

impl Config {
    /// Refuses settings that cannot work together.
    pub fn check(&self) -> Result<()> {
        let (Self { ratio, predators, .. }, prey) = (*self, self.prey());
        if prey > MAX_PREY {
            return Err(Error::input(format!(
                "`ratio` {ratio} × `predators` {predators} makes {prey} prey, and the plain holds {MAX_PREY}; \
                 lower one of them"
            )));
        }
        Ok(())
    }

    pub fn prey(&self) -> usize {
        self.predators * self.ratio
    }
}
