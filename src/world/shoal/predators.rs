//! How predators steer and eat.

use std::f32::consts::TAU;

use super::body::Body;
use super::genes::PredatorGenes;
use super::simulation::Simulation;
use super::streams::Purpose;
use super::targeting::{Hunt, Target};
use crate::policy::Side;
use crate::random::{CounterRng, RngKey};
use crate::simd::{F32, Simd, Vec2, block};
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
    genes: &PredatorGenes,
    predator: &Predator<S>,
    target: &Target<S>,
    speed: f32,
) -> Vec2<S> {
    let wander = Vec2::at_turns(predator.wander_angle);
    let aim = target.offset + target.velocity * (target.offset.length() * (genes.lead / speed));
    let chase = (aim.unit() * speed - predator.body.velocity).unit() + wander * genes.hunt_wander;
    target.locked.select(chase, wander + target.offset.unit() * genes.stalk)
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn predators_steer(&mut self) {
        let jitter = JITTER / TAU * (self.config.pace as f32).sqrt();
        let key = RngKey::new(self.streams.seed, self.step, Purpose::Wander as u8);
        for index in 0..self.predators.len() {
            let target = self.sense_quarry(index);
            let predator = &mut self.predators[index];
            let turn = (2.0 * predator.rng.uniform(key) - 1.0) * jitter;
            predator.wander_angle = wrap(predator.wander_angle + turn);
            predator.body.steering =
                steering(&self.predator_genes, predator, &target, self.predator_spec.top_speed);
            self.correct_predators(index, &target);
        }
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
