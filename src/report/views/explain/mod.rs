//! The tables and pictures of `explain`.

mod maps;

use super::missing::{self, episodes_behind};
use crate::report::render::chart::{
    Axis, CHAMPION, Chart, Figure, Forest, ForestRow, GREY, LegendKey, Marker, Panel, Pen, Sample, Series,
    Style, Weight,
};
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::prose::Prose;
use crate::report::render::table::{Field, Table, interval, p_value, plus_minus, row, trimmed};
use crate::study::explain::{Explanation, GeneLoss, Loss, Response, SignalLoss};
use crate::study::runs::verdict::Judgement;

const ALL: &str = "all genes";
const SHOWN: (Pen, Style) = (Pen::solid(CHAMPION, Weight::Thin), Style::Filled);
const NOT_SHOWN: (Pen, Style) = (Pen::solid(GREY, Weight::Thin), Style::Hollow);

impl Presentable for Explanation {
    const NAME: &str = "explain";

    fn document(&self) -> Document {
        let Self { conditions, side, policy, base, fitness, seed, episodes, .. } = self;
        let introduction = Prose::from(conditions.for_side(*side) + " ").code(policy).words(" against ");
        let mut introduction = Some(introduction.verbatim(&self.against.join(", ")).words(&format!(
            ", seed {seed}, episodes for each pair: {episodes}.\nIts fitness, {fitness}, is {}. ",
            plus_minus(&self.intact, *episodes).as_str()
        )));
        let mut caption = |how: &str| {
            introduction.take().unwrap_or_default().words(&format!("With {how}, paired by seed:"))
        };
        let mut document = Document::default();
        for (kind, how, signals) in self.signals().filter(|(.., signals)| !signals.is_empty()) {
            let rows = signals.iter().map(|one| row![&one.signal.name, ..self.fields(&one.loss)]);
            let header = [kind, "fitness without", "fitness lost [95%]", "p (Holm)", "it"];
            document = document.captioned(caption(how), Table::new(header, rows));
        }
        if let Some(all) = &self.all {
            let line = |name: &str, values: [String; 2], loss| {
                row![name, ..values.map(Field::Number), ..self.fields(loss)]
            };
            let genes = self.genes.iter().map(|gene| line(gene.gene, values(gene), &gene.loss));
            let base_column = if self.constants.is_empty() { base } else { "put back to" };
            let header = [
                "gene",
                "evolved",
                base_column,
                "fitness, put back",
                "fitness lost [95%]",
                "p (Holm)",
                "the change",
            ];
            let table = Table::new(header, genes.chain([line(ALL, Default::default(), all)]));
            document = document.captioned(caption(&format!("genes put back to `{base}`")), table);
        }
        let constants = (self.genes.iter().any(|gene| self.constants.contains(&gene.gene))).then_some(
            "A constant of the rules goes back to its value at the start of its run, or without a run as near to 0 as its bounds allow.",
        );
        let unchanged =
            (!self.unchanged.is_empty()).then(|| format!("Unchanged: {}.", self.unchanged.join(", ")));
        let caution =
            missing::caution("One of these losses rests", fitness, self.present().map(|n| [n, *episodes]));
        document.notes(caution).notes(constants).notes(unchanged)
    }

    fn tidy(&self) -> Table {
        let line = |place: Vec<Field>, Loss { fitness, lost }: &Loss| {
            let test = row![lost.p, lost.p_holm, lost.significant];
            row![..place, self.intact.mean, fitness.mean, ..estimate_fields(&lost.estimate), ..test]
        };
        let genes =
            self.genes.iter().map(|gene| line(row!["gene", gene.gene, gene.evolved, gene.base], &gene.loss));
        let all = self.all.iter().map(|all| line(row!["all", "", "", ""], all));
        let signals = self.signals().flat_map(|(kind, _, signals)| {
            signals.iter().map(move |one| line(row![kind, &one.signal.name, "", ""], &one.loss))
        });
        let start = ["kind", "gene", "evolved", "base", "fitness_intact", "fitness_put_back"];
        let header = row![..start, ..ESTIMATE_COLUMNS, "p", "p_holm", "significant"];
        Table::new(header, genes.chain(all).chain(signals))
            .with_column(CONDITIONS, &self.conditions.changes())
    }
}

impl Explanation {
    /// Each kind of signal, with how it was taken away.
    fn signals(&self) -> impl Iterator<Item = (&'static str, &'static str, &[SignalLoss])> {
        [
            ("observation", "each observation held at its mean", &self.observations[..]),
            ("action", "each action kept at zero", &self.actions),
        ]
        .into_iter()
    }

    fn fields(&self, Loss { fitness, lost }: &Loss) -> Vec<Field> {
        let verdict = match Judgement::of(lost) {
            Judgement::Better => "helps",
            Judgement::Worse => "harms",
            Judgement::NotShown => "not shown",
        };
        row![
            plus_minus(fitness, self.episodes),
            interval(&lost.estimate, self.episodes),
            p_value(lost.p_holm),
            verdict
        ]
    }

    /// For each loss, the number of episodes that it rests on.
    fn present(&self) -> impl Iterator<Item = usize> {
        let signals = self.observations.iter().chain(&self.actions).map(|one| &one.loss);
        self.genes
            .iter()
            .map(|gene| &gene.loss)
            .chain(&self.all)
            .chain(signals)
            .map(|loss| loss.lost.estimate.n)
    }

    /// The losses.
    pub fn draw(&self) -> Figure {
        let row = |label: String, loss: &Loss| {
            let (pen, style) = if loss.lost.significant { SHOWN } else { NOT_SHOWN };
            ForestRow::new(label, [Marker::of(&loss.lost.estimate, pen, style)])
        };
        let genes = self.genes.iter().map(|gene| {
            let [evolved, base] = values(gene);
            row(format!("{}: {evolved} → {base}", gene.gene), &gene.loss)
        });
        let genes = Vec::from_iter(genes.chain(self.all.iter().map(|all| row(ALL.to_owned(), all))));
        let signals = self.signals().map(|(_, how, signals)| {
            (
                how.to_owned(),
                Vec::from_iter(signals.iter().map(|one| row(one.signal.name.clone(), &one.loss))),
            )
        });
        let parts = signals.chain([(format!("each gene put back to {}", self.base), genes)]);
        let forest = |(title, rows)| {
            let x = Axis::new(format!("fitness lost: {}", self.fitness), self.unit);
            Panel::Forest(Forest { title, x, rows, baseline: Some(0.0), covers: None })
        };
        let episodes = episodes_behind(self.episodes, self.present());
        let title = format!("{}: mean and 95% interval over {episodes}, paired by seed", self.subject());
        let keys =
            [("differs from zero, after Holm's correction", SHOWN), ("no difference shown", NOT_SHOWN)];
        let keys = keys.map(|(label, (pen, style))| LegendKey::new(label, pen, style).banded());
        Figure::new(title, parts.filter(|(_, rows)| !rows.is_empty()).map(forest)).with_legend(keys)
    }

    /// `None` if no action responds to any observation.
    pub fn draw_responses(&self) -> Option<Figure> {
        let pen = Pen::solid(CHAMPION, Weight::Thin);
        let chart = |Response { observation, action, bins }: &Response| {
            let samples = bins.iter().map(|bin| Sample {
                x: bin.observation,
                y: Some(bin.action),
                band: Some(bin.quartiles),
            });
            Panel::Chart(Chart {
                x: Axis::new(format!("observation {observation}"), ""),
                y: Axis::new(format!("action {action}"), ""),
                series: vec![Series { pen, style: Style::Line, samples: samples.collect() }],
                y_values: vec![-1.0, 1.0],
                ..Chart::default()
            })
        };
        let title = format!("{}: its main actions by its main observations", self.subject());
        let key = LegendKey::new("mean and quartiles, over the states that occur in play", pen, Style::Line)
            .banded();
        self.responses
            .first()
            .map(|_| Figure::new(title, self.responses.iter().map(chart)).with_legend([key]))
    }

    fn subject(&self) -> String {
        format!("{}: {} {} against {}", self.conditions, self.side, self.policy, self.against.join(", "))
    }
}

/// The evolved value and the base's, with three digits or as many more as tell them apart.
fn values(gene: &GeneLoss) -> [String; 2] {
    let both = [gene.evolved, gene.base];
    let mut shown = (3..=12).map(|digits| both.map(|value| trimmed(value, digits)));
    shown.find(|[evolved, base]| evolved != base).unwrap_or_else(|| both.map(|value| format!("{value:e}")))
}
