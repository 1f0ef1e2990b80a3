//! Evolve predator and prey strategies in published simulations, and compare them with the papers' own.
//!
//! A [`World`] is a simulation with two sides, and a [`Policy`] says how one of them behaves. A [`Comparison`] plays
//! fixed policies on shared seeds, and a [`Run`] evolves one as an [`Experiment`] describes. Both play their episodes
//! on an [`Evaluator`], and give the same bytes for any number of threads.
//!
//! ```
//! use redqueen::{Comparison, Evaluator, Registry, Settings, Side};
//!
//! let world = Registry::default().find("savanna")?;
//! let (prey, predators) = (world.spec().role(Side::Prey), world.spec().role(Side::Predator));
//! let comparison = Comparison::new(
//!     Settings::new(world).with("steps", 500)?,
//!     vec![prey.preset("unaware")?, prey.preset("intention")?],
//!     vec![predators.preset("chaser")?],
//! );
//! let tournament = comparison.episodes(10).run(&Evaluator::new(None)?)?;
//!
//! // Prey that know when they are hunted live longer.
//! let gain = &tournament.differences[0].difference;
//! assert!(gain.significant && gain.estimate.mean > Some(0.0));
//! # Ok::<(), redqueen::Error>(())
//! ```
//!
//! To add a world, implement [`World`] and give it to [`Registry::with`], as `examples/burrow/` does. Then
//! [`command_line`] is the whole `redqueen` program with that world in it. `examples/meadow/` is a spatial world with
//! replays, a network, mixed [`Team`]s and a paper.

// So that a unit test can use a world from `examples/`.
#[cfg(test)]
extern crate self as redqueen;

mod cli;
mod digits;
mod error;
mod eval;
mod files;
mod grouping;
mod input;
mod policy;
#[cfg(feature = "python")]
mod python;
mod random;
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
pub use policy::{AgentNetwork, Gene, Origin, Policy, Preset, Role, Side, Signal, Species, Team};
pub use run::experiment::Experiment;
pub use run::job::run::Run;
pub use run::store::summary::{Standing, Summary};
pub use stats::{Difference, Estimate};
pub use study::{Cell, Comparison, Contrast, MemberOutcome, Tournament};
pub use world::{
    Agents, Arena, Episode, Metric, Outcome, Registry, Setting, Settings, Snapshot, Spec, World,
};
