//! The distance that the agents of one side have moved.

use crate::simd::{F32, Lanes, MOST_LANES, Mask, Simd, TINY, U32};

/// A full stride is counted in so many whole units. Sums of whole numbers do not depend on their order, and so not on
/// the width of a vector.
const UNITS_A_STRIDE: f32 = 65_536.0;
/// The lanes are emptied after so many moves, which leaves each move room for 32 full strides.
const MOVES_BETWEEN_SUMS: u32 = 1024;

pub struct Odometer<S: Simd> {
    units_a_length: f32,
    lanes: U32<S>,
    moves: u32,
    /// By lane.
    earlier_units: [u64; MOST_LANES],
}

impl<S: Simd> Odometer<S> {
    /// For agents that cover about `full_stride` in a step at their top speed.
    #[inline(always)]
    pub fn new(simd: S, full_stride: f32) -> Self {
        let units_a_length = UNITS_A_STRIDE / full_stride.max(TINY);
        Self { units_a_length, lanes: U32::zero(simd), moves: 0, earlier_units: [0; MOST_LANES] }
    }

    /// Counts a move of one block, in the lanes that are `alive`.
    #[inline(always)]
    pub fn add(&mut self, alive: Mask<S>, length: F32<S>) {
        self.lanes += (length * self.units_a_length + 0.5).only(alive).to_whole();
        self.moves += 1;
        if self.moves == MOVES_BETWEEN_SUMS {
            for lane in 0..F32::<S>::WIDTH {
                self.earlier_units[lane] = self.units(lane);
            }
            (self.lanes, self.moves) = (U32::zero(alive.simd()), 0);
        }
    }

    #[inline(always)]
    fn units(&self, lane: usize) -> u64 {
        self.earlier_units[lane] + u64::from(self.lanes.get(lane))
    }

    #[inline(always)]
    pub fn clear(&mut self, lanes: Mask<S>) {
        self.lanes = lanes.select(U32::zero(lanes.simd()), self.lanes);
        lanes.lanes().for_each(|lane| self.earlier_units[lane] = 0);
    }

    /// Over all agents and steps.
    pub fn total(&self) -> f64 {
        self.total_in(Mask::splat(self.lanes.simd(), true))
    }

    pub fn total_in(&self, lanes: Mask<S>) -> f64 {
        lanes.lanes().map(|lane| self.units(lane)).sum::<u64>() as f64 / f64::from(self.units_a_length)
    }
}
