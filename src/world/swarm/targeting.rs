//! Which prey a predator goes for.

use super::body::Boid;
use super::clusters::Cluster;
use super::obstacles::TARGET;
use crate::simd::{F32, Simd, Vec2};

/// How the prey that each predator hunts lie and move.
pub struct Quarry<S: Simd> {
    /// To their middle.
    pub offset: Vec2<S>,
    pub line_of_sight: Vec2<S>,
    /// Their speed across the line of sight, were they to fly straight to the target.
    pub drift: F32<S>,
}

impl<S: Simd> Quarry<S> {
    /// Team i hunts cluster i.
    #[inline(always)]
    pub fn of(simd: S, boid: &Boid<S>, clusters: &[Cluster]) -> Self {
        let mut middle = Vec2::splat(simd, clusters[0].middle);
        let mut velocity = Vec2::splat(simd, clusters[0].velocity);
        for (team, cluster) in (1..).zip(&clusters[1..]) {
            let hunts = boid.team.eq(team);
            middle = hunts.select(Vec2::splat(simd, cluster.middle), middle);
            velocity = hunts.select(Vec2::splat(simd, cluster.velocity), velocity);
        }
        let offset = middle - boid.position;
        let (line_of_sight, homeward) = (offset.unit(), middle.to(TARGET).unit());
        Self { offset, line_of_sight, drift: velocity.dot(homeward) * line_of_sight.cross(homeward) }
    }
}
