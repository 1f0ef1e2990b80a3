//! What a network observes, and the actions by which it corrects the rules of the genes.
//!
//! Directions are ahead and to the left of the agent's last move. Actions of zero change nothing.

use super::body::{Bodies, Body};
use super::terrain::{ARENA_RADIUS, Terrain};
use crate::world::prelude::*;

/// Ours. A full push, where a drive is about 1, so that it can reverse one.
const PUSH: f32 = 2.0;

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// 1 while it escapes
        escaping: F32,
        /// 1 while it carries food
        carrying: F32,
        /// How near the nearest wolf in view is, from 0 at the edge of sight to 1
        threat: F32,
        /// Direction to the wolves in view, weighted by nearness
        to_threat: Vec2 as "threat_",
        /// Direction to the food or the nest that it is bound for
        errand: Vec2,
        /// Direction to the wall, if in sight, weighted by nearness
        wall: Vec2,
        /// Direction to the obstacles in view, weighted by nearness
        obstacle: Vec2,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the push of the wall
        wall: F32,
        /// Scales the push along the wall and around obstacles
        swirl: F32,
        /// A pull of its own, at 1 twice as strong as its drive
        push: Vec2 as "",
        /// Added to its speed, in top speeds, within its limit
        pace: F32,
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// 1 for the alpha
        alpha: F32,
        /// 1 while it hunts, and a half while it stalks
        ardour: F32,
        /// How near its target is, from 0 at the edge of sight to 1
        target: F32,
        /// Direction to its target
        to_target: Vec2 as "target_",
        /// Its target's last move, in the prey's top speeds
        drift: Vec2,
        /// Offset to the alpha, if in view, in ranges of sight
        leader: Vec2,
        /// Direction to the wolves in view, weighted by nearness
        mates: Vec2,
        /// Direction to the wall, if in sight, weighted by nearness
        wall: Vec2,
        /// Direction to the obstacles in view, weighted by nearness
        obstacle: Vec2,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// Scales the pull of the circle around the alpha
        ring: F32,
        /// Scales the pull of its target
        chase: F32,
        /// A pull of its own, at 1 twice what gives the top speed
        push: Vec2 as "",
    }
}

impl<S: Simd> Body<S> {
    /// The pull that a network's `push` stands for.
    #[inline(always)]
    pub fn own_pull(&self, push: Vec2<S>) -> Vec2<S> {
        LocalAxes::along(self.velocity).world(push) * PUSH
    }

    #[inline(always)]
    pub fn nearby_wolves(&self, wolves: &Bodies<S>, terrain: &Terrain<S>, sight: f32) -> Nearby<S> {
        let mut nearby = Nearby::new(self.alive.simd());
        for wolf in &wolves.blocks {
            for turn in wolves.turns(wolf) {
                self.look_at(turn.of(&wolf.position), &mut nearby, terrain, sight);
            }
        }
        nearby
    }

    #[inline(always)]
    pub fn direction_of_obstacles(&self, terrain: &Terrain<S>, sight: f32) -> Vec2<S> {
        let mut nearby = Nearby::new(self.alive.simd());
        for &obstacle in &terrain.obstacles {
            self.look_at(obstacle, &mut nearby, terrain, sight);
        }
        nearby.direction()
    }

    #[inline(always)]
    pub fn direction_of_wall(&self, sight: f32) -> Vec2<S> {
        let gap = ARENA_RADIUS - self.position.length();
        self.position.unit() * (1.0 - gap * (1.0 / sight.max(TINY))).max(0.0)
    }

    #[inline(always)]
    fn look_at(&self, thing: Vec2<S>, nearby: &mut Nearby<S>, terrain: &Terrain<S>, sight: f32) {
        let offset = thing - self.position;
        let in_range = self.alive & offset.length_squared().le(sight * sight);
        if in_range.any() {
            nearby.add(terrain.in_view(in_range, self.position, thing), offset, sight);
        }
    }
}
