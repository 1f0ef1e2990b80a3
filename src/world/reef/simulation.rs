//! The state of an episode, and the order of a step.

use super::genes::{PredatorGenes, PreyGenes};
use super::metrics::{Counts, Metrics};
use super::network::PredatorAction;
use super::predators::Predator;
use super::prey::Prey;
use super::senses::Senses;
use super::settings::Config;
use super::start;
use super::streams::Source;
use crate::error::Result;
use crate::policy::Inference;
use crate::random::{RngKey, Stream, mix};
use crate::simd::{F32, Lanes, Mask, Simd, Vec3};
use crate::world::play::Stepped;
use crate::world::{Episode, Outcome};

/// No list changes its length, so a step allocates nothing.
pub struct Simulation<S: Simd> {
    pub simd: S,
    pub config: Config,
    rng_seed: u64,
    steps: u32,
    pub counts: Counts,

    pub prey: Vec<Prey<S>>,
    prey_alive: usize,
    pub prey_genes: PreyGenes,
    pub prey_network: Option<Inference<S>>,
    pub prey_senses: Senses,

    pub predators: Vec<Predator<S>>,
    pub predator_genes: PredatorGenes,
    pub predator_network: Option<Inference<S>>,
    pub predator_senses: Senses,
}

impl<S: Simd> Simulation<S> {
    /// Decisions rest on tracks alone, so a fish can move before the next one has decided.
    #[inline(always)]
    pub fn step(&mut self) {
        let now = RngKey::new(self.rng_seed, self.steps, 0);
        self.predators_sense(now);
        self.prey_sense(now);
        self.predators_decide_and_move(now);
        self.prey_decide_and_move();
        self.steps += 1;
    }

    #[inline(always)]
    pub fn new(simd: S, config: Config, genes: (PreyGenes, PredatorGenes), seed: u64) -> Self {
        let stream = |source: Source, fish: usize| Stream::new(mix(mix(seed, source as u64), fish as u64));
        let mut predators = Vec::with_capacity(config.predators);
        for number in 0..config.predators {
            let mut stream = stream(Source::Predators, number);
            predators.push(Predator::new(simd, start::predator_start(&config, &mut stream), &config, stream));
        }
        let mut prey = Vec::with_capacity(config.prey.div_ceil(F32::<S>::WIDTH));
        for number in 0..config.prey {
            let (block, lane) = (number / F32::<S>::WIDTH, number % F32::<S>::WIDTH);
            if lane == 0 {
                prey.push(Prey::new(simd, config.predators));
            }
            let mut stream = stream(Source::Prey, number);
            let (start, goal) = start::crossing(&config, &mut stream);
            prey[block].enter(lane, start, goal);
            for (tracks, predator) in prey[block].tracks.iter_mut().zip(&mut predators) {
                tracks.seed_lane(lane, &mut stream);
                predator.tracks[block].seed_lane(lane, &mut stream);
            }
        }
        Self {
            simd,
            config,
            rng_seed: mix(seed, Source::CounterRng as u64),
            steps: 0,
            counts: Counts::default(),
            prey,
            prey_alive: config.prey,
            prey_genes: genes.0,
            prey_network: None,
            prey_senses: Senses::of_prey(&config),
            predators,
            predator_genes: genes.1,
            predator_network: None,
            predator_senses: Senses::of_predator(&config),
        }
    }

    pub fn metrics(&self) -> Metrics {
        let histories: Vec<_> = self.prey.iter().map(|prey| prey.history).collect();
        self.counts.metrics(&histories, self.steps, &self.config)
    }

    #[inline(always)]
    fn predators_sense(&mut self, now: RngKey) {
        let (config, nobody) = (&self.config, Mask::zero(self.simd));
        for (block, prey) in self.prey.iter_mut().enumerate() {
            let (mut noticed_by_any, mut seen_by_any) = (nobody, nobody);
            for predator in &mut self.predators {
                let body = predator.body.splat(self.simd);
                let mut noticed = nobody;
                if let Some(percept) = self.predator_senses.perceive(prey.alive, &body, &prey.body, config) {
                    noticed = percept.stimulus.noticed;
                    predator.misjudge(block, noticed & !predator.tracks[block].exists, config);
                    predator.tracks[block].refresh(percept.stimulus, &prey.body, now);
                    noticed_by_any |= noticed;
                    seen_by_any |= percept.sight.noticed;
                    prey.history.identified |= percept.stimulus.identified;
                }
                predator.tracks[block].fade(noticed, self.predator_genes.forget, config.dt);
            }
            prey.history.felt_first |= noticed_by_any & !seen_by_any & !prey.history.noticed;
            prey.history.noticed |= noticed_by_any;
        }
    }

    #[inline(always)]
    fn prey_sense(&mut self, now: RngKey) {
        let config = &self.config;
        for prey in &mut self.prey {
            for (tracks, predator) in prey.tracks.iter_mut().zip(&self.predators) {
                let body = predator.body.splat(self.simd);
                let mut noticed = Mask::zero(self.simd);
                if let Some(percept) = self.prey_senses.perceive(prey.alive, &prey.body, &body, config) {
                    noticed = percept.stimulus.noticed;
                    tracks.refresh(percept.stimulus, &body, now);
                }
                tracks.fade(noticed, self.prey_genes.forget, config.dt);
            }
        }
    }

    #[inline(always)]
    fn predators_decide_and_move(&mut self, now: RngKey) {
        let (genes, config) = (&self.predator_genes, &self.config);
        for predator in &mut self.predators {
            let intent = if let Some(network) = &mut self.predator_network {
                let action: PredatorAction<S> = network.run(self.simd, &predator.observe(self.simd, config));
                let intent = predator.decide(&action.scale_ranges(genes), config, now, &mut self.counts);
                action.correct(self.simd, predator, intent, config)
            } else {
                predator.decide(genes, config, now, &mut self.counts)
            };
            predator.update_stamina(config);
            predator.act(intent, config);
        }
    }

    #[inline(always)]
    fn prey_decide_and_move(&mut self) {
        for block in 0..self.prey.len() {
            let (prey, config) = (&mut self.prey[block], &self.config);
            if !prey.alive.any() {
                continue;
            }
            let mut intents = prey.decide(self.simd, &self.prey_genes, config);
            if let Some(network) = &mut self.prey_network {
                intents.velocity = prey.consult(self.simd, network, intents, config);
            }
            prey.body.swim(intents.velocity, config);
            let crossed = prey.reach_goals(intents.fleeing, config);
            let escaped = prey.meet_wall(intents.fleeing, config) & !crossed;
            prey.body.face_forward();
            (prey.fleeing, prey.aware) = (intents.fleeing, intents.aware);
            prey.history.fled |= intents.fleeing;
            let eaten = self.bite(block, crossed | escaped);
            if (crossed | escaped | eaten).any() {
                self.remove_prey(block, crossed, escaped, eaten);
            }
        }
    }

    /// Returns the prey of a `block` that are eaten, sparing those that have `left`. A bite ends a chase.
    #[inline(always)]
    fn bite(&mut self, block: usize, left: Mask<S>) -> Mask<S> {
        let (prey, reach) = (&self.prey[block], self.config.bite_radius);
        let mut eaten = Mask::zero(self.simd);
        for predator in &mut self.predators {
            let offset = prey.body.position - Vec3::splat(self.simd, predator.body.position);
            let bitten = prey.alive & !left & offset.length_squared().le(reach * reach);
            if bitten.any() {
                predator.chasing = false;
                eaten |= bitten;
            }
        }
        eaten
    }

    /// Takes prey out of play, with every track that they keep or that is kept of them.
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

impl<S: Simd> Stepped<S> for Simulation<S> {
    #[inline(always)]
    fn begin(simd: S, episode: &mut Episode<'_>) -> Result<Self> {
        let config = Config::read(episode.settings.values());
        let genes = (PreyGenes::read(episode.prey.genes()), PredatorGenes::read(episode.predator.genes()));
        let mut reef = Self::new(simd, config, genes, episode.seed);
        reef.prey_network = Inference::of(simd, episode.prey);
        reef.predator_network = Inference::of(simd, episode.predator);
        Ok(reef)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.steps == self.config.steps || self.prey_alive == 0
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        self.prey_alive + self.config.predators
    }

    #[inline(always)]
    fn play_step(&mut self, _: &mut Episode<'_>) -> Result<()> {
        self.step();
        Ok(())
    }

    #[inline(always)]
    fn end(&mut self, _: &mut Episode<'_>, agent_steps: u64) -> Outcome {
        self.metrics().outcome(agent_steps)
    }
}
