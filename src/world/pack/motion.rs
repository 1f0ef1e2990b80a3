//! Moves, and what refuses them.
//!
//! The rule is that agents move one at a time, wolves first. The order matters only between two wolves that
//! are about to touch, so all other moves are made a block at a time.

use super::body::{Bodies, Body, TOUCHING, are_nearer};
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
        for block in 0..self.predators.blocks.len() {
            let wolf = &self.predators.blocks[block];
            let (start, goal) =
                (wolf.position, within_wall(wolf.position + wolf.command.limit(1.0) * stride));
            let free = wolf.alive & !(self.terrain.blocks(goal) | touches(goal, &self.prey));
            // A block with one wolf of each episode is one turn in any case.
            if self.layout == Layout::Episodes
                || wolf.nears_another(goal, &self.predators, TOUCHING + stride + SLACK)
            {
                self.move_predators_in_turn(block, goal, free);
            } else {
                self.predators.blocks[block].position = free.select(goal, start);
            }
            let wolf = &mut self.predators.blocks[block];
            wolf.velocity = (wolf.position - start) * (1.0 / dt);
            self.odometers[1].add(wolf.alive, (wolf.position - start).length());
        }
    }

    /// `free` are the wolves of the block that no obstacle or prey stops.
    #[inline(always)]
    fn move_predators_in_turn(&mut self, block: usize, goal: Vec2<S>, free: Mask<S>) {
        let Body { alive, number, .. } = self.predators.blocks[block];
        for turn in self.layout.turns(alive) {
            let (spot, own_number, mut bumped) = (turn.of(&goal), turn.of(&number), Mask::zero(self.simd));
            for other in &self.predators.blocks {
                bumped |=
                    are_nearer(other.position, spot, TOUCHING) & other.alive & !other.number.eq(own_number);
            }
            let (moving, bumped) = (turn.among(alive), self.layout.any(bumped));
            self.counts.note_bumps(moving & bumped);
            let position = &mut self.predators.blocks[block].position;
            *position = (moving & free & !bumped).select(goal, *position);
        }
    }

    /// Prey pass through each other.
    #[inline(always)]
    pub fn move_prey(&mut self) {
        let dt = self.config.dt as f32;
        let stride = self.config.prey_speed * dt;
        for prey in &mut self.prey.blocks {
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
        for other in &wolves.blocks {
            for turn in wolves.turns(other) {
                near |= are_nearer(goal, turn.of(&other.position), distance)
                    & !self.number.eq(turn.of(&other.number));
            }
        }
        (near & self.alive).any()
    }
}

/// Where a body at `spot` would overlap one of `others`.
#[inline(always)]
fn touches<S: Simd>(spot: Vec2<S>, others: &Bodies<S>) -> Mask<S> {
    let mut overlap = Mask::zero(spot.x.simd());
    for other in &others.blocks {
        for turn in others.turns(other) {
            overlap |= turn.episodes(other.alive) & are_nearer(spot, turn.of(&other.position), TOUCHING);
        }
    }
    overlap
}
