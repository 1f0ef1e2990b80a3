//! The forest of seaweed, which hides the fish in it.

use crate::world::prelude::*;

/// The forest is a cylinder that stands on the middle of the floor.
pub const FOREST_RADIUS: f32 = 15.0;
pub const FOREST_HEIGHT: f32 = 10.0;
pub const FOREST_MIDDLE: Point3 = Point3::new(0.0, 0.0, FOREST_HEIGHT / 2.0);

#[inline(always)]
pub fn are_in_forest<S: Simd>(points: Vec3<S>) -> Mask<S> {
    points.z.le(FOREST_HEIGHT) & points.radius_squared().le(FOREST_RADIUS * FOREST_RADIUS)
}
