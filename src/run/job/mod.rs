//! Whole runs: playing one, its replicates or a grid of them to the end, and reading them back to compare them.

pub mod ancestry;
pub mod forecast;
pub mod grid;
pub mod lookup;
mod player;
mod queue;
pub mod record;
pub mod replicates;
pub mod run;
#[cfg(test)]
mod time_limit_tests;
