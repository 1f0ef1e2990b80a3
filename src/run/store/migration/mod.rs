//! Format 1. No other code knows what it lacked.

pub mod files;
pub mod job;
