//! What a network observes in the pack, and how its actions correct the genes' rules.
//!
//! Directions are ahead and to the left of the agent's last move. Actions of zero change nothing.

use super::body::State::{Escape, Hunt, Stalk, Store};
use super::body::{Bodies, Body};
use super::settings::Config;
use super::targeting::{Leader, Target};
use super::terrain::{ARENA_RADIUS, Terrain};
use crate::policy::{LocalAxes, Nearby, NetworkSpec, signals};
use crate::simd::{F32, Point, Simd, TINY, Vec2};

/// Ours. A full push, where a drive is about 1, so that it can reverse one.
const PUSH: f32 = 2.0;

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// 1 while it escapes
        escaping,
        /// 1 while it carries food
        carrying,
        /// How near the nearest wolf in view is, from 0 at the edge of sight to 1
        threat,
        /// Directions to the wolves in view, weighted by nearness
        threat_ahead,
        /// Their leftward part
        threat_left,
        /// Direction to the food or the nest that it is bound for
        errand_ahead,
        /// Its leftward part
        errand_left,
        /// Direction to the wall, if in sight, weighted by nearness
        wall_ahead,
        /// Its leftward part
        wall_left,
        /// Directions to the obstacles in view, weighted by nearness
        obstacle_ahead,
        /// Their leftward part
        obstacle_left,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the push of the wall
        wall,
        /// Scales the push along the wall and around obstacles
        swirl,
        /// A pull of its own, at 1 twice as strong as its drive
        ahead,
        /// Its leftward part
        left,
        /// Added to its speed, in top speeds, within its limit
        pace,
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// 1 for the alpha
        alpha,
        /// 1 while it hunts, and a half while it stalks
        ardour,
        /// How near its target is, from 0 at the edge of sight to 1
        target,
        /// Direction to its target
        target_ahead,
        /// Its leftward part
        target_left,
        /// Its target's last move, in the prey's top speeds
        drift_ahead,
        /// Its leftward part
        drift_left,
        /// Offset to the alpha, if in view, in ranges of sight
        leader_ahead,
        /// Its leftward part
        leader_left,
        /// Directions to the wolves in view, weighted by nearness
        mates_ahead,
        /// Their leftward part
        mates_left,
        /// Direction to the wall, if in sight, weighted by nearness
        wall_ahead,
        /// Its leftward part
        wall_left,
        /// Directions to the obstacles in view, weighted by nearness
        obstacle_ahead,
        /// Their leftward part
        obstacle_left,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// Scales the pull of the circle around the alpha
        ring,
        /// Scales the pull of its target
        chase,
        /// A pull of its own, at 1 twice what gives the top speed
        ahead,
        /// Its leftward part
        left,
    }
}

impl<S: Simd> PreyObservation<S> {
    #[inline(always)]
    pub fn of(prey: &Body<S>, errand: Vec2<S>, wolves: &Bodies<S>, terrain: &Terrain, sight: f32) -> Self {
        let (axes, threats) = (LocalAxes::along(prey.velocity), prey.nearby_wolves(wolves, terrain, sight));
        let (threat_ahead, threat_left) = axes.parts(threats.direction());
        let (errand_ahead, errand_left) = axes.parts(errand);
        let (wall_ahead, wall_left) = axes.parts(prey.direction_of_wall(sight));
        let (obstacle_ahead, obstacle_left) = axes.parts(prey.direction_of_obstacles(terrain, sight));
        Self {
            escaping: prey.is(Escape).pick(1.0, 0.0),
            carrying: prey.is(Store).pick(1.0, 0.0),
            threat: threats.nearest,
            threat_ahead,
            threat_left,
            errand_ahead,
            errand_left,
            wall_ahead,
            wall_left,
            obstacle_ahead,
            obstacle_left,
        }
    }
}

impl<S: Simd> PredatorObservation<S> {
    #[inline(always)]
    pub fn of(
        wolf: &Body<S>,
        target: &Target<S>,
        leader: &Leader<S>,
        wolves: &Bodies<S>,
        terrain: &Terrain,
        config: &Config,
    ) -> Self {
        let (axes, sight) = (LocalAxes::along(wolf.velocity), config.wolf_sight);
        let per_sight = 1.0 / sight.max(TINY);
        let (target_ahead, target_left) = axes.parts(target.offset.unit());
        let (drift_ahead, drift_left) = axes.parts(target.velocity * (1.0 / config.prey_speed.max(TINY)));
        let (leader_ahead, leader_left) = axes.parts(leader.offset.only(leader.seen) * per_sight);
        // A wolf glimpses itself too, but in no direction.
        let (mates_ahead, mates_left) = axes.parts(wolf.nearby_wolves(wolves, terrain, sight).direction());
        let (wall_ahead, wall_left) = axes.parts(wolf.direction_of_wall(sight));
        let (obstacle_ahead, obstacle_left) = axes.parts(wolf.direction_of_obstacles(terrain, sight));
        Self {
            alpha: wolf.is_beta().pick(0.0, 1.0),
            ardour: wolf.is(Hunt).pick(1.0, wolf.is(Stalk).pick(0.5, 0.0)),
            target: (1.0 - target.distance * per_sight).only(target.seen),
            target_ahead,
            target_left,
            drift_ahead,
            drift_left,
            leader_ahead,
            leader_left,
            mates_ahead,
            mates_left,
            wall_ahead,
            wall_left,
            obstacle_ahead,
            obstacle_left,
        }
    }
}

impl<S: Simd> Body<S> {
    /// The pull that a network's `ahead` and `left` stand for.
    #[inline(always)]
    pub fn own_pull(&self, ahead: F32<S>, left: F32<S>) -> Vec2<S> {
        LocalAxes::along(self.velocity).vector(ahead, left) * PUSH
    }

    #[inline(always)]
    fn nearby_wolves(&self, wolves: &Bodies<S>, terrain: &Terrain, sight: f32) -> Nearby<S> {
        let mut nearby = Nearby::new(self.alive.simd());
        for (wolf, lane) in wolves.agents() {
            self.look_at(wolf.position.get(lane), &mut nearby, terrain, sight);
        }
        nearby
    }

    #[inline(always)]
    fn direction_of_obstacles(&self, terrain: &Terrain, sight: f32) -> Vec2<S> {
        let mut nearby = Nearby::new(self.alive.simd());
        for &obstacle in &terrain.obstacles {
            self.look_at(obstacle, &mut nearby, terrain, sight);
        }
        nearby.direction()
    }

    #[inline(always)]
    fn direction_of_wall(&self, sight: f32) -> Vec2<S> {
        let gap = ARENA_RADIUS - self.position.length();
        self.position.unit() * (1.0 - gap * (1.0 / sight.max(TINY))).max(0.0)
    }

    #[inline(always)]
    fn look_at(&self, thing: Point, nearby: &mut Nearby<S>, terrain: &Terrain, sight: f32) {
        let offset = self.position.to(thing);
        let in_range = self.alive & offset.length_squared().le(sight * sight);
        if in_range.any() {
            nearby.add(terrain.in_view(in_range, self.position, thing), offset, sight);
        }
    }
}
