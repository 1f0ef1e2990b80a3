//! What a network observes in the swarm, and how its actions correct the genes' rules.
//!
//! Directions are ahead and to the left of the agent's velocity. Actions of zero change nothing.

use super::body::{Bodies, Body};
use super::genes::{PredatorGenes, PreyGenes};
use super::predators;
use super::prey;
use crate::policy::{LocalAxes, Nearby, NetworkSpec, gain, nearness, signals};
use crate::simd::{F32, Lanes, Simd, TINY, Vec2};

/// Ours. The distance at which a ram is a few steps off.
const CLOSE: f32 = 6.0;
/// Ours. About a quarter of the prey's journey.
const FAR: f32 = 20.0;
/// Ours. A full push is this many times the wish that it corrects, so it can reverse any.
const PUSH: f32 = 2.0;

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// In top speeds
        speed,
        /// How near the target is: 1 at its centre, and a half at 20
        target,
        /// Direction to the target
        target_ahead,
        /// Its leftward part
        target_left,
        /// How near the nearest predator in sight is, from 0 at the edge of sight to 1
        threat,
        /// Directions to the predators in sight, weighted by nearness
        threat_ahead,
        /// Their leftward part
        threat_left,
        /// The same nearness, counting only the predators in sight within 6
        close,
        /// Directions to those, weighted by nearness
        close_ahead,
        /// Their leftward part
        close_left,
        /// Mean offset to its neighbours, in ranges of sight
        mates_ahead,
        /// Its leftward part
        mates_left,
        /// The outward field of the obstacles within 3
        obstacle_ahead,
        /// Its leftward part
        obstacle_left,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the pull of the target
        target,
        /// Scales the push away from neighbours
        separation,
        /// A push of its own, at 1 twice as strong as the rest together
        ahead,
        /// Its leftward part
        left,
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// In top speeds
        speed,
        /// How near the middle of the prey that it hunts is: a half at 20
        quarry,
        /// Direction to that middle
        quarry_ahead,
        /// Its leftward part
        quarry_left,
        /// How near the nearest prey is: a half at 6
        prey,
        /// Direction to that prey
        prey_ahead,
        /// Its leftward part
        prey_left,
        /// That prey's velocity
        drift_ahead,
        /// Its leftward part
        drift_left,
        /// Mean offset to its neighbours, in ranges of sight
        mates_ahead,
        /// Its leftward part
        mates_left,
        /// The push of the obstacles in sight
        obstacle_ahead,
        /// Its leftward part
        obstacle_left,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// Scales the pull toward the middle of the prey
        pursuit,
        /// Scales the push away from neighbours
        separation,
        /// A push of its own, at 1 twice as strong as the rest together
        ahead,
        /// Its leftward part
        left,
    }
}

impl<S: Simd> PreyObservation<S> {
    #[inline(always)]
    pub fn of(
        simd: S,
        body: &Body<S>,
        percept: &prey::Percept<S>,
        predators: &Bodies<S>,
        sight: f32,
    ) -> Self {
        let (mut threats, mut close, reach) = (Nearby::new(simd), Nearby::new(simd), CLOSE.min(sight));
        for predator in predators.boids() {
            let offset = body.position.to(predator.position);
            threats.add(body.within(sight, predator.position), offset, sight);
            close.add(body.within(reach, predator.position), offset, reach);
        }
        let axes = LocalAxes::along(body.velocity);
        let (target_ahead, target_left) = axes.parts(percept.to_target.unit());
        let (threat_ahead, threat_left) = axes.parts(threats.direction());
        let (close_ahead, close_left) = axes.parts(close.direction());
        let (mates_ahead, mates_left) = axes.parts(percept.neighbours.mean_offset * (1.0 / sight.max(TINY)));
        let (obstacle_ahead, obstacle_left) = axes.parts(percept.fields.outward.limit(1.0));
        Self {
            speed: body.velocity.length(),
            target: nearness(percept.to_target.length(), FAR),
            target_ahead,
            target_left,
            threat: threats.nearest,
            threat_ahead,
            threat_left,
            close: close.nearest,
            close_ahead,
            close_left,
            mates_ahead,
            mates_left,
            obstacle_ahead,
            obstacle_left,
        }
    }
}

impl<S: Simd> PreyAction<S> {
    #[inline(always)]
    pub fn correct(
        &self,
        desired: Vec2<S>,
        body: &Body<S>,
        percept: &prey::Percept<S>,
        genes: &PreyGenes,
    ) -> Vec2<S> {
        let desired = desired + percept.to_target * extra(genes.target, self.target)
            - percept.neighbours.crowding * extra(genes.separation, self.separation);
        pushed(desired, body, self.ahead, self.left)
    }
}

impl<S: Simd> PredatorObservation<S> {
    /// There must be some `prey`.
    #[inline(always)]
    pub fn of(
        simd: S,
        body: &Body<S>,
        percept: &predators::Percept<S>,
        prey: &Bodies<S>,
        sight: f32,
    ) -> Self {
        let (mut least, mut to_prey, mut drift) =
            (F32::splat(simd, f32::INFINITY), Vec2::zero(simd), Vec2::zero(simd));
        for boid in prey.boids() {
            let offset = body.position.to(boid.position);
            let nearer = offset.length_squared().lt(least);
            least = least.min(offset.length_squared());
            to_prey = nearer.select(offset, to_prey);
            drift = nearer.select(Vec2::splat(simd, boid.velocity), drift);
        }
        let axes = LocalAxes::along(body.velocity);
        let (quarry_ahead, quarry_left) = axes.parts(percept.quarry.line_of_sight);
        let (prey_ahead, prey_left) = axes.parts(to_prey.unit());
        let (drift_ahead, drift_left) = axes.parts(drift);
        let (mates_ahead, mates_left) = axes.parts(percept.neighbours.mean_offset * (1.0 / sight.max(TINY)));
        let (obstacle_ahead, obstacle_left) = axes.parts(percept.repulsion.limit(1.0));
        Self {
            speed: body.velocity.length(),
            quarry: nearness(percept.quarry.offset.length(), FAR),
            quarry_ahead,
            quarry_left,
            prey: nearness(least.sqrt(), CLOSE),
            prey_ahead,
            prey_left,
            drift_ahead,
            drift_left,
            mates_ahead,
            mates_left,
            obstacle_ahead,
            obstacle_left,
        }
    }
}

impl<S: Simd> PredatorAction<S> {
    #[inline(always)]
    pub fn correct(
        &self,
        desired: Vec2<S>,
        body: &Body<S>,
        percept: &predators::Percept<S>,
        genes: &PredatorGenes,
    ) -> Vec2<S> {
        let desired = desired + percept.quarry.offset * extra(genes.pursuit, self.pursuit)
            - percept.neighbours.crowding * extra(genes.separation, self.separation);
        pushed(desired, body, self.ahead, self.left)
    }
}

/// What an action adds to a rule's `weight` by scaling it.
#[inline(always)]
fn extra<S: Simd>(weight: f32, action: F32<S>) -> F32<S> {
    (gain(action) - 1.0) * weight
}

/// Pulls grow with distance, so a push of one size would be lost in some wishes and swamp others.
#[inline(always)]
fn pushed<S: Simd>(desired: Vec2<S>, body: &Body<S>, ahead: F32<S>, left: F32<S>) -> Vec2<S> {
    desired + LocalAxes::along(body.velocity).vector(ahead, left) * (desired.length().max(1.0) * PUSH)
}
