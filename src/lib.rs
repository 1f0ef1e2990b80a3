//! Evolve predator and prey strategies in published simulations, and compare them with the papers' own.

mod cli;
mod error;
mod eval;
mod files;
mod input;
mod policy;
mod report;
mod run;
mod search;
mod simd;
mod stats;
mod study;
mod world;

pub use cli::command_line;
pub use error::{Error, ErrorKind, Result};
pub use eval::Evaluator;
pub use policy::{Gene, Origin, Policy, Preset, Role, Side, Species};
pub use run::{Experiment, Run, Standing, Summary};
pub use stats::{Difference, Estimate};
pub use study::{Cell, Comparison, Contrast, Tournament};
pub use world::{Episode, Metric, Outcome, Registry, Setting, Settings, Spec, World};
