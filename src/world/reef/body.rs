//! How a fish swims and meets the wall: one predator at a time, or a prey in each lane.

use super::settings::Config;
use crate::world::prelude::*;

/// In m/s².
const PREDATOR_ACCELERATION: f32 = 10.0;
const PREY_ACCELERATION: f32 = 4.0;
/// A fish no faster than this keeps its heading, in m/s.
const TURNING_SPEED: f32 = 0.05;

/// One predator.
#[derive(Clone, Copy)]
pub struct PredatorBody {
    pub position: Point3,
    pub velocity: Point3,
    pub heading: Point3,
    /// The length of the velocity, as of the last [`PredatorBody::face_forward`].
    pub speed: f32,
}

impl PredatorBody {
    pub fn at_rest(position: Point3, heading: Point3) -> Self {
        Self { position, velocity: Point3::zeros(), heading, speed: 0.0 }
    }

    /// The same fish in every lane.
    #[inline(always)]
    pub fn splat<S: Simd>(&self, simd: S) -> Body<S> {
        Body {
            position: Vec3::splat(simd, self.position),
            velocity: Vec3::splat(simd, self.velocity),
            heading: Vec3::splat(simd, self.heading),
            speed: F32::splat(simd, self.speed),
        }
    }

    /// Accelerates toward the `desired` velocity and moves. The floor and the ceiling stop it.
    #[inline(always)]
    pub fn swim(&mut self, desired: Point3, config: &Config) {
        let (change, most) = (desired - self.velocity, PREDATOR_ACCELERATION * config.dt);
        let is_abrupt = change.norm_squared() > most * most;
        self.velocity = if is_abrupt { self.velocity + unit(change) * most } else { desired };
        self.position += self.velocity * config.dt;
        if !(0.0..=config.height).contains(&self.position.z) {
            self.position.z = self.position.z.clamp(0.0, config.height);
            self.velocity.z = 0.0;
        }
    }

    #[inline(always)]
    pub fn is_outside(&self, config: &Config) -> bool {
        self.position.xy().norm_squared() > config.radius * config.radius
    }

    /// Puts it back on the wall, and returns the wall's outward normal.
    #[inline(always)]
    pub fn meet_wall(&mut self, config: &Config) -> Point3 {
        let outward = unit(Point3::new(self.position.x, self.position.y, 0.0));
        self.position = Point3::new(outward.x * config.radius, outward.y * config.radius, self.position.z);
        self.velocity = (self.velocity - outward * self.velocity.dot(&outward).max(0.0)) * config.wall_drag;
        outward
    }

    #[inline(always)]
    pub fn face_forward(&mut self) {
        self.speed = self.velocity.norm();
        if self.speed > TURNING_SPEED {
            self.heading = unit(self.velocity);
        }
    }
}

block! {
    /// A [`PredatorBody`] in each lane, with the same rules at a prey's acceleration.
    pub struct Body<S> {
        pub position: Vec3<S>,
        pub velocity: Vec3<S>,
        pub heading: Vec3<S>,
        pub speed: F32<S>,
    }
}

impl<S: Simd> Body<S> {
    #[inline(always)]
    pub fn swim(&mut self, desired: Vec3<S>, config: &Config) {
        let (change, most) = (desired - self.velocity, PREY_ACCELERATION * config.dt);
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
    pub fn are_outside(&self, config: &Config) -> Mask<S> {
        self.position.radius_squared().gt(config.radius * config.radius)
    }

    #[inline(always)]
    pub fn meet_wall(&mut self, lanes: Mask<S>, config: &Config) {
        let outward = self.position.flat().unit();
        let sliding = self.velocity - outward * self.velocity.dot(outward).max(0.0);
        self.position = lanes.select(Vec3 { z: self.position.z, ..outward * config.radius }, self.position);
        self.velocity = lanes.select(sliding * config.wall_drag, self.velocity);
    }

    #[inline(always)]
    pub fn face_forward(&mut self) {
        self.speed = self.velocity.length();
        self.heading = self.speed.gt(TURNING_SPEED).select(self.velocity.unit(), self.heading);
    }
}
