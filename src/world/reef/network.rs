//! What a network observes, and the actions by which it corrects the rules of the genes.
//!
//! It knows opponents only by their tracks. Directions are in the fish's own axes: ahead, to the left and up.
//! Actions of zero change nothing.

use super::body::Body;
use super::seaweed::FOREST_MIDDLE;
use super::settings::Config;
use crate::world::prelude::*;

/// The most that a prey's genes can ask for, in m/s.
pub const PREY_TOP_SPEED: f32 = 5.0;
/// The most that a predator's genes can ask for outside a chase, in m/s.
pub const PROWLING_TOP_SPEED: f32 = 4.0;
/// A watching predator holds still unless it is pushed faster than this, in m/s.
pub const WATCHING_SPEED: f32 = 0.5;
/// About the distance from which a fish is identified, in metres.
pub const CLOSE: f32 = 10.0;

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// In top speeds
        speed: F32,
        /// 1 while it flees
        fleeing: F32,
        /// 1 while it is in the seaweed
        covered: F32,
        /// Direction to its goal
        goal: Vec3,
        /// Offset to the middle of the seaweed, in radii, up to 1
        forest: Vec2,
        /// How near its nearest track is: a half at 10 m, and 0 without one
        threat: F32,
        /// The same for its nearest identified track
        identified: F32,
        /// Direction to its nearest track
        to_threat: Vec3 as "threat_",
        /// That track's velocity, in sprints
        drift: Vec3,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the velocity that it desires
        pace: F32,
        /// Added to that velocity, in top speeds, within its limit
        push: Vec3 as "",
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// In sprints
        speed: F32,
        /// From −1 when empty to 1 when full
        stamina: F32,
        /// 1 while it chases
        chasing: F32,
        /// 1 while it is in the seaweed
        covered: F32,
        /// Offset to the middle of the seaweed, in radii, up to 1
        forest: Vec3,
        /// How near the track that it attends to seems: a half at 10 m, and 0 without one
        quarry: F32,
        /// 1 if that track is identified
        identified: F32,
        /// Direction to that track
        to_quarry: Vec3 as "quarry_",
        /// That track's velocity, in the prey's top speeds
        drift: Vec3,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// Scales `strike_distance`, `recede_range` and `give_up`
        reach: F32,
        /// Scales the velocity that it desires
        pace: F32,
        /// Added to that velocity, in top speeds, within the limit of its state
        push: Vec3 as "",
    }
}

/// The `desired` velocity of a fish at another `pace` and with a `push`, held to the `top` speed.
#[inline(always)]
pub fn corrected<S: Simd>(
    body: &Body<S>,
    desired: Vec3<S>,
    pace: F32<S>,
    push: Vec3<S>,
    top: F32<S>,
) -> Vec3<S> {
    let velocity = desired * gain(pace) + LocalAxes3::facing(body.heading).world(push) * top;
    // Rounding can leave the genes' own velocity just above the top speed, and it must not be cut.
    let too_fast = velocity.length_squared().gt(desired.length_squared().max(top * top));
    too_fast.select(velocity.unit() * top, velocity)
}

/// The offset to the middle of the seaweed, in radii of the reef, and no longer than 1.
#[inline(always)]
pub fn to_forest<S: Simd>(body: &Body<S>, config: &Config) -> Vec3<S> {
    let offset = body.position.to(FOREST_MIDDLE);
    offset * (1.0 / offset.length().max(config.radius))
}
