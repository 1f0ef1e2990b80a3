//! The reef, one fish at a time. `docs/reef.md` gives the rules.

mod fish;
mod predator;
mod prey;
mod sea;

use redqueen::{Episode, Outcome, Result, Settings, Spec, World};

use sea::Sea;

type Vector = nalgebra::Vector3<f64>;

pub struct Reef;

impl World for Reef {
    fn spec(&self) -> &'static Spec {
        super::tuned("reef").spec()
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let mut sea = Sea::new(episode);
        while !sea.is_over() {
            episode.keep_going()?;
            sea.step();
        }
        Ok(sea.outcome())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Boundary {
    Open,
    Closed,
    None,
}

struct Rules {
    steps: u32,
    dt: f64,
    boundary: Boundary,
    radius: f64,
    height: f64,
    wall_drag: f64,
    goal_radius: f64,
    bite_radius: f64,
    run_speed: f64,
    sprint_speed: f64,
    sprint_time: f64,
    recovery: f64,
    estimate_sd: f64,
    cover: f64,
    tau1: f64,
    tau2: f64,
    moving_speed: f64,
}

impl Rules {
    fn new(settings: &Settings) -> Self {
        let setting = |name| settings.get(name).expect(name);
        Self {
            steps: setting("steps") as u32,
            dt: setting("dt"),
            boundary: [Boundary::Open, Boundary::Closed, Boundary::None][setting("boundary") as usize],
            radius: setting("radius"),
            height: setting("height"),
            wall_drag: setting("wall_drag"),
            goal_radius: setting("goal_radius"),
            bite_radius: setting("bite_radius"),
            run_speed: setting("run_speed"),
            sprint_speed: setting("sprint_speed"),
            sprint_time: setting("sprint_time"),
            recovery: setting("recovery"),
            estimate_sd: setting("estimate_sd"),
            cover: setting("cover"),
            tau1: setting("tau1"),
            tau2: setting("tau2"),
            moving_speed: setting("moving_speed"),
        }
    }
}

fn unit(vector: Vector) -> Vector {
    let length = vector.norm();
    if length < 1e-9 { Vector::zeros() } else { vector / length }
}

fn outward(point: Vector) -> Vector {
    unit(Vector::new(point.x, point.y, 0.0))
}

fn is_in_forest(point: Vector) -> bool {
    point.z <= 10.0 && point.xy().norm() <= 15.0
}
