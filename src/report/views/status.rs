//! The tables and the JSON of `status`.

use std::time::{Duration, SystemTime};

use serde::Serialize;

use crate::policy::Side;
use crate::report::render::document::Document;
use crate::report::render::presentation::Presentable;
use crate::report::render::prose::Prose;
use crate::report::render::table::{Field, Table, duration, row, significant};
use crate::run::job::record::{JobRecord, RunRecord, RunState, SideRecord};

/// It serialises as `status --format json` prints it.
#[derive(Serialize)]
pub struct Status {
    folders: Vec<FolderStatus>,
}

#[derive(Serialize)]
struct FolderStatus {
    folder: String,
    kind: &'static str,
    state: RunState,
    /// The number of runs in each state.
    counts: serde_json::Map<String, serde_json::Value>,
    seconds_left: Option<f64>,
    /// In UTC.
    ends_at: Option<String>,
    runs: Vec<RunStatus>,
    #[serde(skip)]
    counted: String,
}

#[derive(Serialize)]
struct RunStatus {
    /// Its path within the folder.
    run: String,
    cell: Option<String>,
    replicate: usize,
    state: RunState,
    generations: u64,
    planned_generations: Option<u64>,
    training_episodes: u64,
    seconds_left: Option<f64>,
    error: Option<String>,
    sides: Vec<SideStatus>,
}

#[derive(Serialize)]
struct SideStatus {
    side: Side,
    fitness: String,
    best: Option<f64>,
    paper: Option<String>,
    paper_score: Option<f64>,
    /// `test` or `validation`.
    seeds: &'static str,
}

/// Such as `4 done, 2 going, 12 waiting`.
pub fn counts(record: &JobRecord) -> String {
    let present = RunState::ALL.into_iter().filter(|&state| record.count(state) > 0);
    Vec::from_iter(present.map(|state| format!("{} {}", record.count(state), state.name()))).join(", ")
}

impl Status {
    pub fn new(records: &[JobRecord]) -> Self {
        Self { folders: records.iter().map(FolderStatus::new).collect() }
    }
}

impl FolderStatus {
    fn new(record: &JobRecord) -> Self {
        const CENTURY: f64 = 3e9;
        let run = |cell: &str, run: &RunRecord| RunStatus {
            run: record.name_of(run),
            cell: record.grid.as_ref().map(|_| cell.to_owned()),
            replicate: run.replicate,
            state: run.state,
            generations: run.generations,
            planned_generations: run.end.generations,
            training_episodes: run.training_episodes,
            seconds_left: run.seconds_left(),
            error: run.error.clone(),
            sides: run.sides.iter().map(|side| SideStatus::new(side, run.summary.is_some())).collect(),
        };
        let runs = Vec::from_iter(record.runs().map(|(cell, own)| run(&cell.cell.name, own)));
        let seconds_left = record.seconds_left();
        let end = seconds_left
            .filter(|left| (0.0..CENTURY).contains(left))
            .map(|left| SystemTime::now() + Duration::from_secs_f64(left));
        let count = |state: RunState| (state.name().replace(' ', "_"), record.count(state).into());
        Self {
            folder: record.folder.display().to_string(),
            kind: if record.grid.is_some() {
                "grid"
            } else if runs[0].run.is_empty() {
                "run"
            } else {
                "replicates"
            },
            state: record.state(),
            counts: RunState::ALL.into_iter().map(count).collect(),
            seconds_left,
            ends_at: end.and_then(|end| jiff::Timestamp::try_from(end).ok()).map(|end| format!("{end:.0}")),
            runs,
            counted: counts(record),
        }
    }

    fn document(&self) -> Document {
        let counted = if self.runs.len() > 1 { format!(" Runs: {}.", self.counted) } else { String::new() };
        let end = match (self.state, self.seconds_left.zip(self.ends_at.as_ref())) {
            (_, Some((left, at))) => format!(" It should end in about {}, at {at}.", duration(left)),
            (RunState::Going, None) => " Its end cannot be told yet.".to_owned(),
            (RunState::Done, None) => String::new(),
            _ => " `redqueen resume` goes on with it.".to_owned(),
        };
        let caption =
            Prose::default().verbatim(&self.folder).words(&format!(": {}.{counted}{end}", self.state.name()));
        let lines = self.lines().map(|(run, side)| {
            let generations = run
                .planned_generations
                .map_or(run.generations.to_string(), |all| format!("{} of {all}", run.generations));
            let scores = side.map_or(row![..[""; 4]], |side| {
                let paper =
                    side.paper.as_ref().map(|paper| format!("{} ({paper})", significant(side.paper_score)));
                row![
                    &side.fitness,
                    Field::Number(significant(side.best)),
                    paper.unwrap_or_default(),
                    side.seeds
                ]
            });
            let name = (self.kind != "run").then_some(&run.run);
            row![
                ..name,
                run.state.name(),
                Field::Number(generations),
                run.training_episodes,
                ..scores,
                run.seconds_left.map(duration).map(Field::Number)
            ]
        });
        let columns = [
            "state",
            "generation",
            "episodes",
            "fitness",
            "best so far",
            "paper's best",
            "seeds",
            "time left",
        ];
        let table = Table::new(row![..(self.kind != "run").then_some("run"), ..columns], lines);
        let failure = |run: &RunStatus| {
            Some(Prose::default().verbatim(&format!(
                "{} failed: {}",
                if run.run.is_empty() { "It" } else { &run.run },
                run.error.as_ref()?
            )))
        };
        self.runs
            .iter()
            .filter_map(failure)
            .fold(Document::default().captioned(caption, table), Document::paragraph)
    }

    /// One for each side of each run, and one for a run that has no scores yet.
    fn lines(&self) -> impl Iterator<Item = (&RunStatus, Option<&SideStatus>)> {
        self.runs
            .iter()
            .flat_map(|run| (0..run.sides.len().max(1)).map(move |place| (run, run.sides.get(place))))
    }
}

impl SideStatus {
    fn new(side: &SideRecord, is_tested: bool) -> Self {
        let (paper, paper_score) = side.paper.clone().unzip();
        let seeds = if is_tested { "test" } else { "validation" };
        Self {
            side: side.side,
            fitness: side.fitness.clone(),
            best: side.score.mean,
            paper,
            paper_score,
            seeds,
        }
    }
}

impl Presentable for Status {
    const NAME: &str = "status";

    fn document(&self) -> Document {
        self.folders.iter().map(FolderStatus::document).collect()
    }

    fn tidy(&self) -> Table {
        let rows = self.folders.iter().flat_map(|folder| {
            folder.lines().map(|(run, side)| {
                let progress =
                    row![run.state.name(), run.generations, run.planned_generations, run.training_episodes];
                let scores = side.map_or(row![..[""; 6]], |it| {
                    row![it.side.name(), &it.fitness, it.best, it.paper.as_ref(), it.paper_score, it.seeds]
                });
                row![&folder.folder, &run.run, ..progress, ..scores, run.seconds_left, run.error.as_ref()]
            })
        });
        let progress = ["folder", "run", "state", "generations", "planned_generations", "training_episodes"];
        Table::new(
            row![
                ..progress,
                "side",
                "fitness",
                "best",
                "paper",
                "paper_score",
                "seeds",
                "seconds_left",
                "error"
            ],
            rows,
        )
    }
}
