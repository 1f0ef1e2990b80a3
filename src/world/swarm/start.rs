//! Where everything is when an episode starts.

use super::body::Boid;
use super::settings::Config;
use super::streams;
use crate::world::prelude::*;

/// Ours. The corners of the part of the plane in which most of an episode passes.
pub const FIELD: [Point; 2] = [Point::new(0.0, -10.0), Point::new(92.0, 52.0)];
const PREY_START: Area = Area(Point::new(80.0, 30.0), Point::new(88.0, 38.0));
const PREDATOR_START: Area = Area(Point::new(10.0, -7.5), Point::new(18.0, 0.5));
const START_VELOCITY: Area = Area(Point::ZERO, Point::new(1.0, 1.0));
const OBSTACLE_CENTRES: Area = Area(Point::new(17.5, 0.0), Point::new(70.0, 50.0));
const OBSTACLE_RADII: (f32, f32) = (1.0, 2.0);

/// A rectangle, by its lowest and highest corners.
struct Area(Point, Point);

impl Area {
    fn draw(&self, stream: &mut Stream) -> Point {
        let Self(low, high) = self;
        Point::new(between((low.x, high.x), stream), between((low.y, high.y), stream))
    }
}

fn between((low, high): (f32, f32), stream: &mut Stream) -> f32 {
    low + (high - low) * stream.uniform()
}

pub struct Start {
    pub prey: Vec<Boid>,
    pub predators: Vec<Boid>,
    /// The centre and radius of each.
    pub obstacles: Vec<(Point, f32)>,
}

impl Start {
    /// † Every draw is uniform.
    pub fn draw(config: &Config, now: Now) -> Self {
        let side = |count: u32, start: &Area, mut stream: Stream| {
            let boid = |number| Boid {
                number,
                position: start.draw(&mut stream),
                velocity: START_VELOCITY.draw(&mut stream),
            };
            (0..count).map(boid).collect()
        };
        let mut stream = now.stream(streams::OBSTACLES);
        let obstacle = |_| (OBSTACLE_CENTRES.draw(&mut stream), between(OBSTACLE_RADII, &mut stream));
        Self {
            prey: side(config.prey, &PREY_START, now.stream(streams::PREY)),
            predators: side(config.predators, &PREDATOR_START, now.stream(streams::PREDATORS)),
            obstacles: (0..config.obstacles).map(obstacle).collect(),
        }
    }
}
