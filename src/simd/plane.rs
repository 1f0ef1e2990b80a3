//! Vectors in the plane: one at a time, or one in each lane.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::lanes::{Choose, Operand};
use super::{F32, Mask, Simd};

/// An offset shorter than this has no direction.
pub const TINY: f32 = 1e-6;

/// One point or offset.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// A point or offset in each lane.
#[derive(Clone, Copy)]
pub struct Vec2<S: Simd> {
    pub x: F32<S>,
    pub y: F32<S>,
}

/// What both kinds share, so that a lane and a [`Point`] round alike.
macro_rules! geometry {
    ([$($generics:tt)*] $vector:ty, $real:ty) => {
        impl<$($generics)*> $vector {
            #[inline(always)]
            pub fn dot(self, other: Self) -> $real {
                self.x * other.x + self.y * other.y
            }

            #[inline(always)]
            pub fn length_squared(self) -> $real {
                self.dot(self)
            }

            #[inline(always)]
            pub fn length(self) -> $real {
                self.length_squared().sqrt()
            }
        }

        impl<$($generics)*> Add for $vector {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { x: self.x + other.x, y: self.y + other.y }
            }
        }

        impl<$($generics)*> Sub for $vector {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { x: self.x - other.x, y: self.y - other.y }
            }
        }

        impl<$($generics)*> Neg for $vector {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self { x: -self.x, y: -self.y }
            }
        }

        impl<$($generics)*> AddAssign for $vector {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<$($generics)*> SubAssign for $vector {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

geometry!([] Point, f32);
geometry!([S: Simd] Vec2<S>, F32<S>);

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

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
    #[inline(always)]
    pub fn splat(simd: S, point: Point) -> Self {
        Self { x: F32::splat(simd, point.x), y: F32::splat(simd, point.y) }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Point {
        Point { x: self.x.get(lane), y: self.y.get(lane) }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, point: Point) {
        self.x.set(lane, point.x);
        self.y.set(lane, point.y);
    }

    /// The offset from each lane's point to `point`.
    #[inline(always)]
    pub fn to(self, point: Point) -> Self {
        Self { x: point.x - self.x, y: point.y - self.y }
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

    /// This in the lanes of `mask`, and zero in the rest.
    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        Self { x: self.x.only(mask), y: self.y.only(mask) }
    }

    /// Adds `term` in the lanes of `mask`.
    #[inline(always)]
    pub fn add_where(&mut self, mask: Mask<S>, term: Self) {
        self.x.add_where(mask, term.x);
        self.y.add_where(mask, term.y);
    }
}

impl<S: Simd, R: Operand<S, F32<S>>> Mul<R> for Vec2<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl<S: Simd> Choose<S> for Vec2<S> {
    #[inline(always)]
    fn choose(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self { x: mask.select(yes.x, no.x), y: mask.select(yes.y, no.y) }
    }
}
