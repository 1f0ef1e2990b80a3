//! What prey sense, and how they steer.

use super::body::Body;
use super::bounds::Bounds;
use super::genes::PreyLanes;
use super::network::{PREY_PUSH, PreyAction, PreyObservation};
use super::simulation::Simulation;
use crate::world::prelude::*;

/// Ours. Mates nearer than this repel.
const PERSONAL_SPACE: f32 = 15.0;

/// Sums over the other prey in sight.
struct Mates<S: Simd> {
    offsets: Vec2<S>,
    velocities: Vec2<S>,
    close_offsets: Vec2<S>,
}

/// `danger` is the sum of the unit vectors toward the predators in range.
#[inline(always)]
fn steering<S: Simd>(genes: &PreyLanes<S>, mates: &Mates<S>, danger: Vec2<S>) -> Vec2<S> {
    mates.offsets.unit() * genes.cohesion + mates.velocities.unit() * genes.alignment
        - mates.close_offsets.unit() * genes.separation
        - danger.unit() * genes.flee
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn prey_decide(&mut self) {
        for index in 0..self.prey.crowd.len() {
            let (body, genes) = (&self.prey.crowd[index].body, self.prey_controller.genes(index));
            let bounds = Bounds::of(self.simd, body);
            let (mates, danger) =
                (self.sense_mates(body, bounds), self.sense_danger(body, bounds, genes.flee_range));
            self.prey.crowd[index].body.steering = steering(genes, &mates, danger);
            if self.prey_controller.has_network() {
                let observation = self.observe_as_prey(index, bounds, &mates);
                let action = self.prey_controller.act(
                    index,
                    &observation,
                    &mut self.prey.crowd[index].body.network_state,
                );
                self.correct_prey(index, action, &mates, danger);
            }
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
    fn sense_danger(&self, body: &Body<S>, bounds: Bounds, range: F32<S>) -> Vec2<S> {
        let mut danger = Vec2::zero(self.simd);
        for predators in self.predators.iter().map(|predator| &predator.body) {
            for lane in bounds.near(predators, self.widest_flee_range).lanes() {
                let offset = body.position.to(predators.position.get(lane));
                danger += offset.unit().only(offset.length_squared().lt(range * range));
            }
        }
        danger
    }

    #[inline(always)]
    fn observe_as_prey(&self, index: usize, bounds: Bounds, mates: &Mates<S>) -> PreyObservation<S> {
        let (body, vision) = (&self.prey.crowd[index].body, self.config.vision);
        let mut threats = Nearby::new(self.simd);
        for predator in self.predators.iter() {
            for lane in bounds.near(&predator.body, vision).lanes() {
                let offset = body.position.to(predator.body.position.get(lane));
                threats.add(offset.length_squared().lt(vision * vision), offset, vision);
            }
        }
        let (axes, (speed, age)) = (LocalAxes::along(body.velocity), body.speed_and_age(&self.prey_spec));
        PreyObservation {
            speed,
            age,
            threat: threats.nearest,
            to_threat: axes.local(threats.direction()),
            mates: axes.local(mates.offsets.unit()),
            flow: axes.local(mates.velocities.unit()),
            crowding: axes.local(mates.close_offsets.unit()),
        }
    }

    /// Corrects the steering that a block of prey has just chosen. A network never chooses who answers a call.
    #[inline(always)]
    fn correct_prey(&mut self, index: usize, action: PreyAction<S>, mates: &Mates<S>, danger: Vec2<S>) {
        let (body, genes) = (&mut self.prey.crowd[index].body, self.prey_controller.genes(index));
        body.steering += mates.offsets.unit() * ((gain(action.cohesion) - 1.0) * genes.cohesion)
            - danger.unit() * ((gain(action.flee) - 1.0) * genes.flee)
            + LocalAxes::along(body.velocity).world(action.push) * PREY_PUSH;
    }
}
