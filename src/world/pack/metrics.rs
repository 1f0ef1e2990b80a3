//! What an episode counts, and the metrics that follow.

use super::body::State::{Hunt, Stalk};
use super::body::{Bodies, Body};
use super::genes::PredatorGenes;
use super::settings::Config;
use super::targeting::{Leader, Target};
use crate::world::prelude::*;

/// The items for each prey that earn the whole of food's half of `prey_fitness`.
const AMPLE_FOOD: f64 = 5.0;

pub const PREY_FITNESS: Metric = Metric::new("prey_fitness", "")
    .range(0.0, f64::INFINITY)
    .about("Half of its own `survival`, plus its part of what all the food stored adds to `prey_fitness`");

metrics! {
    pub struct Metrics {
        /// Half of `capture_rate` plus half of 1 − `survival`
        predator_fitness: Option<f64> = "" in ZERO_TO_ONE,
        /// Half of `survival` plus a tenth of `food_stored`, which counts up to 5
        prey_fitness: Option<f64> = "" in ZERO_TO_ONE,
        /// Share of the prey that were killed
        capture_rate: Option<f64> = "share" in ZERO_TO_ONE,
        /// Time of the first kill, or of the last step with none
        first_capture_time: Option<f64> = "seconds" in FROM_ZERO,
        /// Share of the longest episode for which a prey lived
        survival: Option<f64> = "share" in ZERO_TO_ONE,
        /// Food items that a prey brought to the nest
        food_stored: Option<f64> = "items" in FROM_ZERO,
        /// A beta's mean distance from the circle around the alpha
        formation_error: Option<f64> = "metres" in FROM_ZERO,
        /// Share of the steps in which a beta did not see the alpha
        lost_share: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share of the steps with every beta behind the alpha, and some on each side
        v_share: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share of the steps in which two wolves stalked or hunted different prey
        split_share: Option<f64> = "share" in ZERO_TO_ONE,
        /// Of the steps in which a wolf saw prey, the share in which another saw none
        partial_sight: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share of a wolf's moves that would have overlapped another wolf
        bump_rate: f64 = "share" in ZERO_TO_ONE,
        /// Distance that a prey moved
        prey_distance: Option<f64> = "metres" in FROM_ZERO,
        /// Distance that a wolf moved
        predator_distance: f64 = "metres" in FROM_ZERO,
    }
}

/// What the wolves see in the step being played.
#[derive(Default)]
struct Sightings {
    some_see: bool,
    some_miss: bool,
    /// The number of the first prey that is stalked or hunted.
    first_target: Option<u32>,
    split: bool,
}

#[derive(Default)]
pub struct Counts {
    sightings: Sightings,
    /// The step of each death, from 0, in order.
    deaths: Vec<u32>,
    /// For each prey by its number: the step of its death or else of the latest end, and the items that it stored.
    lived: Vec<u32>,
    stored: Vec<u32>,
    /// Sums over steps and wolves.
    error: f64,
    lost: u64,
    bumps: u64,
    /// Counts of steps.
    in_v: u32,
    split: u32,
    sighted: u32,
    partly_sighted: u32,
}

impl Counts {
    pub fn new(config: &Config) -> Self {
        let (lived, stored) = (vec![config.steps; config.prey], vec![0; config.prey]);
        Self { deaths: Vec::with_capacity(config.prey), lived, stored, ..Self::default() }
    }

    /// For each block of wolves, once they are in their new states.
    #[inline(always)]
    pub fn note_sight<S: Simd>(&mut self, wolf: &Body<S>, target: &Target<S>, leader: &Leader<S>) {
        self.lost += (wolf.is_beta() & !leader.seen).lanes().count() as u64;
        self.sightings.some_see |= target.seen.any();
        self.sightings.some_miss |= (wolf.alive & !target.seen).any();
        let chasing = target.seen & (wolf.is(Stalk) | wolf.is(Hunt));
        if let Some(first) = chasing.lanes().next() {
            let first_target = *self.sightings.first_target.get_or_insert(target.number.get(first));
            self.sightings.split |= (chasing & !target.number.eq(first_target)).any();
        }
    }

    #[inline(always)]
    pub fn note_stored<S: Simd>(&mut self, storing: Mask<S>, numbers: U32<S>) {
        for lane in storing.lanes() {
            self.stored[numbers.get(lane) as usize] += 1;
        }
    }

    pub fn note_bump(&mut self) {
        self.bumps += 1;
    }

    pub fn note_death(&mut self, prey: u32, step: u32) {
        self.lived[prey as usize] = step;
        self.deaths.push(step);
    }

    #[inline(always)]
    pub fn note_formation<S: Simd>(&mut self, wolves: &Bodies<S>, controller: &Controller<S, PredatorGenes>) {
        let alpha = wolves[0].position.get(0);
        let heading = Vec2::splat(wolves[0].alive.simd(), wolves[0].velocity.get(0));
        let (mut ahead, mut left, mut right) = (false, false, false);
        for (block, wolf) in wolves.iter().enumerate() {
            let (betas, offset) = (wolf.is_beta(), -wolf.position.to(alpha));
            let error = (offset.length() - controller.genes(block).ring).abs();
            for lane in betas.lanes() {
                self.error += f64::from(error.get(lane));
            }
            ahead |= (betas & offset.dot(heading).ge(0.0)).any();
            left |= (betas & heading.cross(offset).gt(0.0)).any();
            right |= (betas & heading.cross(offset).lt(0.0)).any();
        }
        self.in_v += u32::from(!ahead & left & right);
    }

    #[inline(always)]
    pub fn end_step(&mut self) {
        let Sightings { some_see, some_miss, split, .. } = std::mem::take(&mut self.sightings);
        self.sighted += u32::from(some_see);
        self.partly_sighted += u32::from(some_see & some_miss);
        self.split += u32::from(split);
    }

    /// Tells the recorder by how much the share of the prey alive changed in each step.
    pub fn record_deaths(&self, config: &Config, recorder: &mut Recorder<'_>) {
        recorder.record("alive", 0, 1.0);
        for &step in &self.deaths {
            recorder.record("alive", step + 1, -1.0 / config.prey as f64);
        }
    }

    /// Each prey's own `prey_fitness`. The limit on food is on the mean of all, so past it they share that half.
    pub fn prey_outcomes(&self, steps: u32, config: &Config) -> impl Iterator<Item = f64> {
        (0..config.prey).map(move |prey| self.prey_outcome(prey, steps, config))
    }

    /// That of one prey, after this many `steps`.
    pub fn prey_outcome(&self, prey: usize, steps: u32, config: &Config) -> f64 {
        let ample = AMPLE_FOOD.max(total(&self.stored) / config.prey as f64);
        0.5 * (f64::from(self.lived[prey].min(steps)) / f64::from(config.steps)
            + f64::from(self.stored[prey]) / ample)
    }

    /// The metrics of an episode that lasted `steps`, in which all the prey and all the wolves moved these `distances`.
    pub fn metrics(&self, config: &Config, steps: u32, distances: [f64; 2]) -> Metrics {
        let (steps, longest) = (f64::from(steps), f64::from(config.steps));
        let (prey, betas, deaths) = (config.prey as f64, config.betas as f64, self.deaths.len() as f64);
        let lived = total(&self.lived);
        let first_capture = self.deaths.first().map_or(config.steps, |step| step + 1);
        let (capture_rate, survival) = (ratio(deaths, prey), ratio(lived, prey * longest));
        let food_stored = ratio(total(&self.stored), prey);
        Metrics {
            predator_fitness: capture_rate.zip(survival).map(|(caught, lived)| 0.5 * (caught + 1.0 - lived)),
            prey_fitness: survival
                .zip(food_stored)
                .map(|(lived, food)| 0.5 * (lived + (food / AMPLE_FOOD).min(1.0))),
            capture_rate,
            first_capture_time: (prey > 0.0).then(|| f64::from(first_capture) * config.dt),
            survival,
            food_stored,
            formation_error: ratio(self.error, steps * betas),
            lost_share: ratio(self.lost as f64, steps * betas),
            v_share: (betas > 0.0).then(|| f64::from(self.in_v) / steps),
            split_share: (prey > 0.0).then(|| f64::from(self.split) / steps),
            partial_sight: ratio(self.partly_sighted.into(), self.sighted.into()),
            bump_rate: self.bumps as f64 / (steps * (1.0 + betas)),
            prey_distance: ratio(distances[0], prey),
            predator_distance: distances[1] / (1.0 + betas),
        }
    }
}

fn total(counts: &[u32]) -> f64 {
    counts.iter().copied().map(u64::from).sum::<u64>() as f64
}
