//! The streams of random numbers.

use crate::world::prelude::*;

/// The founding prey.
pub const PREY: StreamId = StreamId(0);
/// The founding predators.
pub const PREDATORS: StreamId = StreamId(1);
/// The seed of each predator's own draws.
pub const AGENT_SEEDS: StreamId = StreamId(2);
/// How a predator turns as it wanders.
pub const WANDER: StreamId = StreamId(3);
/// Whether a prey answers a call.
pub const ANSWERS: StreamId = StreamId(4);
/// Where a child appears.
pub const BIRTHS: StreamId = StreamId(5);
/// Which prey a famine takes.
pub const FAMINE: StreamId = StreamId(6);

/// The streams that last a whole episode.
pub struct Streams {
    pub agent_seeds: Stream,
    pub answers: Stream,
    pub births: Stream,
    pub famine: Stream,
}

impl Streams {
    pub fn new(now: Now) -> Self {
        let [agent_seeds, answers, births, famine] =
            [AGENT_SEEDS, ANSWERS, BIRTHS, FAMINE].map(|id| now.stream(id));
        Self { agent_seeds, answers, births, famine }
    }
}
