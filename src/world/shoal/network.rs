//! What a network observes, and the actions by which it corrects the rules of the genes.
//!
//! Directions are ahead and to the left of the fish's velocity. Actions of zero change nothing.

use crate::world::prelude::*;

/// Ours. A full push, for each side: a little more than the strongest of its usual pulls.
pub const PREY_PUSH: f32 = 4.0;
pub const PREDATOR_PUSH: f32 = 2.0;
/// Ours. The distance at which a prey usually starts to flee.
pub const CLOSE: f32 = 100.0;

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// In top speeds
        speed: F32,
        /// From −1 at birth to 1 at its lifespan
        age: F32,
        /// How near the nearest predator within `vision` is, from 0 at the edge of sight to 1
        threat: F32,
        /// Direction to the predators within `vision`, weighted by nearness
        to_threat: Vec2 as "threat_",
        /// Direction to the middle of the mates in sight
        mates: Vec2,
        /// Direction in which those mates swim
        flow: Vec2,
        /// Direction to the mates nearer than 15
        crowding: Vec2,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the push away from predators
        flee: F32,
        /// Scales the pull toward its mates
        cohesion: F32,
        /// A push of its own, at 1 as strong as a gene of 4
        push: Vec2 as "",
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// In top speeds
        speed: F32,
        /// From −1 at birth to 1 at its lifespan
        age: F32,
        /// From −1 when starving to 1 when full
        food: F32,
        /// 1 while it has a target
        locked: F32,
        /// How near its target is: a half at 100
        target: F32,
        /// Direction to its target
        to_target: Vec2 as "target_",
        /// Its target's velocity, in the prey's top speeds
        drift: Vec2,
        /// Direction in which it wanders
        wander: Vec2,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// Scales its wandering
        wander: F32,
        /// A push of its own, at 1 twice as strong as the chase
        push: Vec2 as "",
    }
}
