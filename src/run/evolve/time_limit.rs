//! Ending within `--for`. The time decides only how many generations are played, and never what happens in one.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::run::experiment::Experiment;

/// Time kept at the very end, for writing the summary and the plots.
pub const WRAP_UP: Duration = Duration::from_millis(500);
/// A generation or the final test may take this many times as long as expected.
const CAUTION: f64 = 1.5;
/// The share of the expected pace that is kept after a quicker generation.
const MEMORY: f64 = 0.9;
/// The least and most of an invocation that is kept for the ending, unless choosing alone needs more.
const RESERVE: [f64; 2] = [0.005, 0.5];

/// What the user asked of one invocation.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    /// The total to reach, in place of the experiment's.
    pub generations: Option<u64>,
    pub duration: Option<Duration>,
}

/// The content of `clock.json`.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct SavedClock {
    /// Spent so far, over all invocations.
    pub seconds: f64,
    /// Of a `--for` that was cut short.
    pub seconds_left: Option<f64>,
    /// Whether only time ends the run.
    pub open_ended: bool,
    /// How long a generation has lately taken.
    pub pace: f64,
}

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
    pub open_ended: bool,
}

impl Clock {
    /// With no limits, it continues with the time that was left of the last ones.
    pub fn start(last: SavedClock, limits: Limits, now: fn() -> Instant) -> Self {
        let (duration, open_ended) = match limits {
            Limits { generations: None, duration: None } => {
                (last.seconds_left.and_then(|left| Duration::try_from_secs_f64(left).ok()), last.open_ended)
            }
            Limits { generations, duration } => (duration, generations.is_none()),
        };
        let began = now();
        let duration = duration.filter(|&duration| began.checked_add(duration).is_some());
        let open_ended = open_ended && duration.is_some();
        Self {
            now,
            began,
            earlier_seconds: last.seconds,
            pace: last.pace,
            episodes: None,
            duration,
            open_ended,
        }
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
        SavedClock { seconds_left: None, open_ended: false, ..self.saved() }
    }

    pub fn saved(&self) -> SavedClock {
        SavedClock {
            seconds: self.earlier_seconds + self.elapsed().as_secs_f64(),
            seconds_left: self.time_left().map(|left| left.as_secs_f64()),
            open_ended: self.open_ended,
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
        let mut clock =
            Clock::start(last, Limits { generations: None, duration: Some(8 * HOUR) }, Instant::now);
        let test = |test| Ending { choosing: 0.0, test };
        assert!(clock.open_ended && clock.allows(test(1.0)));
        clock.record_generation(3 * HOUR);
        assert!(clock.allows(test(0.5)) && !clock.allows(test(1.0)));
    }

    #[test]
    fn an_invocation_without_limits_takes_up_the_time_that_was_left() {
        let last = SavedClock { seconds: 1.0, seconds_left: Some(3600.0), open_ended: true, pace: 0.0 };
        let resumed = Clock::start(last, Limits::default(), Instant::now);
        assert_eq!((resumed.duration, resumed.open_ended), (Some(HOUR), true));
        let counted = Clock::start(last, Limits { generations: Some(9), duration: None }, Instant::now);
        assert_eq!((counted.duration, counted.open_ended), (None, false));
    }
}
