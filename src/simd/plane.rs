//! Vectors in the plane: one at a time, or one in each lane.

use std::ops::Mul;

use super::lanes::Operand;
use super::vector::{geometry, lane_vector};
use super::{F32, Mask, Simd, block};

/// An offset shorter than this has no direction.
pub const TINY: f32 = 1e-6;

/// One point or offset.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

geometry!([] Point, f32, x y);

lane_vector! {
    /// A point or offset in each lane.
    Vec2 of Point: x y
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    #[inline(always)]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The unit vector at an angle, anticlockwise from the x axis.
    pub fn at_radians(angle: f32) -> Self {
        let (y, x) = libm::sincosf(angle);
        Self { x, y }
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl<S: Simd> Vec2<S> {
    /// The lanes whose point is at most `range` from `point`.
    #[inline(always)]
    pub fn within(self, range: f32, point: Point) -> Mask<S> {
        self.to(point).length_squared().le(range * range)
    }

    /// The lanes whose point is less than `range` from `point`.
    #[inline(always)]
    pub fn nearer_than(self, range: f32, point: Point) -> Mask<S> {
        self.to(point).length_squared().lt(range * range)
    }

    /// Scaled to length 1. Zero stays zero.
    #[inline(always)]
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(TINY))
    }

    /// Shortened to at most `longest`, which must be positive.
    #[inline(always)]
    pub fn limit(self, longest: f32) -> Self {
        self * (longest / self.length().max(longest))
    }

    /// Positive where `other` lies anticlockwise of this.
    #[inline(always)]
    pub fn cross(self, other: Self) -> F32<S> {
        self.x * other.y - self.y * other.x
    }

    /// Turned anticlockwise by the angle with this cosine and sine.
    #[inline(always)]
    pub fn turned(self, cos: impl Operand<S, F32<S>>, sin: impl Operand<S, F32<S>>) -> Self {
        Self { x: self.x * cos - self.y * sin, y: self.y * cos + self.x * sin }
    }

    /// Adds `term` in the lanes of `mask`.
    #[inline(always)]
    pub fn add_where(&mut self, mask: Mask<S>, term: Self) {
        self.x.add_where(mask, term.x);
        self.y.add_where(mask, term.y);
    }
}
