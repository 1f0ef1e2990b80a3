//! The state of an episode, and the order of a step.

use super::body::{Bodies, Body};
use super::genes::{PredatorGenes, PreyGenes};
use super::metrics::Counts;
use super::settings::Config;
use super::start::Start;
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
    pub counts: Counts,

    pub terrain: Terrain,
    pub nest: Point,
    pub food: Vec<Point>,
    /// Where the items that are taken go.
    pub regrowth: Stream,

    /// The alpha first.
    pub predators: Bodies<S>,
    pub predator_genes: PredatorGenes,
    pub predator_network: Option<Inference<S>>,
    /// The living.
    pub prey: Bodies<S>,
    pub prey_genes: PreyGenes,
    pub prey_network: Option<Inference<S>>,
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn step(&mut self) {
        self.turn_at_random();
        self.predators_decide();
        self.prey_decide();
        self.move_predators();
        self.move_prey();
        self.bite();
        self.counts.note_formation(&self.predators, self.predator_genes.ring);
        self.counts.end_step();
    }

    #[inline(always)]
    pub fn new(simd: S, config: Config, genes: (PreyGenes, PredatorGenes), start: Start, seed: u64) -> Self {
        let mut stream = Purpose::Bodies.stream(seed);
        Self {
            simd,
            seed,
            config,
            counts: Counts::new(&config),
            terrain: Terrain { obstacles: start.obstacles },
            nest: start.nest,
            food: start.food,
            regrowth: Purpose::Regrowth.stream(seed),
            predators: Body::crowd(simd, &start.wolves, &mut stream),
            predator_genes: genes.1,
            predator_network: None,
            prey: Body::crowd(simd, &start.prey, &mut stream),
            prey_genes: genes.0,
            prey_network: None,
        }
    }

    #[inline(always)]
    fn turn_at_random(&mut self) {
        let whether = RngKey::new(self.seed, self.counts.steps(), Purpose::Turn as u8);
        let which_way = RngKey::new(self.seed, self.counts.steps(), Purpose::Direction as u8);
        for agent in self.predators.iter_mut().chain(self.prey.iter_mut()) {
            agent.turn_at_random(self.config.turn_chance, whether, which_way);
        }
    }
}

impl<S: Simd> Stepped<S> for Simulation<S> {
    #[inline(always)]
    fn begin(simd: S, episode: &mut Episode<'_>) -> Result<Self> {
        let config = Config::read(episode.settings.values());
        let genes = (PreyGenes::read(episode.prey.genes()), PredatorGenes::read(episode.predator.genes()));
        let start = Start::draw(&config, &mut Purpose::Start.stream(episode.seed))?;
        let mut pack = Self::new(simd, config, genes, start, episode.seed);
        pack.prey_network = Inference::of(simd, episode.prey);
        pack.predator_network = Inference::of(simd, episode.predator);
        Ok(pack)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.counts.steps() == self.config.steps || (self.config.prey > 0 && self.prey.count() == 0)
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        self.predators.count() + self.prey.count()
    }

    #[inline(always)]
    fn play_step(&mut self, _: &mut Episode<'_>) -> Result<()> {
        self.step();
        Ok(())
    }

    #[inline(always)]
    fn end(&mut self, episode: &mut Episode<'_>, agent_steps: u64) -> Outcome {
        self.counts.record_deaths(&self.config, episode);
        self.counts.metrics(&self.config).outcome(agent_steps)
    }
}
