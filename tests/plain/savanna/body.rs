//! What prey and predators have in common: moving, tiring, and getting in the way.

use super::PREY_SPEED;
use crate::plain::vector::Vector;

pub const PREY_RADIUS: f64 = 0.5;
pub const PREDATOR_RADIUS: f64 = 1.0;
pub const FOOD_RADIUS: f64 = 0.25;
/// The share of its speed that moves a body, before drag.
pub const TRACTION: f64 = 0.703;
const WALL: f64 = 125.0;

#[derive(Clone, Copy, Default)]
pub struct Body {
    pub position: Vector,
    pub heading: Vector,
    pub speed: f64,
    pub displacement: Vector,
    pub stamina: f64,
    pub tired: bool,
    pub top_speed: f64,
    full_stamina: f64,
    drag: f64,
}

impl Body {
    pub fn prey(position: Vector, heading: Vector) -> Self {
        let (top_speed, stamina, drag) = (PREY_SPEED, 1.5, 0.0085);
        Self { position, heading, top_speed, stamina, full_stamina: stamina, drag, ..Self::default() }
    }

    pub fn predator(position: Vector, heading: Vector, speed_fraction: f64) -> Self {
        let (top_speed, stamina, drag) = (speed_fraction * PREY_SPEED, 1.0, 0.0043);
        Self { position, heading, top_speed, stamina, full_stamina: stamina, drag, ..Self::default() }
    }

    /// Stamina returns below the share `easy` of the top speed, and drains above it.
    pub fn update_stamina(&mut self, easy: f64) {
        let threshold = easy * self.top_speed;
        let slack = (threshold - self.speed) / threshold;
        let rate = if slack >= 0.0 { 0.01 } else { 0.0025 };
        self.stamina = (self.stamina + rate * slack).clamp(0.0, self.full_stamina);
        if self.stamina <= 0.2 {
            self.tired = true;
        } else if self.stamina == self.full_stamina {
            self.tired = false;
        }
    }

    pub fn commit(&mut self) {
        self.displacement = self.heading * (TRACTION * self.speed - self.drag).max(0.0);
    }

    pub fn speed_limit(&self) -> f64 {
        if self.tired { self.top_speed / 3.0 } else { self.top_speed }
    }
}

/// Moves the bodies of one side, pushes apart those that overlap, and keeps them within the walls. Gives the
/// length of their own moves.
pub fn move_all(mut bodies: Vec<&mut Body>, radius: f64) -> f64 {
    let moved: Vec<Vector> = bodies.iter().map(|body| body.position + body.displacement).collect();
    for (index, &here) in moved.iter().enumerate() {
        let touching = moved.iter().filter(|there| there.is_within(2.0 * radius, here));
        let pushes = touching.filter_map(|&there| {
            let away = here - there;
            Some(away.unit()? * ((2.0 * radius - away.length()) / 2.0))
        });
        let Vector { x, y } = here + pushes.sum();
        bodies[index].position = Vector { x: x.clamp(-WALL, WALL), y: y.clamp(-WALL, WALL) };
    }
    bodies.iter().map(|body| body.displacement.length()).sum()
}

/// The line from a looker to a round thing.
pub struct Sightline {
    eye: Vector,
    pub direction: Vector,
    pub distance: f64,
    radius: f64,
}

impl Sightline {
    pub fn new(eye: Vector, thing: Vector, radius: f64) -> Self {
        let offset = thing - eye;
        Self { eye, direction: offset.unit().unwrap_or_default(), distance: offset.length(), radius }
    }

    pub fn is_blocked_by(&self, body: &Body, width: f64) -> bool {
        let offset = body.position - self.eye;
        let (along, across) = (self.direction.dot(offset), self.direction.cross(offset));
        0.0 < along && along < self.distance && across.abs() + self.radius * along / self.distance < width
    }
}
