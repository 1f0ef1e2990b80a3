//! The evolved genes beside the paper's. Folders that evolved the same side of a world share a table.

use maud::{Markup, html};

use super::blocks::{gene_value, names, policy_label, table};
use super::{controller, trails};
use crate::error::Result;
use crate::grouping::{group_by, unique_by};
use crate::policy::{Gene, Policy, Role};
use crate::report::render::table::{Field, Table, row};
use crate::stats::extremes;
use crate::study::ChampionReplay;
use crate::study::runs::summaries::{JobSummaries, SideSummary};

/// With more, only the best and the start get a column, and the rest a range.
const MOST_PAPER_COLUMNS: usize = 4;

pub fn section(summaries: &JobSummaries, played: &[ChampionReplay<'_>]) -> Result<Markup> {
    let role = |side: &SideSummary<'_>| (side.evolving.role().world, side.evolving.side());
    let roles = group_by(summaries.sides(), |a, b| role(a) == role(b));
    Ok(html! {
        @for sides in &roles {
            @let role = sides[0].evolving.role();
            @if roles.len() > 1 { h3 { (role.world) " " (role.side) } }
            (controller::subsection(summaries, sides, played)?)
            (values(summaries, role, sides))
            (trails::subsection(summaries, sides))
        }
    })
}

fn range(low: f64, high: f64) -> String {
    if low < high { format!("{} to {}", gene_value(low), gene_value(high)) } else { gene_value(low) }
}

fn values(summaries: &JobSummaries, role: Role, sides: &[SideSummary<'_>]) -> Markup {
    let papers = sides[0].papers_by_genes();
    let are_many = papers.len() > MOST_PAPER_COLUMNS;
    let each = papers.iter().filter(|_| !are_many).map(|alike| &alike[0]);
    let fixed = each.chain(sides.iter().flat_map(|side| [side.rival, &side.evolving.start]));
    let fixed = unique_by(fixed, |a, b| {
        a.all_genes().map(|(_, value)| value).eq(b.all_genes().map(|(_, value)| value))
    });
    let value_in = |policy: &Policy, gene: &Gene| policy.gene(gene.name).map(gene_value).unwrap_or_default();
    let line = |gene: &Gene| {
        // Only rules that have a constant have a place for it.
        let place_in = |side: &SideSummary<'_>| side.best.policy.gene_place(gene.name).ok();
        let own = sides.iter().map(|side| {
            let is_frozen = place_in(side).is_some_and(|place| side.evolving.frozen.contains(&place));
            format!("{}{}", if is_frozen { "frozen at " } else { "" }, value_in(&side.best.policy, gene))
        });
        let in_papers = extremes(papers.iter().filter_map(|alike| alike[0].gene(gene.name)));
        let spread = are_many.then(|| in_papers.map(|[low, high]| range(low, high)).unwrap_or_default());
        let values = own.chain(fixed.iter().map(|policy| value_in(policy, gene))).chain(spread);
        let searched = sides.iter().filter_map(|side| Some(&side.evolving.traits[place_in(side)?]));
        let searched = unique_by(searched.map(|it| range(it.min, it.max)), PartialEq::eq);
        let bounds = Field::Number(searched.join("; "));
        row![gene.name, ..values.map(Field::Number), bounds, gene.origin.name(), gene.about]
    };
    let genes = role.genes_among(sides.iter().map(|side| &side.best.policy));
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
        .described { (table(&Table::new(header, genes.iter().map(line)).ending_in_prose())) }
    }
}
