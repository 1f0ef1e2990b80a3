//! What an episode counts, and the metrics that follow.

use super::settings::Config;
use crate::world::prelude::*;

/// The recorder's count of locks by their length.
pub const LOCK_LENGTHS: &str = "lock_lengths";

pub const LIFESPAN: Metric = Metric::new("lifespan", "steps")
    .range(0.0, f64::INFINITY)
    .about("Step at which it starves or is eaten, or the episode ends");

metrics! {
    pub struct Metrics {
        /// Step at which a prey starves or is eaten, or the episode ends
        lifespan: f64 = "steps" in FROM_ZERO,
        /// The same, ignoring starvation
        time_uneaten: f64 = "steps" in FROM_ZERO,
        /// Share of the prey whose lifespan ended in starving
        starved: f64 = "share" in ZERO_TO_ONE,
        /// Share of the prey whose lifespan ended in being eaten
        eaten: f64 = "share" in ZERO_TO_ONE,
        /// Share of the prey that were eaten, starved before or not
        kills: f64 = "share" in ZERO_TO_ONE,
        /// Food items that a prey ate
        meals: f64 = "items" in FROM_ZERO,
        /// Locks for each prey and step
        lock_rate: f64 = "per prey and step" in FROM_ZERO,
        /// Mean length of a lock, or 0 with none
        lock_duration: f64 = "steps" in FROM_ZERO,
        /// Lifespan by the paper's analysis, which misses a prey's last fast
        lifespan_as_published: f64 = "steps" in FROM_ZERO,
        /// Distance that a prey moved, apart from being pushed
        prey_distance: f64 = "prey diameters" in FROM_ZERO,
        /// Distance that a predator moved, likewise
        predator_distance: f64 = "prey diameters" in FROM_ZERO,
    }
}

#[derive(Clone, Copy, Default)]
struct PreyRecord {
    starved_at: Option<u32>,
    /// When it was eaten or removed.
    left_at: Option<u32>,
    /// Whether it ate at all.
    fed: bool,
    /// When it starved in its first over-long fast that ended in a meal.
    fast_overran_at: Option<u32>,
}

impl PreyRecord {
    fn lifespan(&self, steps: u32) -> u32 {
        self.starved_at.or(self.left_at).unwrap_or(steps)
    }
}

/// Prey are known here by their numbers, which they keep as others leave.
pub struct Counts {
    records: Vec<PreyRecord>,
    /// In the order eaten.
    victims: Vec<u32>,
    meals: u64,
    locks: u64,
    locked_steps: u64,
    mfi: u32,
}

impl Counts {
    pub fn new(config: &Config) -> Self {
        let (records, victims) =
            (vec![PreyRecord::default(); config.prey()], Vec::with_capacity(config.prey()));
        Self { records, victims, meals: 0, locks: 0, locked_steps: 0, mfi: config.mfi }
    }

    pub fn starved(&mut self, prey: u32, last_meal: u32) {
        self.records[prey as usize].starved_at = Some(last_meal + self.mfi);
    }

    pub fn removed(&mut self, prey: u32, step: u32) {
        self.records[prey as usize].left_at = Some(step);
    }

    pub fn eaten(&mut self, prey: u32, step: u32) {
        self.removed(prey, step + 1);
        self.victims.push(prey);
    }

    pub fn was_eaten(&self, prey: u32) -> bool {
        self.victims.contains(&prey)
    }

    pub fn has_starved(&self, prey: u32) -> bool {
        self.records[prey as usize].starved_at.is_some()
    }

    pub fn fed(&mut self, prey: u32, last_meal: u32, step: u32) {
        let record = &mut self.records[prey as usize];
        self.meals += 1;
        record.fed = true;
        if step - last_meal > self.mfi {
            record.fast_overran_at.get_or_insert(last_meal + self.mfi);
        }
    }

    pub fn lock_ended(&mut self, length: u32, recorder: &mut Recorder<'_>) {
        self.locks += 1;
        self.locked_steps += u64::from(length);
        recorder.record(LOCK_LENGTHS, length, 1.0);
    }

    /// Tells the recorder by how much the shares alive, starved and eaten changed in each step.
    pub fn record_fates(&self, recorder: &mut Recorder<'_>) {
        let share = 1.0 / self.records.len() as f64;
        recorder.record("alive", 0, 1.0);
        for record in &self.records {
            let starved = record.starved_at.map(|step| ("starved", step));
            if let Some((cause, step)) = starved.or(record.left_at.map(|step| ("eaten", step))) {
                recorder.record(cause, step, share);
                recorder.record("alive", step, -share);
            }
        }
    }

    /// Each prey's, in an episode that lasted `steps`.
    pub fn lifespans(&self, steps: u32) -> impl Iterator<Item = f64> {
        self.records.iter().map(move |record| record.lifespan(steps).into())
    }

    pub fn lifespan(&self, prey: usize, steps: u32) -> f64 {
        self.records[prey].lifespan(steps).into()
    }

    /// The metrics of an episode that lasted `steps`, in which a prey and a predator moved these mean `distances`.
    pub fn metrics(&self, steps: u32, distances: [f64; 2]) -> Metrics {
        let prey = self.records.len() as f64;
        let mean = |value: &dyn Fn(&PreyRecord) -> u32| {
            self.records.iter().map(|record| f64::from(value(record))).sum::<f64>() / prey
        };
        let time_uneaten = mean(&|record| record.left_at.unwrap_or(steps));
        Metrics {
            lifespan: mean(&|record| record.lifespan(steps)),
            time_uneaten,
            starved: mean(&|record| record.starved_at.is_some().into()),
            eaten: mean(&|record| (record.starved_at.is_none() && record.left_at.is_some()).into()),
            kills: self.victims.len() as f64 / prey,
            meals: self.meals as f64 / prey,
            lock_rate: self.locks as f64 / prey / f64::from(steps),
            lock_duration: self.locked_steps as f64 / self.locks.max(1) as f64,
            lifespan_as_published: time_uneaten - self.published_deduction(steps) as f64 / prey,
            prey_distance: distances[0],
            predator_distance: distances[1],
        }
    }

    /// The steps that the paper's analysis takes off for starvation. It pairs each starved prey with the next
    /// unused time of death, which need not be its own.
    fn published_deduction(&self, steps: u32) -> u64 {
        let victims = self.victims.iter().map(|&prey| &self.records[prey as usize]);
        let survivors = self.records.iter().filter(|record| record.left_at.is_none());
        let ends = victims.clone().filter_map(|record| record.left_at).chain(std::iter::repeat(steps));
        let starvings = victims
            .chain(survivors)
            .filter_map(|record| if record.fed { record.fast_overran_at } else { Some(self.mfi) });
        starvings
            .zip(ends)
            .filter(|(starved, end)| starved + 1 < *end)
            .map(|(starved, end)| u64::from(end - starved))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::kernel::testing::TestCase;
    use crate::world::savanna::Savanna;

    #[test]
    fn metrics_of_three_prey_match_a_hand_calculation() {
        let settings = TestCase::new(&Savanna).set_all("predators=1 ratio=3 mfi=100").settings;
        let mut counts = Counts::new(&Config::read(settings.values()));
        // Prey 0 eats once and is eaten. Prey 1 starves, eats and is eaten. Prey 2 eats once, then starves.
        counts.fed(0, 0, 10);
        counts.fed(2, 0, 20);
        counts.eaten(0, 49);
        counts.starved(1, 0);
        counts.starved(2, 20);
        counts.fed(1, 0, 150);
        counts.eaten(1, 199);
        let metrics = counts.metrics(500, [0.0; 2]);
        assert_eq!((metrics.lifespan, metrics.time_uneaten), (90.0, 250.0));
        assert_eq!([metrics.starved, metrics.eaten, metrics.kills], [2.0 / 3.0, 1.0 / 3.0, 2.0 / 3.0]);
        // The paper's analysis misses prey 2's last fast, and pairs prey 1 with the death at step 49.
        assert_eq!((metrics.lifespan_as_published, metrics.meals), (250.0, 1.0));
    }
}
