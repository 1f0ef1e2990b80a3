//! The target and the round obstacles: what each side senses of them, and who crashes.

use super::body::{Body, PREDATOR_RADIUS, PREY_RADIUS};
use crate::world::prelude::*;

/// The centre of the disc that the prey fly to.
pub const TARGET: Point = Point::new(10.0, 25.0);
/// A predator this near to the target's centre is destroyed, and a prey is home once it is wholly inside.
pub const TARGET_RADIUS: f32 = 4.0;
/// An obstacle's fields reach this far from its surface.
const FIELD_RANGE: f32 = 3.0;
/// A prey steers away from an obstacle whose surface is within this distance.
const STEERING_RANGE: f32 = 30.0;

block! {
    /// One of each episode.
    pub struct Obstacle<S> {
        pub centre: Vec2<S>,
        pub radius: F32<S>,
        // Each range is measured from the centre and squared, so that no test needs a root.
        field_squared: F32<S>,
        steering_squared: F32<S>,
        predator_sight_squared: F32<S>,
        /// The distances at which a prey and a predator touch it, squared.
        clearances_squared: [F32<S>; 2],
    }
}

impl<S: Simd> Obstacle<S> {
    /// The same in every lane.
    #[inline(always)]
    pub fn new(simd: S, centre: Point, radius: f32, predator_sight: f32) -> Self {
        let [field, steering, sight, prey, predator] =
            [FIELD_RANGE, STEERING_RANGE, predator_sight, PREY_RADIUS, PREDATOR_RADIUS]
                .map(|range| (radius + range) * (radius + range));
        Self {
            centre: Vec2::splat(simd, centre),
            radius: F32::splat(simd, radius),
            field_squared: F32::splat(simd, field),
            steering_squared: F32::splat(simd, steering),
            predator_sight_squared: F32::splat(simd, sight),
            clearances_squared: [F32::splat(simd, prey), F32::splat(simd, predator)],
        }
    }
}

/// The fields that each prey is in, summed over the obstacles.
pub struct Fields<S: Simd> {
    pub outward: Vec2<S>,
    pub spiral: Vec2<S>,
}

/// A spiral turns anticlockwise, but a `directed` one clockwise while its obstacle lies toward the target.
#[inline(always)]
pub fn fields<S: Simd>(obstacles: &[Obstacle<S>], prey: &Body<S>, directed: Mask<S>) -> Fields<S> {
    let zero = Vec2::zero(prey.alive.simd());
    let mut fields = Fields { outward: zero, spiral: zero };
    for obstacle in obstacles {
        let offset = prey.position - obstacle.centre;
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
pub fn in_line<S: Simd>(obstacles: &[Obstacle<S>], prey: &Body<S>, course: Vec2<S>) -> Mask<S> {
    let mut in_line = Mask::zero(prey.alive.simd());
    for obstacle in obstacles {
        let offset = prey.position - obstacle.centre;
        let (square, along, across) = (offset.length_squared(), course.dot(offset), course.cross(offset));
        in_line |= square.le(obstacle.steering_squared)
            & (across * across * square).le(along * along * obstacle.clearances_squared[Side::Prey as usize]);
    }
    in_line
}

/// The push on each predator from the obstacles in its sight.
#[inline(always)]
pub fn repulsion<S: Simd>(obstacles: &[Obstacle<S>], predator: &Body<S>) -> Vec2<S> {
    let mut push = Vec2::zero(predator.alive.simd());
    for obstacle in obstacles {
        let offset = predator.position - obstacle.centre;
        let square = offset.length_squared();
        let near = predator.alive & square.le(obstacle.predator_sight_squared);
        if near.any() {
            push.add_where(near, offset * (1.0 + obstacle.radius / square.sqrt().max(TINY)));
        }
    }
    push
}

/// The agents of this `side` that overlap an obstacle.
#[inline(always)]
pub fn crashes<S: Simd>(obstacles: &[Obstacle<S>], body: &Body<S>, side: Side) -> Mask<S> {
    let mut overlaps = Mask::zero(body.alive.simd());
    for obstacle in obstacles {
        overlaps |=
            (body.position - obstacle.centre).length_squared().lt(obstacle.clearances_squared[side as usize]);
    }
    body.alive & overlaps
}
