//! When a run should stop. Nothing here reaches the generations, so time never changes a result.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Time kept at the very end, for writing the summary and the plots.
const WRAP_UP: Duration = Duration::from_millis(500);
/// A generation or the final test may take this many times as long as expected.
const CAUTION: f64 = 1.5;
/// The share of the expected pace that is kept after a quicker generation.
const MEMORY: f64 = 0.9;
/// The least and most of an invocation that is kept for choosing and testing the champion.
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
pub struct Reading {
    /// Spent so far, over all invocations.
    pub seconds: f64,
    /// Of a `--for` that was cut short.
    pub seconds_left: Option<f64>,
    /// Whether only time ends the run.
    pub open_ended: bool,
    /// How long a generation has lately taken.
    pub pace: f64,
}

pub struct Clock {
    began: Instant,
    earlier_seconds: f64,
    duration: Option<Duration>,
    /// In seconds.
    pace: f64,
    pub open_ended: bool,
}

impl Clock {
    /// With no limits, an invocation takes up what the last one left.
    pub fn start(last: Reading, limits: Limits) -> Self {
        let (duration, open_ended) = match limits {
            Limits { generations: None, duration: None } => {
                (last.seconds_left.and_then(|left| Duration::try_from_secs_f64(left).ok()), last.open_ended)
            }
            Limits { generations, duration } => (duration, generations.is_none()),
        };
        let began = Instant::now();
        let duration = duration.filter(|&duration| began.checked_add(duration).is_some());
        Self {
            began,
            earlier_seconds: last.seconds,
            pace: last.pace,
            duration,
            open_ended: open_ended && duration.is_some(),
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        Some(self.duration?.saturating_sub(self.began.elapsed()))
    }

    /// When the final test must be over.
    pub fn deadline(&self) -> Option<Instant> {
        Some(self.began + self.duration?.saturating_sub(WRAP_UP))
    }

    /// Learns from a generation that took this long. One quick generation does not make the next look cheap.
    pub fn lap(&mut self, generation: Duration) {
        self.pace = generation.as_secs_f64().max(MEMORY * self.pace);
    }

    /// Whether there is time for one more generation, and then a final evaluation as costly as `ending` generations.
    pub fn allows(&self, ending: f64) -> bool {
        self.duration.map(|duration| duration.as_secs_f64()).is_none_or(|seconds| {
            let generation = CAUTION * self.pace;
            let reserve = (ending * generation).clamp(RESERVE[0] * seconds, RESERVE[1] * seconds);
            (self.began.elapsed() + WRAP_UP).as_secs_f64() + generation + reserve < seconds
        })
    }

    /// The reading of a run that has ended, and has no time left to take up.
    pub fn last_reading(&self) -> Reading {
        Reading { seconds_left: None, open_ended: false, ..self.reading() }
    }

    pub fn reading(&self) -> Reading {
        Reading {
            seconds: self.earlier_seconds + self.began.elapsed().as_secs_f64(),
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
        let last = Reading { pace: 7200.0, ..Reading::default() };
        let mut clock = Clock::start(last, Limits { generations: None, duration: Some(8 * HOUR) });
        assert!(clock.open_ended && clock.allows(1.0));
        clock.lap(3 * HOUR);
        assert!(clock.allows(0.5) && !clock.allows(1.0));
    }

    #[test]
    fn an_invocation_without_limits_takes_up_the_time_that_was_left() {
        let last = Reading { seconds: 1.0, seconds_left: Some(3600.0), open_ended: true, pace: 0.0 };
        let resumed = Clock::start(last, Limits::default());
        assert_eq!((resumed.duration, resumed.open_ended), (Some(HOUR), true));
        let counted = Clock::start(last, Limits { generations: Some(9), duration: None });
        assert_eq!((counted.duration, counted.open_ended), (None, false));
    }
}
