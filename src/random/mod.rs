//! Random numbers that are the same on every CPU.

mod counter;
mod key;
mod mix;
mod stream;

pub(crate) use counter::{CounterRng, LaneKeys};
pub(crate) use key::{Now, StreamId};
pub(crate) use mix::mix;
pub(crate) use stream::Stream;
