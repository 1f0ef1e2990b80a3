//! Which prey a predator goes for: the middle of one cluster. It is called the quarry here, because in this world
//! the target is the disc that the prey fly to.

use super::body::{Bodies, Body};
use super::clusters::Cluster;
use super::obstacles::TARGET;
use crate::world::prelude::*;

/// How the prey that each predator hunts lie and move.
pub struct Quarry<S: Simd> {
    /// To their middle.
    pub offset: Vec2<S>,
    pub line_of_sight: Vec2<S>,
    /// Their speed across the line of sight, were they to fly straight to the target.
    pub drift: F32<S>,
}

impl<S: Simd> Quarry<S> {
    /// Group i hunts cluster i.
    #[inline(always)]
    pub fn of(simd: S, body: &Body<S>, clusters: &[Cluster]) -> Self {
        let mut middle = Vec2::splat(simd, clusters[0].middle);
        let mut velocity = Vec2::splat(simd, clusters[0].velocity);
        for (group, cluster) in (1..).zip(&clusters[1..]) {
            let hunts = body.group.eq(group);
            middle = hunts.select(Vec2::splat(simd, cluster.middle), middle);
            velocity = hunts.select(Vec2::splat(simd, cluster.velocity), velocity);
        }
        let offset = middle - body.position;
        let (line_of_sight, homeward) = (offset.unit(), middle.to(TARGET).unit());
        Self { offset, line_of_sight, drift: velocity.dot(homeward) * line_of_sight.cross(homeward) }
    }
}

/// The offset to the one prey that each predator's network observes, and its velocity. It is the nearest, or the
/// one that the network's preference makes seem nearest.
#[inline(always)]
pub fn nearest_prey<S: Simd>(body: &Body<S>, prey: &Bodies<S>) -> (Vec2<S>, Vec2<S>) {
    let (simd, preference) = (body.alive.simd(), &body.network_state.preference);
    let (axes, has_preference) = (LocalAxes::along(body.velocity), preference.exists());
    let (mut least, mut to_prey, mut drift) =
        (F32::splat(simd, f32::INFINITY), Vec2::zero(simd), Vec2::zero(simd));
    for boid in prey.boids() {
        let (offset, velocity) = (body.position.to(boid.position), Vec2::splat(simd, boid.velocity));
        let mut square = offset.length_squared();
        if has_preference {
            square *= preference.factor_in_plane(axes, offset, velocity);
        }
        let nearer = square.lt(least);
        least = least.min(square);
        to_prey = nearer.select(offset, to_prey);
        drift = nearer.select(velocity, drift);
    }
    (to_prey, drift)
}
