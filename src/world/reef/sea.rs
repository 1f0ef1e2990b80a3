//! The seaweed, and where fish enter the water.

use std::f32::consts::{PI, TAU};

use super::parameters::Config;
use crate::random::Stream;
use crate::simd::{Mask, Point, Point3, Simd, Vec3};

/// The forest is a cylinder that stands on the middle of the floor.
pub const FOREST_RADIUS: f32 = 15.0;
pub const FOREST_HEIGHT: f32 = 10.0;
pub const FOREST_MIDDLE: Point3 = Point3::new(0.0, 0.0, FOREST_HEIGHT / 2.0);
/// Predators start within this share of the radius.
const HUNTING_GROUND: f32 = 0.75;
/// Prey start this far inside the wall.
const INSET: f32 = 1.0;
/// A goal's bearing is within this of the opposite of its prey's, in radians.
const GOAL_SPREAD: f32 = PI / 6.0;
/// The share of the height, at the floor and again at the ceiling, that counts as an edge.
const EDGE: f32 = 0.1;

#[inline(always)]
pub fn is_in_forest(point: Point3) -> bool {
    point.z <= FOREST_HEIGHT && point.xy().norm_squared() <= FOREST_RADIUS * FOREST_RADIUS
}

#[inline(always)]
pub fn are_in_forest<S: Simd>(points: Vec3<S>) -> Mask<S> {
    points.z.le(FOREST_HEIGHT) & points.radius_squared().le(FOREST_RADIUS * FOREST_RADIUS)
}

#[inline(always)]
pub fn is_at_edge(point: Point3, config: &Config) -> bool {
    point.z < EDGE * config.height || point.z > (1.0 - EDGE) * config.height
}

pub fn predator_start(config: &Config, stream: &mut Stream) -> Point3 {
    at_any_depth(stream.in_disc(HUNTING_GROUND * config.radius), config, stream)
}

/// A prey's start, and its goal on the far wall.
pub fn crossing(config: &Config, stream: &mut Stream) -> (Point3, Point3) {
    let bearing = TAU * stream.uniform();
    let goal_bearing = bearing + PI + (2.0 * stream.uniform() - 1.0) * GOAL_SPREAD;
    (
        at_any_depth(Point::at_radians(bearing) * (config.radius - INSET), config, stream),
        at_any_depth(Point::at_radians(goal_bearing) * config.radius, config, stream),
    )
}

fn at_any_depth(spot: Point, config: &Config, stream: &mut Stream) -> Point3 {
    Point3::new(spot.x, spot.y, config.height * stream.uniform())
}
