//! Taking a grid's runs from its queue, and playing each to its end.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::queue::{Queue, Turn};
use crate::error::{Error, ErrorKind, Result};
use crate::eval::{Evaluator, Progress};
use crate::run::evolve::time_limit::Limits;
use crate::run::job::record::{JobRecord, RunState};
use crate::run::job::replicates::open_replicate;
use crate::run::job::run::Run;
use crate::run::store::failure;
use crate::run::store::folder::Folder;
use crate::run::store::grid::planned_runs;
use crate::run::store::lock::LockState;
use crate::run::store::summary::Summary;
use crate::world::Registry;

/// What the threads that play a grid's runs share.
pub struct Player<'a> {
    pub folder: &'a Folder,
    pub registry: &'a Registry,
    /// The grid as this invocation found it.
    pub before: &'a JobRecord,
    pub evaluator: &'a Evaluator,
    pub queue: Mutex<Queue>,
    pub deadline: Option<Instant>,
    /// For a run that time alone ends.
    pub time_for_each: Option<Duration>,
    /// Whether such runs get more time though they have ended.
    pub is_extended: bool,
}

impl Player<'_> {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since((self.evaluator.now)()))
    }

    pub fn play_turns(&self) -> Result<()> {
        loop {
            self.folder.check_held()?;
            self.evaluator.keep_going()?;
            let Some((turn, time)) = self.queue().next(self.time_left()) else { return Ok(()) };
            let (run, notes) = (&self.before.cells[turn.cell].runs[turn.replicate - 1], Notes::default());
            let played = self.play(turn, time, &self.evaluator.reporting_to(notes.clone()));
            let name = self.before.name_of(run);
            match played {
                Ok((summary, is_cut_short)) => {
                    if run.state != RunState::Done {
                        notes
                            .take()
                            .iter()
                            .for_each(|note| self.evaluator.progress().note(&format!("{name}: {note}")));
                    }
                    let ending =
                        Duration::try_from_secs_f64(summary.timings.final_seconds).unwrap_or_default();
                    self.queue().finished(turn, is_cut_short, ending);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => {
                    // The run has kept its own error, unless it could not even be opened.
                    if run.folder.is_dir() && LockState::of(&run.folder) != LockState::Held {
                        failure::record(&run.folder, &error);
                    }
                    self.evaluator.progress().note(&format!("{name} failed, and the others go on: {error}"));
                }
            }
            self.evaluator.progress().run_ended();
        }
    }

    /// Also says whether `time` has cut the run short of its end.
    fn play(&self, turn: Turn, time: Option<Duration>, evaluator: &Evaluator) -> Result<(Summary, bool)> {
        let (cell, registry) = (&self.before.cells[turn.cell], self.registry);
        let experiment = cell.experiment.as_ref().map_err(Error::clone)?;
        let mut run = match &planned_runs(&cell.folder, experiment)[..] {
            [only] if *only == cell.folder => Run::open(only, registry)?,
            _ => open_replicate(&cell.folder, experiment, turn.replicate, registry)?,
        };
        if cell.is_timed {
            let has_ended = cell.runs[turn.replicate - 1].summary.is_some() && !self.is_extended;
            let own = run.0.time_left().or(self.time_for_each.filter(|_| !has_ended));
            let duration = own.map(|own| self.time_left().map_or(own, |left| left.min(own)));
            return Ok((run.finish_within(Limits { generations: None, duration }, evaluator)?, false));
        }
        let budget = experiment.budget();
        let limits = Limits { generations: Some(budget.generations.max(run.0.generation())), duration: time };
        let summary = run.finish_within(limits, evaluator)?;
        let is_cut_short = summary.is_cut_short(budget.generations, budget.test_episodes);
        Ok((summary, is_cut_short))
    }
}

/// Keeps what one run would have told the user, until it has ended.
#[derive(Clone, Default)]
struct Notes(Arc<Mutex<Vec<String>>>);

impl Notes {
    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Progress for Notes {
    fn note(&self, message: &str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(message.to_owned());
    }

    /// The grid says that once, for all of its runs.
    fn note_on_time(&self, _: &str) {}
}
