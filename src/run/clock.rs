//! When a run should stop. Nothing here reaches the generations, so time never changes a result.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Time kept at the very end, for writing the summary and the plots.
const WRAP_UP: Duration = Duration::from_millis(500);
/// A generation or the final test may take this many times as long as expected.
const CAUTION: f64 = 1.5;
/// The least and most of a sitting that is kept for choosing and testing the champion.
const RESERVE: [f64; 2] = [0.005, 0.5];

/// What the user asked of one sitting.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    /// The total to reach, in place of the experiment's.
    pub generations: Option<u64>,
    pub duration: Option<Duration>,
}

/// The content of `clock.json`.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Reading {
    /// Spent so far, over all sittings.
    pub seconds: f64,
    /// Of a `--for` that was cut short.
    pub seconds_left: Option<f64>,
    /// Whether only time ends the run.
    pub open_ended: bool,
}

pub struct Clock {
    began: Instant,
    earlier_seconds: f64,
    duration: Option<Duration>,
    pub open_ended: bool,
}

impl Clock {
    /// With no limits, a sitting takes up what the last one left.
    pub fn start(last: Reading, limits: Limits) -> Self {
        let (duration, open_ended) = match limits {
            Limits { generations: None, duration: None } => {
                (last.seconds_left.and_then(|left| Duration::try_from_secs_f64(left).ok()), last.open_ended)
            }
            Limits { generations, duration } => (duration, generations.is_none()),
        };
        let began = Instant::now();
        let duration = duration.filter(|&duration| began.checked_add(duration).is_some());
        Self { began, earlier_seconds: last.seconds, duration, open_ended: open_ended && duration.is_some() }
    }

    pub fn time_left(&self) -> Option<Duration> {
        Some(self.duration?.saturating_sub(self.began.elapsed()))
    }

    /// When the final test must be over.
    pub fn deadline(&self) -> Option<Instant> {
        Some(self.began + self.duration?.saturating_sub(WRAP_UP))
    }

    /// Whether there is time for one more `generation` and then a `finale`, if they take about this long.
    pub fn allows(&self, generation: Duration, finale: Duration) -> bool {
        self.duration.is_none_or(|duration| {
            let reserve =
                finale.mul_f64(CAUTION).clamp(duration.mul_f64(RESERVE[0]), duration.mul_f64(RESERVE[1]));
            self.began.elapsed() + generation.mul_f64(CAUTION) + reserve + WRAP_UP < duration
        })
    }

    pub fn reading(&self) -> Reading {
        Reading {
            seconds: self.earlier_seconds + self.began.elapsed().as_secs_f64(),
            seconds_left: self.time_left().map(|left| left.as_secs_f64()),
            open_ended: self.open_ended,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn time_is_kept_for_the_final_test() {
        let clock = Clock::start(Reading::default(), Limits { generations: None, duration: Some(8 * HOUR) });
        assert!(clock.open_ended && clock.allows(2 * HOUR, 2 * HOUR));
        assert!(!clock.allows(4 * HOUR, 2 * HOUR));
    }

    #[test]
    fn a_sitting_without_limits_takes_up_the_time_that_was_left() {
        let last = Reading { seconds: 1.0, seconds_left: Some(3600.0), open_ended: true };
        let resumed = Clock::start(last, Limits::default());
        assert_eq!((resumed.duration, resumed.open_ended), (Some(HOUR), true));
        let counted = Clock::start(last, Limits { generations: Some(9), duration: None });
        assert_eq!((counted.duration, counted.open_ended), (None, false));
    }
}
