//! What a predator senses, and how it steers.

use std::f32::consts::TAU;

use super::body::{Body, Newcomer};
use super::hunt::Hunter;
use super::luck::Purpose;
use super::parameters::PredatorGenes;
use super::simulation::Simulation;
use crate::random::{CounterRng, RngKey};
use crate::simd::{F32, Lanes, Mask, Simd, Vec2, block};

/// Ours. The most that the wander angle changes in a step, in radians.
const JITTER: f32 = 0.3;

block! {
    pub struct Predator<S> {
        pub body: Body<S>,
        /// In turns, from 0 to 1.
        pub wander_angle: F32<S>,
        rng: CounterRng<S>,
    }
}

/// The prey that a predator attends to: its target, or else the nearest.
pub struct Quarry<S: Simd> {
    pub is_target: Mask<S>,
    pub offset: Vec2<S>,
    pub velocity: Vec2<S>,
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
    quarry: &Quarry<S>,
    speed: f32,
) -> Vec2<S> {
    let wander = Vec2::at_turns(predator.wander_angle);
    let aim = quarry.offset + quarry.velocity * (quarry.offset.length() * (genes.lead / speed));
    let chase = (aim.unit() * speed - predator.body.velocity).unit() + wander * genes.hunt_wander;
    quarry.is_target.select(chase, wander + quarry.offset.unit() * genes.stalk)
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn add_predator(&mut self, fish: Newcomer, food: f64) {
        let (predator, lane) = self.predators.push(self.simd);
        predator.body.enter(lane, fish, &self.predator_build.life);
        let heading = libm::atan2f(fish.velocity.y, fish.velocity.x) / TAU;
        predator.wander_angle.set(lane, if heading < 0.0 { heading + 1.0 } else { heading });
        predator.rng.issue(lane, &mut self.luck.rng);
        self.hunters.push(Hunter { number: self.ledger.predators.total as u32, food, hunt: None });
        self.ledger.predators.entered(fish.ancestors);
    }

    #[inline(always)]
    pub fn predators_steer(&mut self) {
        let jitter = JITTER / TAU * (self.config.pace as f32).sqrt();
        let key = RngKey::new(self.luck.seed, self.step, Purpose::Wander as u8);
        for index in 0..self.predators.len() {
            let quarry = self.sense_quarry(index);
            let predator = &mut self.predators[index];
            let turn = (2.0 * predator.rng.uniform(key) - 1.0) * jitter;
            predator.wander_angle = wrap(predator.wander_angle + turn);
            predator.body.steering =
                steering(&self.tactics, predator, &quarry, self.predator_build.top_speed);
            self.correct_predators(index, &quarry);
        }
    }

    #[inline(always)]
    fn sense_quarry(&self, index: usize) -> Quarry<S> {
        let (own, zero) = (&self.predators[index].body, Vec2::zero(self.simd));
        let mut quarry = Quarry { is_target: Mask::zero(self.simd), offset: zero, velocity: zero };
        for lane in own.alive.lanes() {
            let position = own.position.get(lane);
            let name = match &self.hunters[self.predators.place(index, lane)].hunt {
                Some(hunt) => {
                    quarry.is_target.set(lane, true);
                    hunt.target
                }
                None if self.tactics.stalk > 0.0 => self.school.lowest_score(self.simd, position, 0.0).0,
                None => continue,
            };
            if let Some((prey, prey_lane)) = self.school.find(name) {
                quarry.offset.set(lane, prey.position.get(prey_lane) - position);
                quarry.velocity.set(lane, prey.velocity.get(prey_lane));
            }
        }
        quarry
    }
}
