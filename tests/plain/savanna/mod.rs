//! The savanna, one agent at a time. `docs/savanna.md` gives the rules and says where the constants come from.

mod body;
mod compass;
mod field;
mod locks;
mod metrics;
mod predator;
mod prey;

use redqueen::{Episode, Outcome, Result, Settings, Side, Spec, World};

use field::Field;

/// The prey's top speed, in prey diameters a step.
const PREY_SPEED: f64 = 0.3125;
/// The radius of the disc in which everything is placed.
const HOME_RADIUS: f64 = 36.75;

pub struct Savanna;

impl World for Savanna {
    fn spec(&self) -> &'static Spec {
        super::tuned("savanna").spec()
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let (settings, prey, predators) =
            (episode.settings(), episode.agents(Side::Prey), episode.agents(Side::Predator));
        let is_cautious = prey.iter().any(|prey| prey.senses() == "cautious");
        let recorded = is_cautious.then(|| locks::recorded(settings, &predators));
        let mut field = Field::new(settings, &prey, &predators, recorded, episode.seed());
        while !field.is_over() {
            episode.keep_going()?;
            field.step();
        }
        Ok(metrics::outcome(&field))
    }
}

struct Rules {
    predators: usize,
    prey: usize,
    steps: u32,
    prey_sight: f64,
    predator_sight: f64,
    /// Half of the predators' cone, in radians.
    half_cone: f64,
    speed_fraction: f64,
    mfi: u32,
    remove_starved: bool,
}

impl Rules {
    fn new(settings: &Settings) -> Self {
        let setting = |name| settings.get(name).expect(name);
        Self {
            predators: setting("predators") as usize,
            prey: (setting("predators") * setting("ratio")) as usize,
            steps: setting("steps") as u32,
            prey_sight: setting("prey_sight"),
            predator_sight: setting("predator_sight"),
            half_cone: setting("predator_angle").to_radians() / 2.0,
            speed_fraction: setting("speed_fraction"),
            mfi: setting("mfi") as u32,
            remove_starved: setting("remove_starved") != 0.0,
        }
    }
}

fn power(base: f64, exponent: u32) -> f64 {
    (0..exponent).map(|_| base).product()
}
