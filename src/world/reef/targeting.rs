//! Which prey a predator goes for: the nearest that it has identified, or else the nearest that it has noticed.

use super::body::PredatorBody;
use super::genes::PredatorGenes;
use super::network::PREY_TOP_SPEED;
use super::tracks::{TrackKind, Tracks};
use crate::world::prelude::*;

/// One of a predator's tracks, out of its lane.
pub struct Target {
    /// Of the prey that it follows.
    pub number: usize,
    /// From the predator to the track.
    pub offset: Point3,
    pub velocity: Point3,
    misjudgement: f32,
}

impl Target {
    /// Of the `tracks` of one `kind`, the one that a `preference` makes seem nearest to the `body`. Of two
    /// that are equally near, it takes the first.
    #[inline(always)]
    pub fn nearest<S: Simd>(
        tracks: &[Tracks<S>],
        misjudgements: &[f32],
        body: &PredatorBody,
        preference: &Preference<S>,
        kind: TrackKind,
    ) -> Option<Self> {
        let (position, mut nearest, mut least) = (body.position, None, f32::INFINITY);
        for (block, tracks) in tracks.iter().enumerate() {
            let lanes = tracks.of_kind(kind);
            if lanes.any() {
                let offset = tracks.position - Vec3::splat(lanes.simd(), position);
                let mut square = offset.length_squared();
                if preference.exists() {
                    let direction = offset.unit();
                    let Vec3 { x, y, .. } =
                        LocalAxes3::facing(Vec3::splat(lanes.simd(), body.heading)).local(direction);
                    square *= preference
                        .factor(Vec2 { x, y }, direction.dot(tracks.velocity) * (-1.0 / PREY_TOP_SPEED));
                }
                for lane in lanes.lanes() {
                    if square.get(lane) < least {
                        (nearest, least) = (Some((block, lane)), square.get(lane));
                    }
                }
            }
        }
        let (block, lane) = nearest?;
        let number = block * F32::<S>::WIDTH + lane;
        Some(Self {
            number,
            offset: tracks[block].position.get(lane) - position,
            velocity: tracks[block].velocity.get(lane),
            misjudgement: misjudgements[number],
        })
    }

    /// How far off it seems.
    #[inline(always)]
    pub fn estimate(&self) -> f32 {
        self.misjudgement * self.offset.norm()
    }

    #[inline(always)]
    pub fn is_worth_chasing(&self, was_chasing: bool, genes: &PredatorGenes) -> bool {
        let estimate = self.estimate();
        let recedes = self.velocity.dot(&unit(self.offset)) > genes.recede_speed;
        estimate < genes.give_up
            && (was_chasing || estimate < genes.strike_distance || (recedes && estimate < genes.recede_range))
    }
}
