//! What a network observes on the reef, and how its actions correct the genes' rules.
//!
//! It knows opponents only by their tracks. Directions are in the fish's own frame: ahead, to the left and up.
//! Actions of zero change nothing.

use super::body::Body;
use super::genes::PredatorGenes;
use super::predators::{Intent, Predator};
use super::prey::{Intents, Prey};
use super::seaweed::{FOREST_MIDDLE, are_in_forest};
use super::settings::Config;
use super::tracks::TrackKind;
use crate::policy::{Inference, NetworkSpec, gain, nearness, signals};
use crate::simd::{F32, Lanes, Point3, Simd, Vec3, unit};

/// The most that a prey's genes can ask for, in m/s.
const PREY_TOP_SPEED: f32 = 5.0;
/// The most that a predator's genes can ask for outside a chase, in m/s.
const PROWLING_TOP_SPEED: f32 = 4.0;
/// A watching predator holds still unless it is pushed faster than this, in m/s.
const WATCHING_SPEED: f32 = 0.5;
/// About the distance from which a fish is identified, in metres.
const CLOSE: f32 = 10.0;

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// In top speeds
        speed,
        /// 1 while it flees
        fleeing,
        /// 1 while it is in the seaweed
        covered,
        /// Direction to its goal
        goal_ahead,
        /// Its leftward part
        goal_left,
        /// Its upward part
        goal_up,
        /// Offset to the middle of the seaweed, in radii, up to 1
        forest_ahead,
        /// Its leftward part
        forest_left,
        /// How near its nearest track is: a half at 10 m, and 0 without one
        threat,
        /// The same for its nearest identified track
        identified,
        /// Direction to its nearest track
        threat_ahead,
        /// Its leftward part
        threat_left,
        /// Its upward part
        threat_up,
        /// That track's velocity, in sprints
        drift_ahead,
        /// Its leftward part
        drift_left,
        /// Its upward part
        drift_up,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the velocity that it desires
        pace,
        /// Added to that velocity, in top speeds, within its limit
        ahead,
        /// Its leftward part
        left,
        /// Its upward part
        up,
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// In sprints
        speed,
        /// From −1 when empty to 1 when full
        stamina,
        /// 1 while it chases
        chasing,
        /// 1 while it is in the seaweed
        covered,
        /// Offset to the middle of the seaweed, in radii, up to 1
        forest_ahead,
        /// Its leftward part
        forest_left,
        /// Its upward part
        forest_up,
        /// How near the track that it attends to seems: a half at 10 m, and 0 without one
        quarry,
        /// 1 if that track is identified
        identified,
        /// Direction to that track
        quarry_ahead,
        /// Its leftward part
        quarry_left,
        /// Its upward part
        quarry_up,
        /// That track's velocity, in the prey's top speeds
        drift_ahead,
        /// Its leftward part
        drift_left,
        /// Its upward part
        drift_up,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// Scales `strike_distance`, `recede_range` and `give_up`
        reach,
        /// Scales the velocity that it desires
        pace,
        /// Added to that velocity, in top speeds, within the limit of its state
        ahead,
        /// Its leftward part
        left,
        /// Its upward part
        up,
    }
}

/// Each fish's own axes. It never rolls, so its left is level, and along the y axis if it heads straight up or down.
struct LocalAxes3<S: Simd> {
    ahead: Vec3<S>,
    left: Vec3<S>,
    up: Vec3<S>,
}

impl<S: Simd> LocalAxes3<S> {
    #[inline(always)]
    fn of(body: &Body<S>) -> Self {
        let (ahead, simd) = (body.heading, body.speed.simd());
        let level = Vec3 { x: -ahead.y, y: ahead.x, z: F32::zero(simd) }.unit();
        let left = level.length_squared().gt(0.0).select(level, Vec3::splat(simd, Point3::y()));
        let up = Vec3 { x: -ahead.z * left.y, y: ahead.z * left.x, z: ahead.x * left.y - ahead.y * left.x };
        Self { ahead, left, up }
    }

    #[inline(always)]
    fn parts(&self, vector: Vec3<S>) -> [F32<S>; 3] {
        [self.ahead.dot(vector), self.left.dot(vector), self.up.dot(vector)]
    }

    /// The `desired` velocity at another `pace` and with a push, held to the `top` speed.
    #[inline(always)]
    fn correct(&self, desired: Vec3<S>, pace: F32<S>, [ahead, left, up]: [F32<S>; 3], top: f32) -> Vec3<S> {
        let velocity = desired * gain(pace) + (self.ahead * ahead + self.left * left + self.up * up) * top;
        // Rounding can leave the genes' own wish just above the top speed, and it must not be cut.
        let too_fast = velocity.length_squared().gt(desired.length_squared().max(top * top));
        too_fast.select(velocity.unit() * top, velocity)
    }
}

#[inline(always)]
fn to_forest<S: Simd>(body: &Body<S>, config: &Config) -> Vec3<S> {
    let offset = Vec3::splat(body.speed.simd(), FOREST_MIDDLE) - body.position;
    offset * (1.0 / offset.length().max(config.radius))
}

impl<S: Simd> Prey<S> {
    /// The velocity that each desires after all. Whether it flees is never the network's choice.
    #[inline(always)]
    pub fn consult(
        &self,
        simd: S,
        network: &mut Inference<S>,
        intents: Intents<S>,
        config: &Config,
    ) -> Vec3<S> {
        let (body, axes) = (&self.body, LocalAxes3::of(&self.body));
        let (threat, known) = (self.nearest(simd, TrackKind::Any), self.nearest(simd, TrackKind::Identified));
        let [goal_ahead, goal_left, goal_up] = axes.parts((self.goal - body.position).unit());
        let [forest_ahead, forest_left, _] = axes.parts(to_forest(body, config));
        let [threat_ahead, threat_left, threat_up] = axes.parts(threat.away.unit() * -1.0);
        let [drift_ahead, drift_left, drift_up] = axes.parts(threat.velocity * (1.0 / config.sprint_speed));
        let observation = PreyObservation {
            speed: body.speed * (1.0 / PREY_TOP_SPEED),
            fleeing: intents.fleeing.pick(1.0, 0.0),
            covered: are_in_forest(body.position).pick(1.0, 0.0),
            goal_ahead,
            goal_left,
            goal_up,
            forest_ahead,
            forest_left,
            threat: nearness(threat.square.sqrt(), CLOSE),
            identified: nearness(known.square.sqrt(), CLOSE),
            threat_ahead,
            threat_left,
            threat_up,
            drift_ahead,
            drift_left,
            drift_up,
        };
        let PreyAction { pace, ahead, left, up } = network.run(simd, &observation);
        axes.correct(intents.velocity, pace, [ahead, left, up], PREY_TOP_SPEED).only(self.alive)
    }
}

impl<S: Simd> Predator<S> {
    /// The same in every lane.
    #[inline(always)]
    pub fn observe(&self, simd: S, config: &Config) -> PredatorObservation<S> {
        let (body, known) = (self.body.splat(simd), self.nearest(TrackKind::Identified));
        let identified = known.is_some();
        let quarry = if identified { known } else { self.nearest(TrackKind::Any) };
        let (estimate, direction, drift) = quarry
            .map_or((f32::INFINITY, Point3::zeros(), Point3::zeros()), |quarry| {
                (quarry.estimate(), unit(quarry.offset), quarry.velocity / PREY_TOP_SPEED)
            });
        let axes = LocalAxes3::of(&body);
        let [forest_ahead, forest_left, forest_up] = axes.parts(to_forest(&body, config));
        let [quarry_ahead, quarry_left, quarry_up] = axes.parts(Vec3::splat(simd, direction));
        let [drift_ahead, drift_left, drift_up] = axes.parts(Vec3::splat(simd, drift));
        PredatorObservation {
            speed: body.speed * (1.0 / config.sprint_speed),
            stamina: F32::splat(simd, 2.0 * self.stamina / config.sprint_time.max(config.dt) - 1.0),
            chasing: F32::splat(simd, self.chasing.into()),
            covered: are_in_forest(body.position).pick(1.0, 0.0),
            forest_ahead,
            forest_left,
            forest_up,
            quarry: nearness(F32::splat(simd, estimate), CLOSE),
            identified: F32::splat(simd, identified.into()),
            quarry_ahead,
            quarry_left,
            quarry_up,
            drift_ahead,
            drift_left,
            drift_up,
        }
    }
}

impl<S: Simd> PredatorAction<S> {
    /// The genes by which to decide in this step.
    #[inline(always)]
    pub fn scale_ranges(&self, genes: &PredatorGenes) -> PredatorGenes {
        let reach = gain(self.reach).get(0);
        PredatorGenes {
            strike_distance: genes.strike_distance * reach,
            recede_range: genes.recede_range * reach,
            give_up: genes.give_up * reach,
            ..*genes
        }
    }

    /// Corrects what a `predator` has just decided, before it spends stamina on that.
    #[inline(always)]
    pub fn correct(&self, simd: S, predator: &Predator<S>, intent: Intent, config: &Config) -> Intent {
        let top = if predator.chasing { predator.chase_speed(config) } else { PROWLING_TOP_SPEED };
        let desired = if let Intent::Swim(velocity) = intent { velocity } else { Point3::zeros() };
        let (axes, push) = (LocalAxes3::of(&predator.body.splat(simd)), [self.ahead, self.left, self.up]);
        let velocity = axes.correct(Vec3::splat(simd, desired), self.pace, push, top).get(0);
        match intent {
            Intent::Watch(_) if velocity.norm() <= WATCHING_SPEED => intent,
            _ => Intent::Swim(velocity),
        }
    }
}
