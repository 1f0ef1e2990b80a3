//! The closing table of a run, and the forecast of a dry run.

use super::presentation::{ESTIMATE_COLUMNS, Presentable, estimate_fields};
use super::table::{Table, duration, interval, p_value, plus_minus, row};
use crate::run::{Forecast, Standing, Summary};
use crate::stats::Estimate;

impl Presentable for Summary {
    fn text(&self) -> String {
        let Self { world, side, fitness, generations, champion_generation, test_episodes, tests, .. } = self;
        let mut text = format!(
            "{world} {side}: the champion is from generation {champion_generation} of {generations}.\n\
             Test episodes, on seeds that it never saw: {test_episodes}. Mean ± 95% interval; higher is better.\n"
        );
        let line = |standing: &Standing| {
            let against = match &standing.against[..] {
                [one] => one.clone(),
                panel => format!("panel of {}", panel.len()),
            };
            let lead = standing.champion_lead.as_ref();
            row![
                &standing.policy,
                &standing.origin,
                against,
                if standing.trained_against { "yes" } else { "no" },
                plus_minus(&standing.fitness, *test_episodes),
                lead.map(|lead| interval(&lead.estimate, *test_episodes)),
                lead.map(|lead| p_value(lead.p_holm)),
            ]
        };
        let header =
            ["policy", "origin", "against", "trained on", fitness, "champion's lead [95%]", "p (Holm)"];
        text += &format!("\n{}", Table::new(header, self.test.iter().map(line)).to_text());
        text.extend(self.verdict().map(|verdict| format!("\n{verdict}\n")));
        if *tests > 1 {
            text += &format!(
                "This is the run's test number {tests}. Reporting only the best of several tests overstates it.\n"
            );
        }
        text
    }

    fn tidy(&self) -> Table {
        let line = |standing: &Standing| {
            let Standing { policy, origin, against, trained_against, fitness, champion_lead } = standing;
            let lead = champion_lead.map_or_else(|| Estimate::of([]), |lead| lead.estimate);
            let who = row![policy, origin, against.join(" "), *trained_against, &self.fitness];
            let test =
                row![champion_lead.and_then(|lead| lead.p), champion_lead.and_then(|lead| lead.p_holm)];
            [who, estimate_fields(fitness), estimate_fields(&lead), test].concat()
        };
        let plain =
            ["policy", "origin", "against", "trained_against", "fitness"].into_iter().chain(ESTIMATE_COLUMNS);
        let lead = ESTIMATE_COLUMNS.into_iter().chain(["p", "p_holm"]).map(|column| format!("lead_{column}"));
        Table::new(plain.map(str::to_owned).chain(lead), self.test.iter().map(line))
    }
}

impl Summary {
    /// The champion against the best of the paper's policies, in a sentence.
    fn verdict(&self) -> Option<String> {
        let Standing { against: panel, fitness, .. } = self.test.first()?;
        if fitness.mean.is_none() {
            return Some(format!(
                "The champion has no result: none of its test episodes had `{}`.",
                self.fitness
            ));
        }
        let papers =
            self.test.iter().filter(|standing| standing.origin == "paper" && standing.against == *panel);
        let (mean, rival) = papers
            .filter_map(|standing| Some((standing.fitness.mean?, standing)))
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        let (lead, name) = (rival.champion_lead?, &rival.policy);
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

impl Presentable for Forecast {
    fn text(&self) -> String {
        let header = ["generations", "episodes", "threads", "estimated time"];
        let table =
            Table::new(header, [row![self.generations, self.episodes, self.threads, duration(self.seconds)]]);
        format!(
            "The experiment is valid. Nothing was written.\n\n{}\nThe estimate times the start policy; genomes whose \
             episodes last longer take longer.\n",
            table.to_text()
        )
    }

    fn tidy(&self) -> Table {
        let header = ["generations", "episodes", "threads", "seconds"];
        Table::new(header, [row![self.generations, self.episodes, self.threads, self.seconds]])
    }
}
