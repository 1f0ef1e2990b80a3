//! A view for each kind of result: its tables and its pictures.

pub mod artifacts;
pub mod audit;
pub mod compare;
pub mod curves;
pub mod distil;
mod explain;
pub mod grid;
pub mod invade;
pub mod league;
pub mod list;
pub mod missing;
pub mod population;
pub mod progress;
pub mod ranking;
pub mod reproduce;
pub mod shared_team;
pub mod status;
mod summary;
pub mod sweep;
pub mod templates;
pub mod verdict;
