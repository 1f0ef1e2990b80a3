//! A small flock flies to a target through obstacles while a larger one tries to ram it. `docs/swarm.md` gives
//! the rules.
//!
//! From Lupau, "Target-oriented predator and prey swarm control in obstacle-filled environments". Lengths are in
//! prey diameters and times in steps. A constant is the poster's or its program's unless it says otherwise; †
//! marks a rule that only the program has.
//!
//! The rules serve either [`Layout`].

mod body;
mod clusters;
mod decisions;
mod genes;
mod metrics;
mod network;
mod obstacles;
mod predators;
mod prey;
mod scene;
mod settings;
mod simulation;
mod start;
mod streams;
mod targeting;
#[cfg(test)]
mod tests;

use self::genes::{PREDATOR, PREY};
use self::metrics::{Metrics, SUCCESS};
use self::settings::Config;
use crate::world::prelude::*;

static SPEC: Spec = Spec::new("swarm", Config::TABLE, PREY, PREDATOR, Metrics::TABLE)
    .about("A flock that must reach a target through obstacles and ramming predators (Lupau)")
    .agents(
        Side::Prey,
        Agents::new(SUCCESS, |settings| Config::read(settings.values()).prey as usize).setting("prey"),
    )
    .agents(
        Side::Predator,
        Agents::new(CATCHES, |settings| Config::read(settings.values()).predators as usize)
            .setting("predators"),
    )
    .idle_genes(genes::idle)
    .citation(include_str!("paper.bib"))
    .paper(include_str!("paper.toml"), include_str!("figures.csv"));

#[derive(Default)]
pub struct Swarm;

impl Small for Swarm {
    const MOST_AGENTS_A_LANE: f64 = 6.0;

    type Slots<S: Simd> = simulation::Simulation<S>;
}

impl Vectorised for Swarm {
    type Simulation<S: Simd> = simulation::Simulation<S>;
}

impl World for Swarm {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        play(self, episode)
    }

    fn side_by_side(&self) -> Option<SideBySide> {
        Some(SideBySide::of::<Self>())
    }
}
