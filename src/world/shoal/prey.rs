//! What prey sense, and how they steer.

use super::body::Body;
use super::bounds::Bounds;
use super::genes::{PreyGenes, PreyLanes};
use super::network::{PREY_PUSH, PreyAction, PreyObservation};
use super::simulation::Simulation;
use crate::simd::outlined;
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

/// What each prey senses.
pub struct Percept<S: Simd> {
    bounds: Bounds,
    mates: Mates<S>,
    danger: Vec2<S>,
}

impl<S: Simd> Decides<S, OfPrey> for Simulation<S> {
    const KEEPS_EMPTY_BLOCKS: bool = true;

    type Genes = PreyGenes;
    type Percept = Percept<S>;
    type Observation = PreyObservation<S>;
    type Action = PreyAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.prey.crowd.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (self.prey.crowd[block].body.alive, self.prey.crowd[block].number)
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PreyGenes>, &mut NetworkState<S>) {
        (&mut self.prey_team, &mut self.prey.crowd[block].body.network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, _: &mut Recorder<'_>) -> Percept<S> {
        let (body, genes) = (&self.prey.crowd[block].body, self.prey_team.genes(block));
        let bounds = Bounds::of(self.simd, body);
        // In a function of its own, the loop over the mates keeps its sums in registers.
        let mates = outlined(
            self.simd,
            #[inline(always)]
            || self.sense_mates(body, bounds),
        );
        Percept { bounds, mates, danger: self.sense_danger(body, bounds, genes.flee_range) }
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, percept: &Percept<S>) -> PreyObservation<S> {
        self.observe_as_prey(block, percept.bounds, &percept.mates)
    }

    #[inline(always)]
    fn act(
        &mut self,
        block: usize,
        Percept { mates, danger, .. }: &Percept<S>,
        control: Control<S, PreyAction<S>>,
    ) {
        let body = &mut self.prey.crowd[block].body;
        body.steering = steering(self.prey_team.genes(block), mates, *danger);
        if let Some(action) = control.action {
            self.correct_prey(block, action, mates, *danger);
            self.prey.crowd[block].body.steer_directly(control.direct, action.push);
        }
    }
}

impl<S: Simd> Simulation<S> {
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
        let (body, genes) = (&mut self.prey.crowd[index].body, self.prey_team.genes(index));
        body.steering += mates.offsets.unit() * ((gain(action.cohesion) - 1.0) * genes.cohesion)
            - danger.unit() * ((gain(action.flee) - 1.0) * genes.flee)
            + LocalAxes::along(body.velocity).world(action.push) * PREY_PUSH;
    }
}
