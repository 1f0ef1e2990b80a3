//! Playing batches of episodes on threads, and on MPI ranks.

mod batch;
#[cfg(feature = "mpi")]
pub(crate) mod cluster;
#[cfg(feature = "python")]
pub(crate) mod environment;
mod evaluator;
mod fault;
mod progress;
mod runner;
mod seeds;
#[cfg(feature = "python")]
pub(crate) mod slots;
mod work;

pub(crate) use batch::{Failure, MAX_BATCH, MAX_EPISODES, Pairing, Played};
pub use evaluator::Evaluator;
pub(crate) use evaluator::MAX_THREADS;
pub(crate) use progress::{Goal, Progress, Silent};
pub(crate) use seeds::{MAX_SEED, Purpose, Seeds};
