//! Food: where it appears, who sees it and eats it, and who starves.

use super::body::{Body, first_within};
use super::network::PreyAction;
use super::sight::Occluder;
use super::simulation::Simulation;
use super::stimuli::Bearing;
use super::streams;
use crate::world::prelude::*;

pub const RADIUS: f32 = 0.25;
/// Steps between new items.
const INTERVAL: u32 = 70;
/// † A prey eats an item this near.
const REACH: f32 = 0.72;
/// Satiety that an item gives. Full is 1.
const MEAL: f32 = 0.5;
/// Satiety lost in a step.
const HUNGER: f32 = 0.0005;

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn spawn_food(&mut self) -> Result<()> {
        if self.now.step.is_multiple_of(INTERVAL) && self.food.len() < self.config.prey() {
            let spot = self.free_spot(RADIUS, &mut self.now.agent_stream(streams::FOOD, 0))?;
            self.food.push(spot);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn starve(&mut self) {
        let Some(too_long_ago) = self.now.step.checked_sub(self.config.mfi) else { return };
        // Backward, so that a removal moves no prey that is yet to be looked at.
        for index in (0..self.prey.len()).rev() {
            let prey = &mut self.prey[index];
            let starving = prey.body.alive & !prey.starved & prey.last_meal.lt(too_long_ago);
            prey.starved |= starving;
            for lane in starving.lanes().rev() {
                let prey = &self.prey[index];
                let number = prey.number.get(lane);
                self.counts.starved(number, prey.last_meal.get(lane));
                if self.config.remove_starved {
                    self.counts.removed(number, self.now.step);
                    self.remove_prey(self.prey.place(index, lane));
                }
            }
        }
    }

    /// Each item goes to the first prey that can reach it.
    #[inline(always)]
    pub fn graze(&mut self) {
        for item in (0..self.food.len()).rev() {
            let Some(place) = first_within(&self.prey, REACH, self.food[item]) else { continue };
            self.food.swap_remove(item);
            let (prey, lane) = self.prey.at_mut(place);
            self.counts.fed(prey.number.get(lane), prey.last_meal.get(lane), self.now.step);
            prey.last_meal.set(lane, self.now.step);
            prey.satiety.set(lane, (prey.satiety.get(lane) + MEAL).min(1.0));
        }
        for prey in self.prey.iter_mut() {
            prey.satiety -= HUNGER;
        }
    }

    #[inline(always)]
    pub fn seek_food(&mut self, index: usize, action: &PreyAction<S>) {
        let (prey, genes) = (&self.prey[index], self.prey_controller.genes(index));
        let hungry = prey.satiety.le(genes.appetite + 2.0 * action.appetite);
        let pull = genes.food / prey.satiety.max(HUNGER) * gain(action.food);
        let strength = hungry.select(pull, action.shun * genes.food);
        for (number, &item) in self.food.iter().enumerate() {
            let sees = match self.food_seen.get(index * self.food.len() + number) {
                Some(&seen) => seen & strength.gt(0.0),
                None => self.sees_food(&prey.body, strength.gt(0.0), item),
            };
            if sees.any() {
                let Bearing { toward, nearness, .. } =
                    Bearing::new(prey.body.position, item, self.config.prey_sight);
                self.stimuli.add(sees, hungry.select(toward, -toward), strength * nearness);
            }
        }
    }

    /// Those of the prey `looking` that see an item.
    #[inline(always)]
    pub fn sees_food(&self, body: &Body<S>, looking: Mask<S>, item: Point) -> Mask<S> {
        let mut sees = looking & body.within(self.config.prey_sight + RADIUS, item);
        for lane in sees.lanes() {
            if Occluder::FOOD_BY_PREY.hides(self.simd, &self.prey, body.position.get(lane), item) {
                sees.set(lane, false);
            }
        }
        sees
    }
}
