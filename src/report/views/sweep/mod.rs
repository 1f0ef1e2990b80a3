//! The tables and pictures of `sweep`.

mod pictures;

use super::missing;
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::table::{Field, Table, csv, plus_minus, row};
use crate::study::{Level, SweepPoint, SweepResult, as_typed};

impl Presentable for SweepResult {
    fn document(&self) -> Document {
        let figure = |point: &SweepPoint| match point.error {
            Some(_) => Field::Number("failed".to_owned()),
            None => plus_minus(&self.shown(point), self.episodes),
        };
        let line = |point| row![..place(point), figure(point)];
        let table = Table::new(self.header(&[self.metric.name]), self.points.iter().map(line));
        let (conditions, seed, episodes) = (&self.conditions, self.seed, self.episodes);
        let caption =
            format!("{conditions}, seed {seed}, episodes for each point: {episodes}. Mean ± 95% interval.");
        let played = self.points.iter().filter(|point| point.error.is_none());
        let present = played.map(|point| [self.shown(point).n, episodes]);
        let caution = missing::caution("One of these means rests", self.metric.name, present);
        Document::default().captioned(caption, table).notes(caution)
    }

    fn tidy(&self) -> Table {
        Table::new(self.tidy_header(), self.tidy_rows())
    }
}

impl SweepResult {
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
            point.cell.metrics.iter().map(move |(metric, estimate)| {
                row![..place(point), *metric, ..estimate_fields(estimate), ..end.clone()]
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

fn place(point: &SweepPoint) -> Vec<Field> {
    let field = |level: &Level| {
        let word = as_typed(level);
        if level.is_number() { Field::Number(word) } else { Field::Text(word) }
    };
    row![&point.cell.prey, &point.cell.predator, ..point.at.values().map(field)]
}
