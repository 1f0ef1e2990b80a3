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
use crate::study::Film;

/// Who plays in a film.
fn title(film: &Film) -> String {
    format!("{} against {}", film.prey, film.predator)
}

/// What each side's fitness came to.
fn result(film: &Film) -> String {
    let mut objectives: Vec<_> = Side::BOTH.into_iter().flat_map(|side| film.spec.fitness(side)).collect();
    objectives.dedup_by_key(|objective| objective.place);
    let figures = objectives.iter().map(|objective| {
        format!("{} {}", objective.metric.name, significant(film.outcome.metrics[objective.place]))
    });
    figures.collect::<Vec<_>>().join(", ")
}

/// The first and the last step that any of the films shows.
fn span(films: &[Film]) -> [u32; 2] {
    let latest = |step: fn(&Film) -> u32| films.iter().map(step).max().unwrap_or(0);
    // A film that ended before the window has only its last frame, which is earlier than the others' first.
    [latest(|film| film.frames[0].step), latest(|film| film.frames[film.frames.len() - 1].step)]
}
