//! The evolved policy beside the paper's best, on one seed.

use maud::{Markup, html};

use super::blocks::{label, subheading};
use crate::report::render::prose::Prose;
use crate::report::replay::{player, player_assets};
use crate::study::ChampionReplay;
use crate::study::runs::summaries::JobSummaries;

pub fn section(summaries: &JobSummaries, replays: &[ChampionReplay<'_>]) -> Markup {
    html! {
        @for shown in replays {
            (subheading(&label(summaries, shown.side)))
            @match &shown.recordings {
                Ok(recordings) => { (introduction(shown)) (player(recordings)) },
                Err(_) if shown.was_interrupted() => p {
                    "There was no time to play a replay. " code { "redqueen report" } " on the run's folder adds it."
                },
                Err(error) => p { "There is no replay: " (Prose::default().message(&error.to_string())) "." },
            }
        }
        @if replays.is_empty() {
            p { "The run adds replays when it ends. Until then, " code { "redqueen report" } " with " code { "--out" } " writes a page that has them." }
        } @else if replays.len() < summaries.sides().count() {
            p { "To keep this file small, the other folders' replays are only in their own reports." }
        }
        @if replays.iter().any(|shown| shown.recordings.is_ok()) { (player_assets()) }
    }
}

fn introduction(ChampionReplay { side, rival, replay, .. }: &ChampionReplay<'_>) -> Markup {
    html! {
        p {
            code { (side.best.policy.name()) }
            @if side.job.has_replicates() { " of " code { (side.job.typical().name) } }
            " beside " code { (rival.name()) } ", in " (replay.conditions())
            ". Both play episode " (replay.episode) " of " code { "compare" } "'s seed " (replay.seed)
            ", which no run has played and which was not picked for its outcome. One episode shows behaviour, and \
             proves nothing."
        }
    }
}
