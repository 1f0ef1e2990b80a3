//! The shoal, one fish at a time. `docs/shoal.md` gives the rules and says where the constants come from.

mod fish;
mod genes;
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

/// The settings, apart from those of one kind's life.
#[derive(Clone, Copy)]
struct Rules {
    steps: usize,
    pace: f64,
    side: f64,
    vision: f64,
    alarm_range: f64,
    hunger_steps: f64,
    famine_at: usize,
}

impl Rules {
    fn new(episode: &Episode<'_>) -> Self {
        let setting = |name| episode.settings().get(name).expect(name);
        Self {
            steps: (setting("steps") / setting("pace")) as usize,
            pace: setting("pace"),
            side: setting("side"),
            vision: setting("vision"),
            alarm_range: setting("alarm_range"),
            hunger_steps: setting("hunger_steps") / setting("pace"),
            famine_at: 2 * setting("prey") as usize,
        }
    }
}
