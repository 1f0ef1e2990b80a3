//! The state of an episode, and the order of a step.

use super::body::{BodySpec, advance};
use super::genes::{PredatorGenes, PreyGenes, Senses};
use super::imagined_locks::ImaginedLocks;
use super::metrics::Counts;
use super::predators::Predator;
use super::prey::{Prey, PreyRules};
use super::settings::Config;
use super::sight::Cone;
use super::stimuli::Stimuli;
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
    pub counts: Counts,
    pub food: Vec<Point>,
    pub stimuli: Stimuli<S>,

    pub prey: Crowd<S, Prey<S>>,
    /// The place in the herd of each prey, by its number.
    pub places: Vec<Option<usize>>,
    pub prey_rules: PreyRules,
    pub imagined_locks: Option<ImaginedLocks>,
    pub prey_network: Option<Inference<S>>,
    /// For each item, which prey see it, of the block that a network last observed for.
    pub food_seen: Vec<Mask<S>>,

    pub predators: Crowd<S, Predator<S>>,
    pub predator_spec: BodySpec,
    pub predator_genes: PredatorGenes,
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
        advance(self.simd, &mut self.prey, BodySpec::PREY);
        advance(self.simd, &mut self.predators, self.predator_spec);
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
            counts: Counts::new(&config),
            food: Vec::with_capacity(prey),
            stimuli: Stimuli::with_capacity(predators + prey + OTHER_STIMULI),
            prey: Crowd::with_capacity(prey),
            places: (0..prey).map(Some).collect(),
            prey_rules: PreyRules::new(genes, Senses::of(episode.prey)),
            imagined_locks: ImaginedLocks::new(episode),
            predators: Crowd::with_capacity(predators),
            predator_spec: BodySpec::predator(config.speed_fraction),
            predator_genes: PredatorGenes::read(episode.predator.genes()),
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
        self.prey.remove(self.simd, place);
        self.places.fill(None);
        for (place, (prey, lane)) in self.prey.agents().enumerate() {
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
        self.now.step == self.config.steps || self.prey.count() == 0
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        self.prey.count() + self.predators.count()
    }

    #[inline(always)]
    fn play_step(&mut self, episode: &mut Episode<'_>) -> Result<()> {
        self.step(episode)
    }

    #[inline(always)]
    fn end(&mut self, episode: &mut Episode<'_>, agent_steps: u64) -> Outcome {
        for predator in 0..self.predators.count() {
            self.release(predator, episode);
        }
        self.counts.record_fates(episode);
        self.counts.metrics(self.now.step).outcome(agent_steps)
    }
}
