//! The wall and the obstacles.

use std::f64::consts::TAU;

use super::super::chance::Chance;
use super::{Body, Vector, side, unit};

/// The farthest that an agent gets from the centre.
pub const WALL: f64 = 4.9;
const OBSTACLE_RADIUS: f64 = 0.35;
/// The nearest that an agent gets to an obstacle's centre.
pub const CLEARANCE: f64 = 0.45;

pub struct Caution {
    pub wall_range: f64,
    pub wall_gain: f64,
    pub swirl: f64,
}

pub const ORDINARY: Caution = Caution { wall_range: 0.5, wall_gain: 1.0, swirl: 1.0 };

pub struct Arena {
    obstacles: Vec<Vector>,
}

impl Arena {
    pub fn new(obstacles: usize, alpha: Vector, chance: &mut Chance) -> Self {
        let mut arena = Self { obstacles: Vec::new() };
        while arena.obstacles.len() < obstacles {
            let spot = in_disc(3.5, chance);
            if !spot.is_within(1.5, alpha) && arena.is_clear(spot, 1.3) {
                arena.obstacles.push(spot);
            }
        }
        arena
    }

    pub fn is_clear(&self, spot: Vector, distance: f64) -> bool {
        self.obstacles.iter().all(|&obstacle| !spot.is_within(distance, obstacle))
    }

    pub fn free_spot(&self, chance: &mut Chance) -> Vector {
        loop {
            let spot = in_disc(4.5, chance);
            if self.is_clear(spot, 0.85) {
                return spot;
            }
        }
    }

    pub fn sees(&self, eye: Vector, thing: Vector, range: f64) -> bool {
        let line = thing - eye;
        let hides = |&obstacle: &Vector| {
            let share = ((obstacle - eye).dot(line) / line.dot(line)).clamp(0.0, 1.0);
            obstacle.is_within(OBSTACLE_RADIUS, eye + line * share)
        };
        thing.is_within(range, eye) && !self.obstacles.iter().any(hides)
    }

    /// The place and distance of the nearest of `things` in sight.
    pub fn nearest(
        &self,
        eye: Vector,
        things: impl Iterator<Item = Vector>,
        range: f64,
    ) -> Option<(usize, f64)> {
        let seen = things.enumerate().filter(|&(_, thing)| self.sees(eye, thing, range));
        seen.map(|(place, thing)| (place, (thing - eye).length())).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn avoid(&self, body: &mut Body, wandering: bool, drive: Vector, caution: &Caution) -> Vector {
        let here = body.position;
        let wall = (-here, 1.0 - (WALL - here.length()) / caution.wall_range, caution.wall_gain);
        let offsets = self.obstacles.iter().map(|&obstacle| here - obstacle);
        let obstacles = offsets.map(|offset| (offset, 1.0 - (offset.length() - CLEARANCE) / 0.5, 1.0));
        let mut command = drive;
        for (offset, pressure, gain) in [wall].into_iter().chain(obstacles).filter(|surface| surface.1 > 0.0)
        {
            let away = unit(offset);
            command = command + (away + side(away, drive) * caution.swirl) * (gain * pressure);
            if wandering && pressure > 0.5 && body.wander.dot(away) < 0.0 {
                body.wander = body.wander - away * (2.0 * body.wander.dot(away));
            }
        }
        command
    }
}

pub fn direction(chance: &mut Chance) -> Vector {
    Vector::at_angle(TAU * chance.uniform())
}

pub fn in_disc(radius: f64, chance: &mut Chance) -> Vector {
    direction(chance) * (radius * chance.uniform().sqrt())
}
