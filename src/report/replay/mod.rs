//! Replays: a page to play, a GIF, and a table.

mod csv;
mod gif;
mod legend;
mod marks;
mod page;
mod viewport;

pub use csv::Rows;
pub use gif::{GIF_BUDGET, gif};
pub use page::{PAGE_BUDGET, player, player_assets, replay_page};

use super::render::table::significant;
use crate::policy::Side;
use crate::study::Recording;

/// Who plays in a recording.
fn title(recording: &Recording) -> String {
    format!("{} against {}", recording.prey, recording.predator)
}

/// What each side's fitness came to.
fn result(recording: &Recording) -> String {
    let mut objectives: Vec<_> =
        Side::BOTH.into_iter().flat_map(|side| recording.spec.fitness(side)).collect();
    objectives.dedup_by_key(|objective| objective.place);
    let figures = objectives.iter().map(|objective| {
        format!("{} {}", objective.metric.name, significant(recording.outcome.metrics[objective.place]))
    });
    figures.collect::<Vec<_>>().join(", ")
}

/// The first and the last step that any of the recordings shows.
fn span(recordings: &[Recording]) -> [u32; 2] {
    let latest = |step: fn(&Recording) -> u32| recordings.iter().map(step).max().unwrap_or(0);
    // A recording that ended before the window has only its last frame, which is earlier than the others' first.
    [
        latest(|recording| recording.frames[0].step),
        latest(|recording| recording.frames[recording.frames.len() - 1].step),
    ]
}
