//! The state of an episode, and the order of a step.

use super::body::{Agent, Agents};
use super::genes::{PreyGenes, WolfGenes};
use super::metrics::Ledger;
use super::settings::Config;
use super::start::Layout;
use super::streams::Purpose;
use super::terrain::Terrain;
use crate::error::Result;
use crate::policy::Inference;
use crate::random::{RngKey, Stream};
use crate::simd::{Point, Simd};
use crate::world::play::Stepped;
use crate::world::{Episode, Outcome};

/// Every list has its full capacity from the start, so a step allocates nothing.
pub struct Simulation<S: Simd> {
    pub simd: S,
    seed: u64,
    pub config: Config,
    pub ledger: Ledger,

    pub terrain: Terrain,
    pub nest: Point,
    pub food: Vec<Point>,
    /// Where the items that are taken go.
    pub regrowth: Stream,

    /// The alpha first.
    pub wolves: Agents<S>,
    pub wolf_genes: WolfGenes,
    pub wolf_network: Option<Inference<S>>,
    /// The living.
    pub prey: Agents<S>,
    pub prey_genes: PreyGenes,
    pub prey_network: Option<Inference<S>>,
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn step(&mut self) {
        self.turn_at_random();
        self.wolves_decide();
        self.prey_decide();
        self.move_wolves();
        self.move_prey();
        self.bite();
        self.ledger.note_formation(&self.wolves, self.wolf_genes.ring);
        self.ledger.end_step();
    }

    #[inline(always)]
    pub fn new(simd: S, config: Config, genes: (PreyGenes, WolfGenes), layout: Layout, seed: u64) -> Self {
        let mut stream = Purpose::Agents.stream(seed);
        Self {
            simd,
            seed,
            config,
            ledger: Ledger::new(&config),
            terrain: Terrain { obstacles: layout.obstacles },
            nest: layout.nest,
            food: layout.food,
            regrowth: Purpose::Regrowth.stream(seed),
            wolves: Agent::crowd(simd, &layout.wolves, &mut stream),
            wolf_genes: genes.1,
            wolf_network: None,
            prey: Agent::crowd(simd, &layout.prey, &mut stream),
            prey_genes: genes.0,
            prey_network: None,
        }
    }

    #[inline(always)]
    fn turn_at_random(&mut self) {
        let whether = RngKey::new(self.seed, self.ledger.steps(), Purpose::Turn as u8);
        let whither = RngKey::new(self.seed, self.ledger.steps(), Purpose::Direction as u8);
        for agent in self.wolves.iter_mut().chain(self.prey.iter_mut()) {
            agent.turn_at_random(self.config.turn_chance, whether, whither);
        }
    }
}

impl<S: Simd> Stepped<S> for Simulation<S> {
    #[inline(always)]
    fn begin(simd: S, episode: &mut Episode<'_>) -> Result<Self> {
        let config = Config::read(episode.settings.values());
        let genes = (PreyGenes::read(episode.prey.genes()), WolfGenes::read(episode.predator.genes()));
        let layout = Layout::draw(&config, &mut Purpose::Layout.stream(episode.seed))?;
        let mut pack = Self::new(simd, config, genes, layout, episode.seed);
        pack.prey_network = Inference::of(simd, episode.prey);
        pack.wolf_network = Inference::of(simd, episode.predator);
        Ok(pack)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.ledger.steps() == self.config.steps || (self.config.prey > 0 && self.prey.count() == 0)
    }

    #[inline(always)]
    fn agents_present(&self) -> usize {
        self.wolves.count() + self.prey.count()
    }

    #[inline(always)]
    fn play_step(&mut self, _: &mut Episode<'_>) -> Result<()> {
        self.step();
        Ok(())
    }

    #[inline(always)]
    fn end(&mut self, episode: &mut Episode<'_>, agent_steps: u64) -> Outcome {
        self.ledger.record_deaths(&self.config, episode);
        self.ledger.metrics(&self.config).outcome(agent_steps)
    }
}
