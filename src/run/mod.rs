//! An evolutionary run: its experiment, its folder and its generation loop.

mod arena;
mod camp;
mod camp_reader;
mod checkpoint;
mod clock;
mod entries;
mod evolution;
pub(crate) mod exhibits;
mod experiment;
mod final_test;
mod finale;
mod folder;
mod forecast;
mod generation_loop;
mod hall;
mod harvest;
mod history;
mod journal;
mod logs;
mod reader;
mod replicates;
mod resolved;
mod shortlist;
mod summary;

pub(crate) use clock::Limits;
pub(crate) use entries::Entry;
pub use experiment::Experiment;
pub(crate) use experiment::MAX_GENERATIONS;
pub(crate) use folder::{EXPERIMENT, PLOTS, check_unused, unused_path};
pub(crate) use forecast::Forecast;
pub use generation_loop::Run;
pub(crate) use history::{Group, History, Reference, References, Row};
pub(crate) use replicates::{Job, Replicated};
pub use summary::{Standing, Summary};
