//! The state of an episode, and the order of a step.

use super::body::{BodySpec, PREDATOR_SPEED, PREY_SPEED};
use super::calls::CallBuffers;
use super::genes::{PredatorGenes, PreyGenes};
use super::life_history::LifeHistory;
use super::metrics::{Counts, Metrics};
use super::predators::Predator;
use super::settings::Config;
use super::sorted_prey::SortedPrey;
use super::streams::Streams;
use super::targeting::Hunter;
use crate::error::Result;
use crate::policy::{Inference, Side};
use crate::simd::{Crowd, Simd};
use crate::world::play::Stepped;
use crate::world::scene::Fate;
use crate::world::{Episode, Outcome};

/// The fish that there is room for from the start, in multiples of the founders. The lists double beyond that.
const ROOM: usize = 4;

/// A step allocates only when a population outgrows its lists.
pub struct Simulation<S: Simd> {
    pub simd: S,
    pub step: u32,
    last_step: u32,
    pub config: Config,
    pub streams: Streams,
    pub counts: Counts,
    /// Those who died in the last step, by side and number.
    pub deaths: Vec<(Side, u32, Fate)>,

    pub prey: SortedPrey<S>,
    pub prey_spec: BodySpec,
    pub prey_genes: PreyGenes,
    pub prey_network: Option<Inference<S>>,
    pub call_buffers: CallBuffers,

    /// In the order of birth, with no gaps.
    pub predators: Crowd<S, Predator<S>>,
    /// In the same order.
    pub hunters: Vec<Hunter>,
    pub predator_spec: BodySpec,
    pub predator_genes: PredatorGenes,
    pub predator_network: Option<Inference<S>>,
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn step(&mut self) -> Result<()> {
        self.deaths.clear();
        self.count_populations();
        self.prey.keep_sorted(self.simd, self.step);
        self.lock();
        self.call();
        self.prey_steer();
        self.distract();
        self.predators_steer();
        self.move_all();
        self.eat();
        self.prey_die_and_breed();
        self.predators_die();
        self.predators_breed();
        self.famine();
        self.end_hunts();
        self.step += 1;
        self.refuse_runaway_growth()
    }

    /// An empty sea.
    pub fn new(
        simd: S,
        config: Config,
        prey_genes: PreyGenes,
        predator_genes: PredatorGenes,
        seed: u64,
    ) -> Self {
        let (prey, predators) = (ROOM * config.prey, ROOM * config.predators);
        Self {
            simd,
            step: 0,
            last_step: config.paced(config.steps),
            config,
            streams: Streams::new(seed),
            counts: Counts::default(),
            deaths: Vec::with_capacity(prey + predators),
            prey: SortedPrey::new(prey, config.vision),
            prey_spec: BodySpec::new(&config, PREY_SPEED, LifeHistory::of_prey(&config)),
            prey_genes,
            prey_network: None,
            call_buffers: CallBuffers::with_capacity(prey, predators),
            predators: Crowd::with_capacity(predators),
            hunters: Vec::with_capacity(predators),
            predator_spec: BodySpec::new(&config, PREDATOR_SPEED, LifeHistory::of_predators(&config)),
            predator_genes,
            predator_network: None,
        }
    }

    /// The numbers of prey and of predators.
    fn populations(&self) -> [usize; 2] {
        [self.prey.count(), self.hunters.len()]
    }

    fn count_populations(&mut self) {
        self.counts.prey.steps += self.prey.count() as u64;
        self.counts.predators.steps += self.hunters.len() as u64;
    }

    #[inline(always)]
    fn move_all(&mut self) {
        for prey in self.prey.crowd.iter_mut() {
            prey.body.swim(&self.prey_spec);
        }
        for predator in self.predators.iter_mut() {
            predator.body.swim(&self.predator_spec);
        }
    }

    /// Tells the recorder by how much each population differs from `before`.
    #[inline(always)]
    fn record_changes(&self, before: [usize; 2], episode: &mut Episode<'_>) {
        for ((series, count), before) in ["prey", "predators"].into_iter().zip(self.populations()).zip(before)
        {
            if count != before {
                episode.record(series, self.step, count as f64 - before as f64);
            }
        }
    }

    /// Call it once, at the end.
    #[inline(always)]
    pub fn finish(&mut self) -> Metrics {
        for prey in self.prey.crowd.iter() {
            for lane in prey.body.alive.lanes() {
                self.counts.prey.left(prey.body.age.get(lane));
            }
        }
        for (predator, lane) in self.predators.agents() {
            self.counts.predators.left(predator.body.age.get(lane));
        }
        self.counts.metrics(&self.config, self.step, self.prey.count())
    }
}

impl<S: Simd> Stepped<S> for Simulation<S> {
    #[inline(always)]
    fn begin(simd: S, episode: &mut Episode<'_>) -> Result<Self> {
        let config = Config::read(episode.settings.values());
        let (prey_genes, predator_genes) =
            (PreyGenes::read(episode.prey.genes()), PredatorGenes::read(episode.predator.genes()));
        let mut shoal = Self::new(simd, config, prey_genes, predator_genes, episode.seed);
        shoal.prey_network = Inference::of(simd, episode.prey);
        shoal.predator_network = Inference::of(simd, episode.predator);
        shoal.populate();
        shoal.record_changes([0; 2], episode);
        Ok(shoal)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.step == self.last_step || self.populations().contains(&0)
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        self.populations().iter().sum()
    }

    #[inline(always)]
    fn play_step(&mut self, episode: &mut Episode<'_>) -> Result<()> {
        let before = self.populations();
        self.step()?;
        self.record_changes(before, episode);
        Ok(())
    }

    #[inline(always)]
    fn end(&mut self, _: &mut Episode<'_>, agent_steps: u64) -> Outcome {
        self.finish().outcome(agent_steps)
    }
}
