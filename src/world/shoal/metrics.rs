//! What an episode counts, and the metrics that follow.

use super::body::NewFish;
use super::settings::Config;
use crate::world::prelude::*;

pub const DESCENDANTS: Metric = Metric::new("descendants", "fish")
    .range(0.0, f64::INFINITY)
    .about("A founder's children, their children and so on, living or dead");

metrics! {
    pub struct Metrics {
        /// Mean number of prey over all `steps`, as a share of the number at which famine strikes
        prey_fitness: f64 = "share" in FROM_ZERO,
        /// Prey that ever lived
        prey_total: f64 = "fish" in FROM_ZERO,
        /// Predators that ever lived
        predator_total: f64 = "fish" in FROM_ZERO,
        /// Mean number of children of a prey
        prey_children: f64 = "fish" in FROM_ZERO,
        /// Mean number of children of a predator
        predator_children: f64 = "fish" in FROM_ZERO,
        /// Mean number of descendants of a prey
        prey_descendants: f64 = "fish" in FROM_ZERO,
        /// Mean number of descendants of a predator
        predator_descendants: f64 = "fish" in FROM_ZERO,
        /// Mean age of a prey at its death or the end
        prey_age: f64 = "steps" in FROM_ZERO,
        /// Mean age of a predator at its death or the end
        predator_age: f64 = "steps" in FROM_ZERO,
        /// Steps played until one kind died out or time ran out
        episode_steps: f64 = "steps" in FROM_ZERO,
        /// Share of the predators' steps that they began hungry
        hunting_share: f64 = "share" in ZERO_TO_ONE,
        /// Distractors eaten for each call accepted; missing if none was
        distractor_death_rate: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share of the eaten prey that were younger than maturity; missing if none was eaten
        juvenile_kill_share: Option<f64> = "share" in ZERO_TO_ONE,
        /// Mean distance that a prey swam in its life
        prey_distance: f64 = "pixels" in FROM_ZERO,
        /// Mean distance that a predator swam in its life
        predator_distance: f64 = "pixels" in FROM_ZERO,
    }
}

/// Sums over all the fish of one kind that have lived.
#[derive(Default)]
pub struct SideCounts {
    pub total: u64,
    children: u64,
    /// A fish is a descendant once for each of its ancestors.
    descendants: u64,
    /// The descendants of each founder.
    lineages: Vec<u32>,
    /// The children of each fish, by its number.
    broods: Vec<u32>,
    final_ages: u64,
    /// The sum of the numbers alive at the start of each step.
    pub steps: u64,
}

impl SideCounts {
    fn with_capacity(fish: usize) -> Self {
        Self { broods: Vec::with_capacity(fish), ..Self::default() }
    }

    pub fn entered(&mut self, NewFish { ancestors, founder, .. }: NewFish, parent: Option<u32>) {
        self.broods.push(0);
        if let Some(parent) = parent {
            self.broods[parent as usize] += 1;
        }
        match ancestors {
            0 => self.lineages.push(0),
            _ => self.lineages[founder as usize] += 1,
        }
        self.total += 1;
        self.children += u64::from(ancestors > 0);
        self.descendants += u64::from(ancestors);
    }

    pub fn children_of(&self, fish: usize) -> f64 {
        self.broods[fish].into()
    }

    pub fn lineages(&self) -> impl Iterator<Item = f64> {
        self.lineages.iter().copied().map(f64::from)
    }

    /// A fish died at this age, or was this old when the episode ended.
    pub fn left(&mut self, age: u32) {
        self.final_ages += u64::from(age);
    }
}

#[derive(Default)]
pub struct Counts {
    pub prey: SideCounts,
    pub predators: SideCounts,
    pub hungry_steps: u64,
    pub calls_accepted: u64,
    eaten: u64,
    juveniles_eaten: u64,
    distractors_eaten: u64,
}

impl Counts {
    /// With room for this many prey and predators, alive or dead.
    pub fn with_capacity(prey: usize, predators: usize) -> Self {
        Self {
            prey: SideCounts::with_capacity(prey),
            predators: SideCounts::with_capacity(predators),
            ..Self::default()
        }
    }

    pub fn prey_eaten(&mut self, age: u32, juvenile: bool, distracting: bool) {
        self.prey.left(age);
        self.eaten += 1;
        self.juveniles_eaten += u64::from(juvenile);
        self.distractors_eaten += u64::from(distracting);
    }

    /// The metrics of an episode that ended after `played` steps, with `prey_left` alive. All the prey and all
    /// the predators swam these `distances`.
    pub fn metrics(&self, config: &Config, played: u32, prey_left: usize, distances: [f64; 2]) -> Metrics {
        let per = |part: u64, whole: u64| part as f64 / whole as f64;
        let (prey, predators, steps) = (&self.prey, &self.predators, u64::from(config.paced(config.steps)));
        let unplayed = (steps - u64::from(played)) * prey_left as u64;
        Metrics {
            prey_fitness: per(prey.steps + unplayed, steps * config.famine_at() as u64),
            prey_total: prey.total as f64,
            predator_total: predators.total as f64,
            prey_children: per(prey.children, prey.total),
            predator_children: per(predators.children, predators.total),
            prey_descendants: per(prey.descendants, prey.total),
            predator_descendants: per(predators.descendants, predators.total),
            prey_age: per(prey.final_ages, prey.total),
            predator_age: per(predators.final_ages, predators.total),
            episode_steps: played.into(),
            hunting_share: per(self.hungry_steps, predators.steps),
            distractor_death_rate: ratio(self.distractors_eaten as f64, self.calls_accepted as f64),
            juvenile_kill_share: ratio(self.juveniles_eaten as f64, self.eaten as f64),
            prey_distance: distances[0] / prey.total as f64,
            predator_distance: distances[1] / predators.total as f64,
        }
    }
}
