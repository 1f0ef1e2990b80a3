//! What `evolve` and `resume` share: playing a run or a grid to its end, and saying how it ended.

use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::flags::RunFlags;
use super::narration::Narrator;
use super::output::{shell_word, tell};
use super::refresh::refreshing;
use crate::error::{Error, ErrorKind, Result};
use crate::eval::Evaluator;
use crate::report::html::report;
use crate::report::views::grid::GridResult;
use crate::report::views::status::counts;
use crate::report::{draw_grid, draw_run, save_report};
use crate::run::job::record::{JobRecord, RunState};
use crate::run::job::{Job, Replicated};
use crate::run::store::grid::GridFile;
use crate::run::store::lock::LockState;
use crate::run::store::paths::{GRID_TABLE, REPORT};
use crate::run::store::summary::Summary;
use crate::study::ChampionReplay;
use crate::study::runs::summaries::JobSummaries;
use crate::world::Registry;

/// The longest that a run's end waits for its report's replays.
const REPLAY_TIME: Duration = Duration::from_secs(8);
/// The part of a `--for` that is kept for writing the report after them.
const WRITING_TIME: Duration = Duration::from_millis(200);

pub struct Invocation<'a> {
    pub folder: &'a Path,
    pub flags: &'a RunFlags,
    /// When the command began, from which `--for` is counted.
    pub began: Instant,
    pub evaluator: &'a Evaluator,
    pub registry: &'a Registry,
}

impl Invocation<'_> {
    pub fn play(&self, job: Job, narrator: &Narrator<'_>) -> Result<()> {
        let Self { folder, flags, began, evaluator, registry } = *self;
        if LockState::of(folder) == LockState::Unknown {
            tell(&format!(
                "warning: cannot lock {}, since its file system has no locks. If two processes work on this run, the \
                 older one stops. `redqueen report` cannot tell whether the run is going.",
                folder.display()
            ));
        }
        let is_grid = GridFile::is_in(folder);
        let refresh = || match is_grid {
            true => draw_grid(&JobRecord::read(folder, registry)?, registry),
            false => save_report(folder, report(&self.summaries()?, &[], registry)?),
        };
        let ended = refreshing(refresh, || {
            job.play(began, flags.duration.is_some(), evaluator, &|run, event| narrator.hear(run, event))
        });
        evaluator.progress().end();
        // A record tells by the lock whether its job is going.
        drop(job);
        if is_grid {
            self.show_grid(ended)
        } else {
            self.show_runs(ended.and_then(|results| results.into_iter().collect()))
        }
    }

    fn show_runs(&self, ended: Result<Vec<Summary>>) -> Result<()> {
        let Self { folder, flags, registry, .. } = *self;
        let summaries = ended.map_err(|error| {
            if error.kind() == ErrorKind::Interrupted {
                // Before the first generation there is nothing to draw or report.
                let _ = (draw_run(folder, registry), self.write_report());
            }
            self.with_advice(error)
        })?;
        let drawn = draw_run(folder, registry);
        let printed = match &summaries[..] {
            [only] => flags.output.print(only),
            _ => flags.output.print(&Replicated::new(summaries)),
        };
        let reported = self.write_report();
        printed
            .and(drawn)
            .map_err(|error| Error::failure(format!("{error}\nThen go on with: {}", self.resume())))?;
        tell(&format!("\nThe results and curves are in {}", folder.display()));
        match reported {
            Ok(()) => tell(&format!("Open {} to read them", folder.join(REPORT).display())),
            Err(error) => tell(&format!(
                "note: the run is whole, but has no new report: {error}\nTry again with: redqueen report {}",
                shell_word(folder)
            )),
        }
        Ok(())
    }

    fn show_grid(&self, ended: Result<Vec<Result<Summary>>>) -> Result<()> {
        let Self { folder, flags, registry, .. } = *self;
        let record = JobRecord::read(folder, registry)?;
        let drawn = draw_grid(&record, registry);
        let failures =
            ended.map_err(|error| self.with_advice(error))?.iter().filter(|result| result.is_err()).count();
        flags.output.print(&GridResult(&record)).and(drawn)?;
        tell(&format!(
            "\nThe results are in {}\nOpen {} to read them",
            folder.join(GRID_TABLE).display(),
            folder.join(REPORT).display()
        ));
        match failures.max(record.count(RunState::Failed)) {
            0 if record.state() == RunState::Done => {}
            0 => tell(&format!("note: not every run has reached its end. Go on with: {}", self.resume())),
            failed => {
                let why = format!(
                    "runs that failed: {failed}; all others are saved. Do what each one's error says, and then go on with: {}",
                    self.resume()
                );
                return Err(Error::failure(why));
            }
        }
        Ok(())
    }

    /// Says how to go on, unless the input is at fault.
    fn with_advice(&self, error: Error) -> Error {
        let position = || {
            let record = JobRecord::read(self.folder, self.registry).ok()?;
            let (_, run) = record.runs().next()?;
            Some(if record.is_lone_run() {
                format!(" after generation {}", run.generations)
            } else {
                format!(". Runs: {}", counts(&record))
            })
        };
        match error.kind() {
            ErrorKind::Input => error,
            ErrorKind::Failure => Error::failure(format!("{error}\nThen go on with: {}", self.resume())),
            ErrorKind::Interrupted => Error::interrupted(format!(
                "Stopped and saved{}. Go on with: {}",
                position().unwrap_or_default(),
                self.resume()
            )),
        }
    }

    fn resume(&self) -> String {
        format!("redqueen resume {}", shell_word(self.folder))
    }

    fn summaries(&self) -> Result<JobSummaries> {
        JobSummaries::read(&[self.folder.to_owned()], self.registry)
    }

    /// After a signal the evaluator plays nothing, so the report has no replays.
    fn write_report(&self) -> Result<()> {
        let summaries = self.summaries()?;
        let left = self.flags.duration.map(|all| all.saturating_sub(self.began.elapsed() + WRITING_TIME));
        let time = left.map_or(REPLAY_TIME, |left| left.min(REPLAY_TIME));
        let replays =
            stop_after(time, self.evaluator, || ChampionReplay::all(summaries.sides(), self.evaluator));
        save_report(self.folder, report(&summaries, &replays, self.registry)?)
    }
}

/// If `work` takes longer than `time`, the evaluator is stopped for good, as by a signal.
fn stop_after<T>(time: Duration, evaluator: &Evaluator, work: impl FnOnce() -> T) -> T {
    let (stop, (_until_done, done)) = (evaluator.stop_flag(), mpsc::channel::<()>());
    // Without a thread to spare, the work just goes untimed.
    let _ = thread::Builder::new().spawn(move || {
        if done.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
            stop.store(true, Ordering::Relaxed);
        }
    });
    work()
}
