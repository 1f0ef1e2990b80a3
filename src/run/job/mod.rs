//! Whole runs: playing one, its replicates or a grid of them to the end, and reading them back to compare them.

pub mod ancestry;
pub mod curves;
pub mod forecast;
pub mod grid;
pub mod lookup;
pub mod overview;
pub mod ranking;
pub mod replicates;
pub mod run;
pub mod status;
pub mod summaries;
#[cfg(test)]
mod time_limit_tests;
pub mod verdict;
