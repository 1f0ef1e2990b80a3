//! Declaring what a network observes and does, once for both the kernel and the policy files.

use crate::simd::{F32, Simd, Vec2, Vec3};

/// One input or output of a network.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
}

impl Signal {
    /// Policy files hold its `name`, and `redqueen list` says what it is `about`.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about }
    }

    pub(crate) fn names(signals: &[Self]) -> Vec<&'static str> {
        signals.iter().map(|signal| signal.name).collect()
    }
}

/// A value that fills some of a network's inputs or outputs. Declare a struct of them with [`signals!`].
pub trait Signals<S: Simd> {
    const COUNT: usize;

    /// Into the first `COUNT` units.
    fn write(&self, units: &mut [F32<S>]);

    /// From the first `COUNT` units.
    fn read(units: &[F32<S>]) -> Self;
}

impl<S: Simd> Signals<S> for F32<S> {
    const COUNT: usize = 1;

    #[inline(always)]
    fn write(&self, units: &mut [F32<S>]) {
        units[0] = *self;
    }

    #[inline(always)]
    fn read(units: &[F32<S>]) -> Self {
        units[0]
    }
}

/// Declares a struct of observations or actions, and a table that describes them by their doc comments.
///
/// A field is an `F32`, or a `Vec2` or `Vec3` in the agent's own axes. A vector `food` stands for the signals
/// `food_ahead`, `food_left` and perhaps `food_up`. `as "prefix"` gives their names another start than `food_`.
macro_rules! signals {
    ($vis:vis struct $name:ident<S> in $table:ident {
        $(#[doc = $about:literal] $field:ident: $kind:ident $(as $prefix:literal)?,)*
    }) => {
        $crate::simd::block! {
            $vis struct $name<S> { $(#[doc = $about] pub $field: $crate::simd::$kind<S>,)* }
        }

        const $table: &[$crate::policy::Signal] = {
            const FIELDS: &[&[(&str, &str)]] = &[$(&signals!(@describe $kind $field $about $($prefix)?)),*];
            &$crate::policy::flatten::<{ 0 $(+ signals!(@describe $kind $field $about).len())* }>(FIELDS)
        };

        signals!(@fields $name { $($field: $kind),* });
    };
    (@describe F32 $field:ident $about:literal) => { [(stringify!($field), $about)] };
    (@describe $kind:ident $field:ident $about:literal) => {
        signals!(@describe $kind $field $about concat!(stringify!($field), "_"))
    };
    (@describe $kind:ident $field:ident $about:literal $prefix:expr) => { signals!(@parts $kind $about $prefix) };
    (@parts Vec2 $about:literal $prefix:expr) => {
        [(concat!($prefix, "ahead"), $about), (concat!($prefix, "left"), "Its leftward part")]
    };
    (@parts Vec3 $about:literal $prefix:expr) => {{
        let [ahead, left] = signals!(@parts Vec2 $about $prefix);
        [ahead, left, (concat!($prefix, "up"), "Its upward part")]
    }};
    (@fields $name:ident { $($field:ident: $kind:ident),* }) => {
        impl<S: $crate::simd::Simd> $crate::policy::Signals<S> for $name<S> {
            const COUNT: usize = 0 $(+ $crate::simd::$kind::<S>::COUNT)*;

            #[inline(always)]
            fn write(&self, units: &mut [$crate::simd::F32<S>]) {
                let (units, mut end) = (&mut units[..Self::COUNT], 0);
                $(
                    end += $crate::simd::$kind::<S>::COUNT;
                    self.$field.write(&mut units[end - $crate::simd::$kind::<S>::COUNT..end]);
                )*
            }

            #[inline(always)]
            fn read(units: &[$crate::simd::F32<S>]) -> Self {
                let (units, mut end) = (&units[..Self::COUNT], 0);
                Self {$($field: {
                    end += $crate::simd::$kind::<S>::COUNT;
                    $crate::simd::$kind::read(&units[end - $crate::simd::$kind::<S>::COUNT..end])
                }),*}
            }
        }
    };
}
pub(crate) use signals;

signals!(@fields Vec2 { x: F32, y: F32 });
signals!(@fields Vec3 { x: F32, y: F32, z: F32 });

/// The names and descriptions of all `fields` in one table, which has `N` rows.
pub const fn flatten<const N: usize>(mut fields: &[&[(&'static str, &'static str)]]) -> [Signal; N] {
    let (mut table, mut row) = ([Signal { name: "", about: "" }; N], 0);
    while let &[mut parts, ref later_fields @ ..] = fields {
        while let &[(name, about), ref later_parts @ ..] = parts {
            table[row] = Signal { name, about: about.trim_ascii() };
            (parts, row) = (later_parts, row + 1);
        }
        fields = later_fields;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{InstructionSet, Kernel, Point3};

    signals! {
        struct Example<S> in EXAMPLE {
            /// How near
            food: F32,
            /// Which way
            to_food: Vec2 as "food_",
            /// Its goal
            goal: Vec3,
            /// A push
            push: Vec2 as "",
        }
    }

    #[test]
    fn a_vector_stands_for_a_signal_along_each_axis() {
        let names = Vec::from_iter(EXAMPLE.iter().map(|signal| signal.name));
        assert_eq!(names.join(" "), "food food_ahead food_left goal_ahead goal_left goal_up ahead left");
        assert_eq!([EXAMPLE[1].about, EXAMPLE[2].about], ["Which way", "Its leftward part"]);
    }

    struct RoundTrip;

    impl Kernel for RoundTrip {
        type Output = (Point3, Vec<f32>);

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let units = Vec::from_iter((0..8).map(|unit| F32::splat(simd, unit as f32)));
            let (example, mut written) = (Example::read(&units), vec![units[0]; 8]);
            example.write(&mut written);
            (example.goal.get(0), written.iter().map(|unit| unit.get(0)).collect())
        }
    }

    #[test]
    fn units_are_read_and_written_in_the_order_of_the_table() {
        let (goal, written) = InstructionSet::available()[0].run(RoundTrip);
        assert_eq!(goal, Point3::new(3.0, 4.0, 5.0));
        assert_eq!(written, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
    }
}
