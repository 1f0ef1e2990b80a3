//! The evolved genes beside the paper's. Folders that evolved the same side of a world share a table.

use maud::{Markup, html};

use super::blocks::{gene_value, names, policy_label, table};
use super::{network, trails};
use crate::grouping::{group_by, unique_by};
use crate::policy::{Gene, Policy, Role};
use crate::report::render::table::{Field, Table, row};
use crate::run::job::summaries::{JobSummaries, SideSummary};

/// With more, only the best and the start get a column, and the rest a range.
const MOST_PAPER_COLUMNS: usize = 4;

pub fn section(summaries: &JobSummaries) -> Markup {
    let role = |part: &SideSummary<'_>| (part.evolving.role().world, part.evolving.side());
    let kinds = group_by(summaries.sides(), |a, b| role(a) == role(b));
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

fn range(low: f64, high: f64) -> String {
    if low < high { format!("{} to {}", gene_value(low), gene_value(high)) } else { gene_value(low) }
}

fn values(summaries: &JobSummaries, role: Role, parts: &[SideSummary<'_>]) -> Markup {
    let papers = parts[0].papers_by_genes();
    let are_many = papers.len() > MOST_PAPER_COLUMNS;
    let each = papers.iter().filter(|_| !are_many).map(|kind| &kind[0]);
    let fixed = each.chain(parts.iter().flat_map(|part| [part.rival, &part.evolving.start]));
    let fixed = unique_by(fixed, |a, b| a.genes() == b.genes());
    let line = |(place, gene): (usize, &Gene)| {
        let own = parts.iter().map(|part| {
            let is_frozen = part.best.policy.network().is_none() && part.evolving.frozen.contains(&place);
            format!(
                "{}{}",
                if is_frozen { "frozen at " } else { "" },
                gene_value(part.best.policy.genes()[place])
            )
        });
        let all = || papers.iter().map(|kind| kind[0].genes()[place]);
        let spread = are_many.then(|| range(all().fold(gene.max, f64::min), all().fold(gene.min, f64::max)));
        let values = own.chain(fixed.iter().map(|policy| gene_value(policy.genes()[place]))).chain(spread);
        let bounds = Field::Figure(range(gene.min, gene.max));
        [row![gene.name], values.map(Field::Figure).collect(), row![bounds, gene.origin.name(), gene.about]]
            .concat()
    };
    let titles: Vec<_> = parts.iter().map(|&part| policy_label(summaries, part)).collect();
    let columns = titles.iter().map(String::as_str).chain(fixed.iter().map(|policy| policy.name()));
    let header = ["gene"].into_iter().chain(columns).chain(are_many.then_some("all the paper's")).chain([
        "bounds",
        "origin",
        "what it does",
    ]);
    html! {
        p {
            @for (part, title) in parts.iter().zip(&titles) {
                code { (title) } " is from generation " (part.best.generation)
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
