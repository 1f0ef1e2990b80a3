//! The pool of threads that plays episodes.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use ndarray::{Array2, Array3, Axis};
use rayon::prelude::*;

use super::progress::Silent;
use super::{Pairing, Played, Progress, Purpose, Seeds};
use crate::error::{Error, Result};
use crate::simd::InstructionSet;
use crate::stats::mean;
use crate::world::scene::Viewer;
use crate::world::{Briefing, Episode, Outcome, Rehearsal, Settings, Tally};

pub const MAX_THREADS: usize = 1024;
/// Episodes differ in length, so a batch is cut into about this many jobs for each thread.
const JOBS_PER_THREAD: usize = 256;
/// The most briefings kept. The oldest goes first.
const MAX_BRIEFINGS: usize = 64;

/// Plays episodes on a pool of threads. Results are the same bytes for any number of threads.
pub struct Evaluator {
    pool: rayon::ThreadPool,
    instruction_set: InstructionSet,
    stop: Arc<AtomicBool>,
    progress: Box<dyn Progress>,
    briefings: Mutex<Vec<(Settings, Rehearsal, Arc<Briefing>)>>,
}

impl Evaluator {
    /// Uses this many threads, or one for each core, and the instruction set that `REDQUEEN_SIMD` names, or the
    /// CPU's widest.
    pub fn new(threads: Option<usize>) -> Result<Self> {
        let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS));
        let threads = threads.unwrap_or_else(cores);
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::input(format!("`threads` is {threads}; use 1 to {MAX_THREADS}")));
        }
        let instruction_set = InstructionSet::from_environment()?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
            Error::failure(format!("cannot start {threads} threads: {cause}; ask for fewer with --threads"))
        })?;
        Ok(Self {
            pool,
            instruction_set,
            stop: Arc::default(),
            progress: Box::new(Silent),
            briefings: Mutex::default(),
        })
    }

    /// Setting this flag ends the work in hand with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted).
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    pub(crate) fn reporting_to(self, progress: impl Progress + 'static) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    pub(crate) fn progress(&self) -> &dyn Progress {
        &*self.progress
    }

    pub(crate) fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub(crate) fn instruction_set(&self) -> &'static str {
        self.instruction_set.name()
    }

    /// Plays every pairing, all of one world, on every seed.
    pub(crate) fn play(&self, pairings: &[Pairing<'_>], seeds: Seeds) -> Result<Played> {
        let briefings = pairings.iter().map(|pairing| self.briefing(pairing)).collect::<Result<Vec<_>>>()?;
        let width = pairings.first().map_or(1, |pairing| pairing.settings.world().spec().metrics.len());
        let total = pairings.len() * seeds.count;
        let (mut metrics, mut agent_steps) = (vec![f64::NAN; total * width], vec![0; total]);
        let job = (total / (self.threads() * JOBS_PER_THREAD)).max(1);
        let play_job = |(number, (metrics, agent_steps)): (usize, (&mut [f64], &mut [u64]))| {
            for (index, (row, steps)) in
                (number * job..).zip(metrics.chunks_mut(width).zip(&mut *agent_steps))
            {
                let (pairing, seed) = (index / seeds.count, seeds.get(index % seeds.count));
                let outcome =
                    self.play_one(&pairings[pairing], briefings[pairing].as_deref(), seed, None, None)?;
                fill(row, &outcome);
                *steps = outcome.agent_steps;
            }
            self.progress.advance(agent_steps.len() as u64);
            Ok(())
        };
        let jobs = metrics.par_chunks_mut(job * width).zip(agent_steps.par_chunks_mut(job)).enumerate();
        self.pool.install(|| jobs.with_max_len(1).try_for_each(play_job))?;
        let shape = (pairings.len(), seeds.count);
        Ok(Played {
            metrics: Array3::from_shape_vec((shape.0, shape.1, width), metrics).expect("sized above"),
            agent_steps: Array2::from_shape_vec(shape, agent_steps).expect("sized above"),
        })
    }

    /// Plays one pairing with a recorder listening.
    pub(crate) fn record(&self, pairing: &Pairing<'_>, seeds: Seeds) -> Result<Briefing> {
        let briefing = self.briefing(pairing)?;
        let record_one = |episode| {
            let mut tally = Tally::default();
            let outcome =
                self.play_one(pairing, briefing.as_deref(), seeds.get(episode), Some(&mut tally), None)?;
            Ok((outcome, tally))
        };
        let mut metrics = Array2::zeros((seeds.count, pairing.settings.world().spec().metrics.len()));
        let mut sum = Tally::default();
        // A part at a time, so that few tallies are held at once.
        let part = self.threads() * JOBS_PER_THREAD;
        for first in (0..seeds.count).step_by(part) {
            let episodes = (first..seeds.count.min(first + part)).into_par_iter().with_max_len(1);
            let recorded: Vec<(Outcome, Tally)> =
                self.pool.install(|| episodes.map(record_one).collect::<Result<_>>())?;
            for (episode, (outcome, tally)) in (first..).zip(recorded) {
                sum.merge(&tally);
                fill(metrics.row_mut(episode), &outcome);
            }
        }
        let means = metrics.axis_iter(Axis(1)).map(|column| mean(column.iter().copied())).collect();
        Ok(Briefing { means, tally: sum })
    }

    /// Plays one episode on this thread, before a viewer.
    pub(crate) fn show(&self, pairing: &Pairing<'_>, seed: u64, viewer: &mut dyn Viewer) -> Result<Outcome> {
        self.play_one(pairing, self.briefing(pairing)?.as_deref(), seed, None, Some(viewer))
    }

    fn play_one<'a>(
        &'a self,
        pairing: &Pairing<'a>,
        briefing: Option<&'a Briefing>,
        seed: u64,
        recorder: Option<&'a mut Tally>,
        viewer: Option<&'a mut dyn Viewer>,
    ) -> Result<Outcome> {
        let Pairing { settings, prey, predator, .. } = *pairing;
        let (instruction_set, stop) = (self.instruction_set, &*self.stop);
        let mut episode =
            Episode { settings, prey, predator, seed, instruction_set, briefing, recorder, viewer, stop };
        episode.keep_going()?;
        let outcome = settings.world().play(&mut episode)?;
        let spec = settings.world().spec();
        if outcome.metrics.len() != spec.metrics.len()
            || outcome.metrics.iter().flatten().any(|value| !value.is_finite())
        {
            return Err(Error::failure(format!(
                "the world gave {:?} for seed {seed} of {settings:?}; it must give {} metrics, each finite or None",
                outcome.metrics,
                spec.metrics.len()
            )));
        }
        Ok(outcome)
    }

    /// The result of the rehearsal that the world asks for, played now unless it is in the cache.
    fn briefing(&self, pairing: &Pairing<'_>) -> Result<Option<Arc<Briefing>>> {
        let Pairing { settings, rehearsed_as: (prey, predator), .. } = *pairing;
        let Some(rehearsal) = (settings.world().spec().rehearse)(prey, predator) else { return Ok(None) };
        let cache = || self.briefings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., briefing)) =
            cache().iter().find(|entry| entry.0 == *settings && entry.1 == rehearsal)
        {
            return Ok(Some(Arc::clone(briefing)));
        }
        let seeds = Seeds::new(0, Purpose::Rehearsal, 0, rehearsal.episodes);
        let briefing =
            Arc::new(self.record(&Pairing::new(settings, &rehearsal.prey, &rehearsal.predator), seeds)?);
        let mut cache = cache();
        if cache.len() == MAX_BRIEFINGS {
            cache.remove(0);
        }
        cache.push((settings.clone(), rehearsal, Arc::clone(&briefing)));
        Ok(Some(briefing))
    }
}

fn fill<'a>(row: impl IntoIterator<Item = &'a mut f64>, outcome: &Outcome) {
    for (slot, value) in row.into_iter().zip(&outcome.metrics) {
        *slot = value.unwrap_or(f64::NAN);
    }
}
