//! Which prey a wolf goes for, and whether it sees the alpha that it follows.

use super::body::{Bodies, Body};
use super::terrain::Terrain;
use crate::world::prelude::*;

block! {
    /// The nearest prey that a wolf sees.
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
    pub fn find_target(&self, prey: &Bodies<S>, terrain: &Terrain, sight: f32) -> Target<S> {
        let simd = self.alive.simd();
        let (mut target, mut least) = (Target::zero(simd), F32::splat(simd, f32::INFINITY));
        for (prey, lane) in prey.agents() {
            let spot = prey.position.get(lane);
            let offset = self.position.to(spot);
            let square = offset.length_squared();
            let in_range = self.alive & square.le(sight * sight);
            if in_range.any() {
                let nearer = terrain.in_view(in_range, self.position, spot) & square.lt(least);
                least = nearer.select(square, least);
                target.seen |= nearer;
                target.number = nearer.select(U32::splat(simd, prey.number.get(lane)), target.number);
                target.offset = nearer.select(offset, target.offset);
                target.velocity = nearer.select(Vec2::splat(simd, prey.velocity.get(lane)), target.velocity);
            }
        }
        Target { distance: least.sqrt(), ..target }
    }

    #[inline(always)]
    pub fn find_leader(&self, alpha: Point, terrain: &Terrain, sight: f32) -> Leader<S> {
        let offset = self.position.to(alpha);
        let in_range = self.is_beta() & offset.length_squared().le(sight * sight);
        Leader { seen: terrain.in_view(in_range, self.position, alpha), offset }
    }
}
