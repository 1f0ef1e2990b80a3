//! The streams of random numbers.

use crate::world::prelude::*;

/// Where the obstacles stand, and their sizes.
pub const OBSTACLES: StreamId = StreamId(0);
/// Where the prey start.
pub const PREY: StreamId = StreamId(1);
/// Where the predators start.
pub const PREDATORS: StreamId = StreamId(2);
/// The seed of each prey's own draws.
pub const AGENT_SEEDS: StreamId = StreamId(3);
/// The direction of a jump.
pub const JUMP_X: StreamId = StreamId(4);
pub const JUMP_Y: StreamId = StreamId(5);
