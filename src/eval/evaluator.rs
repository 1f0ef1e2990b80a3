//! Playing batches of episodes on a pool of threads, and on other ranks if there are any.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use ndarray::{Array2, Axis};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::batch::{Batch, Failure, Outcomes, Pairing, Played};
use super::progress::{Progress, Silent};
use super::runner::EpisodeRunner;
use super::seeds::{Purpose, Seeds};
use super::work::{OnPlayed, Work};
use crate::error::{Error, Result};
use crate::simd::InstructionSet;
use crate::stats::mean;
use crate::world::scene::Viewer;
use crate::world::{Calibration, CalibrationResult, Outcome, Settings, Tally};

pub const MAX_THREADS: usize = 1024;
/// The most calibration results kept. The oldest goes first. Wide training needs one for each of its cases.
const MAX_CALIBRATIONS: usize = 512;
/// The most tallies held at once.
const MAX_TALLIES: usize = 2048;

/// Other processes that play episodes too.
pub trait Workers: Send + Sync {
    /// The threads of each.
    fn threads(&self) -> Vec<usize>;

    /// Has them play jobs until none is left, or the work fails, or `stop` is set. Several threads may call it at once.
    fn share(&self, work: &Work<'_>, stop: &AtomicBool);
}

/// Plays episodes on a pool of threads. Results are the same bytes for any number of threads.
pub struct Evaluator {
    pub(super) pool: Arc<rayon::ThreadPool>,
    pub(super) runner: EpisodeRunner,
    pub(super) workers: Option<Arc<dyn Workers>>,
    progress: Box<dyn Progress>,
    /// Where time limits get the time from. Tests put a clock of their own here.
    pub(crate) now: fn() -> Instant,
    calibrations: Arc<Mutex<Calibrations>>,
}

type Calibrations = Vec<(Settings, Calibration, Arc<CalibrationResult>)>;

impl Evaluator {
    /// Uses this many threads, or one for each core, and the instruction set that `REDQUEEN_SIMD` names, or the
    /// CPU's widest.
    pub fn new(threads: Option<usize>) -> Result<Self> {
        let threads = threads.unwrap_or_else(cores);
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::input(format!("`threads` is {threads}; use 1 to {MAX_THREADS}")));
        }
        let runner =
            EpisodeRunner { instruction_set: InstructionSet::from_environment()?, stop: Arc::default() };
        // In an unoptimised build, the frame of an AVX-512 kernel can pass Rust's default of 2 MiB.
        let builder = rayon::ThreadPoolBuilder::new().stack_size(16 << 20);
        let pool = builder.num_threads(threads).build().map_err(|cause| {
            Error::failure(format!("cannot start {threads} threads: {cause}; ask for fewer with --threads"))
        })?;
        let (progress, calibrations) = (Box::new(Silent), Arc::default());
        Ok(Self { pool: Arc::new(pool), runner, workers: None, progress, now: Instant::now, calibrations })
    }

    /// Setting this flag ends the current work with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted).
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.runner.stop)
    }

    /// Fails once the stop flag is set. Long work that plays no episodes calls it now and then.
    pub(crate) fn keep_going(&self) -> Result<()> {
        if self.runner.stop.load(Ordering::Relaxed) { Err(Error::interrupted("interrupted")) } else { Ok(()) }
    }

    /// One that shares its threads, its ranks and its stop flag. Both may play at the same time.
    pub(crate) fn reporting_to(&self, progress: impl Progress + 'static) -> Self {
        Self {
            pool: Arc::clone(&self.pool),
            runner: self.runner.clone(),
            workers: self.workers.clone(),
            progress: Box::new(progress),
            now: self.now,
            calibrations: Arc::clone(&self.calibrations),
        }
    }

    pub(crate) fn progress(&self) -> &dyn Progress {
        &*self.progress
    }

    /// Over all ranks.
    pub(crate) fn threads(&self) -> usize {
        self.pool.current_num_threads()
            + self.workers.iter().flat_map(|workers| workers.threads()).sum::<usize>()
    }

    pub(crate) fn ranks(&self) -> usize {
        1 + self.workers.as_ref().map_or(0, |workers| workers.threads().len())
    }

    pub(crate) fn instruction_set(&self) -> &'static str {
        self.runner.instruction_set.name()
    }

    /// Plays every pairing, all of one world, on every seed.
    pub(crate) fn play(&self, pairings: &[Pairing<'_>], seeds: Seeds) -> Result<Played> {
        self.try_play(pairings, seeds, None)?.map_err(|failure| failure.error)
    }

    /// The same, but says which episode the world could not play. Every pairing before that one is complete.
    pub(crate) fn try_play(
        &self,
        pairings: &[Pairing<'_>],
        seeds: Seeds,
        on_played: Option<OnPlayed<'_>>,
    ) -> Result<Result<Played, Failure>> {
        let calibrations =
            &pairings.iter().map(|pairing| self.calibration_result(pairing)).collect::<Result<Vec<_>>>()?;
        let batch = Batch::new(pairings, calibrations, seeds);
        let outcomes = self.run(&batch, Some(self.progress()), on_played)?;
        Ok(outcomes.map(|all| batch.played(pairings.len(), all.metrics, all.agent_steps)))
    }

    /// Plays one pairing with a recorder listening.
    pub(crate) fn record(&self, pairing: &Pairing<'_>, seeds: Seeds) -> Result<CalibrationResult> {
        let calibrations = &[self.calibration_result(pairing)?];
        let whole =
            Batch { is_recorded: true, ..Batch::new(std::slice::from_ref(pairing), calibrations, seeds) };
        let (mut metrics, mut tally) = (Vec::new(), Tally::default());
        for first in (0..seeds.count).step_by(MAX_TALLIES) {
            let batch = Batch { seeds: seeds.part(first, MAX_TALLIES), ..whole };
            let part = self.run(&batch, None, None)?.map_err(|failure| failure.error)?;
            part.tallies.iter().for_each(|one| tally.merge(one));
            metrics.extend(part.metrics);
        }
        let metrics = Array2::from_shape_vec((seeds.count, whole.width), metrics).expect("sized so");
        let means = metrics.axis_iter(Axis(1)).map(|column| mean(column.iter().copied())).collect();
        Ok(CalibrationResult { means, tally })
    }

    /// Plays one episode on this thread, before a viewer.
    pub(crate) fn show(&self, pairing: &Pairing<'_>, seed: u64, viewer: &mut dyn Viewer) -> Result<Outcome> {
        self.runner.show(pairing, self.calibration_result(pairing)?.as_deref(), seed, viewer)
    }

    /// What `work` gives for each number below `count`, in order. It is shared among the threads of this process.
    pub(crate) fn map<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let all: Vec<_> = self.pool.install(|| (0..count).into_par_iter().map(&work).collect());
        all.into_iter().collect()
    }

    /// Does two pieces of work at once, so that the episodes of each fill the threads while the other has none to give them.
    /// If both fail, the error is the first one's.
    pub(crate) fn join<A, B: Send>(
        &self,
        first: impl FnOnce() -> Result<A>,
        second: impl FnOnce() -> Result<B> + Send,
    ) -> Result<(A, B)> {
        if self.threads() == 1 {
            return Ok((first()?, second()?));
        }
        thread::scope(|scope| {
            let second = thread::Builder::new()
                .spawn_scoped(scope, second)
                .map_err(|cause| Error::failure(format!("cannot start a thread: {cause}")))?;
            let (first, second) = (first(), second.join().unwrap_or_else(|panic| resume_unwind(panic)));
            Ok((first?, second?))
        })
    }

    fn run(
        &self,
        batch: &Batch<'_>,
        progress: Option<&dyn Progress>,
        on_played: Option<OnPlayed<'_>>,
    ) -> Result<Result<Outcomes, Failure>> {
        let work = Work::new(batch, self.threads(), self.runner.instruction_set.width(), progress, on_played);
        self.pool.in_place_scope(|scope| {
            // Not a broadcast, which would wait for the threads that are busy with another run's batch.
            for _ in 0..self.pool.current_num_threads().min(batch.episodes()) {
                scope.spawn(|_| work.play_jobs(&self.runner));
            }
            self.workers.iter().for_each(|workers| workers.share(&work, &self.runner.stop));
        });
        work.finish()
    }

    /// The result of the calibration that the world asks for, played now unless it is in the cache.
    pub(super) fn calibration_result(&self, pairing: &Pairing<'_>) -> Result<Option<Arc<CalibrationResult>>> {
        let Pairing { settings, calibrated_as: (prey, predator), .. } = *pairing;
        let Some(calibration) = (settings.world().spec().calibrate)(prey, predator) else { return Ok(None) };
        let cache = || self.calibrations.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., result)) =
            cache().iter().find(|entry| entry.0 == *settings && entry.1 == calibration)
        {
            return Ok(Some(Arc::clone(result)));
        }
        let seeds = Seeds::new(0, Purpose::Calibration, 0, calibration.episodes);
        let result =
            Arc::new(self.record(&Pairing::new(settings, &calibration.prey, &calibration.predator), seeds)?);
        let mut cache = cache();
        if cache.len() == MAX_CALIBRATIONS {
            cache.remove(0);
        }
        cache.push((settings.clone(), calibration, Arc::clone(&result)));
        Ok(Some(result))
    }
}

/// Those that this process may use.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS))
}
