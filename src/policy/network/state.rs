//! What a controller leaves with each agent from one step to the next: its memory, and its preference among prey.

use super::egocentric::LocalAxes;
use super::shape::MAX_MEMORY;
use super::signals::{Signal, signals};
use crate::simd::{F32, Simd, Vec2, block};

/// Ours. The share of the way to its output that each unit of memory moves in a step. So the units fade over
/// about 4, 16, 64 and 256 steps, and even a network that has not learned to hold them has a use for them.
const UPTAKE: [f32; MAX_MEMORY] = [1.0 / 4.0, 1.0 / 16.0, 1.0 / 64.0, 1.0 / 256.0];
/// Ours. The most by which a preference shortens or lengthens the distance of a prey, as a share of it.
const SWAY: f32 = 0.75;

signals! {
    pub struct Preference<S> in PREFERENCE_SIGNALS {
        /// With `targeting`: prey in this direction seem nearer when it chooses a target
        toward: Vec2 as "prefer_",
        /// With `targeting`: so do prey that move toward it
        prefer_approaching: F32,
    }
}

pub const PREFERENCES: &[Signal] = PREFERENCE_SIGNALS;

block! {
    /// It is all zero at birth, and stays so unless the controller has memory or a preference.
    pub struct NetworkState<S> {
        pub(in crate::policy) memory: [F32<S>; MAX_MEMORY],
        pub preference: Preference<S>,
    }
}

impl<S: Simd> NetworkState<S> {
    /// Moves the first units of memory toward the network's `outputs` for them.
    #[inline(always)]
    pub(super) fn remember(&mut self, outputs: &[F32<S>]) {
        for (unit, &output) in outputs.iter().enumerate() {
            self.memory[unit] += (output - self.memory[unit]) * UPTAKE[unit];
        }
    }
}

impl<S: Simd> Preference<S> {
    /// What multiplies the square of a prey's distance. It is exactly 1 without a preference.
    ///
    /// `direction` is to the prey, in the predator's own axes. `approach` is the prey's speed toward the predator,
    /// in its top speeds.
    #[inline(always)]
    pub fn factor(&self, direction: Vec2<S>, approach: F32<S>) -> F32<S> {
        let liking = self.toward.dot(direction) + self.prefer_approaching * approach;
        let factor = 1.0 - liking.clamp(-1.0, 1.0) * SWAY;
        factor * factor
    }

    /// The same from the `offset` to a prey in the plane, and its `drift` in its top speeds.
    #[inline(always)]
    pub fn factor_in_plane(&self, axes: LocalAxes<S>, offset: Vec2<S>, drift: Vec2<S>) -> F32<S> {
        let direction = offset.unit();
        self.factor(axes.local(direction), -direction.dot(drift))
    }

    /// Whether any lane has one.
    #[inline(always)]
    pub fn exists(&self) -> bool {
        (self.toward.length_squared() + self.prefer_approaching.abs()).gt(0.0).any()
    }
}
