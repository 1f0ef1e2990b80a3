//! Vectors in space: one at a time, or one in each lane.

use std::ops::{Add, Mul, Sub};

use super::lanes::{Choose, Operand};
use super::{F32, Lanes, Mask, Simd};

/// A vector shorter than this has no direction.
const TINY: f32 = 1e-9;

/// One point or offset. Use only its element-wise operations, `dot` and `norm`: nalgebra's matrix products can
/// round differently from one CPU to the next.
pub type Point3 = nalgebra::Vector3<f32>;

/// The direction of `vector`, or zero if it has none. The root and the division do not wait for each other.
#[inline(always)]
pub fn unit(vector: Point3) -> Point3 {
    let square = vector.norm_squared();
    if square < TINY * TINY { Point3::zeros() } else { vector * (1.0 / square) * square.sqrt() }
}

/// A point or offset in each lane.
#[derive(Clone, Copy)]
pub struct Vec3<S: Simd> {
    pub x: F32<S>,
    pub y: F32<S>,
    pub z: F32<S>,
}

impl<S: Simd> Vec3<S> {
    #[inline(always)]
    pub fn splat(simd: S, point: Point3) -> Self {
        Self { x: F32::splat(simd, point.x), y: F32::splat(simd, point.y), z: F32::splat(simd, point.z) }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Point3 {
        Point3::new(self.x.get(lane), self.y.get(lane), self.z.get(lane))
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, point: Point3) {
        self.x.set(lane, point.x);
        self.y.set(lane, point.y);
        self.z.set(lane, point.z);
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> F32<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn length_squared(self) -> F32<S> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> F32<S> {
        self.length_squared().sqrt()
    }

    /// The square of the distance from the z axis.
    #[inline(always)]
    pub fn radius_squared(self) -> F32<S> {
        self.x * self.x + self.y * self.y
    }

    /// With z at zero.
    #[inline(always)]
    pub fn flat(self) -> Self {
        Self { z: F32::zero(self.z.simd()), ..self }
    }

    /// As [`unit()`], in each lane.
    #[inline(always)]
    pub fn unit(self) -> Self {
        let square = self.length_squared();
        self * (1.0 / square).only(square.ge(TINY * TINY)) * square.sqrt()
    }

    /// This in the lanes of `mask`, and zero in the rest.
    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        Self { x: self.x.only(mask), y: self.y.only(mask), z: self.z.only(mask) }
    }
}

impl<S: Simd> Add for Vec3<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vec3<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd, R: Operand<S, F32<S>>> Mul<R> for Vec3<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

impl<S: Simd> Choose<S> for Vec3<S> {
    #[inline(always)]
    fn choose(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self { x: mask.select(yes.x, no.x), y: mask.select(yes.y, no.y), z: mask.select(yes.z, no.z) }
    }
}

impl<S: Simd> Lanes<S> for Vec3<S> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self::splat(simd, Point3::zeros())
    }

    #[inline(always)]
    fn copy_lane(&mut self, to: usize, source: &Self, from: usize) {
        self.set(to, source.get(from));
    }
}
