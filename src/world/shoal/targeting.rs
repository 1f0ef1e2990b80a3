//! Which prey a predator goes for, and for how long.

use super::body::Body;
use super::family::PreyNumber;
use super::genes::PredatorGenes;
use super::simulation::Simulation;
use super::sorted_prey::Prey;
use crate::world::prelude::*;

/// The thesis's. A predator hunts while it has less food than this. It is born with 1.
pub const HUNGRY_BELOW: f64 = 0.4;

/// The part of a predator that is handled one at a time.
#[derive(Clone, Copy)]
pub struct Hunter {
    /// In the order of birth.
    pub number: u32,
    pub parent: Option<u32>,
    pub food: f64,
    pub hunt: Option<Hunt>,
}

/// It lasts until the predator or its current target dies.
#[derive(Clone, Copy)]
pub struct Hunt {
    pub target: PreyNumber,
    /// The target's score when it was picked.
    pub lock: f32,
    pub called: bool,
    /// It may have died since.
    pub distractor: Option<Distractor>,
}

#[derive(Clone, Copy)]
pub struct Distractor {
    pub number: PreyNumber,
    /// Whether it has given up swimming at the predator.
    pub turned: bool,
}

impl Hunter {
    pub fn distractor(&self) -> Option<PreyNumber> {
        Some(self.hunt?.distractor?.number)
    }
}

/// The prey that a predator attends to: its target, or else the nearest.
pub struct Target<S: Simd> {
    pub locked: Mask<S>,
    pub offset: Vec2<S>,
    pub velocity: Vec2<S>,
}

impl<S: Simd> Simulation<S> {
    /// Each hungry predator locks on the prey with the lowest score, or changes to it if that score is low enough.
    #[inline(always)]
    pub fn choose_targets(&mut self) {
        for (hunter, (predator, lane)) in self.hunters.iter_mut().zip(self.predators.agents()) {
            if hunter.food >= HUNGRY_BELOW {
                continue;
            }
            self.counts.hungry_steps += 1;
            let PredatorGenes { youth_bias, retarget, .. } =
                *self.predator_team.genes_of(predator.body.founder.get(lane) as usize);
            let bias = youth_bias / self.prey_spec.life.lifespan as f32;
            let (target, lock) =
                lowest_score(&self.prey.crowd, self.prey_spec.top_speed, (&predator.body, lane), bias);
            let hunt = hunter.hunt.get_or_insert(Hunt { target, lock, called: false, distractor: None });
            if target != hunt.target && lock < retarget * hunt.lock {
                (hunt.target, hunt.lock) = (target, lock);
            }
        }
    }

    /// Afterwards every target is alive.
    #[inline(always)]
    pub fn end_hunts(&mut self) {
        for hunter in &mut self.hunters {
            hunter.hunt.take_if(|hunt| !self.prey.is_alive(hunt.target));
        }
    }

    #[inline(always)]
    pub fn locate_targets(&self, index: usize) -> Target<S> {
        let (own, zero) = (&self.predators[index].body, Vec2::zero(self.simd));
        let mut target = Target { locked: Mask::zero(self.simd), offset: zero, velocity: zero };
        for lane in own.alive.lanes() {
            let position = own.position.get(lane);
            let number = match &self.hunters[self.predators.place(index, lane)].hunt {
                Some(hunt) => {
                    target.locked.set(lane, true);
                    hunt.target
                }
                None if self.predator_team.genes(index).stalk.get(lane) > 0.0 => {
                    lowest_score(&self.prey.crowd, self.prey_spec.top_speed, (own, lane), 0.0).0
                }
                None => continue,
            };
            if let Some((prey, prey_lane)) = self.prey.find(number) {
                target.offset.set(lane, prey.position.get(prey_lane) - position);
                target.velocity.set(lane, prey.velocity.get(prey_lane));
            }
        }
        target
    }

    /// Where a prey is, if it is alive and nearer than `range` to the predator at `place`.
    #[inline(always)]
    pub fn spot_within(&self, range: f32, place: usize, prey: PreyNumber) -> Option<Point> {
        let ((prey, prey_lane), (predator, lane)) = (self.prey.find(prey)?, self.predators.at(place));
        let spot = prey.position.get(prey_lane);
        ((spot - predator.body.position.get(lane)).length_squared() < range * range).then_some(spot)
    }
}

/// The prey with the lowest score, which is its distance from the `predator` in a lane × (1 + `bias` × its age),
/// and that score. A network's preference changes the distance. The first in place wins a tie. Some prey must be alive.
#[inline(always)]
fn lowest_score<S: Simd>(
    crowd: &Crowd<S, Prey<S>>,
    top_speed: f32,
    (predator, lane): (&Body<S>, usize),
    bias: f32,
) -> (PreyNumber, f32) {
    let (simd, point) = (predator.alive.simd(), predator.position.get(lane));
    let preference = &predator.network_state.preference;
    let mut preferred = None;
    if preference.exists() {
        preferred = Some((
            preference.of_lane(lane),
            LocalAxes::along(Vec2::splat(simd, predator.velocity.get(lane))),
        ));
    }
    let (mut lowest, mut blocks) = (F32::splat(simd, f32::INFINITY), U32::zero(simd));
    for (index, Prey { body, .. }) in crowd.iter().enumerate() {
        let factor = 1.0 + body.age.to_real() * bias;
        let mut square = body.position.to(point).length_squared() * (factor * factor);
        if let Some((preference, axes)) = preferred {
            square *=
                preference.factor_in_plane(axes, -body.position.to(point), body.velocity * (1.0 / top_speed));
        }
        let lower = body.alive & square.lt(lowest);
        lowest = lower.select(square, lowest);
        blocks = lower.select(U32::splat(simd, index as u32), blocks);
    }
    let (square, mut first) = (lowest.least(), usize::MAX);
    for lane in lowest.le(square).lanes() {
        first = first.min(crowd.place(blocks.get(lane) as usize, lane));
    }
    let (prey, lane) = crowd.at(first);
    (prey.number.get(lane), square.sqrt())
}
