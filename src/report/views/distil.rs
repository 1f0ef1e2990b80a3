//! The rules, the tables and the curve of `distil`.

use crate::report::render::chart::{
    Axis, CHAMPION, Chart, Figure, GREY, INK, LegendKey, Pen, Rule, Sample, Series, Style, Weight,
};
use crate::report::render::document::{Document, Equations};
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::prose::Prose;
use crate::report::render::table::{Field, Table, count, fixed, interval, plus_minus, row};
use crate::stats::Estimate;
use crate::study::distil::{Distilled, DistilledPolicy, NamedTerm, SharedTerm};

impl Presentable for Distilled {
    const NAME: &str = "distil";

    fn document(&self) -> Document {
        let Self { conditions, side, fitness, seed, episodes, typical, .. } = self;
        let introduction =
            Prose::from(conditions.for_side(*side) + " ").code(&typical.policy).words(" against ");
        let introduction = introduction.verbatim(&self.against.join(", "));
        let introduction = introduction.words(&match typical.terms.len() {
            0 => " needs no rules, since no term earns anything.".to_owned(),
            _ => format!(", as {}. Each action is clamped to ±1:", count(typical.size, "term")),
        });
        let line = |name: &str, fitness| row![name, plus_minus(fitness, *episodes)];
        let rows = [
            line(&typical.policy, &typical.policy_fitness),
            line("the rules", &typical.rules_fitness),
            line(&typical.factors, &typical.factors_fitness),
        ];
        let kept = match typical.kept {
            Some(kept) => format!("They keep {} of its gain over the factors.", percent(kept)),
            None => "It shows no gain over the factors, so there is no share to keep.".to_owned(),
        };
        let lost = interval(&typical.lost.estimate, *episodes);
        Document::default()
            .paragraph(introduction)
            .equations(typical.equations())
            .captioned(
                format!("On episodes that the search never played, seed {seed}, {episodes} for each pair:"),
                Table::new(["policy", fitness], rows),
            )
            .notes([format!("The policy leads the rules by {}, paired by seed. {kept}", lost.as_str())])
            .then(self.of_replicates())
    }

    fn tidy(&self) -> Table {
        let rows = self.policies().iter().flat_map(|one| {
            let line = move |kind, terms: Option<usize>, fitness| {
                row![&one.policy, kind, terms, ..estimate_fields(fitness)]
            };
            let kind = move |terms| if terms == one.size { "chosen" } else { "rules" };
            let curve =
                one.curve.iter().map(move |point| line(kind(point.terms), Some(point.terms), &point.fitness));
            curve.chain([
                line("policy", None, &one.policy_fitness),
                line("factors", None, &one.factors_fitness),
            ])
        });
        Table::new(row!["policy", "kind", "terms", ..ESTIMATE_COLUMNS], rows)
            .with_column(CONDITIONS, &self.conditions.changes())
    }
}

impl Distilled {
    fn policies(&self) -> &[DistilledPolicy] {
        if self.replicates.is_empty() { std::slice::from_ref(&self.typical) } else { &self.replicates }
    }

    fn of_replicates(&self) -> Document {
        let all = self.replicates.len();
        if all == 0 {
            return Document::default();
        }
        let line = |one: &DistilledPolicy| {
            let fitnesses =
                [&one.rules_fitness, &one.policy_fitness].map(|fitness| plus_minus(fitness, self.episodes));
            row![&one.policy, one.size, ..fitnesses, Field::Number(one.kept.map(percent).unwrap_or_default())]
        };
        let table = Table::new(
            ["replicate", "terms", "its rules", "itself", "gain kept"],
            self.replicates.iter().map(line),
        );
        let document =
            Document::default().captioned("The rules above have the median fitness of these:", table);
        let shared = |SharedTerm { action, term, weights }: &SharedTerm| {
            let each = Vec::from_iter(weights.iter().map(f64::to_string)).join(", ");
            row![*action, term, Field::Number(format!("{} of {all}", weights.len())), Field::Number(each)]
        };
        match &self.shared[..] {
            [] => document.paragraph("No two replicates share a term."),
            terms => document.captioned(
                "The terms that replicates share:",
                Table::new(["action", "term", "replicates", "weights"], terms.iter().map(shared)),
            ),
        }
    }

    pub fn draw(&self) -> Figure {
        let (pen, typical) = (Pen::solid(CHAMPION, Weight::Thin), &self.typical);
        let curve = |one: &DistilledPolicy, pen, has_band: bool| {
            let samples = one.curve.iter().map(|point| Sample::of(point.terms as f64, &point.fitness));
            Series {
                pen,
                style: Style::Line,
                samples: samples.map(|it| Sample { band: it.band.filter(|_| has_band), ..it }).collect(),
            }
        };
        let others = self.replicates.iter().filter(|one| one.policy != typical.policy);
        let mut series = Vec::from_iter(others.map(|one| curve(one, pen.faint(), false)));
        let others_key =
            series.first().map(|_| LegendKey::new("the other replicates", pen.faint(), Style::Line));
        let chosen = vec![Sample::of(typical.size as f64, &typical.rules_fitness)];
        series.extend([curve(typical, pen, true), Series { pen, style: Style::Filled, samples: chosen }]);
        let rule = |label: &str, colour, fitness: &Estimate| {
            Some(Rule { label: label.to_owned(), colour, y: fitness.mean?, band: fitness.ci95 })
        };
        let rules = [
            rule(&typical.policy, INK, &typical.policy_fitness),
            rule(&typical.factors, GREY, &typical.factors_fitness),
        ];
        let keys = [
            LegendKey::new("rules: mean and 95% interval on fresh seeds", pen, Style::Line).banded(),
            LegendKey::new("the chosen rules, which were tuned for longer", pen, Style::Filled),
        ];
        let Self { conditions, side, .. } = self;
        Figure::from(Chart {
            title: format!(
                "{conditions}: {side} {} as rules, against {}",
                typical.policy,
                self.against.join(", ")
            ),
            x: Axis { whole: true, ..Axis::new("terms, not counting offsets", "") },
            y: Axis::new(format!("fitness: {}", self.fitness), self.unit),
            series,
            rules: rules.into_iter().flatten().collect(),
            legend: keys.into_iter().chain(others_key).collect(),
            ..Chart::default()
        })
    }
}

impl DistilledPolicy {
    pub fn equations(&self) -> Equations {
        let product = |term: &NamedTerm| (term.weight, (!term.is_offset()).then(|| term.term.clone()));
        let rules = self.terms.chunk_by(|one, next| one.action == next.action);
        Equations(
            rules.map(|terms| (terms[0].action.to_owned(), terms.iter().map(product).collect())).collect(),
        )
    }
}

fn percent(share: f64) -> String {
    format!("{}%", fixed(100.0 * share, 0))
}
