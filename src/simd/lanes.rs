//! Vectors of reals, whole numbers and truth values, at the CPU's own width.

use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Div, DivAssign, Mul,
    MulAssign, Neg, Not, Shl, Shr, Sub, SubAssign,
};

use fearless_simd::prelude::*;

/// The lanes of the widest vector.
pub const MOST_LANES: usize = 16;

/// A real in each lane.
#[derive(Clone, Copy)]
pub struct F32<S: Simd>(S::f32s);

/// A whole number in each lane. Arithmetic wraps.
#[derive(Clone, Copy)]
pub struct U32<S: Simd>(S::u32s);

/// A truth value in each lane.
#[derive(Clone, Copy)]
pub struct Mask<S: Simd>(S::mask32s);

/// A vector, or a scalar that stands for itself in every lane.
pub trait Operand<S: Simd, V>: Copy {
    fn spread(self, simd: S) -> V;
}

/// A vector, or a struct of vectors, that holds one agent in each lane. Declare a struct with
/// [`block!`](super::block).
pub trait Lanes<S: Simd>: Copy {
    /// Zero or false in every lane.
    fn zero(simd: S) -> Self;

    /// What [`Mask::select`] gives.
    fn blend(mask: Mask<S>, yes: Self, no: Self) -> Self;

    fn copy_lane(&mut self, to: usize, source: &Self, from: usize);

    /// What one lane holds, in every lane.
    fn of_lane(&self, lane: usize) -> Self;
}

impl<S: Simd, V: Lanes<S>, const N: usize> Lanes<S> for [V; N] {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        [V::zero(simd); N]
    }

    #[inline(always)]
    fn blend(mask: Mask<S>, yes: Self, mut no: Self) -> Self {
        for place in 0..N {
            no[place] = mask.select(yes[place], no[place]);
        }
        no
    }

    #[inline(always)]
    fn copy_lane(&mut self, to: usize, source: &Self, from: usize) {
        for place in 0..N {
            self[place].copy_lane(to, &source[place], from);
        }
    }

    #[inline(always)]
    fn of_lane(&self, lane: usize) -> Self {
        let mut all = *self;
        for place in 0..N {
            all[place] = self[place].of_lane(lane);
        }
        all
    }
}

macro_rules! common {
    ($vector:ident, $raw:ident, $scalar:ty) => {
        impl<S: Simd> $vector<S> {
            #[inline(always)]
            pub fn splat(simd: S, value: $scalar) -> Self {
                Self(S::$raw::splat(simd, value))
            }

            #[inline(always)]
            pub fn simd(self) -> S {
                self.0.token()
            }

            /// Blends the value in. A store to one lane would stall the next load of the vector.
            #[inline(always)]
            pub fn set(&mut self, lane: usize, value: $scalar) {
                *self = Mask::only(self.simd(), lane).select(Self::splat(self.simd(), value), *self);
            }
        }

        impl<S: Simd> Operand<S, $vector<S>> for $vector<S> {
            #[inline(always)]
            fn spread(self, _: S) -> Self {
                self
            }
        }

        impl<S: Simd> Operand<S, $vector<S>> for $scalar {
            #[inline(always)]
            fn spread(self, simd: S) -> $vector<S> {
                $vector::splat(simd, self)
            }
        }

        impl<S: Simd> Lanes<S> for $vector<S> {
            #[inline(always)]
            fn zero(simd: S) -> Self {
                Self::splat(simd, <$scalar>::default())
            }

            #[inline(always)]
            fn blend(mask: Mask<S>, yes: Self, no: Self) -> Self {
                Self::blended(mask, yes, no)
            }

            #[inline(always)]
            fn copy_lane(&mut self, to: usize, source: &Self, from: usize) {
                self.set(to, source.get(from));
            }

            #[inline(always)]
            fn of_lane(&self, lane: usize) -> Self {
                Self::splat(self.simd(), self.get(lane))
            }
        }
    };
}

macro_rules! operators {
    ($vector:ident: $($op:ident $method:ident $assign_op:ident $assign:ident),*) => {$(
        impl<S: Simd, R: Operand<S, $vector<S>>> $op<R> for $vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: R) -> Self {
                Self(self.0.$method(other.spread(self.simd()).0))
            }
        }

        impl<S: Simd, R: Operand<S, $vector<S>>> $assign_op<R> for $vector<S> {
            #[inline(always)]
            fn $assign(&mut self, other: R) {
                *self = (*self).$method(other);
            }
        }
    )*};
}

macro_rules! comparisons {
    ($vector:ident: $($method:ident $raw:ident),*) => {
        impl<S: Simd> $vector<S> {$(
            #[inline(always)]
            pub fn $method(self, other: impl Operand<S, Self>) -> Mask<S> {
                Mask(self.0.$raw(other.spread(self.simd()).0))
            }
        )*}
    };
}

macro_rules! scalar_on_the_left {
    ($($op:ident $method:ident),*) => {$(
        impl<S: Simd> $op<F32<S>> for f32 {
            type Output = F32<S>;

            #[inline(always)]
            fn $method(self, other: F32<S>) -> F32<S> {
                F32::splat(other.simd(), self).$method(other)
            }
        }
    )*};
}

common!(F32, f32s, f32);
common!(U32, u32s, u32);
common!(Mask, mask32s, bool);
operators!(F32: Add add AddAssign add_assign, Sub sub SubAssign sub_assign);
operators!(F32: Mul mul MulAssign mul_assign, Div div DivAssign div_assign);
operators!(U32: Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign);
operators!(U32: BitAnd bitand BitAndAssign bitand_assign, BitXor bitxor BitXorAssign bitxor_assign);
operators!(Mask: BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign);
comparisons!(F32: lt simd_lt, le simd_le, gt simd_gt, ge simd_ge);
comparisons!(U32: lt simd_lt, eq simd_eq);
scalar_on_the_left!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> F32<S> {
    /// The number of lanes. No result may depend on it.
    pub const WIDTH: usize = S::f32s::LEN;
    /// With AVX-512 any operation can skip lanes for free. Elsewhere a mask is a vector, and a blend is slow.
    const HAS_MASK_REGISTERS: bool = Self::WIDTH == 16;

    /// It blends the bits as whole numbers. LLVM would turn a blend of reals in place into AVX2's masked store, which is
    /// very slow on AMD's CPUs.
    #[inline(always)]
    fn blended(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self::from_bits(mask.select(yes.to_bits(), no.to_bits()))
    }

    /// As many of the `values` as there are lanes.
    #[inline(always)]
    pub fn load(simd: S, values: &[f32; MOST_LANES]) -> Self {
        Self(S::f32s::from_slice(simd, &values[..Self::WIDTH]))
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> f32 {
        self.0.as_slice()[lane % Self::WIDTH]
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// It gives `other` if the two are equal or either is NaN, as x86's instruction does. Arm's own would not.
    #[inline(always)]
    pub fn min(self, other: impl Operand<S, Self>) -> Self {
        let other = other.spread(self.simd());
        if cfg!(target_arch = "x86_64") {
            Self(self.0.min(other.0))
        } else {
            self.lt(other).select(self, other)
        }
    }

    /// With the same rule as [`F32::min`].
    #[inline(always)]
    pub fn max(self, other: impl Operand<S, Self>) -> Self {
        let other = other.spread(self.simd());
        if cfg!(target_arch = "x86_64") {
            Self(self.0.max(other.0))
        } else {
            self.gt(other).select(self, other)
        }
    }

    /// The least of the lanes. Unlike a sum it is the same in any order, if none is NaN and nobody reads a zero's sign.
    #[inline(always)]
    pub fn least(self) -> f32 {
        self.0.reduce_min()
    }

    #[inline(always)]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        self.max(low).min(high)
    }

    /// This in the lanes of `mask`, and zero in the rest.
    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        if Self::HAS_MASK_REGISTERS {
            mask.select(self, Self::splat(self.simd(), 0.0))
        } else {
            Self::from_bits(self.to_bits() & U32(mask.0.to_vector().bitcast()))
        }
    }

    /// Adds `term` in the lanes of `mask`. In the others, a zero may change its sign.
    #[inline(always)]
    pub fn add_where(&mut self, mask: Mask<S>, term: impl Operand<S, Self>) {
        let term = term.spread(self.simd());
        *self =
            if Self::HAS_MASK_REGISTERS { mask.select(*self + term, *self) } else { *self + term.only(mask) };
    }

    /// The whole part, of a value from 0 to 2³¹.
    #[inline(always)]
    pub fn to_whole(self) -> U32<S> {
        U32(self.0.to_int::<S::i32s>().cast_unsigned())
    }

    /// This and its inverse use `bitcast`, because an incremental build does not inline the library's `to_bits`.
    #[inline(always)]
    pub(super) fn to_bits(self) -> U32<S> {
        U32(self.0.bitcast())
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: U32<S>) -> Self {
        Self(bits.0.bitcast())
    }
}

impl<S: Simd> Neg for F32<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> U32<S> {
    #[inline(always)]
    fn blended(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self(mask.0.select(yes.0, no.0))
    }

    /// 0, 1, 2, ...
    #[inline(always)]
    pub fn lane_numbers(simd: S) -> Self {
        Self::load(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    /// As many of the `values` as there are lanes.
    #[inline(always)]
    pub fn load(simd: S, values: &[u32; MOST_LANES]) -> Self {
        Self(S::u32s::from_slice(simd, &values[..S::u32s::LEN]))
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> u32 {
        self.0.as_slice()[lane % S::u32s::LEN]
    }

    #[inline(always)]
    pub fn is_odd(self) -> Mask<S> {
        (self & 1).eq(1)
    }

    /// The nearest real, of a value below 2³¹.
    #[inline(always)]
    pub fn to_real(self) -> F32<S> {
        F32(self.0.cast_signed().to_float())
    }
}

impl<S: Simd> Shl<u32> for U32<S> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }
}

impl<S: Simd> Shr<u32> for U32<S> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    fn blended(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self(mask.0.select(yes.0, no.0))
    }

    /// True in one lane.
    #[inline(always)]
    pub fn only(simd: S, lane: usize) -> Self {
        U32::lane_numbers(simd).eq(lane as u32)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> bool {
        self.0.to_bitmask() >> lane & 1 == 1
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_true()
    }

    #[inline(always)]
    pub fn all(self) -> bool {
        self.0.all_true()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.to_bitmask().count_ones()
    }

    /// 1 in the true lanes, and 0 in the rest.
    #[inline(always)]
    pub fn ones(self) -> U32<S> {
        U32(self.0.to_vector().bitcast()) & 1
    }

    /// The true lanes, lowest first.
    #[inline(always)]
    pub fn lanes(self) -> TrueLanes {
        TrueLanes(self.0.to_bitmask())
    }

    /// `yes` in the true lanes and `no` in the rest.
    #[inline(always)]
    pub fn select<V: Lanes<S>>(self, yes: V, no: V) -> V {
        V::blend(self, yes, no)
    }

    /// [`Mask::select`] for reals, either of which may be a scalar.
    #[inline(always)]
    pub fn pick(self, yes: impl Operand<S, F32<S>>, no: impl Operand<S, F32<S>>) -> F32<S> {
        self.select(yes.spread(self.simd()), no.spread(self.simd()))
    }
}

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The iterator of [`Mask::lanes`].
#[derive(Clone)]
pub struct TrueLanes(u64);

impl TrueLanes {
    /// Only the lowest of them.
    #[inline(always)]
    pub fn first_only(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }
}

impl Iterator for TrueLanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let bits = std::num::NonZero::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(bits.trailing_zeros() as usize)
    }
}

impl DoubleEndedIterator for TrueLanes {
    #[inline(always)]
    fn next_back(&mut self) -> Option<usize> {
        let lane = self.0.checked_ilog2()?;
        self.0 ^= 1 << lane;
        Some(lane as usize)
    }
}
