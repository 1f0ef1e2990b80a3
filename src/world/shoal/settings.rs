//! The settings.

use crate::world::prelude::*;

/// In steps. At the slowest pace it still fits 31 bits.
const LONGEST: u32 = 10_000_000;

parameters! {
    pub struct Config: Setting {
        /// Founding prey; famine strikes at twice as many
        prey: usize = whole(200, 1, 5000).plausible(100.0, 300.0),
        /// Founding predators
        predators: usize = whole(20, 1, 1000).plausible(10.0, 30.0),
        /// Side of the square that the fish are pulled back into
        side: f32 = real(3000.0, 10.0, 100_000.0),
        /// Longest episode
        steps: u32 = whole(40_000, 1, LONGEST).origin(Ours),
        /// Compresses time: it multiplies speeds, and divides `steps` and every other duration
        pace: f64 = real(1.0, 0.1, 100.0).origin(Ours),
        /// How far a prey sees its mates
        vision: f32 = real(150.0, 1.0, 100_000.0).origin(Ours).plausible(100.0, 250.0),
        /// A target calls for help when its predator first comes nearer than this
        alarm_range: f32 = real(900.0, 0.0, 1_000_000.0).origin(Ours).plausible(450.0, 1350.0),
        /// Age at which a prey has its first child
        prey_maturity: u32 = whole(5600, 1, LONGEST).origin(Fitted),
        /// Steps between a prey's children
        prey_interval: u32 = whole(5600, 1, LONGEST).origin(Fitted),
        /// Most children that a prey has
        prey_births: u32 = whole(1, 0, 1000).origin(Fitted),
        /// Age at which a prey dies
        prey_lifespan: u32 = whole(8500, 1, LONGEST).origin(Fitted),
        /// Age at which a predator has its first child
        predator_maturity: u32 = whole(9800, 1, LONGEST).origin(Fitted),
        /// Steps between a predator's children
        predator_interval: u32 = whole(8600, 1, LONGEST).origin(Fitted),
        /// Most children that a predator has
        predator_births: u32 = whole(2, 0, 1000).origin(Fitted),
        /// Age at which a predator dies
        predator_lifespan: u32 = whole(20_000, 1, LONGEST).origin(Fitted),
        /// Steps in which a full predator starves
        hunger_steps: u32 = whole(3700, 1, LONGEST).origin(Fitted).plausible(3000.0, 4500.0),
        /// Founders are aged up to this share of their lifespan
        founder_age: f64 = real(0.24, 0.0, 1.0).origin(Fitted),
    }
}

impl Config {
    /// Refuses settings that cannot work together.
    pub fn check(&self) -> Result<()> {
        match self.durations().into_iter().find(|&(_, steps)| self.paced(steps) == 0) {
            Some((name, steps)) => Err(Error::input(format!(
                "`{name}` {steps} ÷ `pace` {} is less than one step; raise `{name}` or lower `pace`",
                self.pace
            ))),
            None => Ok(()),
        }
    }

    /// A duration in the steps that are really played, rounded down.
    pub fn paced(&self, steps: u32) -> u32 {
        (f64::from(steps) / self.pace) as u32
    }

    /// Every setting that `pace` divides.
    fn durations(&self) -> [(&'static str, u32); 8] {
        [
            ("steps", self.steps),
            ("prey_maturity", self.prey_maturity),
            ("prey_interval", self.prey_interval),
            ("prey_lifespan", self.prey_lifespan),
            ("predator_maturity", self.predator_maturity),
            ("predator_interval", self.predator_interval),
            ("predator_lifespan", self.predator_lifespan),
            ("hunger_steps", self.hunger_steps),
        ]
    }

    /// The thesis's. Famine strikes when there are this many prey.
    pub fn famine_at(&self) -> usize {
        2 * self.prey
    }
}
