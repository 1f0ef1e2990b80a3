//! How each gene moved over the generations: small plots in a grid that reflows to the screen.

use maud::{Markup, html};

use super::blocks::gene_value;
use crate::policy::Gene;
use crate::report::render::chart::css;
use crate::report::render::palette::Pens;
use crate::study::runs::summaries::{JobSummaries, SideSummary};

/// The side of a plot's view box, which the page stretches.
const SIDE: f64 = 1000.0;
/// More lines than this from one folder would only blur.
const MOST_REPLICATES: usize = 10;

/// For those of the `sides` whose genes evolve. All are the same side of one world.
pub fn subsection(summaries: &JobSummaries, sides: &[SideSummary<'_>]) -> Markup {
    let pens = Pens::evolved(sides.iter().map(|side| &*side.job.name));
    let sides: Vec<_> = sides.iter().copied().filter(|side| side.evolving.evolves_genes()).collect();
    let Some(last) = sides.iter().map(|side| side.job.generations()[1].max(1)).max() else {
        return html! {};
    };
    // Folders share a plot of a trait that they have at the same place, and it spans the widest of their bounds.
    let first = sides[0].evolving;
    let widest = |(place, &gene): (usize, &Gene)| {
        let mut own =
            sides.iter().map(|side| side.evolving.traits.get(place).filter(|own| own.name == gene.name));
        own.try_fold(gene, |gene, own| {
            Some(Gene { min: gene.min.min(own?.min), max: gene.max.max(own?.max), ..gene })
        })
    };
    let traits = Vec::from_iter(first.traits.iter().enumerate().map_while(widest));
    let moves =
        |&(place, _): &(usize, &Gene)| sides.iter().any(|side| !side.evolving.frozen.contains(&place));
    let (papers, colour) =
        (sides[0].papers_by_genes(), |side: &SideSummary<'_>| css(pens.of(&side.job.name).colour));
    let is_whole = sides.iter().all(|side| {
        let mut runs = side.job.runs.iter();
        runs.all(|run| run.sides[side.place].trail.len() as u64 >= run.generations)
    });
    let is_typical = sides.iter().all(|side| side.evolving.scoring.individuals().is_some());
    let winner = if is_typical { "most typical" } else { "best" };
    html! {
        h4 { "How the genes moved" }
        p {
            @if is_whole {
                "Each generation's " (winner) " genome, from the start to generation " (last) "."
            } @else {
                "The " (winner) " genomes of a sample of the " (last) " generations: each of the first ones, and then at even steps."
            }
            " A gene's plot spans its bounds, on \
             the scale of the search. Dashes are the paper's values, and a dot is the value in the table. "
            @if sides.iter().any(|side| side.job.has_replicates()) {
                "Each line is a replicate, up to " (MOST_REPLICATES) " for a folder. "
            }
            "A gene that moved may only have drifted: " code { "redqueen explain" } " measures what each is worth."
        }
        @if summaries.folders.len() > 1 {
            p.keys { @for side in &sides { span style={ "border-color:" (colour(side)) } { (side.job.name) } " " } }
        }
        .trails {
            @for (place, gene) in traits.iter().enumerate().filter(moves) {
                @let plot = GenePlot { gene, place, last };
                .trail {
                    b { (gene.name) @if gene.knee.is_some() { " " span.quiet { "log" } } }
                    .ends.up { span { (gene_value(gene.max)) } span { (gene_value(gene.min)) } }
                    svg viewBox={ "0 0 " (SIDE) " " (SIDE) } preserveAspectRatio="none" role="img"
                        aria-label={ (gene.name) " by generation" } {
                        @for kind in papers.iter().filter(|kind| kind[0].genes().get(place).is_some_and(|value| gene.bounds().contains(value))) {
                            polyline.paper points=(plot.points([0, last].map(|at| (at, kind[0].genes())))) {}
                        }
                        @for side in &sides { g stroke=(colour(side)) { (plot.lines(*side)) } }
                    }
                    .ends { span { "0" } span { (last) } }
                }
            }
        }
    }
}

struct GenePlot<'a> {
    gene: &'a Gene,
    place: usize,
    /// The generation at the right edge.
    last: u64,
}

impl GenePlot<'_> {
    fn lines(&self, SideSummary { job, evolving, best, place, .. }: SideSummary<'_>) -> Markup {
        let others = job.runs.iter().filter(|run| run.folder != job.typical().folder);
        let trail = |trail: &[(u64, Vec<f64>)]| {
            let later = trail.iter().map(|(at, genes)| (*at, &genes[..]));
            self.points([(0, &evolving.ancestor.trait_values()[..])].into_iter().chain(later))
        };
        html! {
            @for run in others.take(MOST_REPLICATES - 1) { polyline.faint points=(trail(&run.sides[place].trail)) {} }
            polyline points=(trail(&best.trail)) {}
            // A round line of no length stays a circle when the plot is stretched.
            polyline.dot points=(self.points([(best.generation, &best.policy.trait_values()[..]); 2])) {}
        }
    }

    fn points<'g>(&self, genomes: impl IntoIterator<Item = (u64, &'g [f64])>) -> String {
        let point = |(generation, genes): (u64, &[f64])| {
            let (x, y) = (generation as f64 / self.last as f64, 1.0 - self.gene.to_unit(genes[self.place]));
            format!("{:.0},{:.0} ", x * SIDE, y * SIDE)
        };
        genomes.into_iter().map(point).collect()
    }
}
