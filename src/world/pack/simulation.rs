//! The state of an episode, and the order of a step.

use super::body::{Bodies, Body};
use super::genes::{PredatorGenes, PreyGenes};
use super::metrics::Counts;
use super::settings::Config;
use super::start::Start;
use super::streams;
use super::terrain::Terrain;
use crate::world::prelude::*;

/// Every list has its full capacity from the start, so a step allocates nothing.
pub struct Simulation<S: Simd> {
    pub simd: S,
    pub now: Now,
    pub config: Config,
    pub counts: Counts,
    pub catches: Catches,
    /// The prey's, and then the wolves'.
    pub odometers: [Odometer<S>; 2],

    pub terrain: Terrain,
    pub nest: Point,
    pub food: Vec<Point>,
    /// Where the items that are taken go.
    pub regrowth: Stream,

    /// Those alive.
    pub prey: Bodies<S>,
    pub prey_controller: Controller<S, PreyGenes>,
    /// The wolves, with the alpha first.
    pub predators: Bodies<S>,
    pub predator_controller: Controller<S, PredatorGenes>,
}

impl<S: Simd> Stepped<S> for Simulation<S> {
    const FIRST: Side = Side::Predator;

    type Config = Config;
    type PreyGenes = PreyGenes;
    type PredatorGenes = PredatorGenes;

    #[inline(always)]
    fn begin(setup: Setup<'_, S, Self>) -> Result<Self> {
        let start = Start::draw(&setup.config, &mut setup.now.stream(streams::START))?;
        Ok(Self::new(setup, start))
    }

    #[inline(always)]
    fn before_decisions(&mut self, _: &mut Recorder<'_>) -> Result<()> {
        self.turn_at_random();
        Ok(())
    }

    #[inline(always)]
    fn between_decisions(&mut self) {}

    #[inline(always)]
    fn after_decisions(&mut self) -> Result<()> {
        self.move_predators();
        self.move_prey();
        self.bite();
        self.counts.note_formation(&self.predators, &self.predator_controller);
        self.counts.end_step();
        self.now.step += 1;
        Ok(())
    }

    #[inline(always)]
    fn is_out_of_time(&self) -> bool {
        self.now.step == self.config.steps
    }

    #[inline(always)]
    fn is_decided(&self) -> bool {
        self.config.prey > 0 && self.prey.count() == 0
    }

    fn earned(&self, side: Side, agent: usize) -> f64 {
        match side {
            Side::Prey => self.counts.prey_outcome(agent, self.now.step, &self.config),
            Side::Predator => self.catches.of(agent),
        }
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        self.prey.count() + self.predators.count()
    }

    fn end(&mut self, recorder: &mut Recorder<'_>, agent_steps: u64) -> Outcome {
        self.counts.record_deaths(&self.config, recorder);
        self.counts
            .metrics(&self.config, self.now.step, self.odometers.each_ref().map(Odometer::total))
            .outcome(agent_steps)
            .with_agents(Side::Prey, self.counts.prey_outcomes(self.now.step, &self.config))
            .with_agents(Side::Predator, self.catches.totals())
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn new(setup: Setup<'_, S, Self>, start: Start) -> Self {
        let Setup { simd, now, config, prey_controller, predator_controller, .. } = setup;
        let (mut stream, dt) = (now.stream(streams::AGENTS), config.dt as f32);
        Self {
            simd,
            now,
            config,
            counts: Counts::new(&config),
            catches: Catches::new(start.wolves.len()),
            odometers: [
                Odometer::new(simd, config.prey_speed * dt),
                Odometer::new(simd, config.wolf_speed * dt),
            ],
            terrain: Terrain { obstacles: start.obstacles },
            nest: start.nest,
            food: start.food,
            regrowth: now.stream(streams::REGROWTH),
            predators: Body::crowd(simd, &start.wolves, &mut stream),
            predator_controller,
            prey: Body::crowd(simd, &start.prey, &mut stream),
            prey_controller,
        }
    }

    #[inline(always)]
    fn turn_at_random(&mut self) {
        let (whether, which_way) = (self.now.key(streams::TURN), self.now.key(streams::DIRECTION));
        for agent in self.predators.iter_mut().chain(self.prey.iter_mut()) {
            agent.turn_at_random(self.config.turn_chance, whether, which_way);
        }
    }
}
