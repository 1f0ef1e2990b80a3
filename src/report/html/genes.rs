//! The evolved genes beside the paper's. Folders that evolved the same side of a world share a table.

use maud::{Markup, html};

use super::blocks::{names, table};
use super::{network, trails};
use crate::policy::{Gene, Policy, Role};
use crate::report::render::table::{Field, Table, row, trimmed};
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::job::summaries::{JobSummaries, SideSummary};

/// With more, only the best and the start get a column, and the rest a range.
const MOST_PAPER_COLUMNS: usize = 4;

pub fn section(summaries: &JobSummaries) -> Markup {
    let mut kinds: Vec<Vec<SideSummary<'_>>> = Vec::new();
    let kind = |part: SideSummary<'_>| (part.evolving.role().world, part.evolving.side());
    for part in summaries.parts() {
        match kinds.iter_mut().find(|parts| kind(parts[0]) == kind(part)) {
            Some(parts) => parts.push(part),
            None => kinds.push(vec![part]),
        }
    }
    html! {
        @for parts in &kinds {
            @let role = parts[0].evolving.role();
            @if kinds.len() > 1 { h3 { (role.world) " " (role.side) } }
            (network::part(summaries, parts))
            (values(summaries, role, parts))
            (trails::part(summaries, parts))
        }
    }
}

/// The paper's presets, with those that have the same genes together.
pub fn papers(evolving: &EvolvingSide) -> Vec<Vec<Policy>> {
    let mut kinds: Vec<Vec<Policy>> = Vec::new();
    for preset in evolving.papers() {
        match kinds.iter_mut().find(|kind| kind[0].genes() == preset.genes()) {
            Some(kind) => kind.push(preset),
            None => kinds.push(vec![preset]),
        }
    }
    kinds
}

/// Three significant digits, without zeros at the end.
pub fn number(value: f64) -> String {
    trimmed(value, 3)
}

fn range(low: f64, high: f64) -> String {
    if low < high { format!("{} to {}", number(low), number(high)) } else { number(low) }
}

/// What one folder's evolved policy is called.
pub fn title(summaries: &JobSummaries, SideSummary { job, leader, .. }: SideSummary<'_>) -> String {
    match (summaries.folders.len(), &leader.test) {
        (1, _) => leader.policy.name().to_owned(),
        (_, Some(_)) => job.name.clone(),
        (_, None) => format!("{} ({})", job.name, leader.policy.name()),
    }
}

fn values(summaries: &JobSummaries, role: Role, parts: &[SideSummary<'_>]) -> Markup {
    let papers = papers(parts[0].evolving);
    let are_many = papers.len() > MOST_PAPER_COLUMNS;
    let each = papers.iter().filter(|_| !are_many).map(|kind| &kind[0]);
    let mut fixed: Vec<&Policy> = Vec::new();
    for policy in each.chain(parts.iter().flat_map(|part| [part.rival, &part.evolving.start])) {
        if fixed.iter().all(|known| known.genes() != policy.genes()) {
            fixed.push(policy);
        }
    }
    let line = |(place, gene): (usize, &Gene)| {
        let own = parts.iter().map(|part| {
            let is_frozen = part.leader.policy.network().is_none() && part.evolving.frozen.contains(&place);
            format!(
                "{}{}",
                if is_frozen { "frozen at " } else { "" },
                number(part.leader.policy.genes()[place])
            )
        });
        let all = || papers.iter().map(|kind| kind[0].genes()[place]);
        let spread = are_many.then(|| range(all().fold(gene.max, f64::min), all().fold(gene.min, f64::max)));
        let values = own.chain(fixed.iter().map(|policy| number(policy.genes()[place]))).chain(spread);
        let bounds = Field::Figure(range(gene.min, gene.max));
        [row![gene.name], values.map(Field::Figure).collect(), row![bounds, gene.origin.name(), gene.about]]
            .concat()
    };
    let titles: Vec<_> = parts.iter().map(|&part| title(summaries, part)).collect();
    let columns = titles.iter().map(String::as_str).chain(fixed.iter().map(|policy| policy.name()));
    let header = ["gene"].into_iter().chain(columns).chain(are_many.then_some("all the paper's")).chain([
        "bounds",
        "origin",
        "what it does",
    ]);
    html! {
        p {
            @for (part, title) in parts.iter().zip(&titles) {
                code { (title) } " is from generation " (part.leader.generation)
                @if part.job.has_replicates() { " of " code { (part.job.typical().name) } }
                ", and descends from " code { (part.evolving.start.name()) } ". "
            }
            @for kind in papers.iter().filter(|kind| kind.len() > 1 && !are_many) {
                "The paper's " (names(kind.iter().map(Policy::name))) " have the same genes, and share a column. "
            }
        }
        .described { (table(&Table::new(header, role.species.genes.iter().enumerate().map(line)))) }
    }
}
