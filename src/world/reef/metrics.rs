//! What an episode counts, and the metrics that follow.

use super::settings::Config;
use crate::world::prelude::*;

/// What an escape is worth to a prey, and what remaining to the end is, where a crossing is worth 1.
const ESCAPE_REWARD: f64 = 0.5;
const REMAIN_REWARD: f64 = 0.25;

/// The share of the height, at the floor and again at the ceiling, that counts as an edge.
const EDGE: f32 = 0.1;

pub const REWARD: Metric = Metric::new("prey_fitness", "")
    .range(0.0, 1.0)
    .about("1 if it crossed, 0.5 if it escaped, 0.25 if it remained and 0 if it was eaten");

metrics! {
    pub struct Metrics {
        /// Share of the prey that were eaten
        capture_rate: f64 = "share" in ZERO_TO_ONE,
        /// Share of the prey that reached their goals
        crossing_rate: f64 = "share" in ZERO_TO_ONE,
        /// Share of the prey that fled through the wall
        escape_rate: f64 = "share" in ZERO_TO_ONE,
        /// Share of the prey still in play at the end
        remain_rate: f64 = "share" in ZERO_TO_ONE,
        /// 1 for a prey that crossed, 0.5 for one that escaped and 0.25 for one that remained
        prey_fitness: f64 = "per prey" in ZERO_TO_ONE,
        /// The same as capture_rate
        predator_fitness: f64 = "share" in ZERO_TO_ONE,
        /// Length of the episode
        duration: f64 = "seconds" in FROM_ZERO,
        /// Chases that were begun
        chases: f64 = "chases" in FROM_ZERO,
        /// Prey eaten for each chase, up to 1; missing without a chase
        chase_success: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share eaten of the prey that ever fled; missing if none did
        fled_caught: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share of the prey that a predator ever identified
        identified_rate: f64 = "share" in ZERO_TO_ONE,
        /// Share of the noticed prey that were felt before they were seen; missing if none was noticed
        line_first: Option<f64> = "share" in ZERO_TO_ONE,
        /// Share of the predators' wandering in the top or bottom tenth of the water; missing without any
        edge_share: Option<f64> = "share" in ZERO_TO_ONE,
        /// Distance that a prey swam
        prey_distance: f64 = "metres" in FROM_ZERO,
        /// Distance that a predator swam
        predator_distance: f64 = "metres" in FROM_ZERO,
    }
}

block! {
    /// What has ever happened to the prey in each lane.
    pub struct History<S> {
        pub noticed: Mask<S>,
        /// No predator saw it in the step in which it was first noticed.
        pub felt_first: Mask<S>,
        pub identified: Mask<S>,
        pub fled: Mask<S>,
        pub crossed: Mask<S>,
        pub escaped: Mask<S>,
        pub eaten: Mask<S>,
    }
}

impl<S: Simd> History<S> {
    /// Of the prey in `lane`, at the end.
    pub fn reward(&self, lane: usize) -> f64 {
        let ends = [(self.crossed, 1.0), (self.escaped, ESCAPE_REWARD), (self.eaten, 0.0)];
        ends.into_iter().find(|(lanes, _)| lanes.get(lane)).map_or(REMAIN_REWARD, |(_, reward)| reward)
    }
}

/// Counts over the whole episode.
#[derive(Default)]
pub struct Counts {
    pub chases: u64,
    /// Summed over the predators and the steps.
    pub predator_speeds: f64,
    wanderings: u64,
    wanderings_at_edge: u64,
}

impl Counts {
    #[inline(always)]
    pub fn wandered(&mut self, at_edge: bool) {
        self.wanderings += 1;
        self.wanderings_at_edge += u64::from(at_edge);
    }

    /// The metrics of an episode that lasted `steps`, with the prey's speeds summed likewise.
    pub fn metrics<S: Simd>(
        &self,
        histories: &[History<S>],
        prey_speeds: f64,
        steps: u32,
        config: &Config,
    ) -> Metrics {
        let count = |lanes: fn(&History<S>) -> Mask<S>| {
            histories.iter().map(|history| lanes(history).lanes().count()).sum::<usize>() as f64
        };

        let prey = config.prey as f64;
        let (eaten, crossed, escaped) =
            (count(|it| it.eaten), count(|it| it.crossed), count(|it| it.escaped));
        let remaining = prey - eaten - crossed - escaped;
        Metrics {
            capture_rate: eaten / prey,
            crossing_rate: crossed / prey,
            escape_rate: escaped / prey,
            remain_rate: remaining / prey,
            prey_fitness: (crossed + ESCAPE_REWARD * escaped + REMAIN_REWARD * remaining) / prey,
            predator_fitness: eaten / prey,
            duration: f64::from(steps as f32 * config.dt),
            chases: self.chases as f64,
            chase_success: ratio(eaten, self.chases as f64).map(|success| success.min(1.0)),
            fled_caught: ratio(count(|it| it.fled & it.eaten), count(|it| it.fled)),
            identified_rate: count(|it| it.identified) / prey,
            line_first: ratio(count(|it| it.felt_first), count(|it| it.noticed)),
            edge_share: ratio(self.wanderings_at_edge as f64, self.wanderings as f64),
            prey_distance: prey_speeds * f64::from(config.dt) / prey,
            predator_distance: self.predator_speeds * f64::from(config.dt) / config.predators as f64,
        }
    }
}

#[inline(always)]
pub fn is_at_edge(point: Point3, config: &Config) -> bool {
    point.z < EDGE * config.height || point.z > (1.0 - EDGE) * config.height
}
