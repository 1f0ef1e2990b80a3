//! The fitness curves, shared by the folders that measure the same thing, and the rank tests of their replicates.

use maud::{Markup, html};

use super::blocks::{figure, names};
use crate::error::Result;
use crate::report::render::presentation::Presentable;
use crate::report::views::curves::Curves;
use crate::run::experiment::Experiment;
use crate::study::runs::summaries::JobSummaries;
use crate::world::Registry;

pub fn section(summaries: &JobSummaries, registry: &Registry) -> Result<Markup> {
    let plots = summaries.by_measure();
    Ok(html! {
        @if plots.len() > 1 {
            p { "These folders differ in world, side or fitness. Only those that measure the same thing share a plot." }
        }
        @for (jobs, ranking) in &plots {
            @let curves = Curves::new(jobs.iter().map(|job| &job.curves), None)?;
            @if plots.len() > 1 { h3 { (jobs.iter().map(|job| &*job.name).collect::<Vec<_>>().join(", ")) } }
            @if let Some(caution) = curves.caution() { p.caution { (caution) } }
            (figure(&curves.draw(registry), &how_to_read(&jobs[0].experiment))?)
            @if let Some(ranking) = ranking.as_ref().filter(|ranking| !ranking.tests.is_empty()) {
                h4 { "Rank tests" }
                .scroll tabindex="0" { (ranking.document().to_html()) }
            }
        }
    })
}

fn how_to_read(experiment: &Experiment) -> Markup {
    let goals = experiment.sides.iter().map(|evolving| evolving.fitness());
    let negated: Vec<_> =
        goals.filter(|goal| goal.minimise).map(|goal| goal.metric.name.to_string()).collect();
    html! {
        "Higher is better" @if !negated.is_empty() { ", so " (names(negated.iter().map(String::as_str))) " appears negated" } ". "
        @if experiment.sides.iter().any(|side| side.scoring.individuals().is_some()) {
            "Individuals are selected here, so the lead in a shared team is the measure of progress. The population's own \
             outcome, and its winners' score as teams of their own, may fall while that lead grows."
        } @else if experiment.has_fresh_curve() {
            "Each generation's winner plays validation seeds of its own, so their running mean is a fair measure of \
             progress. The final test says how good the champion is."
        } @else {
            "Read the validation scores against the fixed policies' level lines, which were scored on the same few seeds. \
             The best so far is a maximum, and partly luck, so only the final test says how good a champion is."
        }
        @if experiment.sides.len() > 1 {
            " Scores against evolving opponents can stay flat while both sides improve."
        }
    }
}
