//! The closing table of a run, and the forecast of a dry run.

use super::audit::brief_sentence;
use super::progress::{course, definition, final_outlook, replicates_outlook};
use super::shared_team;
use super::verdict::{caution, loss_advice, losses, remarks};
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::table::{Field, Table, duration, interval, p_value, plus_minus, row, significant};
use crate::report::render::text::wrap;
use crate::run::job::Replicated;
use crate::run::job::forecast::Forecast;
use crate::run::store::summary::{Standing, Summary};
use crate::stats::{Estimate, median};
use crate::study::runs::verdict::{Judgement, Verdict};

impl Presentable for Summary {
    const NAME: &str = "test";

    fn document(&self) -> Document {
        self.sides().map(Self::side_document).collect()
    }

    fn tidy(&self) -> Table {
        Table::new(Self::tidy_header(), self.tidy_rows())
    }
}

impl Presentable for Replicated {
    const NAME: &str = "replicates";

    fn document(&self) -> Document {
        let of_side = |side: usize| {
            let runs: Vec<&Summary> =
                self.replicates.iter().filter_map(|summary| summary.sides().nth(side)).collect();
            let Summary { conditions, side, fitness, .. } = runs.first()?;
            let judged = Verdict::of(&runs);
            let line = |(place, run): (usize, &&Summary)| {
                let mean = plus_minus(&run.test.first()?.fitness, run.test_episodes);
                let lead = judged
                    .as_ref()
                    .map(|verdict| interval(&verdict.leads[place].estimate, run.test_episodes));
                Some(row![place + 1, run.generations, mean, lead])
            };
            let rival = judged.as_ref().map_or("the paper's best", |verdict| &verdict.rival);
            let header = ["replicate", "generations", fitness, &format!("lead over {rival} [95%]")];
            let table = Table::new(header, runs.iter().enumerate().filter_map(line));
            let middle =
                significant(median(runs.iter().filter_map(|run| run.test.first()?.fitness.mean).collect()));
            let caption = format!(
                "{}: each replicate's champion, on seeds that it never saw. Mean ± 95% interval; higher is \
                 better.",
                conditions.for_side(*side)
            );
            let document = Document::default().captioned(caption, table);
            let outlook =
                replicates_outlook(&runs).map(|sentence| Document::default().paragraph(wrap(&sentence)));
            let document = document.notes(runs[0].definition.as_deref().map(definition));
            Some(
                document
                    .paragraph(format!("Median: {middle}"))
                    .then(outlook.unwrap_or_default())
                    .then(verdict(&runs)),
            )
        };
        (0..2).filter_map(of_side).collect()
    }

    fn tidy(&self) -> Table {
        let rows = self.replicates.iter().enumerate().flat_map(|(place, summary)| {
            summary.tidy_rows().into_iter().map(move |fields| row![place + 1, summary.seed, ..fields])
        });
        Table::new(row!["replicate", "seed", ..Summary::tidy_header()], rows)
    }
}

impl Summary {
    fn side_document(&self) -> Document {
        let Self { conditions, side, fitness, generations, champion_generation, test_episodes, .. } = self;
        let caption = format!(
            "{}: the champion is from generation {champion_generation} of {generations}.\n\
             Test episodes, on seeds that it never saw: {test_episodes}. Mean ± 95% interval; higher is better.",
            conditions.for_side(*side)
        );
        let line = |standing: &Standing| {
            let lead = standing.champion_lead.as_ref();
            row![
                &standing.policy,
                &standing.origin,
                standing.conditions(),
                if standing.trained_against { "yes" } else { "no" },
                plus_minus(&standing.fitness, *test_episodes),
                lead.map(|lead| interval(&lead.estimate, *test_episodes)),
                lead.map(|lead| p_value(lead.p_holm)),
            ]
        };
        let outlook = final_outlook(self);
        let header =
            ["policy", "origin", "against", "trained on", fitness, "champion's lead [95%]", "p (Holm)"];
        Document::default()
            .captioned(caption, Table::new(header, self.test.iter().map(line)))
            .paragraph(
                course(self).iter().chain([&outlook]).map(|sentence| wrap(sentence)).collect::<String>(),
            )
            .then(verdict(&[self]))
    }

    fn tidy_header() -> Vec<Field> {
        let plain = ["side", "policy", "origin", "against", "trained_against", "settings", "fitness"];
        let lead = ESTIMATE_COLUMNS.into_iter().chain(["p", "p_holm"]).map(|column| format!("lead_{column}"));
        row![..plain, ..ESTIMATE_COLUMNS, ..lead, "paper_best", CONDITIONS]
    }

    fn tidy_rows(&self) -> Vec<Vec<Field>> {
        let mut rows = Vec::new();
        for Self { side, fitness, test, conditions, .. } in self.sides() {
            for standing @ Standing { policy, origin, against, settings, champion_lead: lead, .. } in test {
                let met = row![against.join(" "), standing.trained_against, settings.as_ref()];
                let own = row![fitness, ..estimate_fields(&standing.fitness)];
                let gain = estimate_fields(&lead.map_or_else(|| Estimate::of([]), |lead| lead.estimate));
                let p = [lead.and_then(|lead| lead.p), lead.and_then(|lead| lead.p_holm)];
                rows.push(row![
                    side.name(),
                    policy,
                    origin,
                    ..met,
                    ..own,
                    ..gain,
                    ..p,
                    standing.paper_best,
                    conditions.changes()
                ]);
            }
        }
        rows
    }
}

/// The champions of one side against the best of the paper's policies. There is at least one of `runs`.
fn verdict(runs: &[&Summary]) -> Document {
    let (champion, beats, has) =
        if runs.len() > 1 { ("champions", "beat", "have") } else { ("champion", "beats", "has") };
    let Some(verdict) = Verdict::of(runs) else {
        let fitness = &runs[0].fitness;
        let is_scored = runs.iter().filter_map(|run| run.test.first()).any(|row| row.fitness.mean.is_some());
        return Document::default().paragraph(if is_scored {
            format!("There is no verdict: no test seed gave `{fitness}` to both a champion and a policy of the paper's.")
        } else {
            format!("The {champion} {has} no result: none of the test episodes had `{fitness}`.")
        });
    };
    let Verdict { rival, means, lead, fitness, .. } = &verdict;
    let judgement = match Judgement::of(lead) {
        Judgement::Better => format!("The {champion} {beats} the paper's best (`{rival}`)"),
        Judgement::Worse => format!("The paper's best (`{rival}`) beats the {champion}"),
        Judgement::NotShown => {
            format!("This test does not tell the {champion} from the paper's best (`{rival}`)")
        }
    };
    let [own, rivals] = means.map(|mean| significant(Some(mean)));
    let sentence = format!(
        "{judgement}.\nThe {champion} {has} a mean `{fitness}` of {own} against {rivals}, a difference of {}.\n",
        interval(&lead.estimate, 0).as_str()
    );
    let losses = losses(&verdict, |fitness| *fitness);
    let advice = loss_advice(&verdict, runs).map(str::to_owned);
    let rest = brief_sentence(runs, |fitness| *fitness)
        .into_iter()
        .chain(caution(&verdict))
        .chain(losses)
        .chain(advice)
        .chain(remarks(&verdict))
        .chain(shared_team::sentence(runs));
    Document::default().paragraph(rest.fold(sentence, |text, remark| text + &wrap(&remark)))
}

impl Standing {
    /// Its opponents, and its settings if they are its own.
    pub fn conditions(&self) -> String {
        let against = match &self.against[..] {
            [one] => one.clone(),
            panel => format!("panel of {}", panel.len()),
        };
        self.settings.iter().fold(against, |against, settings| format!("{against} at {settings}"))
    }
}

impl Presentable for Forecast {
    const NAME: &str = "forecast";

    fn document(&self) -> Document {
        let header = ["generations", "episodes", "threads", "estimated time"];
        let table =
            Table::new(header, [row![self.generations, self.episodes, self.threads, duration(self.seconds)]]);
        let valid = format!("{}: the experiment is valid. Nothing was written.", self.conditions);
        let remarks = [
            self.is_open_ended.then(|| {
                "Only `target` or `patience` ends this run, so it may take any time beyond this.".to_owned()
            }),
            self.may_slow_down.then(|| {
                "Generations may grow as the run goes on, and then the same episodes make fewer of them."
                    .to_owned()
            }),
            self.genomes_bytes.map(|bytes| {
                format!("The record of every genome will take about {} MB.", bytes.div_ceil(1_000_000))
            }),
        ];
        let document = remarks
            .into_iter()
            .flatten()
            .fold(Document::default().paragraph(valid).table(table), Document::paragraph);
        let method =
            "The estimate times the first generation; genomes whose episodes last longer take longer.";
        if !self.too_short {
            return document.paragraph(method);
        }
        document.paragraph(format!(
            "The time is too short: one generation and the whole final test need about {}. With less, the test is cut \
             short, and the run may still overrun. {method}",
            duration(self.least_seconds)
        ))
    }

    fn tidy(&self) -> Table {
        let Self { generations, episodes, threads, seconds, too_short, least_seconds, .. } = *self;
        let header = ["generations", "episodes", "threads", "seconds", "too_short", "least_seconds"];
        Table::new(header, [row![generations, episodes, threads, seconds, too_short, least_seconds]])
            .with_column(CONDITIONS, &self.conditions.changes())
    }
}
