//! Whole runs: playing one or its replicates to the end, and reading them back to compare them.

pub mod ancestry;
pub mod curves;
pub mod forecast;
pub mod lookup;
pub mod ranking;
pub mod replicates;
pub mod run;
pub mod status;
pub mod summaries;
#[cfg(test)]
mod time_limit_tests;
pub mod verdict;
