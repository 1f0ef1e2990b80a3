//! Which prey a wolf goes for, and whether it sees the alpha that it follows.

use super::body::{Bodies, Body};
use super::settings::Config;
use super::terrain::Terrain;
use crate::world::prelude::*;

block! {
    /// The nearest prey that a wolf sees, or the one that its network's preference makes seem nearest.
    pub struct Target<S> {
        pub seen: Mask<S>,
        pub number: U32<S>,
        /// Infinite without a target.
        pub distance: F32<S>,
        pub offset: Vec2<S>,
        pub velocity: Vec2<S>,
    }
}

block! {
    /// The alpha, as a beta sees it.
    pub struct Leader<S> {
        pub seen: Mask<S>,
        pub offset: Vec2<S>,
    }
}

impl<S: Simd> Body<S> {
    #[inline(always)]
    pub fn find_target(&self, prey: &Bodies<S>, terrain: &Terrain, config: &Config) -> Target<S> {
        let (simd, sight, preference) =
            (self.alive.simd(), config.wolf_sight, &self.network_state.preference);
        let has_preference = preference.exists();
        let (mut target, mut least) = (Target::zero(simd), F32::splat(simd, f32::INFINITY));
        for (prey, lane) in prey.agents() {
            let spot = prey.position.get(lane);
            let offset = self.position.to(spot);
            let square = offset.length_squared();
            let in_range = self.alive & square.le(sight * sight);
            if in_range.any() {
                let (velocity, mut seeming) = (Vec2::splat(simd, prey.velocity.get(lane)), square);
                if has_preference {
                    let drift = velocity * (1.0 / config.prey_speed.max(TINY));
                    seeming *= preference.factor_in_plane(LocalAxes::along(self.velocity), offset, drift);
                }
                let nearer = terrain.in_view(in_range, self.position, spot) & seeming.lt(least);
                least = nearer.select(seeming, least);
                target.seen |= nearer;
                target.number = nearer.select(U32::splat(simd, prey.number.get(lane)), target.number);
                target.offset = nearer.select(offset, target.offset);
                target.velocity = nearer.select(velocity, target.velocity);
            }
        }
        Target { distance: target.seen.pick(target.offset.length(), f32::INFINITY), ..target }
    }

    #[inline(always)]
    pub fn find_leader(&self, alpha: Point, terrain: &Terrain, sight: f32) -> Leader<S> {
        let offset = self.position.to(alpha);
        let in_range = self.is_beta() & offset.length_squared().le(sight * sight);
        Leader { seen: terrain.in_view(in_range, self.position, alpha), offset }
    }
}
