//! Wolves hunt in formation, among obstacles, after prey that carry food to a nest. `docs/pack.md` gives the rules.
//!
//! From Vallesa Sánchez and Weitzenfeld, "Multi-Agent Formations in a Herd of Wolves Hunting Model". Lengths are
//! in metres and times in seconds. The paper gives almost no numbers, so a constant is ours unless it says
//! otherwise. The rules serve either [`Layout`].

mod body;
mod counts;
mod genes;
mod metrics;
mod motion;
mod network;
mod predators;
mod prey;
mod scene;
mod settings;
mod simulation;
mod start;
mod streams;
mod targeting;
mod terrain;
#[cfg(test)]
mod tests;

use self::genes::{PREDATOR, PREY};
use self::metrics::{Metrics, PREY_FITNESS};
use self::settings::Config;
use crate::world::prelude::*;

static SPEC: Spec = Spec::new("pack", Config::TABLE, PREY, PREDATOR, Metrics::TABLE)
    .about("Wolves that hunt foraging prey in formation (Vallesa Sánchez and Weitzenfeld)")
    .agents(
        Side::Prey,
        Agents::new(PREY_FITNESS, |settings| Config::read(settings.values()).prey).setting("prey"),
    )
    .agents(
        Side::Predator,
        Agents::new(CATCHES, |settings| 1 + Config::read(settings.values()).betas).setting("betas"),
    )
    .idle_genes(genes::idle)
    .citation(include_str!("paper.bib"))
    .paper(include_str!("paper.toml"), include_str!("figures.csv"));

#[derive(Default)]
pub struct Pack;

impl Small for Pack {
    const MOST_AGENTS_A_LANE: f64 = 1.25;

    type Slots<S: Simd> = simulation::Simulation<S>;
}

impl Vectorised for Pack {
    type Simulation<S: Simd> = simulation::Simulation<S>;
}

impl World for Pack {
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
