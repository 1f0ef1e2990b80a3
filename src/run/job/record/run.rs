//! Where one run stands.

use std::path::PathBuf;

use serde::Serialize;

use super::time_left::Time;
use crate::error::{Error, Result};
use crate::policy::{Policy, Side};
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::{Experiment, MAX_GENERATIONS};
use crate::run::job::lookup::experiment_of;
use crate::run::store::failure;
use crate::run::store::history::History;
use crate::run::store::lock::LockState;
use crate::run::store::paths::GENERATIONS;
use crate::run::store::summary::Summary;
use crate::stats::{Difference, Estimate};
use crate::world::Registry;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RunState {
    Done,
    Going,
    /// It has not begun, or it waits for another turn in a folder that is going.
    Waiting,
    /// By a signal, a kill or the time. `resume` goes on with it.
    Stopped,
    Failed,
    /// On a file system without locks, the two cannot be told apart.
    GoingOrStopped,
}

pub struct RunRecord {
    pub folder: PathBuf,
    /// Counted from 1.
    pub replicate: usize,
    pub state: RunState,
    pub generations: u64,
    /// `None` if no number of them ends it.
    pub planned_generations: Option<u64>,
    pub training_episodes: u64,
    /// Empty until a generation has finished.
    pub sides: Vec<SideRecord>,
    /// Only that of its last generation.
    pub summary: Option<Summary>,
    pub error: Option<String>,
    pub(super) time: Option<Time>,
}

/// One side's best so far, beside the paper's. Scores are fitnesses, so higher is better.
pub struct SideRecord {
    pub side: Side,
    /// What the scores measure.
    pub fitness: String,
    /// The champion's in the final test, or until then the mean validation score of the last few generations.
    pub score: Estimate,
    /// The paper's best on the same kind of seeds, with its mean.
    pub paper: Option<(String, f64)>,
    /// These two are `None` until the test.
    pub lead: Option<Difference>,
    pub champion: Option<Policy>,
}

impl RunState {
    pub const ALL: [Self; 6] =
        [Self::Done, Self::Going, Self::Waiting, Self::Stopped, Self::GoingOrStopped, Self::Failed];

    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Going => "going",
            Self::Waiting => "waiting",
            Self::Stopped => "stopped",
            Self::Failed => "failed",
            Self::GoingOrStopped => "going or stopped",
        }
    }
}

impl RunRecord {
    fn waiting(folder: PathBuf, replicate: usize) -> Self {
        Self {
            folder,
            replicate,
            state: RunState::Waiting,
            generations: 0,
            planned_generations: None,
            training_episodes: 0,
            sides: Vec::new(),
            summary: None,
            error: None,
            time: None,
        }
    }

    pub(super) fn failed(folder: PathBuf, replicate: usize, error: &Error) -> Self {
        Self { state: RunState::Failed, error: Some(error.to_string()), ..Self::waiting(folder, replicate) }
    }

    /// One of the runs of an `experiment`, in a folder with this `lock`. `end` says how far it must go, if its own file does not.
    pub(super) fn read(
        folder: PathBuf,
        replicate: usize,
        experiment: &Experiment,
        end: Option<&Experiment>,
        lock: LockState,
        registry: &Registry,
    ) -> Self {
        // First, so that a run that ends meanwhile is not called stopped.
        let (own_lock, mut this) = (LockState::of(&folder), Self::waiting(folder, replicate));
        let own = end.map_or_else(|| experiment_of(&this.folder, registry).ok(), |_| None);
        let (budget, has_begun) =
            (end.or(own.as_ref()).unwrap_or(experiment).budget(), this.folder.join(GENERATIONS).exists());
        let read = if has_begun { this.read_progress(experiment, budget.generations) } else { Ok(()) };
        let least_test = end.map_or(0, |_| budget.test_episodes);
        let is_done = this
            .summary
            .as_ref()
            .is_some_and(|summary| !summary.is_cut_short(budget.generations, least_test));
        if own_lock != LockState::Held {
            this.error = read.err().map(|error| error.to_string()).or_else(|| failure::read(&this.folder));
        }
        let is_open_ended = this.time.is_some_and(|time| time.is_open_ended);
        this.planned_generations =
            Some(budget.generations).filter(|&total| total < MAX_GENERATIONS.into() && !is_open_ended);
        this.state = match own_lock {
            LockState::Held => RunState::Going,
            _ if this.error.is_some() => RunState::Failed,
            _ if is_done => RunState::Done,
            _ if !has_begun || lock == LockState::Held => RunState::Waiting,
            LockState::Free => RunState::Stopped,
            LockState::Unknown => RunState::GoingOrStopped,
        };
        this
    }

    /// `None` unless it is going, and its pace is known.
    pub fn seconds_left(&self) -> Option<f64> {
        let time = self.time.filter(|_| self.state == RunState::Going)?;
        Some((time.left? - time.age).max(0.0))
    }

    fn read_progress(&mut self, experiment: &Experiment, generations: u64) -> Result<()> {
        let histories = History::read(&self.folder)?;
        let last_rows = Vec::from_iter(histories.iter().filter_map(|history| history.rows.last()));
        self.generations = last_rows.first().map_or(0, |row| row.generation);
        self.training_episodes = last_rows.iter().fold(0, |sum, row| sum.saturating_add(row.episodes));
        self.time = Time::read(&self.folder, &last_rows, experiment, generations);
        let summary = Summary::read(&self.folder)
            .ok()
            .flatten()
            .filter(|summary| summary.generations == self.generations);
        self.summary = summary.map(|summary| summary.completed_from(experiment));
        for (place, (history, evolving)) in histories.iter().zip(&experiment.sides).enumerate() {
            self.sides.push(match self.summary.as_ref().and_then(|summary| summary.sides().nth(place)) {
                Some(test) => {
                    let champion = evolving.role().find(&experiment.champion_file(evolving), &self.folder);
                    let fix = |error| {
                        Error::input(format!("{error}. If it is deleted, `redqueen resume` makes it again"))
                    };
                    SideRecord::tested(test, champion.map_err(fix)?)
                }
                None => SideRecord::untested(history, evolving),
            });
        }
        Ok(())
    }
}

impl SideRecord {
    fn tested(test: &Summary, champion: Policy) -> Self {
        let papers = test.panel().iter().filter(|row| row.origin == "paper" && row.fitness.mean.is_some());
        let best =
            papers.reduce(|best, other| if other.fitness.mean > best.fitness.mean { other } else { best });
        Self {
            side: test.side,
            fitness: test.fitness.clone(),
            score: test.test.first().map_or_else(|| Estimate::of([]), |row| row.fitness),
            lead: best.and_then(|row| row.champion_lead),
            paper: best.and_then(|row| Some((row.policy.clone(), row.fitness.mean?))),
            champion: Some(champion),
        }
    }

    fn untested(history: &History, evolving: &EvolvingSide) -> Self {
        const LAST_FEW: usize = 5;
        let (references, papers) = (&history.references, Vec::from_iter(evolving.papers()));
        let of_papers =
            references.policies.iter().filter(|one| papers.iter().any(|paper| paper.name() == one.name));
        Self {
            side: references.side,
            fitness: references.fitness.clone(),
            score: Estimate::of(history.rows.iter().rev().take(LAST_FEW).filter_map(|row| row.validation)),
            paper: of_papers
                .filter_map(|one| Some((one.name.clone(), one.fitness?)))
                .min_by(|a, b| b.1.total_cmp(&a.1)),
            lead: None,
            champion: None,
        }
    }
}
