//! The table and the forest plot of `explain`.

use super::missing::{self, episodes_behind};
use crate::report::render::chart::{
    Axis, CHAMPION, Figure, Forest, ForestRow, GREY, LegendKey, Marker, Panel, Pen, Style, Weight,
};
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::prose::Prose;
use crate::report::render::table::{Field, Table, interval, p_value, plus_minus, row, trimmed};
use crate::study::runs::verdict::Judgement;
use crate::study::{Explanation, GeneLoss, Loss};

const ALL: &str = "all genes";
const SHOWN: (Pen, Style) = (Pen::solid(CHAMPION, Weight::Thin), Style::Filled);
const NOT_SHOWN: (Pen, Style) = (Pen::solid(GREY, Weight::Thin), Style::Hollow);

impl Presentable for Explanation {
    const NAME: &str = "explain";

    fn document(&self) -> Document {
        let Self { conditions, side, policy, base, fitness, seed, episodes, .. } = self;
        let line = |name: &str, values: [String; 2], Loss { fitness, lost }: &Loss| {
            let verdict = match Judgement::of(lost) {
                Judgement::Better => "helps",
                Judgement::Worse => "harms",
                Judgement::NotShown => "not shown",
            };
            let (fitness, loss) = (plus_minus(fitness, *episodes), interval(&lost.estimate, *episodes));
            row![name, ..values.map(Field::Number), fitness, loss, p_value(lost.p_holm), verdict]
        };
        let genes = self.genes.iter().map(|gene| line(gene.gene, values(gene), &gene.loss));
        let header =
            ["gene", "evolved", base, "fitness, put back", "fitness lost [95%]", "p (Holm)", "the change"];
        let table = Table::new(header, genes.chain([line(ALL, Default::default(), &self.all)]));
        let intact = plus_minus(&self.intact, *episodes);
        let caption = Prose::from(conditions.for_side(*side) + " ").code(policy).words(" against ");
        let caption = caption.verbatim(&self.against.join(", ")).words(&format!(
            ", seed {seed}, episodes for each pair: {episodes}.\n\
             Its fitness, {fitness}, is {}. With genes put back to `{base}`, paired by seed:",
            intact.as_str()
        ));
        let unchanged =
            (!self.unchanged.is_empty()).then(|| format!("Unchanged: {}.", self.unchanged.join(", ")));
        let caution =
            missing::caution("One of these losses rests", fitness, self.present().map(|n| [n, *episodes]));
        Document::default().captioned(caption, table).notes(caution).notes(unchanged)
    }

    fn tidy(&self) -> Table {
        let line = |place: Vec<Field>, Loss { fitness, lost }: &Loss| {
            let test = row![lost.p, lost.p_holm, lost.significant];
            row![..place, self.intact.mean, fitness.mean, ..estimate_fields(&lost.estimate), ..test]
        };
        let genes =
            self.genes.iter().map(|gene| line(row!["gene", gene.gene, gene.evolved, gene.base], &gene.loss));
        let start = ["kind", "gene", "evolved", "base", "fitness_intact", "fitness_put_back"];
        let header = row![..start, ..ESTIMATE_COLUMNS, "p", "p_holm", "significant"];
        Table::new(header, genes.chain([line(row!["all", "", "", ""], &self.all)]))
            .with_column(CONDITIONS, &self.conditions.changes())
    }
}

impl Explanation {
    /// For each loss, the number of episodes that it rests on.
    fn present(&self) -> impl Iterator<Item = usize> {
        self.genes.iter().map(|gene| &gene.loss).chain([&self.all]).map(|loss| loss.lost.estimate.n)
    }

    pub fn draw(&self) -> Figure {
        let row = |label: String, loss: &Loss| {
            let (pen, style) = if loss.lost.significant { SHOWN } else { NOT_SHOWN };
            ForestRow::new(label, [Marker::of(&loss.lost.estimate, pen, style)])
        };
        let genes = self.genes.iter().map(|gene| {
            let [evolved, base] = values(gene);
            row(format!("{}: {evolved} → {base}", gene.gene), &gene.loss)
        });
        let episodes = episodes_behind(self.episodes, self.present());
        let forest = Forest {
            title: format!("mean and 95% interval over {episodes}, paired by seed"),
            x: Axis::new(format!("fitness lost: {}", self.fitness), self.unit),
            rows: genes.chain([row(ALL.to_owned(), &self.all)]).collect(),
            baseline: Some(0.0),
            covers: None,
        };
        let (Self { conditions, side, policy, base, .. }, against) = (self, self.against.join(", "));
        let title =
            format!("{conditions}: {side} {policy} with each gene put back to {base}, against {against}");
        let keys =
            [("differs from zero, after Holm's correction", SHOWN), ("no difference shown", NOT_SHOWN)];
        let keys = keys.map(|(label, (pen, style))| LegendKey::new(label, pen, style).banded());
        Figure::new(title, [Panel::Forest(forest)]).with_legend(keys)
    }
}

/// The evolved value and the base's, with three digits or as many more as tell them apart.
fn values(gene: &GeneLoss) -> [String; 2] {
    let both = [gene.evolved, gene.base];
    let mut shown = (3..=12).map(|digits| both.map(|value| trimmed(value, digits)));
    shown.find(|[evolved, base]| evolved != base).unwrap_or_else(|| both.map(|value| format!("{value:e}")))
}
