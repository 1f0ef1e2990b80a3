//! A batch as numbered episodes, which threads and ranks take a job at a time.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::batch::{Batch, Failure, Outcomes, Played};
use super::progress::Progress;
use super::runner::EpisodeRunner;
use crate::error::{Error, Result};
use crate::world::{SideBySide, Tally};

/// A job is this fraction of a thread's share of what is waiting. So jobs begin long, which saves locks and
/// messages, and end as single episodes, which lets all threads finish together. `benches/cores.rs` models this.
const JOB_FRACTION: usize = 8;
/// Progress shows only between jobs, so none has more episodes than this, unless they play side by side.
const LONGEST_JOB: usize = 64;
/// Lanes go empty at the end of a job that plays its episodes side by side, so it has this many for each lane.
const EPISODES_A_LANE: usize = 12;
/// But threads finish together only if each gets several jobs. For so many jobs, a lane makes do with so many episodes.
const JOBS_A_THREAD: usize = 4;
const FEWEST_EPISODES_A_LANE: usize = 4;

/// Takes a pairing's place in the batch and its episodes, as soon as all of them are played. Any thread may call it.
pub type OnPlayed<'a> = &'a (dyn Fn(usize, Played) -> Result<()> + Sync);

/// A batch in progress. Each outcome lands in its episode's place, whoever played it and whenever.
pub struct Work<'a> {
    pub batch: &'a Batch<'a>,
    /// All that share the batch, on every rank.
    pub threads: usize,
    /// The fewest episodes in a job, but for the last.
    shortest_job: usize,
    /// Absent in a calibration, which is no part of the task that the user waits for.
    progress: Option<&'a dyn Progress>,
    on_played: Option<OnPlayed<'a>>,
    state: Mutex<WorkState>,
}

struct WorkState {
    /// The episodes that nobody has taken.
    waiting: Range<usize>,
    /// For each pairing, the episodes that have not been delivered.
    missing: Vec<usize>,
    /// The earliest episode that the world could not play.
    failure: Option<Failure>,
    /// Any other error, such as a signal, ends the batch at once.
    outcomes: Result<Outcomes>,
}

impl<'a> Work<'a> {
    pub fn new(
        batch: &'a Batch<'a>,
        threads: usize,
        lanes: usize,
        progress: Option<&'a dyn Progress>,
        on_played: Option<OnPlayed<'a>>,
    ) -> Self {
        let episodes = batch.episodes();
        let outcomes = Outcomes {
            metrics: vec![0.0; episodes * batch.width],
            agent_steps: vec![0; episodes],
            tallies: vec![Tally::default(); if batch.is_recorded { episodes } else { 0 }],
            fault: None,
        };
        let missing = vec![batch.seeds.count; batch.pairings.len()];
        let state =
            Mutex::new(WorkState { waiting: 0..episodes, missing, failure: None, outcomes: Ok(outcomes) });
        let is_side_by_side =
            batch.pairings.first().is_some_and(|first| SideBySide::under(first.settings, lanes).is_some());
        let shortest_job = if is_side_by_side && episodes >= threads * lanes {
            let each = episodes / (threads * lanes);
            let jobs_a_thread =
                (each / FEWEST_EPISODES_A_LANE).clamp(1, JOBS_A_THREAD).max(each / EPISODES_A_LANE);
            episodes.div_ceil(threads * jobs_a_thread)
        } else {
            1
        };
        Self { batch, threads, shortest_job, progress, on_played, state }
    }

    /// Plays jobs on this thread until none is left.
    pub fn play_jobs(&self, runner: &EpisodeRunner) {
        while let Some(job) = self.take(0) {
            self.deliver(job.start, runner.play(self.batch, job));
        }
    }

    /// The next job, if more than `spared` episodes are waiting.
    pub fn take(&self, spared: usize) -> Option<Range<usize>> {
        let waiting = &mut self.state().waiting;
        (waiting.len() > spared).then(|| {
            let size = (waiting.len() / (self.threads * JOB_FRACTION))
                .min(LONGEST_JOB)
                .max(self.shortest_job)
                .min(waiting.len());
            waiting.start += size;
            waiting.start - size..waiting.start
        })
    }

    /// Takes what came of the job that began with episode `first`.
    pub fn deliver(&self, first: usize, played: Result<Outcomes>) {
        let delivered = played.and_then(|outcomes| {
            self.progress.iter().for_each(|progress| progress.advance(outcomes.agent_steps.len() as u64));
            for (place, played) in self.store(first, outcomes) {
                self.on_played.map_or(Ok(()), |on_played| on_played(place, played))?;
            }
            Ok(())
        });
        delivered.unwrap_or_else(|error| self.fail(error));
    }

    /// Returns the pairings that this job has completed, if anyone wants them.
    fn store(&self, first: usize, job: Outcomes) -> Vec<(usize, Played)> {
        let (count, width) = (self.batch.seeds.count, self.batch.width);
        let WorkState { waiting, missing, failure, outcomes: Ok(all) } = &mut *self.state() else {
            return Vec::new();
        };
        all.metrics[first * width..][..job.metrics.len()].copy_from_slice(&job.metrics);
        all.agent_steps[first..][..job.agent_steps.len()].copy_from_slice(&job.agent_steps);
        all.tallies.iter_mut().skip(first).zip(job.tallies).for_each(|(place, tally)| *place = tally);
        let end = first + job.agent_steps.len();
        if let Some(fault) = job.fault {
            // Jobs are taken in order and all are delivered, so the earliest failure is the same on any threads.
            *waiting = 0..0;
            let new = Failure { pairing: end / count, episode: end % count, error: fault.into() };
            *failure = failure.take().into_iter().chain([new]).min_by_key(|it| (it.pairing, it.episode));
        }
        let mut completed = Vec::new();
        for place in (first..end).map(|number| number / count) {
            missing[place] -= 1;
            if missing[place] == 0 && self.on_played.is_some() {
                let metrics = all.metrics[place * count * width..][..count * width].to_vec();
                let agent_steps = all.agent_steps[place * count..][..count].to_vec();
                completed.push((place, self.batch.played(1, metrics, agent_steps)));
            }
        }
        completed
    }

    pub fn fail(&self, error: Error) {
        let mut state = self.state();
        if state.outcomes.is_ok() {
            (state.waiting, state.outcomes) = (0..0, Err(error));
        }
    }

    #[cfg(feature = "mpi")]
    pub fn has_failed(&self) -> bool {
        self.state().outcomes.is_err()
    }

    #[cfg(feature = "mpi")]
    pub fn is_all_taken(&self) -> bool {
        self.state().waiting.is_empty()
    }

    /// Call it once every job that was taken has been delivered, or one has failed.
    pub fn finish(self) -> Result<Result<Outcomes, Failure>> {
        let WorkState { failure, outcomes, .. } =
            self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcomes.map(|outcomes| failure.map_or(Ok(outcomes), Err))
    }

    fn state(&self) -> MutexGuard<'_, WorkState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
