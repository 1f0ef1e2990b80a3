//! What a prey senses, and how it steers.

use super::body::Body;
use super::bounds::Bounds;
use super::genes::PreyGenes;
use super::simulation::Simulation;
use crate::simd::{Lanes, Simd, Vec2};

/// Ours. Mates nearer than this repel.
const PERSONAL_SPACE: f32 = 15.0;

/// Sums over the other prey in sight.
pub struct Mates<S: Simd> {
    pub offsets: Vec2<S>,
    pub velocities: Vec2<S>,
    pub close_offsets: Vec2<S>,
}

/// `danger` is the sum of the unit vectors toward the predators in range.
#[inline(always)]
fn steering<S: Simd>(genes: &PreyGenes, mates: &Mates<S>, danger: Vec2<S>) -> Vec2<S> {
    mates.offsets.unit() * genes.cohesion + mates.velocities.unit() * genes.alignment
        - mates.close_offsets.unit() * genes.separation
        - danger.unit() * genes.flee
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn prey_steer(&mut self) {
        for index in 0..self.prey.crowd.len() {
            let body = &self.prey.crowd[index].body;
            let bounds = Bounds::of(self.simd, body);
            let (mates, danger) = (self.sense_mates(body, bounds), self.sense_danger(body, bounds));
            self.prey.crowd[index].body.steering = steering(&self.prey_genes, &mates, danger);
            self.correct_prey(index, bounds, &mates, danger);
        }
    }

    #[inline(always)]
    fn sense_mates(&self, body: &Body<S>, bounds: Bounds) -> Mates<S> {
        let (vision, zero) = (self.config.vision, Vec2::zero(self.simd));
        let close = PERSONAL_SPACE.min(vision);
        let mut mates = Mates { offsets: zero, velocities: zero, close_offsets: zero };
        for others in self.prey.crowd.iter().map(|prey| &prey.body) {
            for lane in bounds.near(others, vision).lanes() {
                let offset = body.position.to(others.position.get(lane));
                let square = offset.length_squared();
                let in_sight = square.lt(vision * vision);
                mates.offsets.add_where(in_sight, offset);
                mates.velocities.add_where(in_sight, Vec2::splat(self.simd, others.velocity.get(lane)));
                mates.close_offsets.add_where(square.lt(close * close), offset);
            }
        }
        // Each prey has counted itself, which adds nothing to the offsets but does add its velocity.
        mates.velocities -= body.velocity;
        mates
    }

    #[inline(always)]
    fn sense_danger(&self, body: &Body<S>, bounds: Bounds) -> Vec2<S> {
        let (range, mut danger) = (self.prey_genes.flee_range, Vec2::zero(self.simd));
        for predators in self.predators.iter().map(|predator| &predator.body) {
            for lane in bounds.near(predators, range).lanes() {
                let offset = body.position.to(predators.position.get(lane));
                danger += offset.unit().only(offset.length_squared().lt(range * range));
            }
        }
        danger
    }
}
