//! Prey cross a cylinder of water while a predator stalks them. `docs/reef.md` gives the rules.
//!
//! From Conti, "Prey and predator: synthetic senses in a simulated marine environment". Lengths are in metres and
//! times in seconds, and z points up. The paper gives mechanisms but no numbers, so every constant is ours.
//!
//! The rules serve either [`Layout`]. Both tracks between a prey and a predator sit in the prey's lane.

mod body;
mod decisions;
mod genes;
mod jitter;
mod metrics;
mod network;
mod predators;
mod prey;
mod scene;
mod seaweed;
mod senses;
mod settings;
mod simulation;
mod start;
mod streams;
mod targeting;
#[cfg(test)]
mod tests;
mod tracks;

use self::genes::{PREDATOR, PREY};
use self::metrics::{Metrics, REWARD};
use self::settings::Config;
use crate::world::prelude::*;

static SPEC: Spec = Spec::new("reef", Config::TABLE, PREY, PREDATOR, Metrics::TABLE)
    .about("Stalking and flight in three dimensions, by sight and lateral line (Conti)")
    .agents(Side::Prey, Agents::new(REWARD, |settings| Config::read(settings.values()).prey).setting("prey"))
    .agents(
        Side::Predator,
        Agents::new(CATCHES, |settings| Config::read(settings.values()).predators).setting("predators"),
    )
    .citation(include_str!("paper.bib"))
    .paper(include_str!("paper.toml"), include_str!("figures.csv"));

#[derive(Default)]
pub struct Reef;

impl Small for Reef {
    const MOST_AGENTS_A_LANE: f64 = 1.25;

    type Slots<S: Simd> = simulation::Simulation<S>;
}

impl Vectorised for Reef {
    type Simulation<S: Simd> = simulation::Simulation<S>;
}

impl World for Reef {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        play(self, episode)
    }

    fn check(&self, settings: &Settings) -> Result<()> {
        Config::read(settings.values()).check()
    }

    fn side_by_side(&self) -> Option<SideBySide> {
        Some(SideBySide::of::<Self>())
    }
}
