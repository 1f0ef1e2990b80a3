//! The state of an episode, and the order of a step.

use super::body::{Build, advance};
use super::genes::{PredatorGenes, PreyGenes, Senses};
use super::imagined_locks::Imagination;
use super::metrics::Ledger;
use super::predators::Predator;
use super::prey::{Instincts, Prey};
use super::settings::Config;
use super::sight::Cone;
use super::stimuli::Compass;
use super::streams::Now;
use super::targeting::{Lock, Sighting};
use crate::error::Result;
use crate::policy::Inference;
use crate::simd::{Crowd, Mask, Point, Simd};
use crate::world::play::Stepped;
use crate::world::{Episode, Outcome};

/// Stimuli besides those of predators and food: an imagined lock, the centre, the heading, five from mates and
/// a network's own.
const OTHER_STIMULI: usize = 9;

/// Every list has its full capacity from the start, so a step allocates nothing.
pub struct Simulation<S: Simd> {
    pub simd: S,
    pub now: Now,
    pub config: Config,
    pub ledger: Ledger,
    pub food: Vec<Point>,
    pub compass: Compass<S>,

    pub herd: Crowd<S, Prey<S>>,
    /// The place in the herd of each prey, by its number.
    pub places: Vec<Option<usize>>,
    pub instincts: Instincts,
    pub imagination: Option<Imagination>,
    pub prey_network: Option<Inference<S>>,
    /// For each item, which prey see it, of the block that a network last observed for.
    pub food_seen: Vec<Mask<S>>,

    pub pride: Crowd<S, Predator<S>>,
    pub predator_build: Build,
    pub tactics: PredatorGenes,
    pub predator_network: Option<Inference<S>>,
    pub cone: Cone,
    pub locks: Vec<Option<Lock>>,
    /// What the predator that last looked around saw.
    pub sightings: Vec<Sighting>,
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    fn step(&mut self, episode: &mut Episode<'_>) -> Result<()> {
        self.spawn_food()?;
        self.starve();
        self.graze();
        self.prey_commit();
        self.prey_decide();
        self.hunt();
        self.predators_decide(episode);
        advance(self.simd, &mut self.herd, Build::PREY);
        advance(self.simd, &mut self.pride, self.predator_build);
        self.now.step += 1;
        Ok(())
    }

    pub fn new(simd: S, episode: &Episode<'_>) -> Self {
        let config = Config::read(episode.settings.values());
        let (prey, predators) = (config.prey(), config.predators);
        let genes = PreyGenes::read(episode.prey.genes());
        Self {
            simd,
            now: Now { seed: episode.seed, step: 0 },
            config,
            ledger: Ledger::new(&config),
            food: Vec::with_capacity(prey),
            compass: Compass::with_capacity(predators + prey + OTHER_STIMULI),
            herd: Crowd::with_capacity(prey),
            places: (0..prey).map(Some).collect(),
            instincts: Instincts::new(genes, Senses::of(episode.prey)),
            imagination: Imagination::new(episode),
            pride: Crowd::with_capacity(predators),
            predator_build: Build::predator(config.speed_fraction),
            tactics: PredatorGenes::read(episode.predator.genes()),
            prey_network: Inference::of(simd, episode.prey),
            food_seen: Vec::with_capacity(prey),
            predator_network: Inference::of(simd, episode.predator),
            cone: Cone::new(&config),
            locks: vec![None; predators],
            sightings: Vec::with_capacity(prey),
        }
    }

    #[inline(always)]
    pub fn remove_prey(&mut self, place: usize) {
        self.herd.remove(self.simd, place);
        self.places.fill(None);
        for (place, (prey, lane)) in self.herd.agents().enumerate() {
            self.places[prey.number.get(lane) as usize] = Some(place);
        }
    }
}

impl<S: Simd> Stepped<S> for Simulation<S> {
    #[inline(always)]
    fn begin(simd: S, episode: &mut Episode<'_>) -> Result<Self> {
        let mut savanna = Self::new(simd, episode);
        savanna.populate()?;
        Ok(savanna)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.now.step == self.config.steps || self.herd.count() == 0
    }

    #[inline(always)]
    fn agents_present(&self) -> usize {
        self.herd.count() + self.pride.count()
    }

    #[inline(always)]
    fn play_step(&mut self, episode: &mut Episode<'_>) -> Result<()> {
        self.step(episode)
    }

    #[inline(always)]
    fn end(&mut self, episode: &mut Episode<'_>, agent_steps: u64) -> Outcome {
        for predator in 0..self.pride.count() {
            self.release(predator, episode);
        }
        self.ledger.record_fates(episode);
        self.ledger.metrics(self.now.step).outcome(agent_steps)
    }
}
