//! How many genomes and episodes a generation of `auto` has when it searches the factors alone.
//!
//! Under noise, a search of fixed sizes ends up wandering around the optimum, at a distance that only larger sizes
//! shrink. But large sizes buy few generations. So the sizes grow while there is noise, and no faster than the work done.

use serde::{Deserialize, Serialize};

use crate::search::optimiser::Task;

/// From this [share of noise](crate::search::noise_share) on, noise matters.
const NOISY: f64 = 0.1;
/// From this share on, the ranking is mostly luck.
const VERY_NOISY: f64 = 0.5;
/// The weight of each generation's share of noise in the running mean.
const NOISE_UPTAKE: f64 = 0.2;
/// What one raise multiplies a size by.
const RAISE: f64 = 1.25;
/// While the ranking is mostly luck, a generation of the genetic algorithm may take this share of all the work so far.
const GA_SHARE: f64 = 1.0 / 10.0;
/// The same for CMA-ES, which averages luck away over its genomes and its generations.
const URGENT_SHARE: f64 = 1.0 / 80.0;
/// With less noise, a generation of CMA-ES may take this share.
const STEADY_SHARE: f64 = 1.0 / 250.0;
/// A generation takes at most this many times the root of that work, so the generations go on multiplying too.
const ROOT_FACTOR: f64 = 4.0;
/// The genomes for each episode that steady growth keeps to. All genomes share their seeds, so only more episodes
/// can keep a generation from fitting those seeds.
const GENOMES_AN_EPISODE: usize = 16;
/// The fewest genomes for each episode that urgent growth keeps to, where the population can grow.
const LEAST_GENOMES_AN_EPISODE: usize = 4;
const MAX_POPULATION: usize = 1024;
/// The most numbers in a population that has grown.
const MAX_NUMBERS: usize = 2_000_000;
const MAX_EPISODES: usize = crate::eval::MAX_EPISODES as usize;

#[derive(Clone, Serialize, Deserialize)]
pub struct Sizes {
    pub population: usize,
    /// Two or more, since one episode cannot show noise.
    pub episodes: usize,
    /// Genomes × episodes, over all generations so far.
    work: u64,
    /// The running mean of the share of noise.
    noise: f64,
}

impl Sizes {
    pub fn new(task: &Task<'_>) -> Self {
        Self { population: task.population, episodes: task.episodes.max(2), work: 0, noise: NOISY }
    }

    /// Whether a search of this task could have reached them.
    pub fn fits(&self, task: &Task<'_>) -> bool {
        (2..=task.population.max(MAX_POPULATION)).contains(&self.population)
            && (2..=MAX_EPISODES).contains(&self.episodes)
            && self.evaluations() as u64 <= 2 * crate::eval::MAX_BATCH
            && (0.0..=1.0).contains(&self.noise)
    }

    pub fn noise(&self) -> f64 {
        self.noise
    }

    pub fn is_noisy(&self) -> bool {
        self.noise >= NOISY
    }

    /// Counts a generation, with its share of `noise` if it had one.
    pub fn record(&mut self, noise: Option<f64>) {
        self.work += self.evaluations() as u64;
        self.noise += NOISE_UPTAKE * (noise.unwrap_or(self.noise) - self.noise);
    }

    /// Lowers the episodes if a generation is past the `limit`, as when episodes have come to last longer.
    pub fn keep_within(&mut self, limit: usize) {
        self.episodes = self.episodes.min(limit / self.population).max(2);
    }

    /// For the genetic algorithm, whose population stays. Afterwards a generation has at most `limit` evaluations, if it had before.
    pub fn raise_episodes(&mut self, limit: usize) {
        let larger = Self { episodes: raised(self.episodes), ..*self };
        if self.noise >= VERY_NOISY && larger.takes_at_most(GA_SHARE, limit) {
            *self = larger;
        }
    }

    /// Raises the episodes or the population, if noise calls for it and the work done allows it.
    pub fn raise(&mut self, genes: usize, limit: usize) {
        let is_urgent =
            self.noise >= VERY_NOISY && self.episodes * LEAST_GENOMES_AN_EPISODE < self.population;
        let population = raised(self.population).min(most_genomes(genes));
        let wants_episodes = self.episodes * GENOMES_AN_EPISODE < self.population;
        let larger = if is_urgent || wants_episodes || population <= self.population {
            Self { episodes: raised(self.episodes), ..*self }
        } else {
            Self { population, ..*self }
        };
        if self.is_noisy() && larger.takes_at_most(if is_urgent { URGENT_SHARE } else { STEADY_SHARE }, limit)
        {
            *self = larger;
        }
    }

    /// Trades episodes for genomes at the same cost, which suits a search that averages over its genomes.
    pub fn widen(&mut self, genes: usize) {
        if self.episodes >= 4 && 2 * self.population <= most_genomes(genes) {
            (self.population, self.episodes) = (2 * self.population, self.episodes / 2);
        }
    }

    /// Doubles the population for a restart, as Auger and Hansen's IPOP-CMA-ES does.
    pub fn double_population(&mut self, genes: usize, limit: usize) {
        if 2 * self.population <= most_genomes(genes) && 2 * self.evaluations() <= limit {
            self.population *= 2;
        }
    }

    fn evaluations(&self) -> usize {
        self.population * self.episodes
    }

    fn takes_at_most(&self, share: f64, limit: usize) -> bool {
        let work = self.work as f64;
        self.evaluations() <= limit
            && self.episodes <= MAX_EPISODES
            && self.evaluations() as f64 <= (share * work).min(ROOT_FACTOR * work.sqrt())
    }
}

fn raised(size: usize) -> usize {
    (size as f64 * RAISE).ceil() as usize
}

fn most_genomes(genes: usize) -> usize {
    MAX_POPULATION.min(MAX_NUMBERS / genes)
}
