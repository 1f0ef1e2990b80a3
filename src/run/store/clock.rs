//! The content of `clock.json`.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::paths::CLOCK;
use crate::files::limited_read;

/// The time of a run. A folder of several runs has one too, which holds only the time that they have left together.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct SavedClock {
    /// The time spent so far, over all invocations.
    pub seconds: f64,
    /// What is left of a `--for` that was cut short.
    pub seconds_left: Option<f64>,
    /// How long a generation has lately taken.
    pub pace: f64,
}

impl SavedClock {
    /// A missing or damaged one is at zero.
    pub fn read(folder: &Path) -> Self {
        limited_read::read_json(&folder.join(CLOCK)).unwrap_or_default()
    }

    /// The seconds since the folder's was written.
    pub fn age(folder: &Path) -> f64 {
        let written = folder.join(CLOCK).metadata().and_then(|file| file.modified());
        written.ok().and_then(|time| time.elapsed().ok()).unwrap_or_default().as_secs_f64()
    }

    pub fn time_left(self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.seconds_left?).ok()
    }
}
