//! The tables and pictures of `compare`.

mod members;
mod pictures;

use super::missing;
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::table::{Table, csv, interval, p_value, plus_minus, row};
use crate::study::{Cell, Contrast, Tournament};

impl Presentable for Tournament {
    const NAME: &str = "compare";

    fn document(&self) -> Document {
        let episodes = self.cells[0].episodes;
        let means = |cell: &Cell| {
            let metrics = cell.metrics.iter().map(|(_, estimate)| plus_minus(estimate, episodes));
            row![&cell.prey, &cell.predator, ..metrics]
        };
        let cells = Table::new(row!["prey", "predator", ..self.metric_names()], self.cells.iter().map(means));
        let Self { conditions, seed, .. } = self;
        let caption =
            format!("{conditions}, seed {seed}, episodes for each pair: {episodes}. Mean ± 95% interval.");
        let mut document = Document::default().captioned(caption, cells.keyed(2));
        if !self.differences.is_empty() {
            let line = |Contrast { policy, baseline, against, measured, difference, .. }: &Contrast| {
                let verdict = if difference.significant { "yes" } else { "not shown" };
                let (lead, p) = (interval(&difference.estimate, episodes), p_value(difference.p_holm));
                row![policy, baseline, against, &**measured, lead, p, verdict]
            };
            let header =
                ["policy", "minus", "against", "metric", "difference [95%]", "p (Holm)", "different"];
            let table = Table::new(header, self.differences.iter().map(line));
            document = document.captioned(format!("Differences in {conditions}, paired by seed:"), table);
        }
        let fewest = self.differences.iter().min_by_key(|contrast| contrast.difference.estimate.n);
        let caution = fewest.and_then(|Contrast { measured, difference, .. }| {
            missing::caution("One of these differences rests", measured, [[difference.estimate.n, episodes]])
        });
        document.notes(caution).then(self.members_document())
    }

    fn tidy(&self) -> Table {
        let mut rows = Vec::new();
        for Cell { prey, predator, metrics, .. } in &self.cells {
            for (metric, estimate) in metrics.iter() {
                rows.push(row!["mean", prey, predator, &**metric, ..estimate_fields(estimate), ..[""; 4]]);
            }
        }
        for Contrast { side, policy, baseline, against, measured, difference, .. } in &self.differences {
            let (prey, predator) = side.arrange(policy, against);
            let test = row![side.name(), baseline, difference.p, difference.p_holm];
            rows.push(row![
                "difference",
                prey,
                predator,
                &**measured,
                ..estimate_fields(&difference.estimate),
                ..test
            ]);
        }
        let header =
            row!["kind", "prey", "predator", "metric", ..ESTIMATE_COLUMNS, "side", "baseline", "p", "p_holm"];
        let table = if self.members.is_empty() {
            Table::new(header, rows)
        } else {
            self.with_member_rows(header, rows)
        };
        table.with_column(CONDITIONS, &self.conditions.changes())
    }
}

impl Tournament {
    /// The CSV of `--raw`: a row for each pair and episode.
    pub(crate) fn episodes_csv(&self) -> String {
        let changes = self.conditions.changes();
        let members = self.member_columns();
        let rows = self.played.agent_steps.indexed_iter().map(|((pair, episode), &agent_steps)| {
            let value = |metric| Some(self.played.metrics[[pair, episode, metric]]).filter(|it| !it.is_nan());
            let Cell { prey, predator, .. } = &self.cells[pair];
            let expressions =
                self.expressions.iter().map(|values| Some(values[pair][episode]).filter(|it| !it.is_nan()));
            let outcomes = members.iter().map(|(_, columns)| columns[pair].and_then(value));
            row![
                prey,
                predator,
                episode,
                agent_steps,
                ..(0..self.spec.metrics.len()).map(value),
                ..expressions,
                ..outcomes,
                &changes
            ]
        });
        let header = row![
            "prey",
            "predator",
            "episode",
            "agent_steps",
            ..self.metric_names(),
            ..members.iter().map(|(name, _)| name),
            CONDITIONS
        ];
        csv(std::iter::once(header).chain(rows))
    }

    fn metric_names(&self) -> impl Iterator<Item = &str> {
        self.cells[0].metrics.iter().map(|(name, _)| &**name)
    }
}
