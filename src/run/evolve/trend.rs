//! What a side's validation scores say: whether they still rise, and whether a stage has stalled.
//!
//! All of it follows from the rows of `generations.csv`, so a checkpoint holds none of it.

use std::collections::VecDeque;

use crate::run::store::logs::generations::Row;
use crate::run::store::summary::{Gain, StageStart};
use crate::stats::{Estimate, mean};

/// The generations whose mean score is the run's present level. Where they are small, it takes more of them.
const RECENT_GENERATIONS: usize = 5;
const RECENT_SMALL_GENERATIONS: usize = 20;
/// When there are this many spans, neighbours are merged.
const MOST_SPANS: usize = 256;
/// The last half is cut into about this many batches, whose means are nearly independent though single scores may not be.
const BATCHES: usize = 12;
/// With fewer batches than this, no gain is estimated.
const LEAST_BATCHES: usize = 10;
/// No stage stalls in fewer generations than this.
const LEAST_STAGE: u64 = 50;
/// A stage has stalled when its last half gained at most this share of what the whole did, by the gain's interval.
const STALL_SHARE: f64 = 0.06;
/// After this many generations, it has stalled too if no gain is shown.
const LONG_STAGE: u64 = 100;

/// The scores of some generations in a row. Each counts as much as its generation's episodes.
#[derive(Clone, Copy, Default)]
struct Span {
    generations: u64,
    /// The training episodes at its end.
    end: u64,
    weight: f64,
    /// The weighted sums of the generations' places in episodes, and of their scores.
    sums: [f64; 2],
}

impl Span {
    fn joined(self, next: &Self) -> Self {
        let sums = [0, 1].map(|axis| self.sums[axis] + next.sums[axis]);
        Self {
            generations: self.generations + next.generations,
            end: next.end,
            weight: self.weight + next.weight,
            sums,
        }
    }

    fn merged(spans: &[Self]) -> Self {
        spans.iter().fold(Self::default(), Self::joined)
    }
}

/// The scores from some point of a run on, in bounded memory.
#[derive(Clone, Default)]
struct Stretch {
    /// The training episodes before it.
    begin: u64,
    first_score: Option<f64>,
    /// All but the last have as many generations as the first.
    spans: Vec<Span>,
    doublings: u32,
}

impl Stretch {
    fn end(&self) -> u64 {
        self.spans.last().map_or(self.begin, |span| span.end)
    }

    fn add(&mut self, row: &Row) {
        let episodes = row.episodes;
        let validation = row.merit();
        let weight = validation.map_or(0.0, |_| episodes.saturating_sub(self.end()) as f64);
        let sums = [episodes as f64, validation.unwrap_or(0.0)].map(|value| value * weight);
        let span = Span { generations: 1, end: episodes, weight, sums };
        self.first_score = self.first_score.or(validation);
        match self.spans.last_mut() {
            Some(last) if last.generations < 1 << self.doublings => *last = last.joined(&span),
            _ => self.spans.push(span),
        }
        if self.spans.len() > MOST_SPANS {
            (self.spans, self.doublings) =
                (self.spans.chunks(2).map(Span::merged).collect(), self.doublings + 1);
        }
    }

    /// Of the last half of its episodes.
    fn last_half(&self) -> Option<Gain> {
        let middle = self.begin.midpoint(self.end());
        let end = self.end();
        let spans = &self.spans[self.spans.partition_point(|span| span.end <= middle)..];
        let count = spans.len().min(BATCHES);
        let length = end.saturating_sub(middle) as f64;
        let batch = |place: usize| {
            Span::merged(&spans[place * spans.len() / count..(place + 1) * spans.len() / count])
        };
        let point =
            |Span { weight, sums: [x, y], .. }| (weight > 0.0).then(|| [x / weight / length, y / weight]);
        let points: Vec<[f64; 2]> = (0..count).map(batch).filter_map(point).collect();
        let gain = Estimate::slope(&points).filter(|_| points.len() >= LEAST_BATCHES)?;
        Some(Gain { episodes: [middle, end], gain, level: mean(points.iter().map(|[_, y]| *y))? })
    }
}

#[derive(Clone, Default)]
pub struct Trend {
    has_small_generations: bool,
    whole: Stretch,
    stage: Stretch,
    /// Empty unless the run can have several.
    stages: Vec<StageStart>,
    /// The level of the last half of the stage before this one.
    earlier_level: Option<f64>,
    last: Option<Row>,
    /// Of the present stage.
    recent: VecDeque<Option<f64>>,
    /// The highest steady level of the present stage, and the generation from which no progress is counted.
    record: (Option<f64>, u64),
}

impl Trend {
    pub fn new(has_small_generations: bool) -> Self {
        Self { has_small_generations, ..Self::default() }
    }

    fn window(&self) -> usize {
        if self.has_small_generations { RECENT_SMALL_GENERATIONS } else { RECENT_GENERATIONS }
    }

    pub fn add(&mut self, row: &Row) {
        if self.last.is_none_or(|last| last.stage != row.stage) {
            let begin = self.whole.end();
            self.earlier_level = self.stage.last_half().map(|half| half.level);
            (self.stage, self.recent) = (Stretch { begin, ..Stretch::default() }, VecDeque::new());
            // A network's first steps lower the scores, so a later stage has some time before it must show progress.
            self.record = (None, row.generation + if self.last.is_some() { LEAST_STAGE } else { 0 });
            let start = |stage| StageStart { stage, from_generation: row.generation, after_episodes: begin };
            self.stages.extend(row.stage.map(start));
        }
        self.whole.add(row);
        self.stage.add(row);
        self.last = Some(*row);
        self.recent.push_front(row.merit());
        self.recent.truncate(self.window());
        if self.steady_level() > self.record.0 {
            self.record = (self.steady_level(), row.generation.max(self.record.1));
        }
    }

    pub fn best_so_far(&self) -> Option<f64> {
        self.last?.best_so_far
    }

    /// The mean score of the last few generations of the stage, or of as many as it has had.
    pub fn level(&self) -> Option<f64> {
        mean(self.recent.iter().copied().flatten())
    }

    /// The same once there are enough generations that one lucky score cannot raise it far.
    pub fn steady_level(&self) -> Option<f64> {
        self.level().filter(|_| self.recent.len() == self.window())
    }

    /// Since the steady level was last at its highest.
    pub fn generations_without_progress(&self) -> u64 {
        let last = self.last.filter(|_| self.recent.len() == self.window());
        last.map_or(0, |last| last.generation.saturating_sub(self.record.1))
    }

    pub fn stages(&self) -> &[StageStart] {
        &self.stages
    }

    /// Of the whole run's episodes.
    pub fn last_half(&self) -> Option<Gain> {
        self.whole.last_half()
    }

    /// Whether the present stage has little left to gain.
    pub fn has_stalled(&self) -> bool {
        let generations: u64 = self.stage.spans.iter().map(|span| span.generations).sum();
        let Some((half, first)) = self.stage.last_half().zip(self.stage.first_score) else { return false };
        let is_slight = half.gain.ci95.is_some_and(|[_, most]| most < STALL_SHARE * (half.level - first));
        generations >= LEAST_STAGE && is_slight || generations >= LONG_STAGE && !half.is_shown()
    }

    /// Whether the present stage has had as many episodes as all before it, and has risen above the last of them.
    pub fn has_paid(&self) -> bool {
        let level = self.stage.last_half().map(|half| half.level);
        self.stage.end() >= 2 * self.stage.begin && level > self.earlier_level
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;

    /// Generations of 100 episodes.
    fn trend(generations: u64, mut score: impl FnMut(f64) -> f64) -> Trend {
        let mut trend = Trend::default();
        for generation in 1..=generations {
            let validation = Some(score(generation as f64));
            trend.add(&Row { generation, episodes: 100 * generation, validation, ..Row::default() });
        }
        trend
    }

    #[test]
    fn the_gain_of_the_last_half_is_the_rise_of_its_line() {
        for generations in [20, 100, 100_000] {
            let middle = generations as f64 / 2.0;
            let trend = trend(generations, |at| if at < 0.99 * middle { 0.0 } else { 3.0 * at });
            let half = trend.last_half().unwrap();
            assert!((half.gain.mean.unwrap() / (3.0 * middle) - 1.0).abs() < 1e-9 && half.is_shown());
            assert!(
                half.episodes == [50 * generations, 100 * generations]
                    && trend.whole.spans.len() <= MOST_SPANS
            );
        }
        assert!(trend(18, |at| at).last_half().is_none());
    }

    #[test]
    fn the_interval_of_a_flat_noisy_curve_holds_zero_nineteen_times_in_twenty() {
        let mut stream = Stream::new(1);
        let holds_zero = |_: &u32| {
            let [low, high] = trend(200, |_| stream.normal().into()).last_half().unwrap().gain.ci95.unwrap();
            low < 0.0 && 0.0 < high
        };
        // Binomial, with a mean of 950 and a standard deviation of 7.
        assert!((0..1000).filter(holds_zero).count().abs_diff(950) < 25);
    }

    #[test]
    fn a_stage_stalls_when_it_has_levelled_off_and_not_while_it_rises() {
        let mut stream = Stream::new(1);
        let mut noise = || 0.01 * f64::from(stream.normal());
        assert!(trend(60, |at| (at / 10.0).min(1.0) + noise()).has_stalled());
        assert!(!trend(40, |at| (at / 10.0).min(1.0) + noise()).has_stalled());
        assert!(!trend(400, |at| at / 400.0 + noise()).has_stalled());
        assert!(trend(100, |_| 0.5).has_stalled() && !trend(99, |_| 0.5).has_stalled());
    }
}
