//! How a fish swims and meets the wall.

use super::settings::Config;
use crate::world::prelude::*;

/// In m/s².
pub const PREDATOR_ACCELERATION: f32 = 10.0;
pub const PREY_ACCELERATION: f32 = 4.0;
/// A fish no faster than this keeps its heading, in m/s.
const TURNING_SPEED: f32 = 0.05;

block! {
    pub struct Body<S> {
        pub position: Vec3<S>,
        pub velocity: Vec3<S>,
        pub heading: Vec3<S>,
        /// The length of the velocity, as of the last [`Body::face_forward`].
        pub speed: F32<S>,
    }
}

impl<S: Simd> Body<S> {
    /// The same fish in every lane.
    #[inline(always)]
    pub fn at_rest(simd: S, position: Point3, heading: Point3) -> Self {
        Self {
            position: Vec3::splat(simd, position),
            heading: Vec3::splat(simd, heading),
            ..Self::zero(simd)
        }
    }

    /// Accelerates toward the `desired` velocity and moves. The floor and the ceiling stop it.
    #[inline(always)]
    pub fn swim(&mut self, desired: Vec3<S>, acceleration: f32, config: &Config) {
        let (change, most) = (desired - self.velocity, acceleration * config.dt);
        let is_abrupt = change.length_squared().gt(most * most);
        self.velocity = if is_abrupt.any() {
            is_abrupt.select(self.velocity + change.unit() * most, desired)
        } else {
            desired
        };
        self.position += self.velocity * config.dt;
        let z = self.position.z;
        self.position.z = z.clamp(0.0, config.height);
        self.velocity.z = self.velocity.z.only(z.ge(0.0) & z.le(config.height));
    }

    #[inline(always)]
    pub fn is_within(&self, range: f32, other: &Self) -> Mask<S> {
        (other.position - self.position).length_squared().le(range * range)
    }

    #[inline(always)]
    pub fn are_outside(&self, config: &Config) -> Mask<S> {
        self.position.radius_squared().gt(config.radius * config.radius)
    }

    /// Puts those in `lanes` back on the wall, and returns the wall's outward normal.
    #[inline(always)]
    pub fn meet_wall(&mut self, lanes: Mask<S>, config: &Config) -> Vec3<S> {
        let outward = self.position.flat().unit();
        let sliding = self.velocity - outward * self.velocity.dot(outward).max(0.0);
        self.position = lanes.select(Vec3 { z: self.position.z, ..outward * config.radius }, self.position);
        self.velocity = lanes.select(sliding * config.wall_drag, self.velocity);
        outward
    }

    #[inline(always)]
    pub fn face_forward(&mut self) {
        self.speed = self.velocity.length();
        self.heading = self.speed.gt(TURNING_SPEED).select(self.velocity.unit(), self.heading);
    }
}
