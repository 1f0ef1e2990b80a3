//! The state of an episode, and the order of a step.

use super::body::{BodySpec, PREDATOR_SPEED, PREY_SPEED};
use super::calls::CallBuffers;
use super::genes::{PredatorGenes, PreyGenes};
use super::life_history::LifeHistory;
use super::metrics::{Counts, Metrics};
use super::predators::Predator;
use super::settings::Config;
use super::sorted_prey::{GENERATIONS, SortedPrey};
use super::streams::Streams;
use super::targeting::Hunter;
use crate::world::prelude::*;
use crate::world::scene::Fate;

/// The fish that there is room for from the start, in multiples of the founders. The lists double beyond that.
const ROOM: usize = 4;

/// A step allocates only when a population outgrows its lists.
pub struct Simulation<S: Simd> {
    pub simd: S,
    pub now: Now,
    pub config: Config,
    pub counts: Counts,
    /// The prey's, and then the predators'.
    odometers: [Odometer<S>; 2],
    last_step: u32,
    pub streams: Streams,
    /// Those who died in the last step, by side and number.
    pub deaths: Vec<(Side, u32, Fate)>,
    /// The numbers of prey and of predators that the recorder was last given.
    recorded: [usize; 2],

    pub prey: SortedPrey<S>,
    pub prey_team: TeamLanes<S, PreyGenes>,
    pub prey_spec: BodySpec,
    /// The greatest `flee_range` of any prey.
    pub widest_flee_range: f32,
    /// Whether any prey may answer a call.
    pub has_altruists: bool,
    pub call_buffers: CallBuffers,

    /// In the order of birth, with no gaps.
    pub predators: Crowd<S, Predator<S>>,
    /// In the same order.
    pub hunters: Vec<Hunter>,
    pub predator_team: TeamLanes<S, PredatorGenes>,
    pub predator_spec: BodySpec,
}

impl<S: Simd> Timed<S> for Simulation<S> {
    #[inline(always)]
    fn time(&self, id: StreamId) -> (U32<S>, LaneKeys<S>) {
        (U32::splat(self.simd, self.now.step), self.now.key(id).spread(self.simd))
    }
}

impl<S: Simd> Stepped<S> for Simulation<S> {
    const FIRST: Side = Side::Prey;

    type Config = Config;
    type PreyGenes = PreyGenes;
    type PredatorGenes = PredatorGenes;

    #[inline(always)]
    fn begin(setup: Setup<'_, S, Self>) -> Result<Self> {
        let mut shoal = Self::new(setup);
        shoal.populate();
        Ok(shoal)
    }

    #[inline(always)]
    fn before_decisions(&mut self, recorder: &mut Recorder<'_>) -> Result<()> {
        self.deaths.clear();
        self.count_populations();
        self.record_populations(recorder);
        self.prey.keep_sorted(self.now.step);
        self.arrange_teams();
        self.choose_targets();
        self.call_for_help();
        Ok(())
    }

    #[inline(always)]
    fn between_decisions(&mut self) {
        self.distract();
    }

    #[inline(always)]
    fn after_decisions(&mut self) -> Result<()> {
        self.move_all();
        self.eat();
        self.prey_die_and_breed();
        self.predators_die();
        self.predators_breed();
        self.famine();
        self.end_hunts();
        self.now.step += 1;
        self.refuse_runaway_growth()
    }

    #[inline(always)]
    fn is_out_of_time(&self) -> bool {
        self.now.step == self.last_step
    }

    #[inline(always)]
    fn is_decided(&self) -> bool {
        self.populations().contains(&0)
    }

    fn earned(&self, side: Side, agent: usize) -> f64 {
        side.arrange(&self.counts.prey, &self.counts.predators).0.children_of(agent)
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        self.populations().iter().sum()
    }

    fn end(&mut self, recorder: &mut Recorder<'_>, agent_steps: u64) -> Outcome {
        self.record_populations(recorder);
        self.finish()
            .outcome(agent_steps)
            .with_agents(Side::Prey, self.counts.prey.lineages())
            .with_agents(Side::Predator, self.counts.predators.lineages())
    }
}

impl<S: Simd> Simulation<S> {
    /// An empty sea.
    pub fn new(setup: Setup<'_, S, Self>) -> Self {
        let Setup { simd, now, config, prey_team, predator_team, .. } = setup;
        let has_altruists = prey_team.all_genes().any(|genes| genes.altruism > 0.0);
        let (prey, predators, pace) = (ROOM * config.prey, ROOM * config.predators, config.pace as f32);
        Self {
            simd,
            now,
            config,
            counts: Counts::with_capacity(GENERATIONS * prey, GENERATIONS * predators),
            odometers: [Odometer::new(simd, PREY_SPEED * pace), Odometer::new(simd, PREDATOR_SPEED * pace)],
            last_step: config.paced(config.steps),
            streams: Streams::new(now),
            deaths: Vec::with_capacity(prey + predators),
            recorded: [0; 2],
            prey: SortedPrey::new(simd, prey, config.vision),
            widest_flee_range: prey_team.all_genes().map(|genes| genes.flee_range).fold(0.0, f32::max),
            has_altruists,
            prey_team,
            prey_spec: BodySpec::new(&config, PREY_SPEED, LifeHistory::of_prey(&config)),
            call_buffers: CallBuffers::with_capacity(prey, predators),
            predators: Crowd::with_capacity(simd, predators),
            hunters: Vec::with_capacity(predators),
            predator_team,
            predator_spec: BodySpec::new(&config, PREDATOR_SPEED, LifeHistory::of_predators(&config)),
        }
    }

    /// The numbers of prey and of predators.
    #[inline(always)]
    fn populations(&self) -> [usize; 2] {
        [self.prey.count(), self.hunters.len()]
    }

    #[inline(always)]
    fn count_populations(&mut self) {
        self.counts.prey.steps += self.prey.count() as u64;
        self.counts.predators.steps += self.hunters.len() as u64;
    }

    /// Births, deaths and the sort have moved fish to other lanes.
    #[inline(always)]
    fn arrange_teams(&mut self) {
        for (index, prey) in self.prey.crowd.iter().enumerate() {
            self.prey_team.arrange(index, prey.body.founder);
        }
        for (index, predator) in self.predators.iter().enumerate() {
            self.predator_team.arrange(index, predator.body.founder);
        }
    }

    #[inline(always)]
    fn move_all(&mut self) {
        for prey in self.prey.crowd.iter_mut() {
            prey.body.swim(&self.prey_spec);
            self.odometers[0].add(prey.body.alive, prey.body.velocity.length());
        }
        for predator in self.predators.iter_mut() {
            predator.body.swim(&self.predator_spec);
            self.odometers[1].add(predator.body.alive, predator.body.velocity.length());
        }
    }

    /// Tells the recorder by how much each population has changed since the last call.
    #[inline(always)]
    fn record_populations(&mut self, recorder: &mut Recorder<'_>) {
        let counts = self.populations();
        for ((series, count), before) in ["prey", "predators"].into_iter().zip(counts).zip(self.recorded) {
            if count != before {
                recorder.record(series, self.now.step, count as f64 - before as f64);
            }
        }
        self.recorded = counts;
    }

    /// Call it once, at the end.
    pub fn finish(&mut self) -> Metrics {
        for prey in self.prey.crowd.iter() {
            for lane in prey.body.alive.lanes() {
                self.counts.prey.left(prey.body.age.get(lane));
            }
        }
        for (predator, lane) in self.predators.agents() {
            self.counts.predators.left(predator.body.age.get(lane));
        }
        self.counts.metrics(
            &self.config,
            self.now.step,
            self.prey.count(),
            self.odometers.each_ref().map(Odometer::total),
        )
    }
}
