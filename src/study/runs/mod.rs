//! Questions about runs that have been played: their curves, their champions' verdicts, and how they rank.

pub mod best;
pub mod curves;
pub mod ranking;
pub mod summaries;
pub mod verdict;
