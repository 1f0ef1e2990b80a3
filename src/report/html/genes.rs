//! The evolved genes beside the paper's. Folders that evolved the same side of a world share a table.

use maud::{Markup, html};

use super::blocks::{gene_value, names, policy_label, table};
use super::{network, trails};
use crate::grouping::{group_by, unique_by};
use crate::policy::{Gene, Policy, Role};
use crate::report::render::table::{Field, Table, row};
use crate::study::runs::summaries::{JobSummaries, SideSummary};

/// With more, only the best and the start get a column, and the rest a range.
const MOST_PAPER_COLUMNS: usize = 4;

pub fn section(summaries: &JobSummaries) -> Markup {
    let role = |side: &SideSummary<'_>| (side.evolving.role().world, side.evolving.side());
    let roles = group_by(summaries.sides(), |a, b| role(a) == role(b));
    html! {
        @for sides in &roles {
            @let role = sides[0].evolving.role();
            @if roles.len() > 1 { h3 { (role.world) " " (role.side) } }
            (network::subsection(summaries, sides))
            (values(summaries, role, sides))
            (trails::subsection(summaries, sides))
        }
    }
}

fn range(low: f64, high: f64) -> String {
    if low < high { format!("{} to {}", gene_value(low), gene_value(high)) } else { gene_value(low) }
}

fn values(summaries: &JobSummaries, role: Role, sides: &[SideSummary<'_>]) -> Markup {
    let papers = sides[0].papers_by_genes();
    let are_many = papers.len() > MOST_PAPER_COLUMNS;
    let each = papers.iter().filter(|_| !are_many).map(|alike| &alike[0]);
    let fixed = each.chain(sides.iter().flat_map(|side| [side.rival, &side.evolving.start]));
    let fixed = unique_by(fixed, |a, b| a.genes() == b.genes());
    let line = |(place, gene): (usize, &Gene)| {
        let own = sides.iter().map(|side| {
            let is_frozen = side.evolving.frozen.contains(&place);
            let value = gene_value(side.best.policy.genes()[place]);
            if is_frozen { format!("frozen at {value}") } else { value }
        });
        let all = || papers.iter().map(|alike| alike[0].genes()[place]);
        let spread = are_many.then(|| range(all().fold(gene.max, f64::min), all().fold(gene.min, f64::max)));
        let values = own.chain(fixed.iter().map(|policy| gene_value(policy.genes()[place]))).chain(spread);
        let searched = unique_by(
            sides.iter().map(|side| &side.evolving.traits[place]).map(|it| range(it.min, it.max)),
            PartialEq::eq,
        );
        let bounds = Field::Number(searched.join("; "));
        row![gene.name, ..values.map(Field::Number), bounds, gene.origin.name(), gene.about]
    };
    let titles: Vec<_> = sides.iter().map(|&side| policy_label(summaries, side)).collect();
    let columns = fixed.iter().map(|policy| policy.name()).chain(are_many.then_some("all the paper's"));
    let header = row!["gene", ..&titles, ..columns, "bounds", "origin", "what it does"];
    html! {
        p {
            @for (side, title) in sides.iter().zip(&titles) {
                code { (title) } " is from generation " (side.best.generation)
                @if side.job.has_replicates() { " of " code { (side.job.typical().name) } }
                ", and descends from " code { (side.evolving.start.name()) } ". "
            }
            @for alike in papers.iter().filter(|alike| alike.len() > 1 && !are_many) {
                "The paper's " (names(alike.iter().map(Policy::name))) " have the same genes, and share a column. "
            }
        }
        .described { (table(&Table::new(header, role.species.genes.iter().enumerate().map(line)).ending_in_prose())) }
    }
}
