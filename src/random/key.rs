//! Which random numbers a rule gets in a step of an episode.

use super::mix::mix;
use super::stream::Stream;

/// One use of random numbers in a world, such as placing food. Each use has its own numbers, so a rule that draws
/// more or fewer leaves the others as they were. The number is part of the world's results.
#[derive(Clone, Copy)]
pub struct StreamId(pub u8);

/// An episode's seed, and the step being played, from 0.
#[derive(Clone, Copy)]
pub struct Now {
    pub seed: u64,
    pub step: u32,
}

impl Now {
    #[inline(always)]
    pub fn key(self, id: StreamId) -> RngKey {
        RngKey(mix(self.seed, u64::from(self.step) << 8 | u64::from(id.0)))
    }

    /// The draws of one use in this step.
    pub fn stream(self, id: StreamId) -> Stream {
        Stream::new(self.key(id).0)
    }

    /// The same, for one of several agents.
    pub fn agent_stream(self, id: StreamId, agent: u32) -> Stream {
        Stream::new(mix(self.key(id).0, agent.into()))
    }
}

/// A hash of an episode, a step and a use.
#[derive(Clone, Copy)]
pub struct RngKey(pub(super) u64);
