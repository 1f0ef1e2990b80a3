//! The state of the episodes, and the order of a step.

use std::f32::consts::SQRT_2;

use super::body::{Exit, PREY_RADIUS, TOP_SPEED, TOUCH};
use super::genes::{LONGEST_JUMP, PredatorGenes, PreyGenes};
use super::metrics::Counts;
use super::obstacles::{Obstacle, TARGET, TARGET_RADIUS, crashes};
use super::predators::Predators;
use super::prey::Prey;
use super::settings::Config;
use super::start::Start;
use crate::world::prelude::*;

/// Every list has its full capacity from the start, so a step allocates nothing.
pub struct Simulation<S: Simd> {
    pub simd: S,
    pub layout: Layout,
    pub clocks: Clocks<S>,
    pub config: Config,
    /// By slot.
    catches: Vec<Catches>,
    pub obstacles: Vec<Obstacle<S>>,
    pub prey: Prey<S>,
    pub predators: Predators<S>,
}

impl<S: Simd> Slotted<S> for Simulation<S> {
    #[inline(always)]
    fn empty(setup: Setup<'_, S, Self>, layout: Layout) -> Self {
        let Setup { simd, config, prey_team, predator_team, .. } = setup;
        Self {
            simd,
            layout,
            clocks: Clocks::new(simd, layout),
            config,
            catches: (0..layout.slots::<S>()).map(|_| Catches::new(config.predators as usize)).collect(),
            obstacles: vec![Obstacle::zero(simd); config.obstacles as usize],
            prey: Prey::new(simd, layout, &config, prey_team),
            predators: Predators::new(simd, layout, &config, predator_team),
        }
    }

    fn enter(&mut self, slot: usize, seed: u64) -> Result<()> {
        self.populate(slot, seed, &Start::draw(&self.config, Now { seed, step: 0 }));
        Ok(())
    }

    #[inline(always)]
    fn finished(&self) -> Mask<S> {
        self.clocks.playing & (self.clocks.steps.eq(self.config.steps) | self.prey.bodies.count.eq(0))
    }

    #[inline(always)]
    fn living(&self) -> U32<S> {
        self.prey.bodies.count + self.predators.bodies.count
    }

    fn outcome(&self, slot: usize, _: &mut Recorder<'_>, agent_steps: u64) -> Outcome {
        let lanes = self.layout.lanes(self.simd, slot);
        let distances = [&self.prey.bodies, &self.predators.bodies].map(|side| side.odometer.total_in(lanes));
        self.counts(slot)
            .metrics(&self.config, self.clocks.now(slot).step, distances)
            .outcome(agent_steps)
            .with_agents(Side::Prey, (0..self.config.prey as usize).map(|number| self.success(slot, number)))
            .with_agents(Side::Predator, self.catches[slot].totals())
    }

    #[inline(always)]
    fn leave(&mut self, slot: usize) {
        self.clocks.stop(slot);
        for side in [&mut self.prey.bodies, &mut self.predators.bodies] {
            for block in 0..side.blocks.len() {
                side.remove(block, side.blocks[block].alive & !self.clocks.playing, Exit::Crashed);
            }
        }
    }
}

impl<S: Simd> Timed<S> for Simulation<S> {
    #[inline(always)]
    fn time(&self, id: StreamId) -> (U32<S>, LaneKeys<S>) {
        (self.clocks.steps, self.clocks.keys(id))
    }
}

impl<S: Simd> Stepped<S> for Simulation<S> {
    const FIRST: Side = Side::Prey;

    type Config = Config;
    type PreyGenes = PreyGenes;
    type PredatorGenes = PredatorGenes;

    #[inline(always)]
    fn begin(setup: Setup<'_, S, Self>) -> Result<Self> {
        Self::alone(setup)
    }

    #[inline(always)]
    fn step(&mut self, recorder: &mut Recorder<'_>) -> Result<()> {
        shared_step(self.simd, self, recorder)
    }

    #[inline(always)]
    fn before_decisions(&mut self, _: &mut Recorder<'_>) -> Result<()> {
        self.prey.find_middle();
        Ok(())
    }

    #[inline(always)]
    fn between_decisions(&mut self) {
        self.prey.bodies.advance();
        self.predators.share_out(&self.prey.bodies);
    }

    #[inline(always)]
    fn after_decisions(&mut self) -> Result<()> {
        self.predators.bodies.advance();
        self.crash();
        self.ram();
        self.arrive();
        self.clocks.tick();
        Ok(())
    }

    #[inline(always)]
    fn is_out_of_time(&self) -> bool {
        self.clocks.now(0).step == self.config.steps
    }

    #[inline(always)]
    fn is_decided(&self) -> bool {
        self.prey.bodies.count.get(0) == 0
    }

    fn earned(&self, side: Side, agent: usize) -> f64 {
        match side {
            Side::Prey => self.success(0, agent),
            Side::Predator => self.catches[0].of(agent),
        }
    }

    fn large_observations(&self, side: Side) -> Vec<(&'static str, f32)> {
        // A jump comes on top of the top speed, and an agent starts with up to that speed along each axis.
        let prey_speed = TOP_SPEED + LONGEST_JUMP as f32;
        match side {
            Side::Prey => vec![("speed", prey_speed)],
            Side::Predator => vec![("speed", SQRT_2), ("drift_", prey_speed)],
        }
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        self.living().get(0) as usize
    }

    fn end(&mut self, recorder: &mut Recorder<'_>, agent_steps: u64) -> Outcome {
        self.outcome(0, recorder, agent_steps)
    }
}

impl<S: Simd> Simulation<S> {
    /// Begins an episode in an empty `slot`, from a `start` that has as much of everything as the settings say.
    pub fn populate(&mut self, slot: usize, seed: u64, start: &Start) {
        outlined(
            self.simd,
            #[inline(always)]
            || {
                self.clocks.start(slot, seed);
                self.catches[slot].clear();
                self.prey.enter(slot, &start.prey, self.clocks.now(slot));
                self.predators.bodies.enter(slot, &start.predators);
                for (obstacle, &(centre, radius)) in self.obstacles.iter_mut().zip(&start.obstacles) {
                    let new = Obstacle::new(self.simd, centre, radius, self.config.predator_sight);
                    *obstacle = self.layout.lanes(self.simd, slot).select(new, *obstacle);
                }
            },
        );
    }

    /// Those of the episode in a `slot`, so far.
    pub fn counts(&self, slot: usize) -> Counts {
        let exits = (0..self.config.prey as usize).map(|number| self.prey.bodies.exit(slot, number));
        let count = |exit| exits.clone().filter(|&own| own == Some(exit)).count() as u32;
        Counts { home: count(Exit::Home), caught: count(Exit::Collided), crashed: count(Exit::Crashed) }
    }

    fn success(&self, slot: usize, prey: usize) -> f64 {
        f64::from(self.prey.bodies.exit(slot, prey) == Some(Exit::Home))
    }

    #[inline(always)]
    fn crash(&mut self) {
        let (prey, predators) = (&mut self.prey.bodies, &mut self.predators.bodies);
        for block in 0..prey.blocks.len() {
            prey.remove(block, crashes(&self.obstacles, &prey.blocks[block], Side::Prey), Exit::Crashed);
        }
        for block in 0..predators.blocks.len() {
            let body = &predators.blocks[block];
            let lanes = crashes(&self.obstacles, body, Side::Predator) | body.within(TARGET_RADIUS, TARGET);
            predators.remove(block, lanes, Exit::Crashed);
        }
    }

    #[inline(always)]
    fn ram(&mut self) {
        let (prey, predators, mut any) = (&mut self.prey.bodies, &mut self.predators.bodies, false);
        for body in &mut predators.blocks {
            body.collides = body.touching(prey);
            any |= body.collides.any();
        }
        if any {
            for block in 0..prey.blocks.len() {
                let lanes = prey.blocks[block].touching(predators);
                for lane in lanes.lanes() {
                    let (slot, position) = (self.layout.slot(lane), prey.blocks[block].position.get(lane));
                    for (index, body) in predators.blocks.iter().enumerate() {
                        let rams = body.collides & body.position.nearer_than(TOUCH, position);
                        for lane in (rams & self.layout.lanes(self.simd, slot)).lanes() {
                            self.catches[slot].join(self.layout.numbers(self.simd, index).get(lane) as usize);
                        }
                    }
                    self.catches[slot].share();
                }
                prey.remove(block, lanes, Exit::Collided);
            }
            for block in 0..predators.blocks.len() {
                predators.remove(block, predators.blocks[block].collides, Exit::Collided);
            }
        }
    }

    #[inline(always)]
    fn arrive(&mut self) {
        let prey = &mut self.prey.bodies;
        for block in 0..prey.blocks.len() {
            prey.remove(block, prey.blocks[block].within(TARGET_RADIUS - PREY_RADIUS, TARGET), Exit::Home);
        }
    }
}
