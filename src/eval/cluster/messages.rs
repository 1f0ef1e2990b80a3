//! What the ranks say to each other.

use std::fs;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::eval::batch::{Batch, Outcomes};
use crate::eval::evaluator::cores;
use crate::eval::fault::Fault;
use crate::eval::runner::EpisodeRunner;
use crate::eval::{Pairing, Seeds};
use crate::policy::{PackedTeam, Side};
use crate::world::{CalibrationResult, Registry, Settings};

pub const SAME_BUILD: &str = "run the same build of redqueen on every machine";

/// From rank 0.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Answered by [`Reply::Here`].
    Introduce,
    /// Answered by [`Reply::Ready`] or [`Reply::Failed`].
    Begin { threads: usize },
    /// Answered by [`Reply::Played`] or [`Reply::Failed`].
    Play(Box<PackedJob>),
    /// Answered by [`Reply::Gone`], after which the rank says nothing and exits with rank 0's status.
    Leave { status: u8 },
}

/// To rank 0.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    Here(RankInfo),
    Ready,
    /// With the job's number.
    Played(usize, Outcomes),
    Failed(Fault),
    /// Said now and then during long jobs.
    Busy,
    Gone,
}

/// What a rank is, and where.
#[derive(Serialize, Deserialize, PartialEq)]
pub struct RankInfo {
    pub version: String,
    pub machine: String,
    /// The launcher may bind a rank to some cores, and give other ranks the same ones.
    pub allowed_cores: String,
    pub cores: usize,
}

impl RankInfo {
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
pub struct PackedJob {
    /// No other job of the command has it.
    pub number: usize,
    /// Numbered as if `pairings` were all that there are.
    episodes: Range<usize>,
    world: String,
    results_version: u32,
    pairings: Vec<PackedPairing>,
    seeds: Seeds,
    is_recorded: bool,
    width: usize,
}

#[derive(Serialize, Deserialize)]
struct PackedPairing {
    settings: Vec<f64>,
    prey: PackedTeam,
    predator: PackedTeam,
    skipped_seeds: usize,
    calibration: SentCalibration,
}

/// A calibration result is long and seldom changes, so a rank remembers the last one that it was sent.
#[derive(Default, Serialize, Deserialize)]
enum SentCalibration {
    #[default]
    None,
    AsBefore,
    New(CalibrationResult),
}

/// Both ends keep one of these for a rank.
pub type LastCalibration = Option<Arc<CalibrationResult>>;

impl PackedJob {
    pub fn new(number: usize, batch: &Batch<'_>, episodes: Range<usize>, last: &mut LastCalibration) -> Self {
        let (spec, count) = (batch.pairings[0].settings.world().spec(), batch.seeds.count);
        let places = episodes.start / count..episodes.end.div_ceil(count);
        let skipped = places.start * count;
        let packed = |place: usize| PackedPairing {
            settings: batch.pairings[place].settings.values().to_vec(),
            prey: PackedTeam::new(batch.pairings[place].prey),
            predator: PackedTeam::new(batch.pairings[place].predator),
            skipped_seeds: batch.pairings[place].skipped_seeds,
            calibration: match &batch.calibrations[place] {
                None => SentCalibration::None,
                Some(new) if last.as_ref().is_some_and(|last| Arc::ptr_eq(last, new)) => {
                    SentCalibration::AsBefore
                }
                Some(new) => SentCalibration::New(CalibrationResult::clone(last.insert(Arc::clone(new)))),
            },
        };
        Self {
            number,
            episodes: episodes.start - skipped..episodes.end - skipped,
            world: spec.name.to_owned(),
            results_version: spec.results_version,
            pairings: places.map(packed).collect(),
            seeds: batch.seeds,
            is_recorded: batch.is_recorded,
            width: batch.width,
        }
    }

    /// Takes out the calibration result of each pairing. Call it on each job, in the order in which they came.
    pub fn calibrations(&mut self, last: &mut LastCalibration) -> Vec<LastCalibration> {
        let receive = |pairing: &mut PackedPairing| match std::mem::take(&mut pairing.calibration) {
            SentCalibration::None => None,
            SentCalibration::AsBefore => last.clone(),
            SentCalibration::New(result) => Some(Arc::clone(last.insert(Arc::new(result)))),
        };
        self.pairings.iter_mut().map(receive).collect()
    }

    pub fn play(
        self,
        calibrations: &[LastCalibration],
        runner: &EpisodeRunner,
        registry: &Registry,
    ) -> Result<Outcomes> {
        let unlike = || Error::failure(format!("its `{}` is not that of rank 0; {SAME_BUILD}", self.world));
        let world = registry.worlds().find(|world| {
            (world.spec().name, world.spec().results_version) == (&self.world, self.results_version)
        });
        let world = world.ok_or_else(unlike)?;
        let [prey, predators] = Side::BOTH.map(|side| world.spec().role(side));
        let unpack = |packed: PackedPairing| {
            let settings = Settings::from_values(world, packed.settings)?;
            Some((
                settings,
                packed.prey.unpack(prey)?,
                packed.predator.unpack(predators)?,
                packed.skipped_seeds,
            ))
        };
        let unpacked =
            self.pairings.into_iter().map(unpack).collect::<Option<Vec<_>>>().ok_or_else(unlike)?;
        let pairings: Vec<_> = unpacked
            .iter()
            .map(|&(ref settings, ref prey, ref predator, skipped_seeds)| Pairing {
                skipped_seeds,
                ..Pairing::new(settings, prey, predator)
            })
            .collect();
        let batch = Batch {
            pairings: &pairings,
            calibrations,
            seeds: self.seeds,
            is_recorded: self.is_recorded,
            width: self.width,
        };
        runner.play(&batch, self.episodes)
    }
}
