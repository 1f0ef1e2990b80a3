//! Food: where it appears, who sees it and eats it, and who starves.

use super::body::{any_within, first_within};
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

    #[inline(always)]
    pub fn graze(&mut self) {
        if any_within(self.simd, &self.prey, REACH, self.food.iter().copied()) {
            self.eat_food();
        }
        for prey in self.prey.iter_mut() {
            prey.satiety -= HUNGER;
        }
    }

    /// Each item goes to the first prey that can reach it.
    #[inline(always)]
    fn eat_food(&mut self) {
        for item in (0..self.food.len()).rev() {
            let Some(place) = first_within(&self.prey, REACH, self.food[item]) else { continue };
            self.food.swap_remove(item);
            let (prey, lane) = self.prey.at_mut(place);
            self.counts.fed(prey.number.get(lane), prey.last_meal.get(lane), self.now.step);
            prey.last_meal.set(lane, self.now.step);
            prey.satiety.set(lane, (prey.satiety.get(lane) + MEAL).min(1.0));
        }
    }

    #[inline(always)]
    pub fn seek_food(&mut self, index: usize, action: &PreyAction<S>) {
        let (prey, genes) = (&self.prey[index], self.prey_team.genes(index));
        let hungry = prey.satiety.le(genes.appetite + 2.0 * action.appetite);
        let pull = genes.food / prey.satiety.max(HUNGER) * gain(action.food);
        let strength = hungry.select(pull, action.shun * genes.food);
        let seeking = prey.body.alive & strength.gt(0.0);
        if !self.food_in_sight.is_known(index) {
            self.look_for_food(index, seeking);
        }
        for &SeenItem { lanes, offset } in self.food_in_sight.of(index) {
            if (lanes & seeking).any() {
                let Bearing { toward, nearness, .. } = Bearing::new(offset, self.config.prey_sight);
                self.stimuli.add(lanes & seeking, hungry.select(toward, -toward), strength * nearness);
            }
        }
    }

    /// Finds the items that the prey `looking` of a block see. Each block does so once in a step, and in order.
    #[inline(always)]
    pub fn look_for_food(&mut self, index: usize, looking: Mask<S>) {
        let (position, range) = (self.prey[index].body.position, self.config.prey_sight + RADIUS);
        self.food_in_sight.begin_block();
        for &item in &self.food {
            let mut sees = looking & position.within(range, item);
            if sees.any() {
                for lane in sees.lanes() {
                    if Occluder::FOOD_BY_PREY.hides(self.simd, &self.prey, position.get(lane), item) {
                        sees.set(lane, false);
                    }
                }
                self.food_in_sight.add(sees, position.to(item));
            }
        }
    }
}

/// An item for each of some prey.
#[derive(Clone, Copy)]
pub struct SeenItem<S: Simd> {
    pub lanes: Mask<S>,
    pub offset: Vec2<S>,
}

/// For each block of prey: the first item that each sees, then the second, and so on. Most items are seen by only a
/// lane or two, so this is far shorter than the list of items.
pub struct FoodInSight<S: Simd> {
    items: Vec<SeenItem<S>>,
    /// Where those of each block begin.
    starts: Vec<usize>,
}

impl<S: Simd> FoodInSight<S> {
    /// There are never more items than `prey`.
    pub fn new(prey: usize) -> Self {
        let blocks = prey.div_ceil(F32::<S>::WIDTH);
        Self { items: Vec::with_capacity(prey * blocks), starts: Vec::with_capacity(blocks) }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.items.clear();
        self.starts.clear();
    }

    #[inline(always)]
    pub fn of(&self, block: usize) -> &[SeenItem<S>] {
        &self.items[self.starts[block]..self.starts.get(block + 1).copied().unwrap_or(self.items.len())]
    }

    #[inline(always)]
    fn is_known(&self, block: usize) -> bool {
        block < self.starts.len()
    }

    #[inline(always)]
    fn begin_block(&mut self) {
        self.starts.push(self.items.len());
    }

    #[inline(always)]
    fn add(&mut self, mut lanes: Mask<S>, offset: Vec2<S>) {
        for item in &mut self.items[self.starts[self.starts.len() - 1]..] {
            item.offset = item.lanes.select(item.offset, offset);
            (item.lanes, lanes) = (item.lanes | lanes, item.lanes & lanes);
        }
        if lanes.any() {
            self.items.push(SeenItem { lanes, offset });
        }
    }
}
