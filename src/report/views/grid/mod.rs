//! The tables of a grid, and of its dry run.

mod answer;
mod forecast;
mod labels;
mod looks;
mod picture;
mod point;
mod table;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

pub use self::answer::Answer;
use self::labels::Labels;
pub use self::labels::short;
pub use self::looks::Looks;
use self::point::Point;
pub use self::table::Labelled;
use crate::grouping::unique_by;
use crate::report::render::document::Document;
use crate::report::render::presentation::{CONDITIONS, Presentable};
use crate::report::render::prose::Prose;
use crate::report::render::table::{Table, row};
use crate::run::experiment::Experiment;
use crate::run::job::record::{CellRecord, JobRecord, RunRecord, RunState};

const OWN_BODIES: &str =
    "These policies, and champions that descend from them, carry settings that hold whatever a cell says";
const CUT_SHORT: &str =
    "Some of these champions are from runs that have not reached their end, so their budgets differ.";

/// What a grid has found so far.
pub struct GridResult<'a>(pub &'a JobRecord);

impl<'a> GridResult<'a> {
    fn labels(&self) -> Labels<'_> {
        Labels { keys: &self.0.keys, has_cases: self.0.cells[0].cell.case.is_some() }
    }

    /// With other names for some fitnesses, traits and policies of the paper. Each name comes before its label.
    pub fn labelled(&self, labels: Vec<[String; 2]>) -> Labelled<'_> {
        Labelled { record: self.0, labels }
    }

    /// The policies of the paper that the table names.
    pub fn rivals(&self) -> Vec<String> {
        unique_by(self.points().into_iter().filter_map(|point| Some(point.verdict?.rival)), PartialEq::eq)
    }

    /// One for each side of each cell.
    fn points(&self) -> Vec<Point<'a>> {
        self.0.cells.iter().flat_map(Point::all).collect()
    }

    /// One for each side of each run.
    fn lines(&self) -> impl Iterator<Item = (&CellRecord, &RunRecord, usize)> {
        let sides =
            |cell: &CellRecord| cell.experiment.as_ref().map_or(1, |experiment| experiment.sides.len());
        self.0.runs().flat_map(move |(cell, run)| (0..sides(cell)).map(move |side| (cell, run, side)))
    }

    /// What the reader of the table must know besides.
    pub fn remarks(&self) -> Vec<Prose> {
        let failure = |(_, run): (_, &RunRecord)| {
            Some(format!("{} failed: {}", self.0.name_of(run), run.error.as_ref()?))
        };
        let conditions = self.0.cells.iter().flat_map(|cell| &cell.experiment).map(Experiment::conditions);
        let bodies = unique_by(conditions.flat_map(|conditions| conditions.bodies().to_vec()), PartialEq::eq);
        let bodies = (!bodies.is_empty()).then(|| format!("{OWN_BODIES}: {}", bodies.join(" ")));
        let is_cut_short = |(_, run): (_, &RunRecord)| run.summary.is_some() && run.state != RunState::Done;
        let caution = self.0.runs().any(is_cut_short).then(|| CUT_SHORT.to_owned());
        let messages = caution.into_iter().chain(bodies).chain(self.0.runs().filter_map(failure));
        let messages = messages.map(|text| Prose::default().message(&text));
        answer::losses_in_cases(&self.points()).into_iter().chain(messages).collect()
    }
}

impl Presentable for GridResult<'_> {
    const NAME: &'static str = "grid";

    fn document(&self) -> Document {
        self.labelled(Vec::new()).document()
    }

    /// The content of `grid.csv`. It holds no time, so the same grid gives the same bytes.
    fn tidy(&self) -> Table {
        let sides =
            self.0.cells.iter().flat_map(|cell| &cell.experiment).flat_map(|experiment| &experiment.sides);
        let traits =
            unique_by(sides.flat_map(|side| side.free_traits().map(|(_, gene)| gene.name)), PartialEq::eq);
        let line = |(cell, run, place): (&CellRecord, &RunRecord, usize)| {
            let (experiment, test) =
                (cell.experiment.as_ref().ok(), run.sides.get(place).filter(|_| run.summary.is_some()));
            let (evolving, lead) =
                (experiment.map(|it| &it.sides[place]), test.and_then(|it| it.lead).map(|it| it.estimate));
            let ends = |ci95: Option<[f64; 2]>| [0, 1].map(|end| ci95.map(|ends| ends[end]));
            let (paper, paper_score) = test.and_then(|it| it.paper.clone()).unzip();
            let evolved = |name: &&str| {
                test?.champion.as_ref()?.traits().find(|(gene, _)| gene.name == *name).map(|(_, value)| value)
            };
            row![
                &cell.cell.name,
                ..self.labels().fields(&cell.cell),
                ..row![run.replicate, run.state.name(), run.generations, run.training_episodes],
                ..row![evolving.map(|it| it.side().name()), evolving.map(|it| it.fitness().to_string())],
                ..row![
                    test.and_then(|it| it.score.mean),
                    ..ends(test.and_then(|it| it.score.ci95)),
                    paper,
                    paper_score
                ],
                ..row![lead.and_then(|it| it.mean), ..ends(lead.and_then(|it| it.ci95))],
                ..traits.iter().map(evolved),
                ..row![
                    self.0.name_of(run),
                    run.error.as_ref(),
                    experiment.map(|it| it.conditions().changes())
                ],
            ]
        };
        let progress = ["replicate", "state", "generations", "training_episodes", "side", "fitness"];
        let scores = [
            "champion",
            "champion_ci95_low",
            "champion_ci95_high",
            "paper_policy",
            "paper",
            "lead",
            "lead_ci95_low",
            "lead_ci95_high",
        ];
        let last = ["folder", "error", CONDITIONS];
        let labels = self.labels().header(&[&["cell"][..], &progress, &scores, &last].concat());
        Table::new(
            row![
                "cell",
                ..labels,
                ..progress,
                ..scores,
                ..traits.iter().map(|name| format!("evolved_{name}")),
                ..last
            ],
            self.lines().map(line),
        )
    }
}

/// As `evolve --format json` prints it: each cell with its runs' summaries.
impl Serialize for GridResult<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let run = |run: &RunRecord| json!({ "replicate": run.replicate, "folder": self.0.name_of(run), "state": run.state, "error": run.error, "summary": run.summary });
        let cell = |CellRecord { cell, runs, .. }: &CellRecord| {
            let value = |text: &String| {
                serde_json::from_str::<serde_json::Number>(text).map_or_else(|_| json!(text), Value::Number)
            };
            let values = Map::from_iter(self.0.keys.iter().cloned().zip(cell.values.iter().map(value)));
            json!({ "name": cell.name, "case": cell.case, "values": values, "runs": Vec::from_iter(runs.iter().map(run)) })
        };
        json!({ "keys": self.0.keys, "cells": Vec::from_iter(self.0.cells.iter().map(cell)) })
            .serialize(serializer)
    }
}
