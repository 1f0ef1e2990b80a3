//! Where one run stands.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::{At, Error, Result};
use crate::eval::paper_best;
use crate::files::limited_read::damaged;
use crate::policy::{Policy, Side, champion_file};
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::{End, Experiment};
use crate::run::store::clock::SavedClock;
use crate::run::store::failure;
use crate::run::store::history::History;
use crate::run::store::lock::LockState;
use crate::run::store::logs::generations::Row;
use crate::run::store::manifest::read_experiment;
use crate::run::store::paths::{EXPERIMENT, GENERATIONS, SUMMARY};
use crate::run::store::summary::{StopRule, Summary, paper_best_row};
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
    /// That of its cell, or where time has ended it.
    pub end: End,
    pub training_episodes: u64,
    /// Empty until a generation has finished.
    pub sides: Vec<SideRecord>,
    /// Only that of its last generation.
    pub summary: Option<Summary>,
    pub error: Option<String>,
    /// Why its summary or a champion cannot be read, which `resume` can mend.
    pub damage: Option<Error>,
    pub(super) clock: SavedClock,
    /// The seconds that it had left at its last checkpoint, if its pace tells.
    pub(super) left: Option<f64>,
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

/// What a run's record takes from its cell.
pub(super) struct Within<'a> {
    pub folder: &'a Path,
    pub experiment: &'a Experiment,
    pub may_be_timed: bool,
    /// The lock of the whole job.
    pub lock: LockState,
}

impl RunRecord {
    fn waiting(folder: &Path, replicate: usize, end: End) -> Self {
        Self {
            folder: folder.to_owned(),
            replicate,
            state: RunState::Waiting,
            generations: 0,
            end,
            training_episodes: 0,
            sides: Vec::new(),
            summary: None,
            error: None,
            damage: None,
            clock: SavedClock::read(folder),
            left: None,
        }
    }

    pub(super) fn failed(folder: &Path, replicate: usize, error: &Error) -> Self {
        Self {
            state: RunState::Failed,
            error: Some(error.to_string()),
            ..Self::waiting(folder, replicate, End::default())
        }
    }

    /// It is an error only if the run belongs to another experiment than its `cell` does.
    pub(super) fn read(
        folder: &Path,
        replicate: usize,
        cell: &Within<'_>,
        registry: &Registry,
    ) -> Result<Self> {
        // The lock comes first, so that a run that ends meanwhile is not called stopped.
        let own_lock = LockState::of(folder);
        let experiment = cell.experiment;
        let mut this = Self::waiting(folder, replicate, experiment.end);
        if folder != cell.folder && folder.join(EXPERIMENT).exists() {
            let own = match read_experiment(folder, &[], registry) {
                Ok(own) => own,
                Err(error) => return Ok(Self { end: this.end, ..Self::failed(folder, replicate, &error) }),
            };
            experiment.replicate(replicate).check_unchanged(&own.fingerprint()).at(folder.display())?;
            let is_ended_by_time = cell.may_be_timed && own.end.with_generations(None) == this.end;
            this.end = if is_ended_by_time { own.end } else { this.end };
        }
        let read = if this.has_begun() { this.read_progress(experiment) } else { Ok(()) };
        // Time takes replicates to different generations, of which their cell names the fewest.
        if folder != cell.folder {
            this.end.generations = this.end.generations.map(|all| all.max(this.generations));
        }
        let is_done = this.summary.as_ref().is_some_and(|summary| {
            let has_whole_test = summary.fewest_test_episodes() >= experiment.budget().test_episodes;
            let has_generations = this.end.generations.is_some_and(|all| summary.generations >= all);
            (summary.has_met_a_rule() || has_generations)
                && (has_whole_test || summary.stopped_by == Some(StopRule::Time))
        });
        if own_lock != LockState::Held {
            this.error = read.err().map(|error| error.to_string()).or_else(|| failure::read(folder));
        }
        this.state = match own_lock {
            LockState::Held => RunState::Going,
            _ if this.error.is_some() => RunState::Failed,
            _ if is_done => RunState::Done,
            _ if !this.has_begun() || cell.lock == LockState::Held => RunState::Waiting,
            LockState::Unknown => RunState::GoingOrStopped,
            LockState::Free => RunState::Stopped,
        };
        Ok(this)
    }

    /// Whether a score or a count of episodes has ended it.
    pub fn has_met_a_rule(&self) -> bool {
        self.summary.as_ref().is_some_and(Summary::has_met_a_rule)
    }

    pub fn has_begun(&self) -> bool {
        self.folder.join(GENERATIONS).exists()
    }

    /// The curves of each side. They are read anew, since those of a whole grid might not fit in memory.
    pub fn histories(&self) -> Result<Vec<History>> {
        History::read(&self.folder)
    }

    pub fn seconds_spent(&self) -> f64 {
        self.clock.seconds
    }

    /// `None` unless it is going, and its pace is known.
    pub fn seconds_left(&self) -> Option<f64> {
        Some((self.left.filter(|_| self.state == RunState::Going)? - SavedClock::age(&self.folder)).max(0.0))
    }

    fn read_progress(&mut self, experiment: &Experiment) -> Result<()> {
        let histories = self.histories()?;
        let last_rows = Vec::from_iter(histories.iter().filter_map(|history| history.rows.last()));
        self.generations = last_rows.iter().map(|row| row.generation).fold(0, u64::max);
        self.training_episodes = last_rows.iter().fold(0, |sum, row| sum.saturating_add(row.episodes));
        self.left = seconds_left(self.clock, &last_rows, experiment, self.end);
        let sides = histories.iter().zip(&experiment.sides);
        self.sides = sides.map(|(history, side)| SideRecord::untested(history, side)).collect();
        match self.read_summary(experiment) {
            Ok(summary) => self.summary = summary,
            Err(error) => self.damage = Some(error),
        }
        let tests = self.summary.iter().flat_map(Summary::sides);
        for ((side, test), evolving) in self.sides.iter_mut().zip(tests).zip(&experiment.sides) {
            let fix =
                |error| Error::input(format!("{error}. If it is deleted, `redqueen resume` makes it again"));
            let champion = evolving.role().find(&champion_file(evolving.label()), &self.folder).map_err(fix);
            *side =
                SideRecord::tested(test, champion.inspect_err(|error| self.damage = Some(error.clone()))?);
        }
        Ok(())
    }

    /// The test of its last generation. That of an earlier end does not count.
    fn read_summary(&self, experiment: &Experiment) -> Result<Option<Summary>> {
        let Some(summary) = Summary::read(&self.folder)? else { return Ok(None) };
        let fits = |(test, side): (&Summary, &EvolvingSide)| {
            test.fitness == side.fitness().to_string() && test.panel().len() > 1
        };
        let why = match summary.generations {
            earlier if earlier < self.generations => return Ok(None),
            later if later > self.generations => {
                format!("it is of generation {later}, and the log ends at {}", self.generations)
            }
            _ if summary.sides().count() == experiment.sides.len()
                && summary.sides().zip(&experiment.sides).all(fits) =>
            {
                return Ok(Some(summary.completed_from(experiment)));
            }
            _ => "its test does not fit the experiment".to_owned(),
        };
        Err(damaged(&self.folder.join(SUMMARY), why))
    }
}

impl SideRecord {
    fn tested(test: &Summary, champion: Policy) -> Self {
        let best = paper_best_row(test.panel());
        Self {
            side: test.side,
            fitness: test.fitness.clone(),
            score: test.test.first().map_or_else(|| Estimate::of([]), |row| row.fitness),
            paper: best.and_then(|row| Some((row.policy.clone(), row.fitness.mean?))),
            lead: best.and_then(|row| row.champion_lead),
            champion: Some(champion),
        }
    }

    fn untested(History { references, rows, .. }: &History, evolving: &EvolvingSide) -> Self {
        const LAST_FEW: usize = 5;
        Self {
            side: references.side,
            fitness: references.fitness.clone(),
            score: Estimate::of(rows.iter().rev().take(LAST_FEW).filter_map(|row| row.validation)),
            paper: paper_best(evolving.papers().map(|paper| paper.name().to_owned()), |name| {
                references.fitness_of(name)
            }),
            lead: None,
            champion: None,
        }
    }
}

/// What a run with this `clock` had left at its last checkpoint, by its pace up to each side's last row. `None` if only its
/// scores will end it.
fn seconds_left(clock: SavedClock, last_rows: &[&Row], experiment: &Experiment, end: End) -> Option<f64> {
    let reached = last_rows.last()?.generation as f64;
    let trained: f64 = last_rows.iter().map(|row| row.episodes as f64).sum();
    let played = trained + last_rows.iter().map(|row| row.validation_episodes as f64).sum::<f64>();
    let multiples = end
        .generations
        .map(|all| all as f64 / reached)
        .into_iter()
        .chain(end.max_episodes.map(|most| most as f64 / trained));
    let by_work = multiples.reduce(f64::min).map(|multiple| {
        let each_side = (multiple * trained) as u64 / last_rows.len() as u64;
        let ending = experiment.choosing_episodes((multiple * reached) as u64, each_side)
            + experiment.all_test_episodes();
        clock.seconds * ((multiple - 1.0).max(0.0) + ending as f64 / played)
    });
    by_work.into_iter().chain(clock.seconds_left).reduce(f64::min).filter(|left| left.is_finite())
}
