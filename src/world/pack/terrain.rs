//! The wall and the obstacles: what they hide, where they leave room, and how agents steer clear of them.

use super::body::{BODY_RADIUS, Body, State, across, are_nearer};
use crate::world::prelude::*;

/// The arena is a disc, because in a corner a lone wolf could trap a prey.
pub const ARENA_RADIUS: f32 = 5.0;
pub const OBSTACLE_RADIUS: f32 = 0.35;
/// The farthest that an agent's centre gets from the arena's.
const WALL: f32 = ARENA_RADIUS - BODY_RADIUS;
/// The nearest that an agent's centre gets to an obstacle's.
const CLEARANCE: f32 = OBSTACLE_RADIUS + BODY_RADIUS;
/// The gap within which an obstacle repels an agent.
const MARGIN: f32 = 0.5;
/// A wandering agent bounces off what presses on it by more than this, on a scale from 0 to 1 at a touch.
const BOUNCE: f32 = 0.5;

/// How agents steer clear of the wall and the obstacles.
#[derive(Clone, Copy)]
pub struct Avoidance<S: Simd> {
    pub wall_range: F32<S>,
    pub wall_gain: F32<S>,
    /// The push along a surface, as a share of the push away from it.
    pub swirl: F32<S>,
}

impl<S: Simd> Avoidance<S> {
    /// That of every agent but an escaping prey.
    #[inline(always)]
    pub fn ordinary(simd: S) -> Self {
        let one = F32::splat(simd, 1.0);
        Self { wall_range: F32::splat(simd, MARGIN), wall_gain: one, swirl: one }
    }
}

pub struct Terrain<S: Simd> {
    pub obstacles: Vec<Vec2<S>>,
}

impl<S: Simd> Terrain<S> {
    /// Those of the `lookers`, standing at `eye`, for whom no obstacle hides `thing`.
    #[inline(always)]
    pub fn in_view(&self, lookers: Mask<S>, eye: Vec2<S>, thing: Vec2<S>) -> Mask<S> {
        // Neither end of the line is inside an obstacle, so only one that lies between them can cut it. `along`
        // and `aside` are scaled by the line's length.
        let line = thing - eye;
        let square = line.length_squared();
        let widest = square * (OBSTACLE_RADIUS * OBSTACLE_RADIUS);
        let mut in_view = lookers;
        for &obstacle in &self.obstacles {
            let offset = obstacle - eye;
            let (along, aside) = (line.dot(offset), line.cross(offset));
            in_view &= !(along.gt(0.0) & along.lt(square) & (aside * aside).lt(widest));
        }
        in_view
    }

    /// Where a body at `spot` would overlap an obstacle.
    #[inline(always)]
    pub fn blocks(&self, spot: Vec2<S>) -> Mask<S> {
        let mut blocked = Mask::zero(spot.x.simd());
        for &obstacle in &self.obstacles {
            blocked |= are_nearer(spot, obstacle, CLEARANCE);
        }
        blocked
    }

    /// `drive` with the pushes of the wall and of each obstacle added. They also turn a wandering agent back.
    #[inline(always)]
    pub fn avoid(&self, agent: &mut Body<S>, drive: Vec2<S>, avoidance: Avoidance<S>) -> Vec2<S> {
        let mut command = drive;
        let (square, free) = (agent.position.length_squared(), WALL - avoidance.wall_range);
        let near = agent.alive & square.gt(free * free);
        if near.any() {
            let distance = square.sqrt();
            let (away, pressure) =
                (agent.position * (-1.0 / distance), (distance - free) / avoidance.wall_range);
            let push = away + across(away, drive) * avoidance.swirl;
            command.add_where(near, push * (pressure * avoidance.wall_gain));
            bounce(agent, near & pressure.gt(BOUNCE), away);
        }
        for &obstacle in &self.obstacles {
            const FREE: f32 = CLEARANCE + MARGIN;
            let offset = obstacle - agent.position;
            let square = offset.length_squared();
            let near = agent.alive & square.lt(FREE * FREE);
            if near.any() {
                let distance = square.sqrt();
                let (away, pressure) = (offset * (-1.0 / distance), (FREE - distance) / MARGIN);
                command.add_where(near, (away + across(away, drive) * avoidance.swirl) * pressure);
                bounce(agent, near & pressure.gt(BOUNCE), away);
            }
        }
        command
    }
}

/// `spot`, pulled straight back to the wall if it lies beyond.
#[inline(always)]
pub fn within_wall<S: Simd>(spot: Vec2<S>) -> Vec2<S> {
    let square = spot.length_squared();
    let beyond = square.gt(WALL * WALL);
    if beyond.any() { beyond.select(spot * (WALL / square.sqrt()), spot) } else { spot }
}

/// Mirrors the direction of the `pressed` that are wandering into a surface, whose normal is `away`.
#[inline(always)]
fn bounce<S: Simd>(agent: &mut Body<S>, pressed: Mask<S>, away: Vec2<S>) {
    let outward = agent.wander.dot(away);
    agent.wander.add_where(pressed & agent.is(State::Wander) & outward.lt(0.0), away * (-2.0 * outward));
}
