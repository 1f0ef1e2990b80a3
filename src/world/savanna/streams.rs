//! The streams of random numbers.

use crate::world::prelude::*;

/// Where the agents stand at first, and their seeds.
pub const START: StreamId = StreamId(0);
/// Where a new item appears.
pub const FOOD: StreamId = StreamId(1);
/// The bin of direction that an agent picks.
pub const BIN: StreamId = StreamId(2);
/// Its heading within that bin.
pub const ANGLE: StreamId = StreamId(3);
/// The noise in its speed.
pub const SPEED: StreamId = StreamId(4);
/// Whether a prey begins to imagine a lock.
pub const IMAGINE: StreamId = StreamId(5);
/// The predator and the length of that lock.
pub const IMAGINED_LOCK: StreamId = StreamId(6);
/// Whether a predator that has strayed sees nothing.
pub const BLINDNESS: StreamId = StreamId(7);
/// Whether a predator keeps its target.
pub const KEEP_TARGET: StreamId = StreamId(8);
/// Which new target it picks.
pub const PICK_TARGET: StreamId = StreamId(9);
