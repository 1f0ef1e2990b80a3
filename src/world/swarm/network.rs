//! What a network observes, and the actions by which it corrects the rules of the genes.
//!
//! Directions are ahead and to the left of the agent's velocity. Actions of zero change nothing.

use crate::world::prelude::*;

/// Ours. From this distance, a collision takes a few steps.
pub const CLOSE: f32 = 6.0;
/// Ours. About a quarter of the prey's journey.
pub const FAR: f32 = 20.0;
/// Ours. A full push is this many times the desired velocity that it corrects, so it can reverse any.
const PUSH: f32 = 2.0;

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// In top speeds
        speed: F32,
        /// How near the target is: 1 at its centre, and a half at 20
        target: F32,
        /// Direction to the target
        to_target: Vec2 as "target_",
        /// How near the nearest predator in sight is, from 0 at the edge of sight to 1
        threat: F32,
        /// Direction to the predators in sight, weighted by nearness
        to_threat: Vec2 as "threat_",
        /// The same nearness, counting only the predators in sight within 6
        close: F32,
        /// Direction to those, weighted by nearness
        to_close: Vec2 as "close_",
        /// Mean offset to its neighbours, in ranges of sight
        mates: Vec2,
        /// The outward field of the obstacles within 3
        obstacle: Vec2,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the pull of the target
        target: F32,
        /// Scales the push away from neighbours
        separation: F32,
        /// A push of its own, at 1 twice as strong as the rest together
        push: Vec2 as "",
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// In top speeds
        speed: F32,
        /// How near the middle of the prey that it hunts is: a half at 20
        quarry: F32,
        /// Direction to that middle
        to_quarry: Vec2 as "quarry_",
        /// How near the nearest prey is: a half at 6
        prey: F32,
        /// Direction to that prey
        to_prey: Vec2 as "prey_",
        /// That prey's velocity
        drift: Vec2,
        /// Mean offset to its neighbours, in ranges of sight
        mates: Vec2,
        /// The push of the obstacles in sight
        obstacle: Vec2,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// Scales the pull toward the middle of the prey
        pursuit: F32,
        /// Scales the push away from neighbours
        separation: F32,
        /// A push of its own, at 1 twice as strong as the rest together
        push: Vec2 as "",
    }
}

/// What an action adds to a rule's `weight` by scaling it.
#[inline(always)]
pub fn extra<S: Simd>(weight: F32<S>, action: F32<S>) -> F32<S> {
    (gain(action) - 1.0) * weight
}

/// The `desired` velocity with a network's `push` added. Pulls grow with distance, so the push grows with them:
/// one of a fixed size would be too weak for some and too strong for others.
#[inline(always)]
pub fn pushed<S: Simd>(desired: Vec2<S>, velocity: Vec2<S>, push: Vec2<S>) -> Vec2<S> {
    desired + LocalAxes::along(velocity).world(push) * (desired.length().max(1.0) * PUSH)
}
