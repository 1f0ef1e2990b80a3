//! What the worlds share in telling a network about the plane from an agent's own point of view.

use crate::simd::{F32, Lanes, Mask, Point, Simd, TINY, Vec2};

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

    /// The parts of a vector that lie ahead and to the left.
    #[inline(always)]
    pub fn parts(self, vector: Vec2<S>) -> (F32<S>, F32<S>) {
        (self.0.dot(vector), self.0.cross(vector))
    }

    /// The vector that has these parts.
    #[inline(always)]
    pub fn vector(self, ahead: F32<S>, left: F32<S>) -> Vec2<S> {
        self.0.turned(ahead, left)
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
