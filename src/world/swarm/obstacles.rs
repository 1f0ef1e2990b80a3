//! The target and the round obstacles: what each side senses of them, and who crashes.

use super::body::{Body, PREY_RADIUS};
use crate::world::prelude::*;

/// The centre of the disc that the prey fly to.
pub const TARGET: Point = Point::new(10.0, 25.0);
/// A predator this near to the target's centre is destroyed, and a prey is home once it is wholly inside.
pub const TARGET_RADIUS: f32 = 4.0;
/// An obstacle's fields reach this far from its surface.
const FIELD_RANGE: f32 = 3.0;
/// A prey steers away from an obstacle whose surface is within this distance.
const STEERING_RANGE: f32 = 30.0;

pub struct Obstacle {
    pub centre: Point,
    pub radius: f32,
    // Each range is measured from the centre and squared, so that no test needs a root.
    field_squared: f32,
    steering_squared: f32,
    predator_sight_squared: f32,
    /// The distance at which a prey touches it, squared.
    clearance_squared: f32,
}

impl Obstacle {
    pub fn new(centre: Point, radius: f32, predator_sight: f32) -> Self {
        let squared = |range: f32| (radius + range) * (radius + range);
        Self {
            centre,
            radius,
            field_squared: squared(FIELD_RANGE),
            steering_squared: squared(STEERING_RANGE),
            predator_sight_squared: squared(predator_sight),
            clearance_squared: squared(PREY_RADIUS),
        }
    }

    /// The offset from the centre to each boid.
    #[inline(always)]
    fn offset<S: Simd>(&self, simd: S, body: &Body<S>) -> Vec2<S> {
        body.position - Vec2::splat(simd, self.centre)
    }
}

/// The fields that each prey is in, summed over the obstacles.
pub struct Fields<S: Simd> {
    pub outward: Vec2<S>,
    pub spiral: Vec2<S>,
}

/// A spiral turns anticlockwise, but a `directed` one clockwise while its obstacle lies toward the target.
#[inline(always)]
pub fn fields<S: Simd>(simd: S, obstacles: &[Obstacle], prey: &Body<S>, directed: Mask<S>) -> Fields<S> {
    let mut fields = Fields { outward: Vec2::zero(simd), spiral: Vec2::zero(simd) };
    for obstacle in obstacles {
        let offset = obstacle.offset(simd, prey);
        let square = offset.length_squared();
        let near = prey.alive & square.le(obstacle.field_squared);
        if near.any() {
            let clockwise = offset.dot(prey.position.to(TARGET)).lt(0.0) & directed;
            fields.outward.add_where(near, offset * (1.0 / square.max(TINY)));
            fields.spiral.add_where(near, offset.turned(1.0, clockwise.pick(-1.0, 1.0)));
        }
    }
    fields
}

/// The prey whose `course` is in line with an obstacle, † even one behind them.
#[inline(always)]
pub fn in_line<S: Simd>(simd: S, obstacles: &[Obstacle], prey: &Body<S>, course: Vec2<S>) -> Mask<S> {
    let mut in_line = Mask::zero(simd);
    for obstacle in obstacles {
        let offset = obstacle.offset(simd, prey);
        let (square, along, across) = (offset.length_squared(), course.dot(offset), course.cross(offset));
        in_line |= square.le(obstacle.steering_squared)
            & (across * across * square).le(along * along * obstacle.clearance_squared);
    }
    in_line
}

/// The push on each predator from the obstacles in its sight.
#[inline(always)]
pub fn repulsion<S: Simd>(simd: S, obstacles: &[Obstacle], predator: &Body<S>) -> Vec2<S> {
    let mut push = Vec2::zero(simd);
    for obstacle in obstacles {
        let offset = obstacle.offset(simd, predator);
        let square = offset.length_squared();
        let near = predator.alive & square.le(obstacle.predator_sight_squared);
        if near.any() {
            push.add_where(near, offset * (1.0 + obstacle.radius / square.sqrt().max(TINY)));
        }
    }
    push
}

/// The agents, of this `radius`, that overlap an obstacle.
#[inline(always)]
pub fn crashes<S: Simd>(simd: S, obstacles: &[Obstacle], body: &Body<S>, radius: f32) -> Mask<S> {
    let mut overlaps = Mask::zero(simd);
    for obstacle in obstacles {
        let touch = obstacle.radius + radius;
        overlaps |= obstacle.offset(simd, body).length_squared().lt(touch * touch);
    }
    body.alive & overlaps
}
