//! The operations that vectors in the plane and in space share.

/// Sums and lengths. One definition serves a single point and the lanes, so that both round alike.
macro_rules! geometry {
    ([$($generics:tt)*] $vector:ty, $real:ty, $first:ident $($axis:ident)*) => {
        impl<$($generics)*> $vector {
            #[inline(always)]
            pub fn dot(self, other: Self) -> $real {
                self.$first * other.$first $(+ self.$axis * other.$axis)*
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

        impl<$($generics)*> std::ops::Add for $vector {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { $first: self.$first + other.$first, $($axis: self.$axis + other.$axis),* }
            }
        }

        impl<$($generics)*> std::ops::Sub for $vector {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { $first: self.$first - other.$first, $($axis: self.$axis - other.$axis),* }
            }
        }

        impl<$($generics)*> std::ops::Neg for $vector {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self { $first: -self.$first, $($axis: -self.$axis),* }
            }
        }

        impl<$($generics)*> std::ops::AddAssign for $vector {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<$($generics)*> std::ops::SubAssign for $vector {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

/// Declares a vector that has a `$point` in each lane.
macro_rules! lane_vector {
    ($(#[$meta:meta])* $vector:ident of $point:ident: $($axis:ident)*) => {
        block! {
            $(#[$meta])*
            pub struct $vector<S> { $(pub $axis: F32<S>,)* }
        }

        geometry!([S: Simd] $vector<S>, F32<S>, $($axis)*);

        impl<S: Simd> $vector<S> {
            #[inline(always)]
            pub fn splat(simd: S, point: $point) -> Self {
                Self { $($axis: F32::splat(simd, point.$axis)),* }
            }

            #[inline(always)]
            pub fn get(&self, lane: usize) -> $point {
                $point::new($(self.$axis.get(lane)),*)
            }

            #[inline(always)]
            pub fn set(&mut self, lane: usize, point: $point) {
                $(self.$axis.set(lane, point.$axis);)*
            }

            /// The offset from each lane's point to `point`.
            #[inline(always)]
            pub fn to(self, point: $point) -> Self {
                Self { $($axis: point.$axis - self.$axis),* }
            }

            /// This in the lanes of `mask`, and zero in the rest.
            #[inline(always)]
            pub fn only(self, mask: Mask<S>) -> Self {
                Self { $($axis: self.$axis.only(mask)),* }
            }
        }

        impl<S: Simd, R: Operand<S, F32<S>>> std::ops::Mul<R> for $vector<S> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: R) -> Self {
                Self { $($axis: self.$axis * factor),* }
            }
        }
    };
}

pub(super) use {geometry, lane_vector};
