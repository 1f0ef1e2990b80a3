//! The state of an episode, and the order of a step.

use super::body::{Build, HOME_RADIUS, advance, first_within};
use super::compass::Compass;
use super::food;
use super::imagination::Imagination;
use super::ledger::Ledger;
use super::luck::{Now, Purpose};
use super::parameters::{Config, PredatorGenes, PreyGenes, Senses};
use super::predators::Predator;
use super::prey::{Instincts, Prey};
use super::sight::Cone;
use super::targets::{Lock, Sighting};
use crate::error::{Error, Result};
use crate::policy::Inference;
use crate::random::Stream;
use crate::simd::{Crowd, Mask, Point, Simd};
use crate::world::play::Stepped;
use crate::world::{Episode, Outcome};

/// Ours. Draws after which a spot is taken not to exist.
const PLACEMENT_TRIES: usize = 100_000;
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
    pub fn populate(&mut self) -> Result<()> {
        let mut stream = self.now.stream(Purpose::Start, 0);
        for number in 0..self.config.prey() {
            let spot = self.free_spot(Build::PREY.radius, &mut stream)?;
            let (prey, lane) = self.herd.push(self.simd);
            prey.body.enter(lane, spot, Build::PREY, &mut stream);
            prey.number.set(lane, number as u32);
            prey.satiety.set(lane, 1.0);
        }
        for _ in 0..self.config.predators {
            let spot = self.free_spot(self.predator_build.radius, &mut stream)?;
            let (predator, lane) = self.pride.push(self.simd);
            predator.body.enter(lane, spot, self.predator_build, &mut stream);
        }
        Ok(())
    }

    /// A spot in the home disc where a body of this `radius` touches no other.
    #[inline(always)]
    pub fn free_spot(&self, radius: f32, stream: &mut Stream) -> Result<Point> {
        for _ in 0..PLACEMENT_TRIES {
            let spot = stream.in_disc(HOME_RADIUS);
            if first_within(&self.herd, radius + Build::PREY.radius, spot).is_none()
                && first_within(&self.pride, radius + self.predator_build.radius, spot).is_none()
                && self.food.iter().all(|&item| (item - spot).length() > radius + food::RADIUS)
            {
                return Ok(spot);
            }
        }
        Err(Error::input("the savanna has no room for another body; lower `ratio` or `predators`"))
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
