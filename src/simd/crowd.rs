//! Agents stored a vector at a time.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::{F32, Mask, Point, Simd, U32, Vec2};

/// A vector, or a struct of vectors, that holds one agent in each lane. Declare a struct with [`block!`].
pub trait Lanes<S: Simd>: Copy {
    /// Zero or false in every lane.
    fn zero(simd: S) -> Self;

    fn copy_lane(&mut self, to: usize, source: &Self, from: usize);
}

macro_rules! vector_lanes {
    ($($vector:ident = $zero:expr),*) => {$(
        impl<S: Simd> Lanes<S> for $vector<S> {
            #[inline(always)]
            fn zero(simd: S) -> Self {
                Self::splat(simd, $zero)
            }

            #[inline(always)]
            fn copy_lane(&mut self, to: usize, source: &Self, from: usize) {
                self.set(to, source.get(from));
            }
        }
    )*};
}

vector_lanes!(F32 = 0.0, U32 = 0, Mask = false, Vec2 = Point::ZERO);

/// Declares a struct whose fields are all [`Lanes`], and makes it [`Lanes`] too.
macro_rules! block {
    ($(#[$meta:meta])* $vis:vis struct $name:ident<S> {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        $vis struct $name<S: $crate::simd::Simd> {
            $($(#[$field_meta])* $field_vis $field: $kind,)*
        }

        impl<S: $crate::simd::Simd> $crate::simd::Lanes<S> for $name<S> {
            #[inline(always)]
            fn zero(simd: S) -> Self {
                Self { $($field: $crate::simd::Lanes::zero(simd),)* }
            }

            #[inline(always)]
            fn copy_lane(&mut self, to: usize, source: &Self, from: usize) {
                $($crate::simd::Lanes::copy_lane(&mut self.$field, to, &source.$field, from);)*
            }
        }
    };
}
pub(crate) use block;

/// Agents in order, packed without gaps into blocks `B`. It dereferences to the slice of blocks.
///
/// Each lane past the last agent starts as zero, so a mask that is set for every agent marks the lanes in use.
pub struct Crowd<S: Simd, B> {
    blocks: Vec<B>,
    count: usize,
    simd: PhantomData<S>,
}

impl<S: Simd, B: Lanes<S>> Crowd<S, B> {
    /// Holds `agents` without allocating again.
    pub fn with_capacity(agents: usize) -> Self {
        Self { blocks: Vec::with_capacity(agents.div_ceil(F32::<S>::WIDTH)), count: 0, simd: PhantomData }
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
    pub fn push(&mut self, simd: S) -> (&mut B, usize) {
        if self.count.is_multiple_of(F32::<S>::WIDTH) {
            self.blocks.push(B::zero(simd));
        }
        self.count += 1;
        let (block, lane) = self.at_mut(self.count - 1);
        block.copy_lane(lane, &B::zero(simd), 0);
        (block, lane)
    }

    /// Removes every agent, and keeps the memory.
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.count = 0;
    }

    /// Removes the agent at `place`. Those after it each move up one place.
    #[inline(always)]
    pub fn remove(&mut self, simd: S, place: usize) {
        for place in place..self.count {
            let next = place + 1;
            let source = if next < self.count { *self.at(next).0 } else { B::zero(simd) };
            let (block, lane) = self.at_mut(place);
            block.copy_lane(lane, &source, next % F32::<S>::WIDTH);
        }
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
    use crate::simd::{InstructionSet, Kernel};

    /// Numbers 1 to 19, less four: gives the number in every lane, used or not.
    struct Thin;

    impl Kernel for Thin {
        type Output = Vec<u32>;

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> Vec<u32> {
            let mut crowd = Crowd::<S, U32<S>>::with_capacity(19);
            for number in 1..=19 {
                let (block, lane) = crowd.push(simd);
                block.set(lane, number);
            }
            for place in [18, 7, 0, 3] {
                crowd.remove(simd, place);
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
