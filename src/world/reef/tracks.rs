//! What a fish remembers of an opponent. Decisions rest on these alone.

use super::body::Body;
use super::senses::Detection;
use crate::world::prelude::*;

/// A vague stimulus misplaces its source by up to this on each axis.
const BLUR: f32 = 1.0;
/// The uncertainty after a vague stimulus.
const VAGUE_UNCERTAINTY: f32 = 2.0;
/// Without a stimulus, uncertainty grows by this, in m/s, and by `UNCERTAINTY_PER_METRE` of the way swum.
const UNCERTAINTY_PER_SECOND: f32 = 0.5;
const UNCERTAINTY_PER_METRE: f32 = 0.5;

block! {
    /// One fish's memory of one opponent, in each lane.
    pub struct Tracks<S> {
        /// Whether there is a track. Where there is none, `identified` is false and the rest means nothing.
        pub exists: Mask<S>,
        pub identified: Mask<S>,
        pub position: Vec3<S>,
        /// Zero unless identified.
        pub velocity: Vec3<S>,
        speed: F32<S>,
        pub uncertainty: F32<S>,
        blur_x: CounterRng<S>,
        blur_y: CounterRng<S>,
        blur_z: CounterRng<S>,
    }
}

impl<S: Simd> Tracks<S> {
    /// Gives a `lane` no track, and random numbers of its own.
    #[inline(always)]
    pub fn enter(&mut self, lane: usize, stream: &mut Stream) {
        self.delete(Mask::only(self.exists.simd(), lane));
        for rng in [&mut self.blur_x, &mut self.blur_y, &mut self.blur_z] {
            rng.seed_lane(lane, stream);
        }
    }

    /// Starts or corrects the track in each lane that has a `stimulus` from its `target`.
    #[inline(always)]
    pub fn refresh(&mut self, stimulus: Detection<S>, target: &Body<S>, keys: LaneKeys<S>) {
        let Detection { noticed, identified } = stimulus;
        if !noticed.any() {
            return;
        }
        let mut position = target.position;
        if (noticed & !identified).any() {
            position = identified.select(position, position + self.blur(keys));
        }
        self.position = noticed.select(position, self.position);
        self.velocity = identified.select(target.velocity, self.velocity.only(self.identified));
        self.speed = identified.select(target.speed, self.speed.only(self.identified));
        self.uncertainty = noticed.select(identified.pick(0.0, VAGUE_UNCERTAINTY), self.uncertainty);
        self.exists |= noticed;
        self.identified |= identified;
    }

    /// Carries the tracks outside `noticed` along their velocities, and drops those more uncertain than `forget`.
    #[inline(always)]
    pub fn fade(&mut self, noticed: Mask<S>, forget: F32<S>, dt: f32) {
        let lost = self.exists & !noticed;
        if lost.any() {
            self.position = lost.select(self.position + self.velocity * dt, self.position);
            self.uncertainty +=
                ((UNCERTAINTY_PER_SECOND + UNCERTAINTY_PER_METRE * self.speed) * dt).only(lost);
            self.delete(lost & self.uncertainty.gt(forget));
        }
    }

    #[inline(always)]
    pub fn delete(&mut self, lanes: Mask<S>) {
        self.exists &= !lanes;
        self.identified &= !lanes;
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: TrackKind) -> Mask<S> {
        match kind {
            TrackKind::Any => self.exists,
            TrackKind::Identified => self.identified,
        }
    }

    #[inline(always)]
    fn blur(&self, keys: LaneKeys<S>) -> Vec3<S> {
        Vec3 {
            x: self.blur_x.uniform(keys) * (2.0 * BLUR) - BLUR,
            y: self.blur_y.uniform(keys) * (2.0 * BLUR) - BLUR,
            z: self.blur_z.uniform(keys) * (2.0 * BLUR) - BLUR,
        }
    }
}

/// The tracks among which to look for the nearest.
#[derive(Clone, Copy)]
pub enum TrackKind {
    Any,
    Identified,
}
