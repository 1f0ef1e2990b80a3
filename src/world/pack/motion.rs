//! Moves, and what refuses them.
//!
//! The rule is that agents move one at a time, wolves first. The order matters only between two wolves that
//! are about to touch, so all other moves are made a block at a time.

use super::body::{Bodies, Body, TOUCHING};
use super::simulation::Simulation;
use super::terrain::within_wall;
use crate::world::prelude::*;

/// In metres: far more than the rounding error of a move.
const SLACK: f32 = 1e-4;

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn move_predators(&mut self) {
        let dt = self.config.dt as f32;
        let stride = self.config.wolf_speed * dt;
        for block in 0..self.predators.len() {
            let wolf = &self.predators[block];
            let (start, goal) =
                (wolf.position, within_wall(wolf.position + wolf.command.limit(1.0) * stride));
            let free = wolf.alive & !(self.terrain.blocks(goal) | touches(goal, &self.prey));
            if wolf.nears_another(goal, &self.predators, TOUCHING + stride + SLACK) {
                self.move_predators_in_turn(block, goal, free);
            } else {
                self.predators[block].position = free.select(goal, start);
            }
            let wolf = &mut self.predators[block];
            wolf.velocity = (wolf.position - start) * (1.0 / dt);
            self.odometers[1].add(wolf.alive, (wolf.position - start).length());
        }
    }

    /// `free` are the wolves of the block that no obstacle or prey stops.
    #[inline(always)]
    fn move_predators_in_turn(&mut self, block: usize, goal: Vec2<S>, free: Mask<S>) {
        for lane in self.predators[block].alive.lanes() {
            let (spot, number) = (goal.get(lane), self.predators[block].number.get(lane));
            let mut bumped = false;
            for other in self.predators.iter() {
                let overlap = other.position.nearer_than(TOUCHING, spot);
                bumped |= (overlap & other.alive & !other.number.eq(number)).any();
            }
            if bumped {
                self.counts.note_bump();
            } else if free.get(lane) {
                self.predators[block].position.set(lane, spot);
            }
        }
    }

    /// Prey pass through each other.
    #[inline(always)]
    pub fn move_prey(&mut self) {
        let dt = self.config.dt as f32;
        let stride = self.config.prey_speed * dt;
        for prey in self.prey.iter_mut() {
            // A prey's command is never longer than 1.
            let (start, goal) = (prey.position, within_wall(prey.position + prey.command * stride));
            let free = prey.alive & !(self.terrain.blocks(goal) | touches(goal, &self.predators));
            prey.position = free.select(goal, start);
            prey.velocity = (prey.position - start) * (1.0 / dt);
            self.odometers[0].add(prey.alive, (prey.position - start).length());
        }
    }
}

impl<S: Simd> Body<S> {
    /// Whether any of these wolves has a `goal` within `distance` of another wolf.
    #[inline(always)]
    fn nears_another(&self, goal: Vec2<S>, wolves: &Bodies<S>, distance: f32) -> bool {
        let mut near = Mask::zero(self.alive.simd());
        for (number, (other, lane)) in wolves.agents().enumerate() {
            let square = goal.to(other.position.get(lane)).length_squared();
            near |= square.lt(distance * distance) & !self.number.eq(number as u32);
        }
        (near & self.alive).any()
    }
}

/// Where a body at `spot` would overlap one of `others`.
#[inline(always)]
fn touches<S: Simd>(spot: Vec2<S>, others: &Bodies<S>) -> Mask<S> {
    let mut overlap = Mask::zero(spot.x.simd());
    for (other, lane) in others.agents() {
        overlap |= spot.nearer_than(TOUCHING, other.position.get(lane));
    }
    overlap
}
