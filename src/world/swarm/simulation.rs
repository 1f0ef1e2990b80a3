//! The state of an episode, and the order of a step.

use super::body::{Exit, PREDATOR_RADIUS, PREY_RADIUS};
use super::genes::{PredatorGenes, PreyGenes};
use super::metrics::{Counts, Metrics};
use super::obstacles::{Obstacle, TARGET, TARGET_RADIUS, crashes};
use super::predators::Predators;
use super::prey::Prey;
use super::settings::Config;
use super::start::Start;
use crate::error::Result;
use crate::policy::Inference;
use crate::simd::Simd;
use crate::world::play::Stepped;
use crate::world::{Episode, Outcome};

pub struct Simulation<S: Simd> {
    simd: S,
    config: Config,
    step: u32,
    pub obstacles: Vec<Obstacle>,
    pub prey: Prey<S>,
    pub predators: Predators<S>,
    pub counts: Counts,
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn new(simd: S, start: Start, config: &Config, genes: (PreyGenes, PredatorGenes), seed: u64) -> Self {
        Self {
            simd,
            config: *config,
            step: 0,
            obstacles: start.obstacles,
            predators: Predators::new(
                simd,
                start.predators,
                genes.1,
                config.predator_sight,
                start.prey.len(),
            ),
            prey: Prey::new(simd, start.prey, genes.0, config.prey_sight, seed),
            counts: Counts::default(),
        }
    }

    /// There must be a prey left.
    #[inline(always)]
    pub fn step(&mut self) {
        self.prey.steer(self.simd, &self.predators.bodies, &self.obstacles, self.step);
        self.prey.bodies.advance();
        self.predators.steer(self.simd, &self.prey.bodies, &self.obstacles);
        self.predators.bodies.advance();
        self.crash();
        self.ram();
        self.arrive();
        self.step += 1;
    }

    #[inline(always)]
    fn crash(&mut self) {
        let (prey, predators) = (&mut self.prey.bodies, &mut self.predators.bodies);
        for block in 0..prey.crowd.len() {
            let lanes = crashes(self.simd, &self.obstacles, &prey.crowd[block], PREY_RADIUS);
            self.counts.crashed += prey.remove(block, lanes, Exit::Crashed);
        }
        for block in 0..predators.crowd.len() {
            let body = &predators.crowd[block];
            let lanes = crashes(self.simd, &self.obstacles, body, PREDATOR_RADIUS)
                | body.within(TARGET_RADIUS, TARGET);
            predators.remove(block, lanes, Exit::Crashed);
        }
    }

    #[inline(always)]
    fn ram(&mut self) {
        let (prey, predators, mut any) = (&mut self.prey.bodies, &mut self.predators.bodies, false);
        for body in predators.crowd.iter_mut() {
            body.collides = body.touching(self.simd, prey);
            any |= body.collides.any();
        }
        if any {
            for block in 0..prey.crowd.len() {
                let lanes = prey.crowd[block].touching(self.simd, predators);
                self.counts.caught += prey.remove(block, lanes, Exit::Collided);
            }
            for block in 0..predators.crowd.len() {
                predators.remove(block, predators.crowd[block].collides, Exit::Collided);
            }
        }
    }

    #[inline(always)]
    fn arrive(&mut self) {
        let prey = &mut self.prey.bodies;
        for block in 0..prey.crowd.len() {
            let lanes = prey.crowd[block].within(TARGET_RADIUS - PREY_RADIUS, TARGET);
            self.counts.home += prey.remove(block, lanes, Exit::Home);
        }
    }
}

impl<S: Simd> Stepped<S> for Simulation<S> {
    #[inline(always)]
    fn begin(simd: S, episode: &mut Episode<'_>) -> Result<Self> {
        let config = Config::read(episode.settings.values());
        let genes = (PreyGenes::read(episode.prey.genes()), PredatorGenes::read(episode.predator.genes()));
        let mut swarm = Self::new(simd, Start::draw(&config, episode.seed), &config, genes, episode.seed);
        swarm.prey.network = Inference::of(simd, episode.prey);
        swarm.predators.network = Inference::of(simd, episode.predator);
        Ok(swarm)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.step == self.config.steps || self.prey.bodies.count() == 0
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        (self.prey.bodies.count() + self.predators.bodies.count()) as usize
    }

    #[inline(always)]
    fn play_step(&mut self, _: &mut Episode<'_>) -> Result<()> {
        self.step();
        Ok(())
    }

    #[inline(always)]
    fn end(&mut self, _: &mut Episode<'_>, agent_steps: u64) -> Outcome {
        let Counts { home, caught, crashed } = self.counts;
        let [success, caught, crashed] =
            [home, caught, crashed].map(|n| f64::from(n) / f64::from(self.config.prey));
        Metrics { success, duration: self.step.into(), caught, crashed }.outcome(agent_steps)
    }
}
