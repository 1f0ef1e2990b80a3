//! Deaths, births and famine, and the limits on how far a population may grow.

use std::f32::consts::TAU;

use super::body::NewFish;
use super::family::PreyNumber;
use super::simulation::Simulation;
use super::targeting::Hunter;
use crate::world::prelude::*;
use crate::world::scene::Fate;

/// The thesis's. Famine takes one prey in this many.
const FAMINE_TAKES_ONE_IN: usize = 10;
/// Ours. Even the largest number of founders stays below this, as long as famine keeps up with the births.
const MOST_PREY: usize = 20_000;
/// Ours. Only hunger holds predators back, and they are born full.
const MOST_PREDATORS: usize = 5000;
/// Ours. At 20 bytes for each prey that has lived, this bounds the memory that grows with an episode's length.
const MOST_IN_FAMILY: usize = 1_000_000;

pub const OLD_AGE: Fate = Fate::Died("old age");

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn add_prey(&mut self, fish: NewFish, parent: Option<PreyNumber>) {
        self.prey.add(fish, parent, &self.prey_spec.life);
        self.counts.prey.entered(fish, parent);
    }

    #[inline(always)]
    pub fn add_predator(&mut self, fish: NewFish, parent: Option<u32>, food: f64) {
        let (predator, lane) = self.predators.push();
        predator.body.enter(lane, fish, &self.predator_spec.life);
        let heading = libm::atan2f(fish.velocity.y, fish.velocity.x) / TAU;
        predator.wander_angle.set(lane, if heading < 0.0 { heading + 1.0 } else { heading });
        predator.rng.seed_lane(lane, &mut self.streams.agent_seeds);
        let number = self.counts.predators.total as u32;
        predator.number.set(lane, number);
        self.hunters.push(Hunter { number, parent, food, hunt: None });
        self.counts.predators.entered(fish, parent);
    }

    #[inline(always)]
    pub fn prey_die_and_breed(&mut self) {
        let life = self.prey_spec.life;
        for index in 0..self.prey.crowd.len() {
            for lane in self.prey.crowd[index].body.at_lifespan(&life).lanes() {
                self.kill_prey(self.prey.crowd[index].number.get(lane), OLD_AGE);
            }
            for lane in self.prey.crowd[index].body.due_to_breed().lanes() {
                let parent = &mut self.prey.crowd[index];
                let (child, number) =
                    (parent.body.breed(lane, &life, &mut self.streams.births), parent.number.get(lane));
                self.add_prey(child, Some(number));
            }
        }
    }

    /// Closes the gaps in one pass, since thousands may die in one step.
    #[inline(always)]
    pub fn predators_die(&mut self) {
        let mut kept = 0;
        for place in 0..self.hunters.len() {
            let (predator, lane) = self.predators.at(place);
            let age = predator.body.age.get(lane);
            let is_old = age >= self.predator_spec.life.lifespan;
            if is_old || self.hunters[place].food <= 0.0 {
                let fate = if is_old { OLD_AGE } else { Fate::STARVED };
                self.deaths.push((Side::Predator, self.hunters[place].number, fate));
                self.counts.predators.left(age);
                continue;
            }
            if kept < place {
                let source = *predator;
                let (gap, gap_lane) = self.predators.at_mut(kept);
                gap.copy_lane(gap_lane, &source, lane);
                self.hunters[kept] = self.hunters[place];
            }
            kept += 1;
        }
        for last in (kept..self.hunters.len()).rev() {
            self.predators.remove(last);
        }
        self.hunters.truncate(kept);
    }

    #[inline(always)]
    pub fn predators_breed(&mut self) {
        let life = self.predator_spec.life;
        for index in 0..self.predators.len() {
            for lane in self.predators[index].body.due_to_breed().lanes() {
                let child = self.predators[index].body.breed(lane, &life, &mut self.streams.births);
                self.add_predator(child, Some(self.hunters[self.predators.place(index, lane)].number), 1.0);
            }
        }
    }

    /// Draws its victims by selection sampling: each prey in turn, with the chance that keeps all sets of them
    /// equally likely.
    #[inline(always)]
    pub fn famine(&mut self) {
        let mut undecided = self.prey.count();
        if undecided < self.config.famine_at() {
            return;
        }
        let mut victims = undecided.div_ceil(FAMINE_TAKES_ONE_IN) as u64;
        for index in 0..self.prey.crowd.len() {
            for lane in self.prey.crowd[index].body.alive.lanes() {
                if self.streams.famine.below(undecided as u64) < victims {
                    self.kill_prey(self.prey.crowd[index].number.get(lane), Fate::STARVED);
                    victims -= 1;
                }
                undecided -= 1;
            }
        }
    }

    pub fn refuse_runaway_growth(&self) -> Result<()> {
        let fix = |kind| format!("raise `{kind}_maturity` or `{kind}_interval`, or lower `{kind}_births`");
        let fault = if self.prey.count() > MOST_PREY {
            format!("the prey breed faster than famine takes them, and passed {MOST_PREY}; {}", fix("prey"))
        } else if self.hunters.len() > MOST_PREDATORS {
            format!(
                "the predators breed faster than they starve, and passed {MOST_PREDATORS}; {}",
                fix("predator")
            )
        } else if self.prey.family.count() > MOST_IN_FAMILY {
            format!(
                "the prey's family tree passed {MOST_IN_FAMILY} fish; lower `steps` or `prey`, {}",
                fix("prey")
            )
        } else {
            return Ok(());
        };
        Err(Error::input(format!("at step {} {fault}", self.now.step)))
    }

    #[inline(always)]
    fn kill_prey(&mut self, number: PreyNumber, fate: Fate) {
        if let Some(age) = self.prey.kill(number) {
            self.counts.prey.left(age);
            self.deaths.push((Side::Prey, number, fate));
        }
    }
}
