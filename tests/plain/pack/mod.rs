//! The pack, one agent at a time. `docs/pack.md` gives the rules and says where the constants come from.

mod arena;
mod field;
mod metrics;
mod prey;
mod wolf;

use redqueen::{Episode, Outcome, Result, Settings, Spec, World};

use super::vector::Vector;
use field::Field;

pub struct Pack;

impl World for Pack {
    fn spec(&self) -> &'static Spec {
        super::tuned("pack").spec()
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let mut field = Field::new(episode);
        while !field.is_over() {
            episode.keep_going()?;
            field.step();
        }
        Ok(metrics::outcome(&field))
    }
}

struct Rules {
    betas: usize,
    prey: usize,
    obstacles: usize,
    food: usize,
    steps: u32,
    dt: f64,
    wolf_speed: f64,
    prey_speed: f64,
    wolf_sight: f64,
    prey_sight: f64,
    bite: f64,
    eat_steps: u32,
    turn_chance: f64,
}

impl Rules {
    fn new(settings: &Settings) -> Self {
        let setting = |name| settings.get(name).expect(name);
        Self {
            betas: setting("betas") as usize,
            prey: setting("prey") as usize,
            obstacles: setting("obstacles") as usize,
            food: setting("food") as usize,
            steps: setting("steps") as u32,
            dt: setting("dt"),
            wolf_speed: setting("wolf_speed"),
            prey_speed: setting("prey_speed"),
            wolf_sight: setting("wolf_sight"),
            prey_sight: setting("prey_sight"),
            bite: setting("bite"),
            eat_steps: setting("eat_steps") as u32,
            turn_chance: setting("turn_chance"),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Body {
    position: Vector,
    velocity: Vector,
    wander: Vector,
    command: Vector,
}

fn unit(vector: Vector) -> Vector {
    vector.unit().unwrap_or_default()
}

/// `line` turned by a right angle, to the side of `toward`.
fn side(line: Vector, toward: Vector) -> Vector {
    let left = Vector { x: -line.y, y: line.x };
    if left.dot(toward) < 0.0 { -left } else { left }
}
