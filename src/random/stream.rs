//! Random numbers for what happens in turn.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::simd::Point;

/// A real has 24 bits of precision, so a uniform draw is a multiple of this.
pub(super) const GRAIN: f32 = 1.0 / (1 << 24) as f32;

/// Draws that are made one after another.
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0.random()
    }

    /// From 0, up to but not including 1.
    #[inline]
    pub fn uniform(&mut self) -> f32 {
        (self.bits() >> 8) as f32 * GRAIN
    }

    /// From 0, up to but not including `count`.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.random::<u64>()) * u128::from(count)) >> 64) as u64
    }

    /// Puts the items into an order that is as likely as any other, by Fisher and Yates's method.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last as u64 + 1) as usize));
    }

    /// A standard normal, by the Box–Muller method.
    pub fn normal(&mut self) -> f32 {
        (-2.0 * libm::logf(1.0 - self.uniform())).sqrt() * libm::cosf(TAU * self.uniform())
    }

    /// A normal with this standard deviation. Zero takes as many draws as any other, but spares the arithmetic.
    pub fn normal_with(&mut self, deviation: f64) -> f64 {
        if deviation == 0.0 {
            let _ = [self.uniform(), self.uniform()];
            return 0.0;
        }
        deviation * f64::from(self.normal())
    }

    pub fn direction(&mut self) -> Point {
        Point::at_radians(TAU * self.uniform())
    }

    /// Uniform over the disc around the origin.
    pub fn in_disc(&mut self, radius: f32) -> Point {
        self.direction() * (radius * self.uniform().sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deviation_of_zero_leaves_later_draws_as_they_were() {
        let (mut scaled, mut standard) = (Stream::new(1), Stream::new(1));
        for deviation in [2.0, 0.0, 0.0, 0.5] {
            assert_eq!(scaled.normal_with(deviation), deviation * f64::from(standard.normal()));
        }
    }
}
