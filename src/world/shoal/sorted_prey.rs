//! The prey, stored so that those near each other share a block.
//!
//! Sums over prey run in the order of storage. So that order, and when it changes, never depend on the width of
//! a vector.

use super::body::{Body, NewFish};
use super::family::{Family, PreyNumber};
use super::life_history::LifeHistory;
use crate::world::prelude::*;

/// Flocks hold together, so an order stays good for this many steps.
const STEPS_BETWEEN_SORTS: u32 = 64;
/// The height of a band of the sort, in multiples of `vision`. A flock seldom straddles two.
const BAND_VISIONS: f32 = 4.0;
/// The family tree starts with room for this many full generations.
pub const GENERATIONS: usize = 4;

block! {
    pub struct Prey<S> {
        pub body: Body<S>,
        pub number: U32<S>,
    }
}

pub struct SortedPrey<S: Simd> {
    /// The dead keep their lanes until the next sort.
    pub crowd: Crowd<S, Prey<S>>,
    pub family: Family,
    alive: usize,
    /// The place in `crowd` of each prey, by number, while it lives.
    places: Vec<Option<u32>>,
    band_height: f32,
    /// Working memory of the sort: each prey's band, distance along it and place, and the crowd to fill.
    order: Vec<(i32, i32, usize)>,
    sorted: Crowd<S, Prey<S>>,
}

impl<S: Simd> SortedPrey<S> {
    /// With room for this many prey `alive` at once.
    pub fn new(simd: S, alive: usize, vision: f32) -> Self {
        let all = GENERATIONS * alive;
        Self {
            crowd: Crowd::with_capacity(simd, alive),
            family: Family::with_capacity(all),
            alive: 0,
            places: Vec::with_capacity(all),
            band_height: BAND_VISIONS * vision,
            order: Vec::with_capacity(alive),
            sorted: Crowd::with_capacity(simd, alive),
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.alive
    }

    #[inline(always)]
    pub fn is_alive(&self, number: PreyNumber) -> bool {
        self.places[number as usize].is_some()
    }

    /// The block and lane of a prey, if it is alive.
    #[inline(always)]
    pub fn find(&self, number: PreyNumber) -> Option<(&Body<S>, usize)> {
        let (prey, lane) = self.crowd.at(self.places[number as usize]? as usize);
        Some((&prey.body, lane))
    }

    #[inline(always)]
    pub fn find_mut(&mut self, number: PreyNumber) -> Option<(&mut Body<S>, usize)> {
        let (prey, lane) = self.crowd.at_mut(self.places[number as usize]? as usize);
        Some((&mut prey.body, lane))
    }

    #[inline(always)]
    pub fn add(&mut self, fish: NewFish, parent: Option<PreyNumber>, life: &LifeHistory) {
        self.places.push(Some(self.crowd.count() as u32));
        let (prey, lane) = self.crowd.push();
        prey.body.enter(lane, fish, life);
        prey.number.set(lane, self.family.add(parent));
        self.alive += 1;
    }

    /// Gives the age at which it died, unless it was dead already.
    #[inline(always)]
    pub fn kill(&mut self, number: PreyNumber) -> Option<u32> {
        let (prey, lane) = self.crowd.at_mut(self.places[number as usize].take()? as usize);
        prey.body.alive.set(lane, false);
        self.alive -= 1;
        Some(prey.body.age.get(lane))
    }

    /// Now and then, drops the dead and sorts the rest along a path that snakes through the square in bands.
    #[inline(always)]
    pub fn keep_sorted(&mut self, step: u32) {
        if !step.is_multiple_of(STEPS_BETWEEN_SORTS) && self.crowd.count() < 2 * self.alive {
            return;
        }
        self.order.clear();
        for (index, prey) in self.crowd.iter().enumerate() {
            for lane in prey.body.alive.lanes() {
                let Point { x, y } = prey.body.position.get(lane);
                let band = (y / self.band_height) as i32;
                let along = if band % 2 == 0 { x } else { -x };
                self.order.push((band, along as i32, self.crowd.place(index, lane)));
            }
        }
        self.order.sort_unstable();
        self.sorted.clear();
        for &(_, _, place) in &self.order {
            let (source, from) = self.crowd.at(place);
            self.places[source.number.get(from) as usize] = Some(self.sorted.count() as u32);
            let (prey, lane) = self.sorted.push();
            prey.copy_lane(lane, source, from);
        }
        std::mem::swap(&mut self.crowd, &mut self.sorted);
    }
}
