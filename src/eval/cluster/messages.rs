//! What the ranks say to each other.

use std::fs;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::eval::evaluator::cores;
use crate::eval::fault::Fault;
use crate::eval::work::{Batch, Outcomes, Player};
use crate::eval::{Pairing, Seeds};
use crate::policy::{PackedPolicy, Side};
use crate::world::{CalibrationResult, Registry, Settings};

pub const SAME_BUILD: &str = "run the same build of redqueen on every machine";

/// From rank 0.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Answered by [`Reply::Here`].
    Introduce,
    /// Answered by [`Reply::Ready`] or [`Reply::Failed`].
    Begin { threads: usize },
    /// Answered by [`Reply::Played`] or [`Reply::Failed`].
    Play(Box<Job>),
    /// Answered by [`Reply::Gone`], after which the rank says nothing and exits with rank 0's status.
    Leave { status: u8 },
}

/// To rank 0.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    Here(Seat),
    Ready,
    /// With the number of the job's first episode.
    Played(usize, Outcomes),
    Failed(Fault),
    /// Said now and then during long jobs.
    Busy,
    Gone,
}

/// What a rank is, and where.
#[derive(Serialize, Deserialize, PartialEq)]
pub struct Seat {
    pub version: String,
    pub machine: String,
    /// The launcher may bind a rank to some cores, and give other ranks the same ones.
    pub allowed_cores: String,
    pub cores: usize,
}

impl Seat {
    pub fn own() -> Self {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let allowed = status.lines().find(|line| line.starts_with("Cpus_allowed:"));
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            machine: mpi::environment::processor_name().unwrap_or_default(),
            allowed_cores: allowed.unwrap_or_default().to_owned(),
            cores: cores(),
        }
    }
}

/// Some episodes of a batch, with only the pairings that they need.
#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The number of its first episode in the whole batch.
    pub first: usize,
    /// Numbered as if `pairings` were all that there are.
    episodes: Range<usize>,
    world: String,
    results_version: u32,
    pairings: Vec<BarePairing>,
    seeds: Seeds,
    is_recorded: bool,
}

#[derive(Serialize, Deserialize)]
struct BarePairing {
    settings: Vec<f64>,
    prey: PackedPolicy,
    predator: PackedPolicy,
    calibration_result: Brief,
}

/// A calibration result is long and seldom changes, so a rank remembers the last one that it was sent.
#[derive(Serialize, Deserialize)]
enum Brief {
    None,
    AsBefore,
    New(CalibrationResult),
}

/// Both ends keep one of these for a rank.
pub type LastCalibration = Option<Arc<CalibrationResult>>;

impl Job {
    pub fn new(batch: &Batch<'_>, episodes: Range<usize>, last: &mut LastCalibration) -> Self {
        let (spec, count) = (batch.pairings[0].settings.world().spec(), batch.seeds.count);
        let places = episodes.start / count..episodes.end.div_ceil(count);
        let skipped = places.start * count;
        let bare = |place: usize| BarePairing {
            settings: batch.pairings[place].settings.values().to_vec(),
            prey: batch.pairings[place].prey.into(),
            predator: batch.pairings[place].predator.into(),
            calibration_result: match &batch.calibration_results[place] {
                None => Brief::None,
                Some(calibration_result)
                    if last.as_ref().is_some_and(|last| Arc::ptr_eq(last, calibration_result)) =>
                {
                    Brief::AsBefore
                }
                Some(calibration_result) => {
                    Brief::New(CalibrationResult::clone(last.insert(Arc::clone(calibration_result))))
                }
            },
        };
        Self {
            first: episodes.start,
            episodes: episodes.start - skipped..episodes.end - skipped,
            world: spec.name.to_owned(),
            results_version: spec.results_version,
            pairings: places.map(bare).collect(),
            seeds: batch.seeds,
            is_recorded: batch.is_recorded,
        }
    }

    /// Takes out the calibration result of each pairing. Call it on each job, in the order in which they came.
    pub fn calibration_results(&mut self, last: &mut LastCalibration) -> Vec<LastCalibration> {
        let calibration_result =
            |pairing: &mut BarePairing| match std::mem::replace(&mut pairing.calibration_result, Brief::None)
            {
                Brief::None => None,
                Brief::AsBefore => last.clone(),
                Brief::New(calibration_result) => Some(Arc::clone(last.insert(Arc::new(calibration_result)))),
            };
        self.pairings.iter_mut().map(calibration_result).collect()
    }

    pub fn play(
        self,
        calibration_results: &[LastCalibration],
        player: &Player,
        registry: &Registry,
    ) -> Result<Outcomes> {
        let unlike = || Error::failure(format!("its `{}` is not that of rank 0; {SAME_BUILD}", self.world));
        let world = registry.worlds().find(|world| {
            (world.spec().name, world.spec().results_version) == (&self.world, self.results_version)
        });
        let world = world.ok_or_else(unlike)?;
        let [prey, predators] = Side::BOTH.map(|side| world.spec().role(side));
        let clothe = |bare: BarePairing| {
            Some((
                Settings::from_values(world, bare.settings)?,
                bare.prey.unpack(prey)?,
                bare.predator.unpack(predators)?,
            ))
        };
        let casts = self.pairings.into_iter().map(clothe).collect::<Option<Vec<_>>>().ok_or_else(unlike)?;
        let pairings: Vec<_> =
            casts.iter().map(|(settings, prey, predator)| Pairing::new(settings, prey, predator)).collect();
        let batch = Batch {
            pairings: &pairings,
            calibration_results,
            seeds: self.seeds,
            is_recorded: self.is_recorded,
        };
        player.play(&batch, self.episodes)
    }
}
