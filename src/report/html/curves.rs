//! The fitness curves, shared by the folders that measure the same thing, and the rank tests of their replicates.

use maud::{Markup, html};

use super::blocks::figure;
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
    html! {
        @if experiment.sides.iter().any(|side| side.scoring.individuals().is_some()) {
            "Individuals are selected here, so the lead in a shared team is the measure of progress. The population's own \
             outcome, and its winners' score as teams of their own, may fall while that lead grows."
        } @else {
            "Each generation's winner plays validation seeds of its own, so their running mean is a fair measure of \
             progress. The final test says how good the champion is."
        }
        @if experiment.sides.len() > 1 {
            " Scores against evolving opponents can stay flat while both sides improve."
        }
    }
}
