//! The world from an agent's own point of view, as a network observes it.

use crate::simd::{F32, Lanes, Mask, Point, Point3, Simd, TINY, Vec2, Vec3};

/// Each agent's own axes: ahead, and to the left.
#[derive(Clone, Copy)]
pub struct LocalAxes<S: Simd>(Vec2<S>);

impl<S: Simd> LocalAxes<S> {
    /// An agent at rest faces along the x axis.
    #[inline(always)]
    pub fn along(velocity: Vec2<S>) -> Self {
        let east = Vec2::splat(velocity.x.simd(), Point::new(1.0, 0.0));
        Self(velocity.length_squared().gt(TINY * TINY).select(velocity.unit(), east))
    }

    #[inline(always)]
    pub fn facing(unit_heading: Vec2<S>) -> Self {
        Self(unit_heading)
    }

    /// A vector of the world in these axes: x is its part ahead, and y its part to the left.
    #[inline(always)]
    pub fn local(self, vector: Vec2<S>) -> Vec2<S> {
        Vec2 { x: self.0.dot(vector), y: self.0.cross(vector) }
    }

    /// The inverse of [`LocalAxes::local`].
    #[inline(always)]
    pub fn world(self, local: Vec2<S>) -> Vec2<S> {
        self.0.turned(local.x, local.y)
    }
}

/// Each agent's own axes in space. It never rolls, so its left is level.
pub struct LocalAxes3<S: Simd> {
    ahead: Vec3<S>,
    left: Vec3<S>,
    up: Vec3<S>,
}

impl<S: Simd> LocalAxes3<S> {
    /// `ahead` is a unit vector. An agent that heads straight up or down has the y axis to its left.
    #[inline(always)]
    pub fn facing(ahead: Vec3<S>) -> Self {
        let simd = ahead.x.simd();
        let level = Vec3 { x: -ahead.y, y: ahead.x, z: F32::zero(simd) }.unit();
        let left =
            level.length_squared().gt(0.0).select(level, Vec3::splat(simd, Point3::new(0.0, 1.0, 0.0)));
        let up = Vec3 { x: -ahead.z * left.y, y: ahead.z * left.x, z: ahead.x * left.y - ahead.y * left.x };
        Self { ahead, left, up }
    }

    /// A vector of the world in these axes: x is its part ahead, y to the left, and z up.
    #[inline(always)]
    pub fn local(&self, vector: Vec3<S>) -> Vec3<S> {
        Vec3 { x: self.ahead.dot(vector), y: self.left.dot(vector), z: self.up.dot(vector) }
    }

    /// The inverse of [`LocalAxes3::local`].
    #[inline(always)]
    pub fn world(&self, local: Vec3<S>) -> Vec3<S> {
        self.ahead * local.x + self.left * local.y + self.up * local.z
    }
}

/// Some things that each agent sees: how near the nearest is, and their directions weighted by nearness.
pub struct Nearby<S: Simd> {
    /// From 0 at the edge of sight to 1.
    pub nearest: F32<S>,
    pub directions: Vec2<S>,
}

impl<S: Simd> Nearby<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { nearest: F32::zero(simd), directions: Vec2::zero(simd) }
    }

    /// Adds a thing at `offset`, for the agents that see it, all of which have it within `range`.
    #[inline(always)]
    pub fn add(&mut self, sees: Mask<S>, offset: Vec2<S>, range: f32) {
        if sees.any() {
            let distance = offset.length().max(TINY);
            let nearness = 1.0 - distance * (1.0 / range.max(TINY));
            self.nearest = self.nearest.max(nearness.only(sees));
            self.directions.add_where(sees, offset * (nearness / distance));
        }
    }

    /// The directions, no longer than 1 however many things there are.
    #[inline(always)]
    pub fn direction(&self) -> Vec2<S> {
        self.directions.limit(1.0)
    }
}

/// For a sense without a range: 1 at no distance, a half at `half`, and 0 at infinity.
#[inline(always)]
pub fn nearness<S: Simd>(distance: F32<S>, half: f32) -> F32<S> {
    half / (distance + half)
}
