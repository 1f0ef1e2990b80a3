//! Random numbers that are the same on every CPU.

mod counter;
mod mix;
mod stream;

pub(crate) use counter::{CounterRng, RngKey};
pub(crate) use mix::mix;
pub(crate) use stream::Stream;
