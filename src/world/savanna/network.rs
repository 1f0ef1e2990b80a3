//! What a network observes, and the actions by which it corrects the rules of the genes.
//!
//! Directions are in the agent's own axes, ahead and to the left. Actions of zero change nothing.

use crate::world::prelude::*;

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// Steps since its last meal, from −1 at none to 1 at `mfi` or more
        fast: F32,
        /// 1 once it has fasted too long
        starved: F32,
        /// From −1 when empty to 1 when full
        stamina: F32,
        /// 1 while it is tired
        tired: F32,
        /// 1 while it is alarmed, if its senses can be
        alarmed: F32,
        /// Offset to the centre, in home radii
        center: Vec2,
        /// How near the nearest predator in sight is, from 0 at the edge of sight to 1
        threat: F32,
        /// Direction to the predators in sight, weighted by nearness
        to_threat: Vec2 as "threat_",
        /// The same for those that it knows to have picked it
        hunter: Vec2,
        /// How near the nearest food in sight is
        food: F32,
        /// Direction to the food in sight, weighted by nearness
        to_food: Vec2 as "food_",
        /// Mean offset to the mates in sight, in ranges of sight
        mates: Vec2,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the stimuli from predators
        flight: F32,
        /// Scales the stimuli from food
        food: F32,
        /// Added to `appetite`, twice over
        appetite: F32,
        /// Above 0, pushes it away from food that it does not seek
        shun: F32,
        /// Scales the pull of the centre
        center: F32,
        /// A stimulus of its own, as strong at 1 as `heading`; with `steering`, added to the drawn heading
        push: Vec2 as "",
        /// Added to its speed, in top speeds, within its limit
        pace: F32,
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// From −1 when empty to 1 when full
        stamina: F32,
        /// 1 while it is tired
        tired: F32,
        /// 1 while it has a target
        locked: F32,
        /// Offset to the centre, in home radii
        center: Vec2,
        /// How near its aim is, from 0 at the edge of sight to 1
        aim: F32,
        /// Direction to its aim
        to_aim: Vec2 as "aim_",
        /// Its target's movement, in the prey's top speeds
        drift: Vec2,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// The sine of an anticlockwise turn of its heading
        turn: F32,
        /// Added to its speed, in top speeds, within its limit
        pace: F32,
    }
}
