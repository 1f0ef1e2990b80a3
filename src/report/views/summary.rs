//! The closing table of a run, and the forecast of a dry run.

use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::table::{Field, Table, duration, interval, p_value, plus_minus, row, significant};
use crate::run::job::forecast::Forecast;
use crate::run::job::replicates::Replicated;
use crate::run::job::verdict::Finding;
use crate::run::store::summary::{Standing, Summary};
use crate::stats::{Estimate, median};

impl Presentable for Summary {
    fn document(&self) -> Document {
        self.sides().map(Self::side_document).collect()
    }

    fn tidy(&self) -> Table {
        Table::new(Self::tidy_header(), self.tidy_rows())
    }
}

impl Presentable for Replicated {
    fn document(&self) -> Document {
        let of_side = |side: usize| {
            let runs: Vec<&Summary> =
                self.replicates.iter().filter_map(|summary| summary.sides().nth(side)).collect();
            let Summary { conditions, side, fitness, test, .. } = runs.first()?;
            let line = |(place, run): (usize, &&Summary)| {
                let (champion, lead) = (run.test.first()?, run.test.get(1)?.champion_lead?);
                let episodes = run.test_episodes;
                Some(row![
                    place + 1,
                    run.generations,
                    plus_minus(&champion.fitness, episodes),
                    interval(&lead.estimate, episodes)
                ])
            };
            let header =
                ["replicate", "generations", fitness, &format!("lead over {} [95%]", test.get(1)?.policy)];
            let table = Table::new(header, runs.iter().enumerate().filter_map(line));
            let middle =
                significant(median(runs.iter().filter_map(|run| run.test.first()?.fitness.mean).collect()));
            let caption = format!(
                "{}: each replicate's champion, on seeds that it never saw. Mean ± 95% interval; higher is \
                 better.",
                conditions.for_side(*side)
            );
            Some(Document::default().captioned(caption, table).paragraph(format!("Median: {middle}")))
        };
        (0..2).filter_map(of_side).collect()
    }

    fn tidy(&self) -> Table {
        let rows = self.replicates.iter().enumerate().flat_map(|(place, summary)| {
            summary.tidy_rows().map(move |fields| [row![place + 1, summary.seed], fields].concat())
        });
        Table::new(["replicate", "seed"].map(str::to_owned).into_iter().chain(Summary::tidy_header()), rows)
    }
}

impl Summary {
    fn side_document(&self) -> Document {
        let Self {
            conditions, side, fitness, generations, champion_generation, test_episodes, tests, ..
        } = self;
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
        let header =
            ["policy", "origin", "against", "trained on", fitness, "champion's lead [95%]", "p (Holm)"];
        let warning = format!(
            "This is the run's test number {tests}. Reporting only the best of several tests overstates it."
        );
        let ending = self.verdict().into_iter().chain((*tests > 1).then_some(warning));
        Document::default()
            .captioned(caption, Table::new(header, self.test.iter().map(line)))
            .note(ending.reduce(|verdict, warning| format!("{verdict}\n{warning}")))
    }

    fn tidy_header() -> impl Iterator<Item = String> {
        let plain = ["side", "policy", "origin", "against", "trained_against", "settings", "fitness"];
        let lead = ESTIMATE_COLUMNS.into_iter().chain(["p", "p_holm"]).map(|column| format!("lead_{column}"));
        plain
            .into_iter()
            .chain(ESTIMATE_COLUMNS)
            .map(str::to_owned)
            .chain(lead)
            .chain([CONDITIONS.to_owned()])
    }

    fn tidy_rows(&self) -> impl Iterator<Item = Vec<Field>> {
        self.sides().flat_map(|summary| {
            summary.test.iter().map(|standing| {
                let Standing { policy, origin, against, trained_against, settings, fitness, champion_lead } =
                    standing;
                let lead = champion_lead.map_or_else(|| Estimate::of([]), |lead| lead.estimate);
                let who = row![
                    summary.side.name(),
                    policy,
                    origin,
                    against.join(" "),
                    *trained_against,
                    settings.as_ref()
                ];
                let test =
                    row![champion_lead.and_then(|lead| lead.p), champion_lead.and_then(|lead| lead.p_holm)];
                [
                    who,
                    row![&summary.fitness],
                    estimate_fields(fitness),
                    estimate_fields(&lead),
                    test,
                    row![summary.conditions.changes()],
                ]
                .concat()
            })
        })
    }

    /// The champion against the best of the paper's policies, in a sentence.
    fn verdict(&self) -> Option<String> {
        let Standing { fitness, .. } = self.test.first()?;
        if fitness.mean.is_none() {
            return Some(format!(
                "The champion has no result: none of its test episodes had `{}`.",
                self.fitness
            ));
        }
        let Finding { rival: name, means: [_, mean], lead, .. } = Finding::of(&[self])?;
        let gain = lead.estimate.mean?;
        let share =
            if mean == 0.0 { String::new() } else { format!(" by {:.1}%", (100.0 * gain / mean).abs()) };
        Some(match (lead.significant, gain > 0.0) {
            (true, true) => format!("The champion beats the paper's best (`{name}`){share}."),
            (true, false) => format!("The paper's best (`{name}`) beats the champion{share}."),
            (false, _) => format!("This test does not tell the champion from the paper's best (`{name}`)."),
        })
    }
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
    fn document(&self) -> Document {
        let header = ["generations", "episodes", "threads", "estimated time"];
        let table =
            Table::new(header, [row![self.generations, self.episodes, self.threads, duration(self.seconds)]]);
        let document =
            Document::default().paragraph("The experiment is valid. Nothing was written.").table(table);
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
        let Self { generations, episodes, threads, seconds, too_short, least_seconds } = *self;
        let header = ["generations", "episodes", "threads", "seconds", "too_short", "least_seconds"];
        Table::new(header, [row![generations, episodes, threads, seconds, too_short, least_seconds]])
    }
}
