//! The two ways of laying agents out in lanes, behind one set of operations, so that the same rules serve both.

use crate::simd::{F32, Lanes, Mask, Simd, TrueLanes, U32};

/// What a lane stands for. Each episode in a simulation has a *slot*.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// An agent. The one episode has slot 0, and what belongs to the whole of it is the same in every lane.
    Agents,
    /// An episode, whose slot is its lane. A block holds the agent of one number from each episode.
    Episodes,
}

impl Layout {
    #[inline(always)]
    pub fn slots<S: Simd>(self) -> usize {
        if self == Self::Agents { 1 } else { F32::<S>::WIDTH }
    }

    /// That of the episode in a `lane`.
    #[inline(always)]
    pub fn slot(self, lane: usize) -> usize {
        if self == Self::Agents { 0 } else { lane }
    }

    /// Those of the episode in a `slot`.
    #[inline(always)]
    pub fn lanes<S: Simd>(self, simd: S, slot: usize) -> Mask<S> {
        if self == Self::Agents { Mask::splat(simd, true) } else { Mask::only(simd, slot) }
    }

    /// The blocks that so many `agents` of each episode take.
    #[inline(always)]
    pub fn blocks<S: Simd>(self, agents: usize) -> usize {
        if self == Self::Agents { agents.div_ceil(F32::<S>::WIDTH) } else { agents }
    }

    /// The block and lane of an `agent` of the episode in a `slot`.
    #[inline(always)]
    pub fn place<S: Simd>(self, slot: usize, agent: usize) -> (usize, usize) {
        if self == Self::Agents { (agent / F32::<S>::WIDTH, agent % F32::<S>::WIDTH) } else { (agent, slot) }
    }

    /// The number of the agent in each lane of a `block`.
    #[inline(always)]
    pub fn numbers<S: Simd>(self, simd: S, block: usize) -> U32<S> {
        match self {
            Self::Agents => U32::lane_numbers(simd) + (block * F32::<S>::WIDTH) as u32,
            Self::Episodes => U32::splat(simd, block as u32),
        }
    }

    /// The agents in some `lanes` of a block, in order. A turn has at most one agent of each episode.
    #[inline(always)]
    pub fn turns<S: Simd>(self, lanes: Mask<S>) -> impl Iterator<Item = Turn> + use<S> {
        let lanes = if self == Self::Agents { lanes.lanes() } else { lanes.lanes().first_only() };
        lanes.map(move |lane| self.turn(lane))
    }

    /// That of the agent in a `lane`.
    #[inline(always)]
    pub fn turn(self, lane: usize) -> Turn {
        Turn((self == Self::Agents).then_some(lane))
    }

    /// That of the first agent with the least of these `values`, none of which is NaN.
    #[inline(always)]
    pub fn least<S: Simd>(self, values: F32<S>) -> Turn {
        Turn(if self == Self::Agents { values.le(values.least()).lanes().next() } else { None })
    }

    /// One lane of each episode that has any among `lanes`, which is also its slot.
    #[inline(always)]
    pub fn slots_among<S: Simd>(self, lanes: Mask<S>) -> TrueLanes {
        if self == Self::Agents { self.any(lanes).lanes().first_only() } else { lanes.lanes() }
    }

    /// The lanes of each episode that has an agent among `lanes`.
    #[inline(always)]
    pub fn any<S: Simd>(self, lanes: Mask<S>) -> Mask<S> {
        if self == Self::Agents { Mask::splat(lanes.simd(), lanes.any()) } else { lanes }
    }

    /// How many agents each episode has among `lanes`.
    #[inline(always)]
    pub fn count<S: Simd>(self, lanes: Mask<S>) -> U32<S> {
        if self == Self::Agents { U32::splat(lanes.simd(), lanes.count()) } else { lanes.ones() }
    }
}

/// One agent of each episode, out of a block.
#[derive(Clone, Copy)]
pub struct Turn(Option<usize>);

impl Turn {
    /// What that agent has of some `values` of its block, in every lane of its episode.
    #[inline(always)]
    pub fn of<S: Simd, V: Lanes<S>>(self, values: &V) -> V {
        match self.0 {
            Some(lane) => values.of_lane(lane),
            None => *values,
        }
    }

    /// The lanes of the episodes that have an agent in this turn, which was taken from these `lanes`.
    #[inline(always)]
    pub fn episodes<S: Simd>(self, lanes: Mask<S>) -> Mask<S> {
        if self.0.is_some() { Mask::splat(lanes.simd(), true) } else { lanes }
    }

    /// Those of some `lanes` of its block that hold that agent.
    #[inline(always)]
    pub fn among<S: Simd>(self, lanes: Mask<S>) -> Mask<S> {
        match self.0 {
            Some(lane) => lanes & Mask::only(lanes.simd(), lane),
            None => lanes,
        }
    }
}
