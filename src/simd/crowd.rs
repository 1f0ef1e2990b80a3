//! Agents stored a vector at a time.

use std::ops::{Deref, DerefMut};

use super::{F32, Lanes, Mask, Simd, outlined};

/// Agents in order, packed without gaps into blocks `B`. It dereferences to the slice of blocks.
///
/// Each lane past the last agent starts as zero, so a mask that is set for every agent marks the lanes in use.
pub struct Crowd<S: Simd, B> {
    blocks: Vec<B>,
    count: usize,
    simd: S,
}

impl<S: Simd, B: Lanes<S>> Crowd<S, B> {
    /// Holds `agents` without allocating again.
    pub fn with_capacity(simd: S, agents: usize) -> Self {
        Self { blocks: Vec::with_capacity(agents.div_ceil(F32::<S>::WIDTH)), count: 0, simd }
    }

    /// The number of agents.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The place in the crowd of the agent in a block's lane.
    #[inline(always)]
    pub fn place(&self, block: usize, lane: usize) -> usize {
        block * F32::<S>::WIDTH + lane
    }

    /// The block and lane of the agent at `place`.
    #[inline(always)]
    pub fn at(&self, place: usize) -> (&B, usize) {
        (&self.blocks[place / F32::<S>::WIDTH], place % F32::<S>::WIDTH)
    }

    #[inline(always)]
    pub fn at_mut(&mut self, place: usize) -> (&mut B, usize) {
        (&mut self.blocks[place / F32::<S>::WIDTH], place % F32::<S>::WIDTH)
    }

    /// The block and lane of each agent, in order.
    #[inline(always)]
    pub fn agents(&self) -> impl Iterator<Item = (&B, usize)> {
        (0..self.count).map(|place| self.at(place))
    }

    /// Adds an agent whose fields are all zero, and returns its block and lane.
    #[inline(always)]
    pub fn push(&mut self) -> (&mut B, usize) {
        let (simd, place) = (self.simd, self.count);
        if place.is_multiple_of(F32::<S>::WIDTH) {
            self.blocks.push(B::zero(simd));
        }
        self.count += 1;
        let (block, lane) = self.at_mut(place);
        *block = Mask::only(simd, lane).select(B::zero(simd), *block);
        (block, lane)
    }

    /// Removes every agent, and keeps the memory.
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.count = 0;
    }

    /// Removes the agent at `place`. Those after it each move up one place.
    pub fn remove(&mut self, place: usize) {
        outlined(
            self.simd,
            #[inline(always)]
            || {
                for place in place..self.count {
                    let next = place + 1;
                    let source = if next < self.count { *self.at(next).0 } else { B::zero(self.simd) };
                    let (block, lane) = self.at_mut(place);
                    block.copy_lane(lane, &source, next % F32::<S>::WIDTH);
                }
            },
        );
        self.count -= 1;
        self.blocks.truncate(self.count.div_ceil(F32::<S>::WIDTH));
    }
}

impl<S: Simd, B> Deref for Crowd<S, B> {
    type Target = [B];

    #[inline(always)]
    fn deref(&self) -> &[B] {
        &self.blocks
    }
}

impl<S: Simd, B> DerefMut for Crowd<S, B> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [B] {
        &mut self.blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{InstructionSet, Kernel, U32};

    /// Numbers 1 to 19, less four: gives the number in every lane, used or not.
    struct Thin;

    impl Kernel for Thin {
        type Output = Vec<u32>;

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> Vec<u32> {
            let mut crowd = Crowd::<S, U32<S>>::with_capacity(simd, 19);
            for number in 1..=19 {
                let (block, lane) = crowd.push();
                block.set(lane, number);
            }
            for place in [18, 7, 0, 3] {
                crowd.remove(place);
            }
            crowd.iter().flat_map(|block| (0..F32::<S>::WIDTH).map(|lane| block.get(lane))).collect()
        }
    }

    #[test]
    fn removal_keeps_the_order_and_clears_the_freed_lanes() {
        for set in InstructionSet::available() {
            assert_eq!(set.run(Thin), [2, 3, 4, 6, 7, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 0]);
        }
    }
}
