//! Which prey a predator goes for, and for how long.

use super::family::Name;
use super::simulation::Simulation;
use crate::simd::{Lanes, Mask, Point, Simd, Vec2};

/// The thesis's. A predator hunts while it has less food than this. It is born with 1.
pub const HUNGRY_BELOW: f64 = 0.4;

/// The part of a predator that is handled one at a time.
#[derive(Clone, Copy)]
pub struct Hunter {
    /// In the order of birth.
    pub number: u32,
    pub food: f64,
    pub hunt: Option<Hunt>,
}

/// It lasts until the predator or its present target dies.
#[derive(Clone, Copy)]
pub struct Hunt {
    pub target: Name,
    /// The target's score when it was picked.
    pub lock: f32,
    pub called: bool,
    /// It may have died since.
    pub distractor: Option<Distractor>,
}

#[derive(Clone, Copy)]
pub struct Distractor {
    pub name: Name,
    /// Whether it has given up swimming at the predator.
    pub turned: bool,
}

impl Hunter {
    pub fn distractor(&self) -> Option<Name> {
        Some(self.hunt?.distractor?.name)
    }
}

/// The prey that a predator attends to: its target, or else the nearest.
pub struct Quarry<S: Simd> {
    pub is_target: Mask<S>,
    pub offset: Vec2<S>,
    pub velocity: Vec2<S>,
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn lock(&mut self) {
        let bias = self.tactics.youth_bias / self.prey_build.life.lifespan as f32;
        for (hunter, (predator, lane)) in self.hunters.iter_mut().zip(self.predators.agents()) {
            if hunter.food >= HUNGRY_BELOW {
                continue;
            }
            self.ledger.hungry_steps += 1;
            let (target, lock) = self.school.lowest_score(self.simd, predator.body.position.get(lane), bias);
            let hunt = hunter.hunt.get_or_insert(Hunt { target, lock, called: false, distractor: None });
            if target != hunt.target && lock < self.tactics.retarget * hunt.lock {
                (hunt.target, hunt.lock) = (target, lock);
            }
        }
    }

    /// Afterwards every target is alive.
    #[inline(always)]
    pub fn end_hunts(&mut self) {
        for hunter in &mut self.hunters {
            hunter.hunt.take_if(|hunt| !self.school.is_alive(hunt.target));
        }
    }

    #[inline(always)]
    pub fn sense_quarry(&self, index: usize) -> Quarry<S> {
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

    /// Where a prey is, if it is alive and nearer than `range` to the predator at `place`.
    #[inline(always)]
    pub fn spot_within(&self, range: f32, place: usize, prey: Name) -> Option<Point> {
        let ((prey, prey_lane), (predator, lane)) = (self.school.find(prey)?, self.predators.at(place));
        let spot = prey.position.get(prey_lane);
        ((spot - predator.body.position.get(lane)).length_squared() < range * range).then_some(spot)
    }
}
