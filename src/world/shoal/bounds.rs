//! Skipping the fish that are far from a whole block.

use super::body::Body;
use crate::world::prelude::*;

/// The smallest upright rectangle around the living fish of a block.
///
/// Rounding never puts a point further from it than from a fish inside it, so to skip what is far from the
/// rectangle changes no result.
#[derive(Clone, Copy)]
pub struct Bounds {
    low: Point,
    high: Point,
}

impl Bounds {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, body: &Body<S>) -> Self {
        let far = Vec2::splat(simd, Point::new(f32::INFINITY, f32::INFINITY));
        let (low, high) = (body.alive.select(body.position, far), body.alive.select(-body.position, far));
        Self {
            low: Point::new(low.x.least(), low.y.least()),
            high: -Point::new(high.x.least(), high.y.least()),
        }
    }

    /// Those of `others` that are alive and nearer than `range`.
    #[inline(always)]
    pub fn near<S: Simd>(self, others: &Body<S>, range: f32) -> Mask<S> {
        let (below, above) = (others.position.to(self.low), -others.position.to(self.high));
        let gap = Vec2 { x: below.x.max(above.x).max(0.0), y: below.y.max(above.y).max(0.0) };
        others.alive & gap.length_squared().lt(range * range)
    }
}
