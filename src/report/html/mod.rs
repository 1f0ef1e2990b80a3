//! The report on one run folder or several: a page with a section for each question.

mod artifacts;
mod as_metric;
mod blocks;
mod curves;
mod differences;
mod downloads;
mod final_test;
mod genes;
mod network;
mod population;
mod replays;
mod trails;
mod verdict;

use maud::html;

use super::render::page::page;
use crate::error::Result;
use crate::run::job::summaries::JobSummaries;
use crate::study::ChampionReplay;
use crate::world::Registry;

/// The whole page.
pub fn report(
    summaries: &JobSummaries,
    replays: &[ChampionReplay<'_>],
    registry: &Registry,
) -> Result<String> {
    let title = match &summaries.folders[..] {
        [only] => only.name.clone(),
        [one, other] => format!("{} and {}", one.name, other.name),
        several => format!("{} folders compared", several.len()),
    };
    let sections = [
        ("curves", "Fitness curves", Some(curves::section(summaries, registry)?)),
        ("differences", "What differs", differences::section(summaries)),
        ("test", "Final test", final_test::section(summaries)?),
        ("genes", "Genes", Some(genes::section(summaries))),
        ("population", "Population", population::section(summaries)?),
        ("exhibits", "Beyond the champion", artifacts::section(summaries, registry)?),
        ("replays", "Replays", Some(replays::section(summaries, replays))),
        ("recipe", "Make it again", Some(downloads::section(summaries))),
    ];
    let sections = || sections.iter().filter_map(|(id, heading, body)| Some((id, heading, body.as_ref()?)));
    let body = html! {
        header {
            p.kicker { "redqueen report" }
            h1 { (title) }
        }
        section #verdict { (verdict::section(summaries)) }
        nav { @for (id, heading, _) in sections() { a href={ "#" (id) } { (heading) } " " } }
        @for (id, heading, body) in sections() {
            section id=(id) { h2 { (heading) } (body) }
        }
    };
    Ok(page(&format!("{title}: redqueen report"), &body))
}
