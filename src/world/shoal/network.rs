//! What a network observes in the shoal, and how its actions correct the genes' rules.
//!
//! Directions are ahead and to the left of the fish's velocity. Actions of zero change nothing.

use super::body::{Body, BodySpec};
use super::bounds::Bounds;
use super::prey::Mates;
use super::simulation::Simulation;
use super::targeting::Target;
use crate::policy::{LocalAxes, Nearby, NetworkSpec, gain, nearness, signals};
use crate::simd::{F32, Lanes, Simd, Vec2};

/// Ours. A full push, for each side: a little more than the strongest of its usual pulls.
const PREY_PUSH: f32 = 4.0;
const PREDATOR_PUSH: f32 = 2.0;
/// Ours. The distance at which a prey usually starts to flee.
const CLOSE: f32 = 100.0;

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// In top speeds
        speed,
        /// From −1 at birth to 1 at its lifespan
        age,
        /// How near the nearest predator within `vision` is, from 0 at the edge of sight to 1
        threat,
        /// Directions to the predators within `vision`, weighted by nearness
        threat_ahead,
        /// Their leftward part
        threat_left,
        /// Direction to the middle of the mates in sight
        mates_ahead,
        /// Its leftward part
        mates_left,
        /// Direction in which those mates swim
        flow_ahead,
        /// Its leftward part
        flow_left,
        /// Direction to the mates nearer than 15
        crowding_ahead,
        /// Its leftward part
        crowding_left,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the push away from predators
        flee,
        /// Scales the pull toward its mates
        cohesion,
        /// A push of its own, at 1 as strong as a gene of 4
        ahead,
        /// Its leftward part
        left,
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// In top speeds
        speed,
        /// From −1 at birth to 1 at its lifespan
        age,
        /// From −1 when starving to 1 when full
        food,
        /// 1 while it has a target
        locked,
        /// How near its target is: a half at 100
        target,
        /// Direction to its target
        target_ahead,
        /// Its leftward part
        target_left,
        /// Its target's velocity, in the prey's top speeds
        drift_ahead,
        /// Its leftward part
        drift_left,
        /// Direction in which it wanders
        wander_ahead,
        /// Its leftward part
        wander_left,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// Scales its wandering
        wander,
        /// A push of its own, at 1 twice as strong as the chase
        ahead,
        /// Its leftward part
        left,
    }
}

impl<S: Simd> Body<S> {
    #[inline(always)]
    fn speed_and_age(&self, spec: &BodySpec) -> (F32<S>, F32<S>) {
        let age = self.age.to_real() * (2.0 / spec.life.lifespan as f32) - 1.0;
        (self.velocity.length() * (1.0 / spec.top_speed), age)
    }
}

impl<S: Simd> Simulation<S> {
    /// Corrects the steering that a block of prey has just chosen. Who answers a call is never the network's choice.
    #[inline(always)]
    pub fn correct_prey(&mut self, index: usize, bounds: Bounds, mates: &Mates<S>, danger: Vec2<S>) {
        let Some(network) = &mut self.prey_network else { return };
        let (body, genes, vision) = (&mut self.prey.crowd[index].body, &self.prey_genes, self.config.vision);
        let mut threats = Nearby::new(self.simd);
        for predator in self.predators.iter() {
            for lane in bounds.near(&predator.body, vision).lanes() {
                let offset = body.position.to(predator.body.position.get(lane));
                threats.add(offset.length_squared().lt(vision * vision), offset, vision);
            }
        }
        let (axes, to_mates) = (LocalAxes::along(body.velocity), mates.offsets.unit());
        let (speed, age) = body.speed_and_age(&self.prey_spec);
        let (threat_ahead, threat_left) = axes.parts(threats.direction());
        let (mates_ahead, mates_left) = axes.parts(to_mates);
        let (flow_ahead, flow_left) = axes.parts(mates.velocities.unit());
        let (crowding_ahead, crowding_left) = axes.parts(mates.close_offsets.unit());
        let observation = PreyObservation {
            speed,
            age,
            threat: threats.nearest,
            threat_ahead,
            threat_left,
            mates_ahead,
            mates_left,
            flow_ahead,
            flow_left,
            crowding_ahead,
            crowding_left,
        };
        let PreyAction { flee, cohesion, ahead, left } = network.run(self.simd, &observation);
        body.steering += to_mates * ((gain(cohesion) - 1.0) * genes.cohesion)
            - danger.unit() * ((gain(flee) - 1.0) * genes.flee)
            + axes.vector(ahead, left) * PREY_PUSH;
    }

    /// The same for a block of predators. Nor does a network choose the target.
    #[inline(always)]
    pub fn correct_predators(&mut self, index: usize, target: &Target<S>) {
        let Some(network) = &mut self.predator_network else { return };
        let mut food = F32::zero(self.simd);
        for lane in self.predators[index].body.alive.lanes() {
            food.set(lane, self.hunters[self.predators.place(index, lane)].food as f32);
        }
        let course = Vec2::at_turns(self.predators[index].wander_angle);
        let (body, locked) = (&mut self.predators[index].body, target.locked);
        let axes = LocalAxes::along(body.velocity);
        let (speed, age) = body.speed_and_age(&self.predator_spec);
        let (target_ahead, target_left) = axes.parts(target.offset.unit().only(locked));
        let (drift_ahead, drift_left) =
            axes.parts(target.velocity.only(locked) * (1.0 / self.prey_spec.top_speed));
        let (wander_ahead, wander_left) = axes.parts(course);
        let observation = PredatorObservation {
            speed,
            age,
            food: food * 2.0 - 1.0,
            locked: locked.pick(1.0, 0.0),
            target: nearness(target.offset.length(), CLOSE).only(locked),
            target_ahead,
            target_left,
            drift_ahead,
            drift_left,
            wander_ahead,
            wander_left,
        };
        let PredatorAction { wander, ahead, left } = network.run(self.simd, &observation);
        body.steering += course * ((gain(wander) - 1.0) * locked.pick(self.predator_genes.hunt_wander, 1.0))
            + axes.vector(ahead, left) * PREDATOR_PUSH;
    }
}
