//! The state of an episode, and the order of a step.

use super::genes::{PredatorGenes, PreyGenes};
use super::metrics::{Counts, Metrics};
use super::network::PREY_TOP_SPEED;
use super::predators::Predator;
use super::prey::{Intents, Prey};
use super::senses::Senses;
use super::settings::Config;
use super::start;
use super::streams::Noise;
use crate::world::prelude::*;

/// No list changes its length, so a step allocates nothing.
pub struct Simulation<S: Simd> {
    pub simd: S,
    pub now: Now,
    noise: Noise,
    /// Of this step's noise.
    pub key: RngKey,
    pub config: Config,
    pub counts: Counts,
    catches: Catches,

    pub prey: Vec<Prey<S>>,
    prey_alive: usize,
    /// It counts in metres a second, which `dt` turns into metres.
    prey_odometer: Odometer<S>,
    pub prey_controller: Controller<S, PreyGenes>,
    pub prey_senses: Senses,

    pub predators: Vec<Predator<S>>,
    pub predator_controller: Controller<S, PredatorGenes>,
    pub predator_senses: Senses,
}

impl<S: Simd> Stepped<S> for Simulation<S> {
    const FIRST: Side = Side::Predator;

    type Config = Config;
    type PreyGenes = PreyGenes;
    type PredatorGenes = PredatorGenes;

    #[inline(always)]
    fn begin(setup: Setup<'_, S, Self>) -> Result<Self> {
        let Setup { simd, now, config, prey_controller, mut predator_controller, .. } = setup;
        // A predator has a block to itself.
        for number in 0..config.predators {
            predator_controller.arrange(number, U32::splat(simd, number as u32));
        }
        let noise = Noise::new(now);
        let (prey, predators) = start::populate(simd, &config, now);
        Ok(Self {
            simd,
            now,
            key: noise.key(now),
            noise,
            config,
            counts: Counts::default(),
            catches: Catches::new(config.predators),
            prey,
            prey_alive: config.prey,
            prey_odometer: Odometer::new(simd, PREY_TOP_SPEED),
            prey_controller,
            prey_senses: Senses::of_prey(&config),
            predators,
            predator_controller,
            predator_senses: Senses::of_predator(&config),
        })
    }

    #[inline(always)]
    fn before_decisions(&mut self, _: &mut Recorder<'_>) -> Result<()> {
        self.key = self.noise.key(self.now);
        self.predators_sense(self.key);
        self.prey_sense(self.key);
        Ok(())
    }

    #[inline(always)]
    fn between_decisions(&mut self) {}

    #[inline(always)]
    fn after_decisions(&mut self) -> Result<()> {
        self.now.step += 1;
        Ok(())
    }

    #[inline(always)]
    fn is_out_of_time(&self) -> bool {
        self.now.step == self.config.steps
    }

    #[inline(always)]
    fn is_decided(&self) -> bool {
        self.prey_alive == 0
    }

    fn earned(&self, side: Side, agent: usize) -> f64 {
        let (block, lane) = (agent / F32::<S>::WIDTH, agent % F32::<S>::WIDTH);
        match side {
            Side::Prey if self.prey[block].alive.get(lane) && !self.is_over() => 0.0,
            Side::Prey => self.prey[block].history.reward(lane),
            Side::Predator => self.catches.of(agent),
        }
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        self.prey_alive + self.config.predators
    }

    fn end(&mut self, _: &mut Recorder<'_>, agent_steps: u64) -> Outcome {
        let reward =
            |number: usize| self.prey[number / F32::<S>::WIDTH].history.reward(number % F32::<S>::WIDTH);
        self.metrics()
            .outcome(agent_steps)
            .with_agents(Side::Prey, (0..self.config.prey).map(reward))
            .with_agents(Side::Predator, self.catches.totals())
    }
}

impl<S: Simd> Simulation<S> {
    pub fn metrics(&self) -> Metrics {
        let histories: Vec<_> = self.prey.iter().map(|prey| prey.history).collect();
        self.counts.metrics(&histories, self.prey_odometer.total(), self.now.step, &self.config)
    }

    #[inline(always)]
    fn predators_sense(&mut self, key: RngKey) {
        let (config, nobody) = (&self.config, Mask::zero(self.simd));
        for (block, prey) in self.prey.iter_mut().enumerate() {
            let (mut noticed_by_any, mut seen_by_any) = (nobody, nobody);
            for (number, predator) in self.predators.iter_mut().enumerate() {
                let body = predator.body.splat(self.simd);
                let mut noticed = nobody;
                if let Some(percept) = self.predator_senses.perceive(prey.alive, &body, &prey.body, config) {
                    noticed = percept.stimulus.noticed;
                    predator.misjudge(block, noticed & !predator.tracks[block].exists, config);
                    predator.tracks[block].refresh(percept.stimulus, &prey.body, key);
                    noticed_by_any |= noticed;
                    seen_by_any |= percept.sight.noticed;
                    prey.history.identified |= percept.stimulus.identified;
                }
                predator.tracks[block].fade(
                    noticed,
                    self.predator_controller.genes(number).forget,
                    config.dt,
                );
            }
            prey.history.felt_first |= noticed_by_any & !seen_by_any & !prey.history.noticed;
            prey.history.noticed |= noticed_by_any;
        }
    }

    #[inline(always)]
    fn prey_sense(&mut self, key: RngKey) {
        let config = &self.config;
        for (block, prey) in self.prey.iter_mut().enumerate() {
            for (tracks, predator) in prey.tracks.iter_mut().zip(&self.predators) {
                let body = predator.body.splat(self.simd);
                let mut noticed = Mask::zero(self.simd);
                if let Some(percept) = self.prey_senses.perceive(prey.alive, &prey.body, &body, config) {
                    noticed = percept.stimulus.noticed;
                    tracks.refresh(percept.stimulus, &body, key);
                }
                tracks.fade(noticed, self.prey_controller.genes(block).forget, config.dt);
            }
        }
    }

    /// Carries out what a block of prey has decided.
    #[inline(always)]
    pub fn move_prey(&mut self, block: usize, intents: Intents<S>) {
        let (prey, config) = (&mut self.prey[block], &self.config);
        prey.body.swim(intents.velocity, config);
        let crossed = prey.reach_goals(intents.fleeing, config);
        let escaped = prey.meet_wall(intents.fleeing, config) & !crossed;
        prey.body.face_forward();
        self.prey_odometer.add(prey.alive, prey.body.velocity.length());
        (prey.fleeing, prey.aware) = (intents.fleeing, intents.aware);
        prey.history.fled |= intents.fleeing;
        let eaten = self.bite(block, crossed | escaped);
        if (crossed | escaped | eaten).any() {
            self.remove_prey(block, crossed, escaped, eaten);
        }
    }

    /// Returns the prey of a `block` that are eaten, sparing those that have `left`. A bite ends a chase.
    #[inline(always)]
    fn bite(&mut self, block: usize, left: Mask<S>) -> Mask<S> {
        let (prey, reach) = (&self.prey[block], self.config.bite_radius);
        let mut eaten = Mask::zero(self.simd);
        for predator in &mut self.predators {
            let bitten = prey.alive & !left & prey.body.position.within(reach, predator.body.position);
            if bitten.any() {
                predator.chasing = false;
                eaten |= bitten;
            }
        }
        for lane in eaten.lanes() {
            for (number, predator) in self.predators.iter().enumerate() {
                if prey.body.position.within(reach, predator.body.position).get(lane) {
                    self.catches.join(number);
                }
            }
            self.catches.share();
        }
        eaten
    }

    /// Removes prey, with every track that they keep or that is kept of them.
    #[inline(always)]
    fn remove_prey(&mut self, block: usize, crossed: Mask<S>, escaped: Mask<S>, eaten: Mask<S>) {
        let (prey, gone) = (&mut self.prey[block], crossed | escaped | eaten);
        prey.history.crossed |= crossed;
        prey.history.escaped |= escaped;
        prey.history.eaten |= eaten;
        prey.alive &= !gone;
        self.prey_alive -= gone.lanes().count();
        for (tracks, predator) in prey.tracks.iter_mut().zip(&mut self.predators) {
            tracks.delete(gone);
            predator.tracks[block].delete(gone);
        }
    }
}
