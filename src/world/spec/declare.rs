//! Declaring a table for the harness and a struct for the kernel in one place, so that they cannot drift apart.

use crate::simd::{Lanes, Simd};

/// A type that a stored setting or gene converts to.
pub trait FromStored {
    fn from_stored(value: f64) -> Self;
}

macro_rules! cast_from_stored {
    ($($kind:ty),*) => {$(
        impl FromStored for $kind {
            fn from_stored(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}

cast_from_stored!(f32, f64, u32, u64, usize);

impl FromStored for bool {
    fn from_stored(value: f64) -> Self {
        value != 0.0
    }
}

/// Any struct that [`parameters!`] declares, for code that serves every world.
pub trait Parameters: Copy {
    fn from_values(values: &[f64]) -> Self;
}

/// Any struct that [`genes!`] declares.
pub trait Genes: Parameters {
    /// The same with an agent in each lane, and with what is derived from them.
    type Lanes<S: Simd>: Lanes<S>;

    /// In every lane, for a policy with these `senses`.
    fn splat<S: Simd>(self, simd: S, senses: &str) -> Self::Lanes<S>;
}

/// Declares a struct of settings or genes, with `TABLE` to describe them and `read` to fill it.
///
/// Each field is `name: type = constructor(arguments).options()`, and its doc comment is its description.
macro_rules! parameters {
    ($(#[$meta:meta])* $vis:vis struct $name:ident: $entry:ty {
        $($(#[doc = $about:literal])* $field:ident: $kind:ty
            = $make:ident($($argument:expr),*) $(.$option:ident($($setting:expr),*))*,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        $vis struct $name {
            $($(#[doc = $about])* pub $field: $kind,)*
        }

        impl $name {
            pub const TABLE: &[$entry] = &[$(
                <$entry>::$make(stringify!($field), $($argument),*)
                    $(.$option($($setting),*))*
                    .about(concat!("" $(, $about)*).trim_ascii())
            ),*];

            /// From values in the order of `TABLE`.
            pub fn read(values: &[f64]) -> Self {
                let &[$($field),*] = values else { unreachable!("the values come from this table") };
                Self { $($field: $crate::world::declare::FromStored::from_stored($field),)* }
            }
        }

        impl $crate::world::declare::Parameters for $name {
            fn from_values(values: &[f64]) -> Self {
                Self::read(values)
            }
        }
    };
}

/// Declares a struct of genes as [`parameters!`] does, and a second struct that has an agent's genes in each lane.
///
/// After `derived`, the second gets more fields, such as a sine, which are worked out once from the genes and the senses.
macro_rules! genes {
    (pub struct $name:ident in $lanes:ident {
        $($(#[doc = $about:literal])* $field:ident = $make:ident($($argument:expr),*) $(.$option:ident($($setting:expr),*))*,)*
    } $(derived |$genes:pat_param, $senses:pat_param| {
        $($(#[doc = $meaning:literal])* $extra:ident: $kind:ident = $value:expr,)*
    })?) => {
        $crate::world::declare::parameters! {
            pub struct $name: $crate::policy::Gene {
                $($(#[doc = $about])* $field: f32 = $make($($argument),*) $(.$option($($setting),*))*,)*
            }
        }

        $crate::simd::block! {
            pub struct $lanes<S> {
                $(pub $field: $crate::simd::F32<S>,)*
                $($($(#[doc = $meaning])* pub $extra: $crate::simd::$kind<S>,)*)?
            }
        }

        impl $crate::world::declare::Genes for $name {
            type Lanes<S: $crate::simd::Simd> = $lanes<S>;

            #[inline(always)]
            fn splat<S: $crate::simd::Simd>(self, simd: S, _senses: &str) -> $lanes<S> {
                $(let ($genes, $senses) = (self, _senses);)?
                $lanes {
                    $($field: $crate::simd::F32::splat(simd, self.$field),)*
                    $($($extra: $crate::simd::$kind::splat(simd, $value),)*)?
                }
            }
        }
    };
}

/// Declares a struct of metrics, with `TABLE` to describe them and `outcome` to hand them over.
///
/// Each field is `name: type = "unit" in RANGE`, with a constant of [`Range`](crate::stats::Range). The type is `f64`, or `Option<f64>` if an episode can lack it.
macro_rules! metrics {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[doc = $about:literal])* $field:ident: $kind:ty = $unit:literal in $range:ident,)*
    }) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[doc = $about])* pub $field: $kind,)*
        }

        impl $name {
            pub const TABLE: &[$crate::world::Metric] = &[$(
                $crate::world::Metric::new(stringify!($field), $unit)
                    .range($crate::stats::Range::$range.min, $crate::stats::Range::$range.max)
                    .about(concat!($($about),*).trim_ascii())
            ),*];

            pub fn outcome(self, agent_steps: u64) -> $crate::world::Outcome {
                $crate::world::Outcome::new([$(Option::<f64>::from(self.$field)),*], agent_steps)
            }
        }
    };
}

/// A metric that is missing when there is nothing to divide by.
pub fn ratio(amount: f64, of: f64) -> Option<f64> {
    (of > 0.0).then(|| amount / of)
}

pub(crate) use {genes, metrics, parameters};
