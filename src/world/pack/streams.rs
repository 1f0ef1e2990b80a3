//! The streams of random numbers.

use crate::world::prelude::*;

/// Where everything stands at first.
pub const START: StreamId = StreamId(0);
/// Each agent's first direction, and the seed of its own draws.
pub const AGENTS: StreamId = StreamId(1);
/// Where a food item goes when it is taken.
pub const REGROWTH: StreamId = StreamId(2);
/// Whether an agent draws a new direction to wander in.
pub const TURN: StreamId = StreamId(3);
/// That direction.
pub const DIRECTION: StreamId = StreamId(4);
