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

block! {
    /// What a predator has done.
    pub struct Record<S> {
        pub chases: U32<S>,
        /// Counts of steps.
        wanderings: U32<S>,
        wanderings_at_edge: U32<S>,
    }
}

impl<S: Simd> Record<S> {
    #[inline(always)]
    pub fn wandered(&mut self, lanes: Mask<S>, position: Vec3<S>, config: &Config) {
        let at_edge = position.z.lt(EDGE * config.height) | position.z.gt((1.0 - EDGE) * config.height);
        self.wanderings += lanes.ones();
        self.wanderings_at_edge += (lanes & at_edge).ones();
    }
}

impl Metrics {
    /// Of the episode in some `lanes`, which has lasted `steps`. `speeds` are sums over the steps, for the prey and the predators.
    pub fn of<S: Simd>(
        histories: &[History<S>],
        records: &[Record<S>],
        lanes: Mask<S>,
        speeds: [f64; 2],
        steps: u32,
        config: &Config,
    ) -> Self {
        let count = |kind: fn(&History<S>) -> Mask<S>| {
            f64::from(histories.iter().map(|history| (kind(history) & lanes).count()).sum::<u32>())
        };
        // A predator's record is the same in all lanes of its episode.
        let total = |counts: fn(&Record<S>) -> U32<S>| -> f64 {
            let own = |record| lanes.lanes().next().map_or(0, |lane| counts(record).get(lane));
            records.iter().map(own).map(f64::from).sum()
        };

        let (prey, chases) = (config.prey as f64, total(|it| it.chases));
        let (eaten, crossed, escaped) =
            (count(|it| it.eaten), count(|it| it.crossed), count(|it| it.escaped));
        let remaining = prey - eaten - crossed - escaped;
        Self {
            capture_rate: eaten / prey,
            crossing_rate: crossed / prey,
            escape_rate: escaped / prey,
            remain_rate: remaining / prey,
            prey_fitness: (crossed + ESCAPE_REWARD * escaped + REMAIN_REWARD * remaining) / prey,
            predator_fitness: eaten / prey,
            duration: f64::from(steps as f32 * config.dt),
            chases,
            chase_success: ratio(eaten, chases).map(|success| success.min(1.0)),
            fled_caught: ratio(count(|it| it.fled & it.eaten), count(|it| it.fled)),
            identified_rate: count(|it| it.identified) / prey,
            line_first: ratio(count(|it| it.felt_first), count(|it| it.noticed)),
            edge_share: ratio(total(|it| it.wanderings_at_edge), total(|it| it.wanderings)),
            prey_distance: speeds[0] * f64::from(config.dt) / prey,
            predator_distance: speeds[1] * f64::from(config.dt) / config.predators as f64,
        }
    }
}
