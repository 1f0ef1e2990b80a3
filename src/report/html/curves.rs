//! The fitness curves, shared by the folders that measure the same thing, and the rank tests of their replicates.

use maud::{Markup, html};

use super::blocks::{figure, names};
use crate::error::Result;
use crate::report::render::presentation::Presentable;
use crate::report::views::curves::Curves;
use crate::run::job::summaries::{Comparable, JobSummaries};
use crate::world::Registry;

pub fn section(summaries: &JobSummaries, registry: &Registry) -> Result<Markup> {
    Ok(html! {
        @if summaries.comparables.len() > 1 {
            p { "These folders differ in world, side or fitness. Only those that measure the same thing share a plot." }
        }
        @for comparable in &summaries.comparables {
            @if summaries.comparables.len() > 1 {
                h3 { (comparable.members.iter().map(|&place| &*summaries.folders[place].name).collect::<Vec<_>>().join(", ")) }
            }
            @if !comparable.is_level {
                p.caution { "These runs met different settings or opponents, which alone can set their scores apart." }
            }
            (figure(&Curves::new(&comparable.curves, None)?.draw(registry), &how_to_read(summaries, comparable))?)
            @if let Some(ranking) = comparable.ranking.as_ref().filter(|ranking| !ranking.tests.is_empty()) {
                h4 { "Rank tests" }
                (ranking.document().to_html())
            }
        }
    })
}

fn how_to_read(summaries: &JobSummaries, comparable: &Comparable) -> Markup {
    let experiment = &summaries.folders[comparable.members[0]].experiment;
    let goals = experiment.sides.iter().map(|evolving| evolving.fitness());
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
