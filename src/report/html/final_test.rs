//! The stored final test: the champion against every policy of its side, and against every opponent.

use maud::{Markup, html};

use super::as_metric::AsMetric;
use super::blocks::{figure, label, names, subheading, table};
use crate::error::Result;
use crate::report::render::chart::{Figure, Forest, ForestRow, Marker, Panel, Style};
use crate::report::render::palette::Pens;
use crate::report::render::table::{Field, Table, count, interval, p_value, plus_minus, row};
use crate::report::views::audit::lead_table;
use crate::run::store::summary::{Standing, Summary, paper_best_row};
use crate::stats::Difference;
use crate::study::runs::best::RunBest;
use crate::study::runs::summaries::{JobSummaries, SideSummary};
use crate::study::runs::verdict::{Judgement, Verdict};

const DIFFERENCE: &str = "difference [95%]";

pub fn section(summaries: &JobSummaries) -> Result<Option<Markup>> {
    let tested: Vec<_> =
        summaries.sides().filter_map(|side| Some((side, side.best.test.as_ref()?))).collect();
    let body = html! {
        p {
            "Each champion played once on seeds that neither its training nor its choice had used. A mean comes with \
             its 95% interval. A difference is the champion's figure minus the other policy's, seed by seed, and its p \
             has Holm's correction over the whole test."
        }
        @for &(side, test) in &tested {
            @let tables = TestTables::new(side, test);
            (subheading(&label(summaries, side)))
            @if let Some(verdict) = side.verdict.filter(|_| side.job.has_replicates()) { (tables.replicates(verdict)?) }
            (tables.policies())
            (tables.opponents())
            (tables.audit())
            (tables.forests()?)
        }
    };
    Ok((!tested.is_empty()).then_some(body))
}

/// The tables and plots of one side's test.
struct TestTables<'a> {
    side: SideSummary<'a>,
    test: &'a Summary,
    metric: AsMetric,
    pens: Pens,
}

impl<'a> TestTables<'a> {
    fn new(side: SideSummary<'a>, test: &'a Summary) -> Self {
        Self {
            side,
            test,
            metric: AsMetric(side.evolving.fitness()),
            pens: Pens::new(side.evolving.role(), []),
        }
    }

    fn replicates(&self, verdict: &Verdict) -> Result<Markup> {
        let SideSummary { job, place, .. } = self.side;
        let runs = || job.runs.iter().zip(&verdict.leads);
        let line = |(run, lead): (&RunBest, &Difference)| {
            let champion = run.sides[place].test.as_ref()?.test.first()?;
            Some(row![&run.name, run.generations, self.mean(champion), ..self.lead(Some(lead))])
        };
        let header = ["champion of", "generations", self.metric.name(), DIFFERENCE, "p (Holm)", "it is"];
        let each = runs().map(|(run, lead)| (&*run.name, lead, self.test.test_episodes));
        let all = each.chain([("mean of the replicates", &verdict.lead, job.runs.len())]);
        let rows = all.map(|(label, lead, count)| self.forest_row(label, &verdict.rival, lead, count));
        let title =
            format!("{}: each replicate's champion minus {}", job.experiment.conditions(), verdict.rival);
        Ok(html! {
            h4 { "Each replicate against " code { (verdict.rival) } }
            (table(&Table::new(header, runs().filter_map(line))))
            (self.figure(title, vec![self.forest(String::new(), rows.collect())])?)
            p {
                "The rest is of " code { (job.typical().name) } ", whose "
                @if self.side.evolving.label().is_some() { "prey " } "champion has the median score."
            }
        })
    }

    fn policies(&self) -> Markup {
        let Self { test, metric, .. } = self;
        let line = |row: &Standing| {
            row![&row.policy, &row.origin, self.mean(row), ..self.lead(row.champion_lead.as_ref())]
        };
        let header = ["policy", "origin", metric.name(), DIFFERENCE, "p (Holm)", "champion is"];
        html! {
            h4 { "Beside every " (test.side) " policy" }
            p {
                "The champion is from generation " (test.champion_generation) " of " (test.generations) ". All met "
                (names(test.test[0].against.iter().map(String::as_str))) " in " (self.side.job.experiment.conditions()) ", on the same "
                (count(test.test_episodes, "seed")) ". In " code { (metric.name()) } ", " (metric.goal()) "."
            }
            (table(&Table::new(header, test.panel().iter().map(line))))
        }
    }

    /// For each opponent and each set of settings, the champion's row and that of the paper's best there, or else the start's.
    fn beside_rivals(&self) -> impl Iterator<Item = [&Standing; 2]> {
        let rival = |block: &'a [Standing]| Some([block.first()?, paper_best_row(block).or(block.get(1))?]);
        self.test.blocks().filter_map(rival)
    }

    fn opponents(&self) -> Markup {
        let lines = |block: &'a [Standing]| {
            let shown = block.iter().enumerate().skip(1).filter(|(place, row)| *place == 1 || row.paper_best);
            shown.map(move |(place, other)| {
                let met = if other.trained_against { "yes" } else { "no" };
                let role = match (other.paper_best, place) {
                    (true, 1) => "paper's best, start",
                    (true, _) => "paper's best",
                    (false, _) => "start",
                };
                let beside = format!("{} ({role})", other.policy);
                let lead = self.lead(other.champion_lead.as_ref());
                row![other.conditions(), met, self.mean(&block[0]), beside, self.mean(other), ..lead]
            })
        };
        let header = [
            "against",
            "trained on",
            "champion",
            "beside",
            "its mean",
            DIFFERENCE,
            "p (Holm)",
            "champion is",
        ];
        html! {
            @if self.test.blocks().count() > 1 {
                h4 { "Against every opponent" }
                p {
                    "The champion beside its start, and beside the paper's policy that did best there, on those seeds. A \
                     lead that is lost against opponents that it never trained on marks a specialist."
                }
                (table(&Table::new(header, self.test.blocks().flat_map(lines))))
            }
        }
    }

    fn audit(&self) -> Markup {
        html! {
            @if let Some(audit) = &self.test.audit {
                h4 { "The brief audit" }
                p {
                    "The champion's lead in " code { (self.test.fitness) } " over the paper's best in each case, on "
                    (count(audit.episodes, "seed")) ". A lead in brackets is level, and a * marks a case that it trained on."
                    @if audit.cases.len() < audit.all_cases { " The cases are a random sample of " (audit.all_cases) "." }
                }
                (table(&lead_table(&audit.cases)))
            }
        }
    }

    fn forests(&self) -> Result<Markup> {
        let of = |label: String, row: &Standing| {
            Some(self.forest_row(&label, &row.policy, row.champion_lead.as_ref()?, self.test.test_episodes))
        };
        let policies =
            self.test.panel().iter().filter_map(|row| of(format!("{} ({})", row.policy, row.origin), row));
        let mut panels = vec![self.forest("the champion minus each policy".to_owned(), policies.collect())];
        if self.test.blocks().count() > 1 {
            let title = "the champion minus its rival, against each opponent".to_owned();
            let opponents = self.beside_rivals().filter_map(|[_, rival]| {
                of(format!("{}: minus {}", rival.conditions(), rival.policy), rival)
            });
            panels.push(self.forest(title, opponents.collect()));
        }
        let conditions = self.side.job.experiment.conditions().for_side(self.test.side);
        self.figure(format!("{conditions}: the final test"), panels)
    }

    fn figure(&self, title: String, panels: Vec<Panel>) -> Result<Markup> {
        let way = if self.side.evolving.fitness().minimise { "Left" } else { "Right" };
        let caption = html! {
            (way) " of the dashed line, the champion is ahead. Bars are 95% intervals, and a hollow mark is a difference that \
            the test does not show."
        };
        figure(&Figure::new(title, panels), &caption)
    }

    fn forest(&self, title: String, rows: Vec<ForestRow>) -> Panel {
        Panel::Forest(Forest {
            title,
            x: self.metric.difference_axis(),
            rows,
            baseline: Some(0.0),
            covers: None,
        })
    }

    /// The `lead` over a `policy`. The label gives the number of values behind it, if that is less than `count`.
    fn forest_row(&self, label: &str, policy: &str, lead: &Difference, count: usize) -> ForestRow {
        let estimate = self.metric.estimate(&lead.estimate);
        let style = if lead.significant { Style::Filled } else { Style::Hollow };
        let label = if estimate.n < count { format!("{label} (n={})", estimate.n) } else { label.to_owned() };
        ForestRow::new(label, [Marker::of(&estimate, self.pens.of(policy), style)])
    }

    fn mean(&self, row: &Standing) -> Field {
        plus_minus(&self.metric.estimate(&row.fitness), self.test.test_episodes)
    }

    /// The difference, its p and what it shows.
    fn lead(&self, lead: Option<&Difference>) -> Vec<Field> {
        let Some(lead) = lead else { return row!["", "", ""] };
        let word = match Judgement::of(lead) {
            Judgement::Better => "better",
            Judgement::Worse => "worse",
            Judgement::NotShown => "not shown",
        };
        row![
            interval(&self.metric.estimate(&lead.estimate), self.test.test_episodes),
            p_value(lead.p_holm),
            word
        ]
    }
}
