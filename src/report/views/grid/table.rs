//! The table of a grid's cells, as people read it.

use serde::{Serialize, Serializer};

use super::GridResult;
use super::labels::{Labels, short};
use super::point::Point;
use crate::grouping::unique_by;
use crate::report::render::document::Document;
use crate::report::render::presentation::Presentable;
use crate::report::render::prose::Prose;
use crate::report::render::table::{Field, Table, count, interval, plus_minus, row, significant};
use crate::report::views::status::counts;
use crate::run::job::record::{CellRecord, JobRecord, RunState};

/// A grid's result, with its user's labels for fitnesses, traits and the paper's policies.
pub struct Labelled<'a> {
    pub(super) record: &'a JobRecord,
    /// Each name with its label.
    pub(super) labels: Vec<[String; 2]>,
}

/// A column that the caption stands for if all of its rows are alike.
struct Detail {
    header: &'static str,
    /// The caption's words for a value that all rows share.
    sentence: fn(&str) -> String,
    fields: Vec<Field>,
}

impl Detail {
    fn shared(&self) -> Option<&str> {
        let first = self.fields.first()?.as_str();
        self.fields.iter().all(|field| field.as_str() == first).then_some(first)
    }
}

impl<'a> Labelled<'a> {
    fn points(&self) -> Vec<Point<'a>> {
        GridResult(self.record).points()
    }

    fn label(&self, name: &str) -> Option<String> {
        self.labels
            .iter()
            .find(|[known, label]| known == name && label != name)
            .map(|[_, label]| label.clone())
    }

    fn named(&self, name: &str) -> Field {
        self.label(name).map_or_else(|| name.into(), Field::from)
    }

    /// The cell of each row of the [table](Self::table).
    pub fn cells(&self) -> Vec<&'a CellRecord> {
        self.points().iter().map(|point| point.cell).collect()
    }

    /// Its caption, and a row for each side of each cell, with its replicates taken together.
    pub fn table(&self) -> (Prose, Table) {
        let points = self.points();
        let traits =
            unique_by(points.iter().flat_map(Point::shown_traits).map(|gene| gene.name), PartialEq::eq);
        let details = self.details(&points);
        let columns = || details.iter().filter(|detail| detail.shared().is_none());
        let scores = ["champion", "paper's best", "lead [95%]"];
        let taken = Vec::from_iter(columns().map(|detail| detail.header).chain(scores).chain(["case"]));
        let all = &self.record.keys;
        let is_plain =
            |key: &str| !taken.contains(&key) && all.iter().filter(|other| short(other) == key).count() == 1;
        let keys = Vec::from_iter(
            all.iter().map(|key| if is_plain(short(key)) { short(key) } else { key }.to_owned()),
        );
        let labels = Labels { keys: &keys, has_cases: self.record.cells[0].cell.case.is_some() };
        let line = |(place, point): (usize, &Point<'_>)| {
            row![
                ..labels.fields(&point.cell.cell),
                ..columns().map(|detail| detail.fields[place].clone()),
                plus_minus(&point.champion, 0),
                plus_minus(&point.paper, 0),
                point.verdict.as_ref().map(|verdict| interval(&verdict.lead.estimate, 0)),
                ..traits.iter().map(|name| Field::Number(significant(point.evolved(name).mean))),
            ]
        };
        let evolved = traits.iter().map(|name| self.label(name).unwrap_or_else(|| format!("evolved {name}")));
        let header =
            row![..labels.header(&taken), ..columns().map(|detail| detail.header), ..scores, ..evolved];
        (caption(&points, &details), Table::new(header, points.iter().enumerate().map(line)))
    }

    fn details(&self, points: &[Point<'_>]) -> [Detail; 5] {
        let detail = |header, sentence, field: &dyn Fn(&Point<'_>) -> Field| Detail {
            header,
            sentence,
            fields: points.iter().map(field).collect(),
        };
        let runs = |point: &Point<'_>| {
            let all = point.cell.runs.len();
            let done = point.cell.runs.iter().filter(|run| run.state == RunState::Done).count();
            Field::Number(if done == all { all.to_string() } else { format!("{done} of {all}") })
        };
        [
            detail("side", |side| format!("The {side} side evolves."), &|point| {
                point.evolving.side().name().into()
            }),
            detail("fitness", |fitness| format!("The fitness is {fitness}."), &|point| {
                self.named(&point.evolving.fitness().to_string())
            }),
            detail("runs", |runs| format!("Each cell has {}.", count(runs, "run")), &runs),
            detail(
                "training episodes",
                |episodes| format!("A run trains on {}.", count(episodes, "episode")),
                &|point| point.episodes().into(),
            ),
            detail(
                "paper's policy",
                |policy| format!("The paper's best is {policy} in every cell."),
                &|point| point.verdict.as_ref().map(|it| self.named(&it.rival)).into(),
            ),
        ]
    }
}

fn caption(points: &[Point<'_>], details: &[Detail]) -> Prose {
    let opening = format!(
        "Each cell's champions and the paper's best policy, on seeds that no run saw; higher is better.\nMean and 95% \
         interval over {}.\n",
        Point::spread_over(points)
    );
    let shared =
        details.iter().filter_map(|detail| detail.shared().filter(|it| !it.is_empty()).map(detail.sentence));
    Prose::from(opening).verbatim(&Vec::from_iter(shared).join(" "))
}

impl Presentable for Labelled<'_> {
    const NAME: &'static str = GridResult::NAME;

    fn document(&self) -> Document {
        let (caption, table) = self.table();
        let is_unfinished = self.record.runs().any(|(_, run)| run.state != RunState::Done);
        let state = is_unfinished.then(|| Prose::from(format!("Runs: {}.", counts(self.record))));
        let remarks = state.into_iter().chain(GridResult(self.record).remarks());
        remarks.fold(Document::default().captioned(caption, table), Document::paragraph)
    }

    fn tidy(&self) -> Table {
        GridResult(self.record).tidy()
    }
}

impl Serialize for Labelled<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        GridResult(self.record).serialize(serializer)
    }
}
