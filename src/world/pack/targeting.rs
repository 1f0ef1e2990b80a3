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
    pub fn find_target(&self, prey: &Bodies<S>, terrain: &Terrain<S>, config: &Config) -> Target<S> {
        let (simd, sight, preference) =
            (self.alive.simd(), config.wolf_sight, &self.network_state.preference);
        let has_preference = preference.exists();
        let (mut target, mut least) = (Target::zero(simd), F32::splat(simd, f32::INFINITY));
        for block in &prey.blocks {
            for turn in prey.turns(block) {
                let spot = turn.of(&block.position);
                let offset = spot - self.position;
                let square = offset.length_squared();
                let in_range = self.alive & turn.episodes(block.alive) & square.le(sight * sight);
                if in_range.any() {
                    let (velocity, mut seeming) = (turn.of(&block.velocity), square);
                    if has_preference {
                        let drift = velocity * (1.0 / config.prey_speed.max(TINY));
                        seeming *= preference.factor_in_plane(LocalAxes::along(self.velocity), offset, drift);
                    }
                    let nearer = terrain.in_view(in_range, self.position, spot) & seeming.lt(least);
                    least = nearer.select(seeming, least);
                    target.seen |= nearer;
                    target.number = nearer.select(turn.of(&block.number), target.number);
                    target.offset = nearer.select(offset, target.offset);
                    target.velocity = nearer.select(velocity, target.velocity);
                }
            }
        }
        Target { distance: target.seen.pick(target.offset.length(), f32::INFINITY), ..target }
    }

    #[inline(always)]
    pub fn find_leader(&self, alpha: Vec2<S>, terrain: &Terrain<S>, sight: f32) -> Leader<S> {
        let offset = alpha - self.position;
        let in_range = self.is_beta() & offset.length_squared().le(sight * sight);
        let seen = if in_range.any() { terrain.in_view(in_range, self.position, alpha) } else { in_range };
        Leader { seen, offset }
    }
}
