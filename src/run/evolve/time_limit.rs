//! Ending within `--for`. The time decides only how many generations are played, and never what happens in one.

use std::time::{Duration, Instant};

use crate::run::experiment::Experiment;
use crate::run::store::clock::SavedClock;

/// Time kept at the very end, for writing the summary and the plots.
pub const WRAP_UP: Duration = Duration::from_millis(500);
/// A generation or the final test may take this many times as long as expected.
const CAUTION: f64 = 1.5;
/// The share of the expected pace that is kept after a quicker generation.
const MEMORY: f64 = 0.9;
/// The least and most of an invocation that is kept for the ending, unless choosing alone needs more.
const RESERVE: [f64; 2] = [0.005, 0.5];

/// What follows the last generation, as multiples of a generation's time.
#[derive(Clone, Copy)]
pub struct Ending {
    /// Choosing the champion, and scoring any front, archive or CIAO matrix. It is never cut short.
    pub choosing: f64,
    /// The final test, which can be cut short.
    pub test: f64,
}

impl Ending {
    /// From the episodes of a `generation` and of the `choosing`.
    pub fn of(experiment: &Experiment, generation: u64, choosing: u64) -> Self {
        let [choosing, test] =
            [choosing, experiment.all_test_episodes()].map(|part| part as f64 / generation as f64);
        Self { choosing, test }
    }

    /// Whether one more generation that takes `pace`, and then this, fit in the `limit`. All are in seconds.
    pub fn fits_after(self, elapsed: f64, pace: f64, limit: f64) -> bool {
        let generation = CAUTION * pace;
        let wanted = ((self.choosing + self.test) * generation).clamp(RESERVE[0] * limit, RESERVE[1] * limit);
        elapsed + generation + wanted.max(self.choosing * generation) + WRAP_UP.as_secs_f64() < limit
    }
}

pub struct Clock {
    now: fn() -> Instant,
    began: Instant,
    earlier_seconds: f64,
    duration: Option<Duration>,
    /// In seconds.
    pace: f64,
    /// The episodes of the generation that `pace` is for.
    episodes: Option<u64>,
}

impl Clock {
    pub fn start(last: SavedClock, deadline: Option<Instant>, now: fn() -> Instant) -> Self {
        let began = now();
        let duration = deadline.map(|deadline| deadline.saturating_duration_since(began));
        Self { now, began, earlier_seconds: last.seconds, pace: last.pace, episodes: None, duration }
    }

    pub fn elapsed(&self) -> Duration {
        (self.now)() - self.began
    }

    /// Whether the limit has passed.
    pub fn is_late(&self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }

    pub fn time_left(&self) -> Option<Duration> {
        Some(self.duration?.saturating_sub(self.elapsed()))
    }

    /// When the final test must be over.
    pub fn deadline(&self) -> Option<Instant> {
        Some(self.began + self.duration?.saturating_sub(WRAP_UP))
    }

    /// Makes the pace that of a generation of so many episodes.
    pub fn expect(&mut self, episodes: u64) {
        self.pace *= episodes as f64 / self.episodes.replace(episodes).unwrap_or(episodes) as f64;
    }

    /// Learns from a generation that took this long. One quick generation does not make the next look cheap.
    pub fn record_generation(&mut self, generation: Duration) {
        self.pace = generation.as_secs_f64().max(MEMORY * self.pace);
    }

    /// Whether there is time for one more generation, and then the `ending`.
    pub fn allows(&self, ending: Ending) -> bool {
        let elapsed = self.elapsed().as_secs_f64();
        self.duration.is_none_or(|limit| ending.fits_after(elapsed, self.pace, limit.as_secs_f64()))
    }

    /// What is saved of a run that has ended, and so has no time left to continue with.
    pub fn saved_at_end(&self) -> SavedClock {
        SavedClock { seconds_left: None, ..self.saved() }
    }

    pub fn saved(&self) -> SavedClock {
        SavedClock {
            seconds: self.earlier_seconds + self.elapsed().as_secs_f64(),
            seconds_left: self.time_left().map(|left| left.as_secs_f64()),
            pace: self.pace,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn time_is_kept_for_the_final_test() {
        let last = SavedClock { pace: 7200.0, ..SavedClock::default() };
        let mut clock = Clock::start(last, Some(Instant::now() + 8 * HOUR), Instant::now);
        let test = |test| Ending { choosing: 0.0, test };
        assert!(clock.allows(test(1.0)));
        clock.record_generation(3 * HOUR);
        assert!(clock.allows(test(0.5)) && !clock.allows(test(1.0)));
    }
}
