//! The fitness curves, shared by the folders that measure the same thing, and the rank tests of their replicates.

use maud::{Markup, html};

use super::blocks::{figure, names};
use crate::error::Result;
use crate::report::render::presentation::Presentable;
use crate::report::views::curves::Curves;
use crate::run::job::summaries::{Digest, League};
use crate::world::Registry;

pub fn section(digest: &Digest, registry: &Registry) -> Result<Markup> {
    Ok(html! {
        @if digest.leagues.len() > 1 {
            p { "These folders differ in world, side or fitness. Only those that measure the same thing share a plot." }
        }
        @for league in &digest.leagues {
            @if digest.leagues.len() > 1 {
                h3 { (league.members.iter().map(|&place| &*digest.folders[place].name).collect::<Vec<_>>().join(", ")) }
            }
            @if !league.is_level {
                p.caution { "These runs met different settings or opponents, which alone can set their scores apart." }
            }
            (figure(&Curves::new(&league.curves, None)?.draw(registry), &how_to_read(digest, league))?)
            @if let Some(ranking) = league.ranking.as_ref().filter(|ranking| !ranking.tests.is_empty()) {
                h4 { "Rank tests" }
                (ranking.document().to_html())
            }
        }
    })
}

fn how_to_read(digest: &Digest, league: &League) -> Markup {
    let experiment = &digest.folders[league.members[0]].experiment;
    let goals = experiment.camps.iter().map(|camp| camp.fitness());
    let negated: Vec<_> = goals.filter(|goal| goal.minimise).map(|goal| goal.metric.name).collect();
    html! {
        "Higher is better" @if !negated.is_empty() { ", so " (names(negated)) " appears negated" } ". "
        "Read the best so far against the fixed policies' level lines, which were scored on the same few seeds. \
         As a maximum it is partly luck, so only the final test says how good a champion is."
        @if experiment.is_coevolution() {
            " Scores against evolving opponents can stay flat while both sides improve."
        }
    }
}
