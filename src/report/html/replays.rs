//! What is it doing? The evolved policy beside the paper's best, on one seed.

use maud::{Markup, html};

use super::blocks::{label, subheading};
use super::champion_replay::Screening;
use crate::report::replay::{player, player_assets};
use crate::run::job::summaries::Digest;

pub fn section(digest: &Digest, screenings: &[Screening<'_>]) -> Markup {
    html! {
        @for screening in screenings {
            (subheading(&label(digest, screening.part)))
            @match &screening.films {
                Ok(films) => { (introduction(screening)) (player(films)) },
                Err(_) if screening.was_interrupted() => p {
                    "There was no time to play a replay. " code { "redqueen report" } " on the run's folder adds it."
                },
                Err(error) => p { "There is no replay: " (error) "." },
            }
        }
        @if screenings.len() < digest.parts().count() {
            p { "To keep this file small, the other folders' replays are only in their own reports." }
        }
        @if screenings.iter().any(|screening| screening.films.is_ok()) { (player_assets()) }
    }
}

fn introduction(Screening { part, replay, .. }: &Screening<'_>) -> Markup {
    let experiment = &part.entry.experiment;
    html! {
        p {
            code { (part.leader.policy.name()) }
            @if part.entry.has_replicates() { " of " code { (part.entry.typical().name) } }
            " beside " code { (part.rival.name()) } ", in the run's settings"
            @if experiment.stages().len() > 1 { " with " code { (experiment.stage_name(0)) } }
            ". Both play episode " (replay.episode) " of " code { "compare" } "'s seed " (replay.seed)
            ", which no run has played and which was not picked for its outcome. One episode shows behaviour, and \
             proves nothing."
        }
    }
}
