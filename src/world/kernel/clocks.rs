//! The seed and the step of each episode in a simulation.

use super::layout::Layout;
use crate::random::{LaneKeys, Now, StreamId};
use crate::simd::{Lanes, MOST_LANES, Mask, Operand, Simd, U32};

pub struct Clocks<S: Simd> {
    layout: Layout,
    /// By slot.
    seeds: [u64; MOST_LANES],
    pub steps: U32<S>,
    /// The lanes that hold an episode.
    pub playing: Mask<S>,
}

impl<S: Simd> Clocks<S> {
    /// With every slot empty.
    #[inline(always)]
    pub fn new(simd: S, layout: Layout) -> Self {
        Self { layout, seeds: [0; MOST_LANES], steps: U32::zero(simd), playing: Mask::zero(simd) }
    }

    #[inline(always)]
    pub fn start(&mut self, slot: usize, seed: u64) {
        let lanes = self.layout.lanes(self.steps.simd(), slot);
        self.seeds[slot] = seed;
        self.steps = lanes.select(U32::zero(lanes.simd()), self.steps);
        self.playing |= lanes;
    }

    #[inline(always)]
    pub fn stop(&mut self, slot: usize) {
        self.playing &= !self.layout.lanes(self.steps.simd(), slot);
    }

    #[inline(always)]
    pub fn tick(&mut self) {
        self.steps += 1;
    }

    #[inline(always)]
    pub fn now(&self, slot: usize) -> Now {
        Now { seed: self.seeds[slot], step: self.steps.get(slot) }
    }

    /// The [key](Now::key) of each lane's episode.
    #[inline(always)]
    pub fn keys(&self, id: StreamId) -> LaneKeys<S> {
        let simd = self.steps.simd();
        match self.layout {
            Layout::Agents => self.now(0).key(id).spread(simd),
            Layout::Episodes => LaneKeys::new(
                simd,
                #[inline(always)]
                |slot| self.now(slot).key(id),
            ),
        }
    }
}
