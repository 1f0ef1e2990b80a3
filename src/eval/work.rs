//! A batch as numbered episodes, which threads and ranks take a job at a time.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ndarray::{Array2, Array3};
use serde::{Deserialize, Serialize};

use super::batch::{Failure, Pairing, Played};
use super::fault::Fault;
use super::progress::Progress;
use super::seeds::Seeds;
use crate::error::{At, Error, ErrorKind, Result};
use crate::policy::Side;
use crate::simd::InstructionSet;
use crate::world::scene::Viewer;
use crate::world::{CalibrationResult, Episode, Outcome, Tally};

/// A job is this fraction of a thread's share of what is waiting. So jobs begin long, which saves locks and
/// messages, and end as single episodes, which lets all threads finish together. `benches/cores.rs` models this.
const JOB_FRACTION: usize = 8;
/// Progress shows only between jobs, so none has more episodes than this.
const LONGEST_JOB: usize = 64;

/// Every pairing, all of one world, on every seed. The episodes are numbered by pairing, and then by seed.
pub struct Batch<'a> {
    pub pairings: &'a [Pairing<'a>],
    /// One for each pairing.
    pub calibrations: &'a [Option<Arc<CalibrationResult>>],
    pub seeds: Seeds,
    /// Whether a recorder listens.
    pub is_recorded: bool,
    /// The columns of an episode, which are those of the widest pairing.
    pub width: usize,
}

impl<'a> Batch<'a> {
    pub fn new(
        pairings: &'a [Pairing<'a>],
        calibrations: &'a [Option<Arc<CalibrationResult>>],
        seeds: Seeds,
    ) -> Self {
        let width = pairings.iter().map(Pairing::width).max().unwrap_or(1);
        Self { pairings, calibrations, seeds, is_recorded: false, width }
    }

    pub fn episodes(&self) -> usize {
        self.pairings.len() * self.seeds.count
    }

    /// Puts the outcomes of this many whole pairings into arrays.
    pub fn played(&self, pairings: usize, metrics: Vec<f64>, agent_steps: Vec<u64>) -> Played {
        let shape = (pairings, self.seeds.count);
        Played {
            metrics: Array3::from_shape_vec((shape.0, shape.1, self.width), metrics).expect("sized so"),
            agent_steps: Array2::from_shape_vec(shape, agent_steps).expect("sized so"),
        }
    }
}

/// What came of some episodes in a row.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcomes {
    /// By episode and metric. NaN is a metric that the episode lacks.
    pub metrics: Vec<f64>,
    pub agent_steps: Vec<u64>,
    /// Empty unless the batch is recorded.
    pub tallies: Vec<Tally>,
    /// Why the episode after these could not be played.
    pub fault: Option<Fault>,
}

/// Takes a pairing's place in the batch and its episodes, as soon as all of them are played. Any thread may call it.
pub type OnPlayed<'a> = &'a (dyn Fn(usize, Played) -> Result<()> + Sync);

/// What it takes to play an episode in this process.
#[derive(Clone)]
pub struct EpisodeRunner {
    pub instruction_set: InstructionSet,
    pub stop: Arc<AtomicBool>,
}

impl EpisodeRunner {
    pub fn play(&self, batch: &Batch<'_>, job: Range<usize>) -> Result<Outcomes> {
        let mut outcomes = Outcomes::default();
        for number in job {
            let (place, episode) = (number / batch.seeds.count, number % batch.seeds.count);
            let (pairing, calibration) = (&batch.pairings[place], batch.calibrations[place].as_deref());
            let seed = batch.seeds.get(pairing.skipped_seeds + episode);
            let mut tally = batch.is_recorded.then(Tally::default);
            let outcome = match self.play_one(pairing, calibration, seed, tally.as_mut(), None) {
                Ok(outcome) => outcome,
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => return Ok(Outcomes { fault: Some(error.into()), ..outcomes }),
            };
            outcomes.metrics.extend(outcome.metrics.iter().map(|value| value.unwrap_or(f64::NAN)));
            outcomes.metrics.extend(outcome.members.iter().flatten());
            outcomes.metrics.resize((outcomes.agent_steps.len() + 1) * batch.width, f64::NAN);
            outcomes.agent_steps.push(outcome.agent_steps);
            outcomes.tallies.extend(tally);
        }
        Ok(outcomes)
    }

    /// Sets up an episode, and gives it to `play`.
    pub fn with_episode<T>(
        &self,
        pairing: &Pairing<'_>,
        calibration_result: Option<&CalibrationResult>,
        seed: u64,
        recorder: Option<&mut Tally>,
        viewer: Option<&mut dyn Viewer>,
        play: impl FnOnce(&mut Episode<'_>) -> Result<T>,
    ) -> Result<T> {
        let Pairing { settings, prey, predator, .. } = *pairing;
        let (deals, settings) = (
            [settings.deal(prey, seed)?, settings.deal(predator, seed)?],
            settings.with_bodies([prey, predator]),
        );
        if let Cow::Owned(changed) = &settings {
            changed.check()?;
        }
        let mut episode = Episode {
            settings: &settings,
            teams: [prey, predator],
            deals,
            seed,
            instruction_set: self.instruction_set,
            calibration_result,
            recorder,
            viewer: viewer.map(|viewer| viewer as &mut dyn Viewer),
            stop: &self.stop,
        };
        episode.keep_going()?;
        play(&mut episode)
    }

    pub fn play_one(
        &self,
        pairing: &Pairing<'_>,
        calibration_result: Option<&CalibrationResult>,
        seed: u64,
        recorder: Option<&mut Tally>,
        viewer: Option<&mut dyn Viewer>,
    ) -> Result<Outcome> {
        self.with_episode(pairing, calibration_result, seed, recorder, viewer, Self::play_and_check)
    }

    /// A world may come from outside the crate, so its outcome is not taken on trust.
    fn play_and_check(episode: &mut Episode<'_>) -> Result<Outcome> {
        let (settings, seed) = (episode.settings, episode.seed);
        let mut outcome = settings.world().play(episode)?;
        let (metrics, count) = (&outcome.metrics, settings.world().spec().metrics.len());
        if metrics.len() != count || metrics.iter().flatten().any(|value| !value.is_finite()) {
            return Err(Error::failure(format!(
                "the world gave {metrics:?} for seed {seed} of {settings:?}; it must give {count} metrics, each finite \
                 or None"
            )));
        }
        for (side, deal) in Side::BOTH.into_iter().zip(&episode.deals).filter(|(_, deal)| !deal.is_empty()) {
            outcome
                .pool_members(side, deal, episode.teams[side as usize].members().len())
                .at(format_args!("seed {seed} of {settings:?}"))?;
        }
        Ok(outcome)
    }
}

/// A batch in progress. Each outcome lands in its episode's place, whoever played it and whenever.
pub struct Work<'a> {
    pub batch: &'a Batch<'a>,
    /// All that share the batch, on every rank.
    pub threads: usize,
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
        Self { batch, threads, progress, on_played, state }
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
            let size = (waiting.len() / (self.threads * JOB_FRACTION)).clamp(1, LONGEST_JOB);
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
