//! A job is cells × replicates, with one queue and one deadline. A lone run is a job of one.

pub mod ancestry;
mod change;
pub mod forecast;
#[expect(clippy::module_inception)]
mod job;
pub mod lookup;
mod player;
mod queue;
pub mod record;
pub mod run;
#[cfg(test)]
mod time_limit_tests;

pub use change::Request;
pub use job::{Job, Replicated};
