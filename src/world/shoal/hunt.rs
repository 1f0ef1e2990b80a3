//! A hunt, from the lock through the target's call for help to the meal.

use std::cmp::Reverse;

use super::family::Name;
use super::simulation::Simulation;
use crate::policy::Side;
use crate::simd::{Point, Simd};
use crate::world::scene::Fate;

/// The thesis's. A predator hunts while it has less food than this. It is born with 1.
pub const HUNGRY_BELOW: f64 = 0.4;
/// Ours. The food in one prey.
const MEAL: f64 = 0.5;
/// Ours. A predator eats a target that is nearer than this.
pub const BITE: f32 = 10.0;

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
    lock: f32,
    called: bool,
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
    fn distractor(&self) -> Option<Name> {
        Some(self.hunt?.distractor?.name)
    }
}

/// Working memory of a call.
pub struct Roll {
    /// Every target and distractor.
    engaged: Vec<Name>,
    asked: Vec<(Reverse<u32>, Name)>,
}

impl Roll {
    pub fn with_capacity(prey: usize, predators: usize) -> Self {
        Self { engaged: Vec::with_capacity(2 * predators), asked: Vec::with_capacity(prey) }
    }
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

    #[inline(always)]
    pub fn call(&mut self) {
        if self.instincts.altruism == 0.0 {
            return;
        }
        for place in 0..self.hunters.len() {
            if let Some(hunt) = self.hunters[place].hunt
                && !hunt.called
                && let Some(spot) = self.spot_within(self.config.alarm_range, place, hunt.target)
            {
                self.list_neighbours(spot);
                let distractor = self.volunteer(hunt.target).map(|name| Distractor { name, turned: false });
                self.ledger.calls_accepted += u64::from(distractor.is_some());
                self.hunters[place].hunt = Some(Hunt { called: true, distractor, ..hunt });
            }
        }
    }

    #[inline(always)]
    pub fn eat(&mut self) {
        let hunger = self.config.pace / f64::from(self.config.hunger_steps);
        for place in 0..self.hunters.len() {
            if let Some(Hunt { target, .. }) = self.hunters[place].hunt
                && self.spot_within(BITE, place, target).is_some()
                && let Some(age) = self.school.kill(target)
            {
                let distracting = self.hunters.iter().any(|hunter| hunter.distractor() == Some(target));
                self.ledger.prey_eaten(age, age < self.prey_build.life.maturity, distracting);
                self.deaths.push((Side::Prey, target, Fate::EATEN));
                self.hunters[place].food += MEAL;
            }
            self.hunters[place].food -= hunger;
        }
    }

    /// Afterwards every target is alive.
    #[inline(always)]
    pub fn end_hunts(&mut self) {
        for hunter in &mut self.hunters {
            hunter.hunt.take_if(|hunt| !self.school.is_alive(hunt.target));
        }
    }

    /// Where a prey is, if it is alive and nearer than `range` to the predator at `place`.
    #[inline(always)]
    fn spot_within(&self, range: f32, place: usize, prey: Name) -> Option<Point> {
        let ((prey, prey_lane), (predator, lane)) = (self.school.find(prey)?, self.predators.at(place));
        let spot = prey.position.get(prey_lane);
        ((spot - predator.body.position.get(lane)).length_squared() < range * range).then_some(spot)
    }

    /// Lists the prey in sight of `spot` that are old enough to be asked, oldest first.
    #[inline(always)]
    fn list_neighbours(&mut self, spot: Point) {
        let least_age = self.instincts.min_age * self.prey_build.life.lifespan as f32;
        let (vision, asked) = (self.config.vision, &mut self.roll.asked);
        asked.clear();
        for prey in self.school.fish.iter() {
            let in_sight = prey.body.position.to(spot).length_squared().lt(vision * vision);
            for lane in (prey.body.alive & in_sight & prey.body.age.to_real().ge(least_age)).lanes() {
                asked.push((Reverse(prey.body.age.get(lane)), prey.name.get(lane)));
            }
        }
        asked.sort_unstable();
    }

    /// The first of the listed neighbours that is free and accepts.
    fn volunteer(&mut self, caller: Name) -> Option<Name> {
        let (Roll { engaged, asked }, genes) = (&mut self.roll, &self.instincts);
        engaged.clear();
        engaged.extend(self.hunters.iter().filter_map(|hunter| Some(hunter.hunt?.target)));
        engaged.extend(self.hunters.iter().filter_map(Hunter::distractor));
        engaged.sort_unstable();
        let mut free =
            asked.iter().map(|&(_, name)| name).filter(|name| engaged.binary_search(name).is_err());
        free.find(|&name| {
            let kinship = self.school.family.kinship(name, caller);
            self.luck.answers.uniform()
                < genes.altruism * (1.0 - genes.kin_weight + genes.kin_weight * kinship)
        })
    }
}
