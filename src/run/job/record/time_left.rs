//! When a folder's runs will end, judged by their pace so far.

use std::path::Path;

use crate::files::limited_read;
use crate::run::evolve::time_limit::SavedClock;
use crate::run::experiment::{Experiment, MAX_GENERATIONS};
use crate::run::store::logs::generations::Row;
use crate::run::store::paths::CLOCK;

/// In seconds, as of the last checkpoint.
#[derive(Clone, Copy)]
pub struct Time {
    pub spent: f64,
    /// `None` if only its scores will end the run.
    pub left: Option<f64>,
    /// Since that checkpoint.
    pub age: f64,
    /// Whether only time ends the run.
    pub is_open_ended: bool,
}

/// A folder's clock, and the seconds since it was written.
pub fn read_clock(folder: &Path) -> Option<(SavedClock, f64)> {
    let path = folder.join(CLOCK);
    let age = path.metadata().and_then(|file| file.modified()).ok()?.elapsed().unwrap_or_default();
    Some((limited_read::read_json(&path)?, age.as_secs_f64()))
}

impl Time {
    /// Of a run that is to play so many `generations`, from each side's last row.
    pub fn read(
        folder: &Path,
        last_rows: &[&Row],
        experiment: &Experiment,
        generations: u64,
    ) -> Option<Self> {
        let ((clock, age), reached) = (read_clock(folder)?, last_rows.first()?.generation as f64);
        let trained: f64 = last_rows.iter().map(|row| row.episodes as f64).sum();
        let played = trained + last_rows.iter().map(|row| row.validation_episodes as f64).sum::<f64>();
        let by_generations =
            (generations < MAX_GENERATIONS.into() && !clock.open_ended).then(|| generations as f64 / reached);
        let by_episodes = experiment.stop.max_episodes.map(|most| most as f64 / trained);
        let by_work = by_generations.into_iter().chain(by_episodes).reduce(f64::min).map(|multiple| {
            let each_side = (multiple * trained) as u64 / last_rows.len() as u64;
            let ending = experiment.choosing_episodes((multiple * reached) as u64, each_side)
                + experiment.all_test_episodes();
            clock.seconds * ((multiple - 1.0).max(0.0) + ending as f64 / played)
        });
        let left =
            by_work.into_iter().chain(clock.seconds_left).reduce(f64::min).filter(|left| left.is_finite());
        Some(Self { spent: clock.seconds, left, age, is_open_ended: clock.open_ended })
    }
}
