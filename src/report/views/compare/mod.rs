//! The tables and pictures of `compare`.

mod pictures;

use super::missing;
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::table::{Field, Table, csv, interval, p_value, plus_minus, row};
use crate::report::render::text::wrap;
use crate::study::{Cell, Contrast, Tournament};

impl Presentable for Tournament {
    fn document(&self) -> Document {
        let episodes = self.cells[0].episodes;
        let means = |cell: &Cell| {
            let metrics = cell.metrics.iter().map(|(_, estimate)| plus_minus(estimate, episodes));
            row![&cell.prey, &cell.predator].into_iter().chain(metrics).collect()
        };
        let cells = Table::new(
            ["prey", "predator"].into_iter().chain(self.metric_names()),
            self.cells.iter().map(means),
        );
        let Self { conditions, seed, .. } = self;
        let caption =
            format!("{conditions}, seed {seed}, episodes for each pair: {episodes}. Mean ± 95% interval.");
        let mut document = Document::default().captioned(caption, cells.keyed(2));
        if !self.differences.is_empty() {
            let line = |Contrast { policy, baseline, against, metric, difference, .. }: &Contrast| {
                let verdict = if difference.significant { "yes" } else { "not shown" };
                row![
                    policy,
                    baseline,
                    against,
                    *metric,
                    interval(&difference.estimate, episodes),
                    p_value(difference.p_holm),
                    verdict
                ]
            };
            let header =
                ["policy", "minus", "against", "metric", "difference [95%]", "p (Holm)", "different"];
            let table = Table::new(header, self.differences.iter().map(line));
            document = document.captioned(format!("Differences in {conditions}, paired by seed:"), table);
        }
        let fewest = self.differences.iter().min_by_key(|contrast| contrast.difference.estimate.n);
        let caution = fewest.and_then(|Contrast { metric, difference, .. }| {
            missing::caution("One of these differences rests", metric, [[difference.estimate.n, episodes]])
        });
        document.note(caution.map(|caution| wrap(&caution)))
    }

    fn tidy(&self) -> Table {
        let means = self.cells.iter().flat_map(|cell| {
            cell.metrics.iter().map(|(metric, estimate)| {
                [
                    row!["mean", &cell.prey, &cell.predator, *metric],
                    estimate_fields(estimate),
                    row!["", "", "", ""],
                ]
                .concat()
            })
        });
        let differences = self.differences.iter().map(
            |Contrast { side, policy, baseline, against, metric, difference }| {
                let (prey, predator) = side.arrange(policy, against);
                let test = row![side.name(), baseline, difference.p, difference.p_holm];
                [row!["difference", prey, predator, *metric], estimate_fields(&difference.estimate), test]
                    .concat()
            },
        );
        let header = [
            &["kind", "prey", "predator", "metric"][..],
            &ESTIMATE_COLUMNS,
            &["side", "baseline", "p", "p_holm"],
        ];
        Table::new(header.concat(), means.chain(differences))
            .with_column(CONDITIONS, &self.conditions.changes())
    }
}

impl Tournament {
    /// The CSV of `--raw`: a row for each pair and episode. It has a column of conditions only away from the defaults.
    pub(crate) fn episodes_csv(&self) -> String {
        let changes = Some(self.conditions.changes()).filter(|changes| !changes.is_empty());
        let rows = self.played.agent_steps.indexed_iter().map(|((pair, episode), &agent_steps)| {
            let value = |metric| {
                Field::from(
                    Some(self.played.metrics[[pair, episode, metric]]).filter(|value| !value.is_nan()),
                )
            };
            let Cell { prey, predator, metrics, .. } = &self.cells[pair];
            row![prey, predator, episode, agent_steps]
                .into_iter()
                .chain((0..metrics.len()).map(value))
                .chain(changes.iter().map(Field::from))
                .collect()
        });
        let header = ["prey", "predator", "episode", "agent_steps"].into_iter().chain(self.metric_names());
        let header = header.chain(changes.as_ref().map(|_| CONDITIONS));
        csv(std::iter::once(header.map(Field::from).collect()).chain(rows))
    }

    fn metric_names(&self) -> impl Iterator<Item = &'static str> {
        self.cells[0].metrics.iter().map(|(name, _)| *name)
    }
}
