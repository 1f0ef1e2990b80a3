//! What `evolve` and `resume` share: playing a run or a grid to its end, and saying how it ended.

use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::flags::RunFlags;
use super::output::{shell_word, tell};
use super::refresh::refreshing;
use crate::error::{Error, ErrorKind, Result};
use crate::eval::Evaluator;
use crate::report::html::report;
use crate::report::render::presentation::Presentable;
use crate::report::views::grid::GridResult;
use crate::report::views::status::counts;
use crate::report::{draw_grid, draw_run, save_report};
use crate::run::job::grid::GridJob;
use crate::run::job::record::{JobRecord, RunState};
use crate::run::job::replicates::Job;
use crate::run::store::lock::LockState;
use crate::run::store::paths::{GRID_TABLE, REPORT};
use crate::study::ChampionReplay;
use crate::study::runs::summaries::JobSummaries;
use crate::world::Registry;

/// The longest that a run's end waits for its report's replays.
const REPLAY_TIME: Duration = Duration::from_secs(3);
/// The part of a `--for` that is kept for writing the report after them.
const WRITING_TIME: Duration = Duration::from_millis(200);

pub struct Invocation<'a> {
    pub folder: &'a Path,
    pub flags: &'a RunFlags,
    pub evaluator: &'a Evaluator,
    pub registry: &'a Registry,
}

impl Invocation<'_> {
    pub fn play(&self, mut job: Job) -> Result<()> {
        let Self { folder, flags, evaluator, .. } = *self;
        let (limits, began) = (flags.limits(), Instant::now());
        if LockState::of(folder) == LockState::Unknown {
            tell(&format!(
                "warning: cannot lock {}, since its file system has no locks. If two processes work on this run, the \
                 older one stops. `redqueen report` cannot tell whether the run is going.",
                folder.display()
            ));
        }
        let refresh = || save_report(folder, report(&self.summaries()?, &[], self.registry)?);
        let ended = match &mut job {
            Job::Single(run) => refreshing(refresh, || run.finish_within(limits, evaluator))
                .map(|summary| self.show(&summary)),
            Job::Replicates(all) => refreshing(refresh, || all.finish_within(limits, evaluator))
                .map(|summary| self.show(&summary)),
        };
        evaluator.progress().end();
        let (position, resume) = (job.position(), format!("redqueen resume {}", shell_word(folder)));
        // A report tells by the lock whether its run is going.
        drop(job);
        let with_fix = |error: Error| Error::failure(format!("{error}\nThen go on with: {resume}"));
        let shown = ended.map_err(|error| match error.kind() {
            ErrorKind::Input => error,
            ErrorKind::Failure => with_fix(error),
            ErrorKind::Interrupted => {
                // Before the first generation there is nothing to draw or report.
                let _ = (draw_run(folder, self.registry), self.write_report(began));
                Error::interrupted(format!("Stopped and saved {position}. Go on with: {resume}"))
            }
        })?;
        let reported = self.write_report(began);
        shown.map_err(with_fix)?;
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

    pub fn play_grid(&self, grid: GridJob) -> Result<()> {
        let Self { folder, flags, evaluator, registry } = *self;
        let refresh = || draw_grid(&JobRecord::read(folder, registry)?, registry);
        let ended = refreshing(refresh, || grid.finish_within(flags.limits().duration, evaluator));
        evaluator.progress().end();
        // A record tells by the lock whether its grid is going.
        drop(grid);
        let (record, resume) =
            (JobRecord::read(folder, registry)?, format!("redqueen resume {}", shell_word(folder)));
        let drawn = draw_grid(&record, registry);
        ended.map_err(|error| match error.kind() {
            ErrorKind::Interrupted => Error::interrupted(format!(
                "Stopped and saved. Runs: {}. Go on with: {resume}",
                counts(&record)
            )),
            _ => Error::failure(format!("{error}\nThen go on with: {resume}")),
        })?;
        flags.output.print(&GridResult(&record)).and(drawn)?;
        tell(&format!(
            "\nThe results are in {}\nOpen {} to read them",
            folder.join(GRID_TABLE).display(),
            folder.join(REPORT).display()
        ));
        match record.state() {
            RunState::Failed => Err(Error::failure(format!(
                "runs that failed: {}; all others are saved. Try them again with: {resume}",
                record.count(RunState::Failed)
            ))),
            RunState::Done => Ok(()),
            _ => {
                tell(&format!("note: not every run has reached its end. Go on with: {resume}"));
                Ok(())
            }
        }
    }

    fn summaries(&self) -> Result<JobSummaries> {
        JobSummaries::read(&[self.folder.to_owned()], self.registry)
    }

    fn show(&self, result: &impl Presentable) -> Result<()> {
        self.evaluator.progress().end();
        let drawn = draw_run(self.folder, self.registry);
        self.flags.output.print(result)?;
        drawn
    }

    /// After a signal the evaluator plays nothing, so the report has no replays.
    fn write_report(&self, began: Instant) -> Result<()> {
        let summaries = self.summaries()?;
        let left = self.flags.limits().duration.map(|all| all.saturating_sub(began.elapsed() + WRITING_TIME));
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
