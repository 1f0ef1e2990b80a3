//! The settings.

use crate::world::prelude::*;

/// The most that may be asked for. With all three at their limits more than half of the layouts succeed, so
/// one is always found after a few tries.
pub const MAX_BETAS: usize = 24;
pub const MAX_OBSTACLES: usize = 16;
pub const MAX_PREY: usize = 100;

parameters! {
    #[expect(dead_code, reason = "`scenario` acts only through the settings that follow it")]
    pub struct Config: Setting {
        /// Several prey among obstacles, wolves alone among obstacles, or one prey in the open
        scenario: usize = choice(&["forage", "formation", "chase"]),
        /// Wolves besides the alpha; 24 fit around it
        betas: usize = whole(4, 0, 1000).plausible(2.0, 6.0),
        /// Number of prey; 100 fit
        prey: usize = whole(4, 0, 1000).follows("scenario", &[4.0, 0.0, 1.0]).origin(Fitted).plausible(2.0, 8.0),
        /// Number of obstacles; 16 fit
        obstacles: usize = whole(5, 0, 1000).follows("scenario", &[5.0, 5.0, 0.0]).origin(Fitted).plausible(0.0, 10.0),
        /// Number of food items
        food: usize = whole(8, 0, 1000).follows("scenario", &[8.0, 0.0, 0.0]).origin(Ours),
        /// Longest episode
        steps: u32 = whole(1200, 1, 10_000_000).origin(Ours),
        /// Seconds in a step
        dt: f64 = real(0.1, 0.001, 1.0).origin(Ours),
        /// A wolf's top speed, in m/s
        wolf_speed: f32 = real(0.5, 0.01, 10.0).origin(Fitted).plausible(0.4, 0.6),
        /// A prey's top speed, in m/s
        prey_speed: f32 = real(0.55, 0.0, 10.0).origin(Fitted),
        /// How far a wolf sees, all round, in metres
        wolf_sight: f32 = real(2.5, 0.0, 10.0).origin(Fitted).plausible(1.5, 3.5),
        /// How far a prey sees, all round, in metres
        prey_sight: f32 = real(1.0, 0.0, 10.0).origin(Fitted).plausible(0.7, 1.5),
        /// Widest gap between bodies across which a wolf kills, in metres
        bite: f32 = real(0.06, 0.0, 2.0),
        /// Steps for which a wolf stands still after a kill
        eat_steps: u32 = whole(50, 0, 10_000_000).origin(Ours),
        /// Chance each step that an agent draws a new wander direction
        turn_chance: f32 = real(0.04, 0.0, 1.0).origin(Fitted),
    }
}

impl Config {
    /// Refuses more bodies than can be placed on every seed.
    pub fn check(&self) -> Result<()> {
        for (name, asked, most, place) in [
            ("betas", self.betas, MAX_BETAS, "within 1 m of the alpha"),
            ("obstacles", self.obstacles, MAX_OBSTACLES, "in the arena"),
            ("prey", self.prey, MAX_PREY, "in the arena"),
        ] {
            if asked > most {
                return Err(Error::input(format!(
                    "`{name}` is {asked}, but only {most} are sure to fit {place}; lower it"
                )));
            }
        }
        Ok(())
    }
}
