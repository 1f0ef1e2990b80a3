//! How predators steer and eat.

use std::f32::consts::TAU;

use super::body::Body;
use super::genes::{PredatorGenes, PredatorLanes};
use super::network::{CLOSE, PREDATOR_PUSH, PredatorAction, PredatorObservation};
use super::simulation::Simulation;
use super::streams;
use super::targeting::{Hunt, Target};
use crate::world::prelude::*;
use crate::world::scene::Fate;

/// Ours. The food in one prey.
const MEAL: f64 = 0.5;
/// Ours. A predator eats a target that is nearer than this.
pub const BITE: f32 = 10.0;

/// Ours. The most that the wander angle changes in a step, in radians.
const JITTER: f32 = 0.3;

block! {
    pub struct Predator<S> {
        pub body: Body<S>,
        /// That of its `Hunter`.
        pub number: U32<S>,
        /// In turns, from 0 to 1.
        pub wander_angle: F32<S>,
        pub rng: CounterRng<S>,
    }
}

/// The fractional part of an angle of more than −1 turns.
#[inline(always)]
fn wrap<S: Simd>(turns: F32<S>) -> F32<S> {
    let positive = turns + 1.0;
    positive - positive.to_whole().to_real()
}

#[inline(always)]
fn steering<S: Simd>(
    genes: &PredatorLanes<S>,
    predator: &Predator<S>,
    target: &Target<S>,
    speed: f32,
) -> Vec2<S> {
    let wander = Vec2::at_turns(predator.wander_angle);
    let aim = target.offset + target.velocity * (target.offset.length() * (genes.lead / speed));
    let chase = (aim.unit() * speed - predator.body.velocity).unit() + wander * genes.hunt_wander;
    target.locked.select(chase, wander + target.offset.unit() * genes.stalk)
}

impl<S: Simd> Decides<S, OfPredators> for Simulation<S> {
    type Genes = PredatorGenes;
    type Percept = Target<S>;
    type Observation = PredatorObservation<S>;
    type Action = PredatorAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.predators.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (self.predators[block].body.alive, self.predators[block].number)
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PredatorGenes>, &mut NetworkState<S>) {
        (&mut self.predator_team, &mut self.predators[block].body.network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, _: &mut Recorder<'_>) -> Target<S> {
        let jitter = JITTER / TAU * (self.config.pace as f32).sqrt();
        let predator = &mut self.predators[block];
        let turn = (2.0 * predator.rng.uniform(self.now.key(streams::WANDER)) - 1.0) * jitter;
        predator.wander_angle = wrap(predator.wander_angle + turn);
        self.locate_targets(block)
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, target: &Target<S>) -> PredatorObservation<S> {
        self.observe_as_predator(block, target)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, target: &Target<S>, control: Control<S, PredatorAction<S>>) {
        let (predator, genes) = (&mut self.predators[block], self.predator_team.genes(block));
        predator.body.steering = steering(genes, predator, target, self.predator_spec.top_speed);
        if let Some(action) = control.action {
            self.correct_predators(block, action, target.locked);
            self.predators[block].body.steer_directly(control.direct, action.push);
        }
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    fn observe_as_predator(&self, index: usize, target: &Target<S>) -> PredatorObservation<S> {
        let (Predator { body, wander_angle, .. }, locked) = (&self.predators[index], target.locked);
        let mut food = F32::zero(self.simd);
        for lane in body.alive.lanes() {
            food.set(lane, self.hunters[self.predators.place(index, lane)].food as f32);
        }
        let (axes, (speed, age)) = (LocalAxes::along(body.velocity), body.speed_and_age(&self.predator_spec));
        PredatorObservation {
            speed,
            age,
            food: food * 2.0 - 1.0,
            locked: locked.pick(1.0, 0.0),
            target: nearness(target.offset.length(), CLOSE).only(locked),
            to_target: axes.local(target.offset.unit().only(locked)),
            drift: axes.local(target.velocity.only(locked) * (1.0 / self.prey_spec.top_speed)),
            wander: axes.local(Vec2::at_turns(*wander_angle)),
        }
    }

    /// Corrects the steering that a block of predators has just chosen.
    #[inline(always)]
    fn correct_predators(&mut self, index: usize, action: PredatorAction<S>, locked: Mask<S>) {
        let Predator { body, wander_angle, .. } = &mut self.predators[index];
        let wander =
            (gain(action.wander) - 1.0) * locked.pick(self.predator_team.genes(index).hunt_wander, 1.0);
        body.steering += Vec2::at_turns(*wander_angle) * wander
            + LocalAxes::along(body.velocity).world(action.push) * PREDATOR_PUSH;
    }

    #[inline(always)]
    pub fn eat(&mut self) {
        let hunger = self.config.pace / f64::from(self.config.hunger_steps);
        for place in 0..self.hunters.len() {
            if let Some(Hunt { target, .. }) = self.hunters[place].hunt
                && self.spot_within(BITE, place, target).is_some()
                && let Some(age) = self.prey.kill(target)
            {
                let distracting = self.hunters.iter().any(|hunter| hunter.distractor() == Some(target));
                self.counts.prey_eaten(age, age < self.prey_spec.life.maturity, distracting);
                self.deaths.push((Side::Prey, target, Fate::EATEN));
                self.hunters[place].food += MEAL;
            }
            self.hunters[place].food -= hunger;
        }
    }
}
