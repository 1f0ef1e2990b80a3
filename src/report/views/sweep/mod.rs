//! The tables and pictures of `sweep`.

mod pictures;

use super::missing;
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::prose::Prose;
use crate::report::render::table::{Field, Table, csv, interval, plus_minus, row};
use crate::study::{Level, PaperLead, SweepPoint, SweepResult, Variation};
use crate::world::as_typed;

/// In the column `metric`, the lead in the shown one over the paper's best.
const LEAD: &str = "lead over paper";

impl Presentable for SweepResult {
    const NAME: &str = "sweep";

    fn document(&self) -> Document {
        let (conditions, seed, episodes) = (&self.conditions, self.seed, self.episodes);
        let heading =
            format!("{conditions}, seed {seed}, episodes for each point: {episodes}. Mean ± 95% interval.\n");
        let means = |point: &SweepPoint| plus_minus(&self.shown(point), episodes);
        let leads = |point: &SweepPoint| {
            let words =
                |own: &PaperLead| format!("{} over {}", interval(&own.lead, episodes).as_str(), own.paper);
            Field::Number(point.lead.as_ref().map(words).unwrap_or_default())
        };
        let with_leads = self.pairs().filter(|points| points.iter().any(|point| point.lead.is_some()));
        let lead_heading = format!(
            "The {} minus the paper's best there, paired by seed, with its 95% interval.\n",
            self.subject
        );
        let tables = self.tables(&heading, self.pairs().collect(), &means).then(self.tables(
            &lead_heading,
            with_leads.collect(),
            &leads,
        ));
        let played = self.points.iter().filter(|point| point.error.is_none());
        let present = played.map(|point| [self.shown(point).n, episodes]);
        let caution = missing::caution("One of these means rests", &self.metric.name, present);
        tables.notes(caution)
    }

    fn tidy(&self) -> Table {
        Table::new(self.tidy_header(), self.tidy_rows())
    }
}

impl SweepResult {
    /// A `figure` for each point of these `pairs`, with a row for each value of the first key.
    fn tables(
        &self,
        heading: &str,
        pairs: Vec<&[SweepPoint]>,
        figure: &dyn Fn(&SweepPoint) -> Field,
    ) -> Document {
        let caption = |of: String| Prose::from(heading).code(&self.metric.name).verbatim(&of);
        let pair =
            |points: &&[SweepPoint]| format!("{} against {}", points[0].cell.prey, points[0].cell.predator);
        let field = |point: &SweepPoint| {
            point.error.as_ref().map_or_else(|| figure(point), |_| Field::Number("failed".to_owned()))
        };
        match &self.variations[..] {
            _ if pairs.is_empty() => Document::default(),
            [rows, columns] => pairs.iter().fold(Document::default(), |document, points| {
                let headings = columns.levels.iter().map(as_typed).collect();
                let table = pivoted(rows, headings, |row, column| {
                    field(&points[row * columns.levels.len() + column])
                });
                document
                    .captioned(caption(format!(" of {}, with {} across:", pair(points), columns.key)), table)
            }),
            one => {
                let table =
                    pivoted(&one[0], pairs.iter().map(pair).collect(), |row, pair| field(&pairs[pair][row]));
                Document::default()
                    .captioned(caption(" of each prey against each predator:".to_owned()), table)
            }
        }
    }

    /// The CSV of `--raw`: a row for each point and episode.
    pub fn episodes_csv(&self) -> String {
        let (changes, metrics) =
            (self.conditions.changes(), self.points[0].cell.metrics.iter().map(|(name, _)| &**name));
        let header = self.header(&Vec::from_iter(
            ["episode", "agent_steps"].into_iter().chain(metrics).chain([CONDITIONS]),
        ));
        let episodes = self
            .points
            .iter()
            .flat_map(|point| point.episodes.iter().enumerate().map(move |episode| (point, episode)));
        let rows = episodes.map(|(point, (number, (agent_steps, values)))| {
            row![..place(point), number, *agent_steps, ..values.iter().copied(), &changes]
        });
        csv(std::iter::once(header).chain(rows))
    }

    /// The tidy table as CSV, without holding all of its fields at once.
    pub fn to_csv(&self) -> String {
        csv(std::iter::once(self.tidy_header()).chain(self.tidy_rows()))
    }

    fn tidy_header(&self) -> Vec<Field> {
        let error = self.failed().next().map(|_| "error");
        self.header(&[&["metric"][..], &ESTIMATE_COLUMNS, &[CONDITIONS], error.as_slice()].concat())
    }

    fn tidy_rows(&self) -> impl Iterator<Item = Vec<Field>> {
        let (changes, has_errors) = (self.conditions.changes(), self.failed().next().is_some());
        self.points.iter().flat_map(move |point| {
            let error = has_errors.then(|| point.error.as_deref().unwrap_or_default());
            let end = row![&changes, ..error];
            let metrics = point.cell.metrics.iter().map(|(metric, estimate)| (&**metric, estimate));
            let rows = metrics.chain(point.lead.iter().map(|own| (LEAD, &own.lead)));
            rows.map(move |(metric, estimate)| {
                row![..place(point), metric, ..estimate_fields(estimate), ..end.clone()]
            })
        })
    }

    /// The columns of [`place`], and then `rest`. A setting that has another column's name is given in full.
    fn header(&self, rest: &[&str]) -> Vec<Field> {
        let sides = ["prey", "predator"];
        let keys = self.variations.iter().map(|variation| {
            let name = variation.key.to_string();
            let is_taken = sides.iter().chain(rest).any(|column| *column == name);
            if is_taken { format!("settings.{name}") } else { name }
        });
        row![..sides, ..keys, ..rest.iter().copied()]
    }
}

/// With a row for each value of one key.
fn pivoted(rows: &Variation, columns: Vec<String>, figure: impl Fn(usize, usize) -> Field) -> Table {
    let line = |(row, level)| row![field(level), ..(0..columns.len()).map(|column| figure(row, column))];
    Table::new(row![rows.key.to_string(), ..&columns], rows.levels.iter().enumerate().map(line)).keyed(1)
}

fn place(point: &SweepPoint) -> Vec<Field> {
    row![&point.cell.prey, &point.cell.predator, ..point.at.values().map(field)]
}

fn field(level: &Level) -> Field {
    let word = as_typed(level);
    if level.is_number() { Field::Number(word) } else { Field::Text(word) }
}
