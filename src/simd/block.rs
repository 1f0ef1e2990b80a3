//! Structs of vectors, with one agent in each lane.

/// Declares a struct whose fields are all [`Lanes`](super::Lanes), and makes it `Lanes` too.
macro_rules! block {
    ($(#[$meta:meta])* $vis:vis struct $name:ident<S> {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        $vis struct $name<S: $crate::simd::Simd> {
            $($(#[$field_meta])* $field_vis $field: $kind,)*
        }

        impl<S: $crate::simd::Simd> $crate::simd::Lanes<S> for $name<S> {
            #[inline(always)]
            fn zero(simd: S) -> Self {
                Self { $($field: $crate::simd::Lanes::zero(simd),)* }
            }

            #[inline(always)]
            fn blend(mask: $crate::simd::Mask<S>, yes: Self, no: Self) -> Self {
                Self { $($field: mask.select(yes.$field, no.$field),)* }
            }

            #[inline(always)]
            fn copy_lane(&mut self, to: usize, source: &Self, from: usize) {
                $($crate::simd::Lanes::copy_lane(&mut self.$field, to, &source.$field, from);)*
            }

            #[inline(always)]
            fn of_lane(&self, lane: usize) -> Self {
                Self { $($field: $crate::simd::Lanes::of_lane(&self.$field, lane),)* }
            }
        }
    };
}
pub(crate) use block;
