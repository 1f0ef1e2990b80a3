//! Sight and the lateral line, and the stimulus that they add up to.
//!
//! Distances are compared as squares, which keeps a square root off the path from one step to the next.

use super::body::Body;
use super::seaweed::are_in_forest;
use super::settings::Config;
use crate::world::prelude::*;
use crate::world::scene::Sense;

/// A still fish is seen at this share of the range.
const STILL_VISIBILITY: f32 = 0.6;
/// From this speed up, a fish is seen at the full range, in m/s.
const CONSPICUOUS_SPEED: f32 = 2.0;

/// What a sense makes of each lane's target: nothing, unexplained activity, or an identified fish.
#[derive(Clone, Copy)]
pub struct Detection<S: Simd> {
    /// It includes the lanes of `identified`.
    pub noticed: Mask<S>,
    pub identified: Mask<S>,
}

#[derive(Clone, Copy)]
pub struct Percept<S: Simd> {
    pub sight: Detection<S>,
    /// The sum of both senses.
    pub stimulus: Detection<S>,
}

#[derive(Clone, Copy)]
struct Cone {
    /// The cosine of the half-angle, times its own size.
    signed_square_cosine: f32,
    range: f32,
}

impl Cone {
    fn new(half_angle_degrees: f32, range: f32) -> Self {
        let cosine = libm::cosf(half_angle_degrees.to_radians());
        Self { signed_square_cosine: cosine * cosine.abs(), range }
    }

    /// For a target that lies `ahead` along the heading, at the root of `square`.
    #[inline(always)]
    fn contains<S: Simd>(self, ahead: F32<S>, square: F32<S>) -> Mask<S> {
        (ahead * ahead.abs()).ge(square * self.signed_square_cosine)
    }
}

/// One side's senses. A sense that is off has no range.
pub struct Senses {
    /// The narrow cone reaches further than the wide one.
    narrow: Cone,
    wide: Cone,
    /// The squares of the lateral line's radii, least first.
    line: [f32; 3],
    /// The square of the distance from which nothing is sensed.
    reach: f32,
    /// The two cones, and the widest reach of the lateral line.
    pub fields: [Sense; 3],
}

impl Senses {
    pub fn of_predator(config: &Config) -> Self {
        let cones = config.predator_vision.then_some([(30.0, 20.0), (75.0, 12.0)]);
        Self::new(cones, config.predator_line.then_some([3.0, 10.0, 24.0]), config)
    }

    pub fn of_prey(config: &Config) -> Self {
        let cones = config.prey_vision.then_some([(50.0, 18.0), (150.0, 14.0)]);
        Self::new(cones, config.prey_line.then_some([2.0, 6.0, 20.0]), config)
    }

    /// Takes each cone's half-angle in degrees and its range, and the lateral line's radii.
    fn new(cones: Option<[(f32, f32); 2]>, radii: Option<[f32; 3]>, config: &Config) -> Self {
        let cones = cones.unwrap_or_default();
        let [narrow, wide] = cones.map(|(angle, range)| Cone::new(angle, range));
        let radii = radii.unwrap_or_default();
        let reach = radii[2].max(narrow.range * config.tau1.max(config.tau2));
        let [far, near] =
            cones.map(|(angle, range)| Sense { range: range * config.tau2, degrees: 2.0 * angle });
        let fields = [far, near, Sense::all_round(radii[2])];
        Self { narrow, wide, line: radii.map(|radius| radius * radius), reach: reach * reach, fields }
    }

    /// What each `observer` in `lanes` makes of its `target`, or `None` if all are out of reach.
    #[inline(always)]
    pub fn perceive<S: Simd>(
        &self,
        lanes: Mask<S>,
        observer: &Body<S>,
        target: &Body<S>,
        config: &Config,
    ) -> Option<Percept<S>> {
        let offset = target.position - observer.position;
        let square = offset.length_squared();
        let lanes = lanes & square.lt(self.reach);
        if !lanes.any() {
            return None;
        }
        let sight = self.see(offset.dot(observer.heading), square, target, config).only(lanes);
        let line = self.feel(square, target.speed.gt(config.moving_speed)).only(lanes);
        let stimulus = Detection {
            noticed: sight.noticed | line.noticed,
            identified: sight.identified | line.identified | (sight.noticed & line.noticed),
        };
        Some(Percept { sight, stimulus })
    }

    #[inline(always)]
    fn see<S: Simd>(&self, ahead: F32<S>, square: F32<S>, target: &Body<S>, config: &Config) -> Detection<S> {
        let wide_range = self.wide.contains(ahead, square).pick(self.wide.range, 0.0);
        let cone_range = self.narrow.contains(ahead, square).pick(self.narrow.range, wide_range);
        let motion = (target.speed * (1.0 / CONSPICUOUS_SPEED)).min(1.0);
        let cover = are_in_forest(target.position).pick(config.cover, 1.0);
        let range = cone_range * cover * (STILL_VISIBILITY + (1.0 - STILL_VISIBILITY) * motion);
        let (clear, vague) = (range * config.tau1, range * config.tau2);
        let identified = square.lt(clear * clear);
        Detection { noticed: identified | square.lt(vague * vague), identified }
    }

    #[inline(always)]
    fn feel<S: Simd>(&self, square: F32<S>, moving: Mask<S>) -> Detection<S> {
        let [inner, middle, outer] = self.line;
        Detection {
            noticed: square.lt(moving.pick(outer, middle)),
            identified: square.lt(moving.pick(middle, inner)),
        }
    }
}

impl<S: Simd> Detection<S> {
    #[inline(always)]
    fn only(self, lanes: Mask<S>) -> Self {
        Self { noticed: self.noticed & lanes, identified: self.identified & lanes }
    }
}
