//! Which prey a predator goes for: the middle of one cluster. It is called the quarry here, because in this world
//! the target is the disc that the prey fly to.

use super::body::{Bodies, Body};
use super::clusters::Clustering;
use super::genes::MAX_CLUSTERS;
use super::obstacles::TARGET;
use crate::world::prelude::*;

/// From this value the gene `clusters` rounds to three. With fewer, the curve of inertias has no elbow.
const SPLITS: f32 = 2.5;

/// How the prey that each predator hunts lie and move.
pub struct Quarry<S: Simd> {
    /// To their middle.
    pub offset: Vec2<S>,
    pub line_of_sight: Vec2<S>,
    /// Their speed across the line of sight, were they to fly straight to the target.
    pub drift: F32<S>,
}

block! {
    /// A cluster of prey in each episode.
    struct Hunted<S> {
        middle: Vec2<S>,
        velocity: Vec2<S>,
        /// The direction from the middle to the target.
        homeward: Vec2<S>,
    }
}

/// The clusters that the groups of predators hunt. Group i hunts cluster i.
pub struct Quarries<S: Simd> {
    clusters: [Hunted<S>; MAX_CLUSTERS],
    /// The most that any episode has.
    count: usize,
    clustering: Clustering<S>,
}

impl<S: Simd> Quarries<S> {
    #[inline(always)]
    pub fn new(simd: S, prey: usize) -> Self {
        Self { clusters: Lanes::zero(simd), count: 1, clustering: Clustering::new(simd, prey) }
    }

    /// Splits each episode's `prey` into as many clusters as the gene `most` allows, and its `predators` into as many groups.
    #[inline(always)]
    pub fn share_out(&mut self, most: F32<S>, prey: &Bodies<S>, predators: &mut Bodies<S>) {
        let (simd, layout) = (most.simd(), prey.layout);
        [self.clusters[0].middle, self.clusters[0].velocity] = prey.mean();
        self.count = 1;
        for slot in layout.slots_among(most.ge(SPLITS) & !prey.count.eq(0) & !predators.count.eq(0)) {
            self.clustering.split(simd, most.get(slot).round() as usize, prey.boids(slot));
            let (found, lanes) = (&self.clustering.clusters, layout.lanes(simd, slot));
            for (hunted, found) in self.clusters.iter_mut().zip(found) {
                hunted.middle = lanes.select(Vec2::splat(simd, found.middle), hunted.middle);
                hunted.velocity = lanes.select(Vec2::splat(simd, found.velocity), hunted.velocity);
            }
            predators.form_groups(slot, found.len() as u32);
            self.count = self.count.max(found.len());
        }
        for hunted in &mut self.clusters[..self.count] {
            hunted.homeward = hunted.middle.to(TARGET).unit();
        }
    }

    #[inline(always)]
    pub fn of(&self, predator: &Body<S>) -> Quarry<S> {
        let mut hunted = self.clusters[0];
        for group in 1..self.count {
            hunted = predator.group.eq(group as u32).select(self.clusters[group], hunted);
        }
        let Hunted { middle, velocity, homeward } = hunted;
        let offset = middle - predator.position;
        let line_of_sight = offset.unit();
        Quarry { offset, line_of_sight, drift: velocity.dot(homeward) * line_of_sight.cross(homeward) }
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
    prey.each(
        #[inline(always)]
        |prey| {
            let offset = prey.position - body.position;
            let mut square = offset.length_squared();
            if has_preference {
                square *= preference.factor_in_plane(axes, offset, prey.velocity);
            }
            let nearer = square.lt(least);
            least = least.min(square);
            to_prey = nearer.select(offset, to_prey);
            drift = nearer.select(prey.velocity, drift);
        },
    );
    (to_prey, drift)
}
