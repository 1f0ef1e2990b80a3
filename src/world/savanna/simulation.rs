//! The state of an episode, and the order of a step.

use std::f32::consts::SQRT_2;

use super::body::{BodySpec, HOME_RADIUS, WALL, advance};
use super::food::FoodInSight;
use super::genes::{PredatorGenes, PreyGenes};
use super::imagined_locks::ImaginedLocks;
use super::metrics::Counts;
use super::predators::Predator;
use super::prey::Prey;
use super::settings::Config;
use super::sight::Cone;
use super::stimuli::Stimuli;
use super::targeting::Sighting;
use crate::world::prelude::*;

/// Stimuli besides those of predators and food: an imagined lock, the centre, the heading, five from mates and
/// a network's own.
const OTHER_STIMULI: usize = 9;

/// Every list has its full capacity from the start, so a step allocates nothing.
pub struct Simulation<S: Simd> {
    pub simd: S,
    pub now: Now,
    pub config: Config,
    pub counts: Counts,
    pub catches: Catches,
    /// The prey's, and then the predators'.
    odometers: [Odometer<S>; 2],
    pub food: Vec<Point>,
    pub stimuli: Stimuli<S>,

    pub prey: Crowd<S, Prey<S>>,
    pub prey_team: TeamLanes<S, PreyGenes>,
    /// The place in `prey` of each prey, by its number.
    pub places: Vec<Option<usize>>,
    pub imagined_locks: Option<ImaginedLocks>,
    pub food_in_sight: FoodInSight<S>,

    pub predators: Crowd<S, Predator<S>>,
    pub predator_team: TeamLanes<S, PredatorGenes>,
    pub predator_spec: BodySpec,
    pub cone: Cone,
    /// What the predator that last looked around saw.
    pub sightings: Vec<Sighting>,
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
        let Setup { simd, now, config, prey_team, predator_team, calibration_result } = setup;
        let (prey, predators) = (config.prey(), config.predators);
        let predator_spec = BodySpec::predator(config.speed_fraction);
        let mut savanna = Self {
            simd,
            now,
            config,
            counts: Counts::new(&config),
            catches: Catches::new(predators),
            odometers: [
                Odometer::new(simd, BodySpec::PREY.top_speed),
                Odometer::new(simd, predator_spec.top_speed),
            ],
            food: Vec::with_capacity(prey),
            stimuli: Stimuli::with_capacity(predators + prey + OTHER_STIMULI),
            prey: Crowd::with_capacity(simd, prey),
            places: (0..prey).map(Some).collect(),
            prey_team,
            imagined_locks: calibration_result.and_then(ImaginedLocks::new),
            food_in_sight: FoodInSight::new(prey),
            predators: Crowd::with_capacity(simd, predators),
            predator_team,
            predator_spec,
            cone: Cone::new(&config),
            sightings: Vec::with_capacity(prey),
        };
        savanna.populate()?;
        Ok(savanna)
    }

    #[inline(always)]
    fn before_decisions(&mut self, _: &mut Recorder<'_>) -> Result<()> {
        self.spawn_food()?;
        self.starve();
        self.graze();
        self.prey_commit();
        Ok(())
    }

    #[inline(always)]
    fn between_decisions(&mut self) {
        self.predators_commit();
        self.eat();
        self.end_alarms();
    }

    #[inline(always)]
    fn after_decisions(&mut self) -> Result<()> {
        self.move_all();
        self.now.step += 1;
        Ok(())
    }

    #[inline(always)]
    fn is_out_of_time(&self) -> bool {
        self.now.step == self.config.steps
    }

    #[inline(always)]
    fn is_decided(&self) -> bool {
        self.prey.count() == 0
    }

    fn earned(&self, side: Side, agent: usize) -> f64 {
        match side {
            Side::Prey => self.counts.lifespan(agent, self.now.step),
            Side::Predator => self.catches.of(agent),
        }
    }

    fn large_observations(&self, side: Side) -> Vec<(&'static str, f32)> {
        let center = ("center_", WALL * SQRT_2 / HOME_RADIUS);
        // These are sums over all that is in sight. There is never more food than there were prey.
        let (predators, food) = (self.config.predators as f32, self.config.prey() as f32);
        match side {
            Side::Prey => vec![center, ("threat_", predators), ("hunter_", predators), ("food_", food)],
            Side::Predator => vec![center],
        }
    }

    #[inline(always)]
    fn agents_alive(&self) -> usize {
        self.prey.count() + self.predators.count()
    }

    fn end(&mut self, recorder: &mut Recorder<'_>, agent_steps: u64) -> Outcome {
        for Predator { lock, .. } in self.predators.iter() {
            for lane in lock.exists.lanes() {
                self.counts.lock_ended(lock.steps.get(lane), recorder);
            }
        }
        self.counts.record_fates(recorder);
        let [prey, predators] = &self.odometers;
        let distances =
            [prey.total() / self.config.prey() as f64, predators.total() / self.config.predators as f64];
        self.counts
            .metrics(self.now.step, distances)
            .outcome(agent_steps)
            .with_agents(Side::Prey, self.counts.lifespans(self.now.step))
            .with_agents(Side::Predator, self.catches.totals())
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    fn move_all(&mut self) {
        advance(self.simd, &mut self.prey, BodySpec::PREY, &mut self.odometers[0]);
        advance(self.simd, &mut self.predators, self.predator_spec, &mut self.odometers[1]);
    }

    #[inline(always)]
    pub fn remove_prey(&mut self, place: usize) {
        self.prey.remove(place);
        self.places.fill(None);
        for (place, (prey, lane)) in self.prey.agents().enumerate() {
            self.places[prey.number.get(lane) as usize] = Some(place);
        }
        for (index, prey) in self.prey.iter().enumerate() {
            self.prey_team.arrange(index, prey.number);
        }
    }
}
