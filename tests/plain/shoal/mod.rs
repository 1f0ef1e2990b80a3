//! The shoal, one fish at a time. `docs/shoal.md` gives the rules and says where the constants come from.

mod fish;
mod hunt;
mod sea;
mod steering;

use redqueen::{Episode, Outcome, Result, Spec, World};

use sea::Sea;

pub struct Shoal;

impl World for Shoal {
    fn spec(&self) -> &'static Spec {
        super::tuned("shoal").spec()
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let mut sea = Sea::new(Rules::new(episode), episode);
        while !sea.is_over() {
            episode.keep_going()?;
            sea.step();
        }
        Ok(sea.outcome())
    }
}

/// The settings and genes, apart from those of one kind's life.
#[derive(Clone, Copy)]
struct Rules {
    steps: usize,
    pace: f64,
    side: f64,
    vision: f64,
    alarm_range: f64,
    hunger_steps: f64,
    famine_at: usize,

    cohesion: f64,
    alignment: f64,
    separation: f64,
    flee: f64,
    flee_range: f64,
    altruism: f64,
    kin_weight: f64,
    min_age: f64,
    turn_range: f64,

    retarget: f64,
    hunt_wander: f64,
    lead: f64,
    youth_bias: f64,
    stalk: f64,
}

impl Rules {
    fn new(episode: &Episode<'_>) -> Self {
        let setting = |name| episode.settings().get(name).expect(name);
        let prey = |name| episode.prey().gene(name).expect(name);
        let predator = |name| episode.predator().gene(name).expect(name);
        Self {
            steps: (setting("steps") / setting("pace")) as usize,
            pace: setting("pace"),
            side: setting("side"),
            vision: setting("vision"),
            alarm_range: setting("alarm_range"),
            hunger_steps: setting("hunger_steps") / setting("pace"),
            famine_at: 2 * setting("prey") as usize,
            cohesion: prey("cohesion"),
            alignment: prey("alignment"),
            separation: prey("separation"),
            flee: prey("flee"),
            flee_range: prey("flee_range"),
            altruism: prey("altruism"),
            kin_weight: prey("kin_weight"),
            min_age: prey("min_age"),
            turn_range: prey("turn_range"),
            retarget: predator("retarget"),
            hunt_wander: predator("hunt_wander"),
            lead: predator("lead"),
            youth_bias: predator("youth_bias"),
            stalk: predator("stalk"),
        }
    }
}
