//! Vectors in space: one at a time, or one in each lane.

use super::lanes::Operand;
use super::vector::{geometry, lane_vector};
use super::{F32, Lanes, Mask, Simd, block};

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

lane_vector! {
    /// A point or offset in each lane.
    Vec3 of Point3: x y z
}

impl<S: Simd> Vec3<S> {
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
}
