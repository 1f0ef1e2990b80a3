//! What goes into a batch of episodes, and what comes out.

use std::ops::Range;
use std::sync::Arc;

use ndarray::{Array2, Array3, ArrayView1, Axis, s};
use serde::{Deserialize, Serialize};

use super::fault::Fault;
use super::seeds::Seeds;
use crate::error::Error;
use crate::policy::{Side, Team};
use crate::world::{CalibrationResult, Objective, Settings, Tally};

/// The most episodes of one pairing.
pub const MAX_EPISODES: u64 = 1_000_000;
/// The most episodes whose metrics are held at once, which takes some 600 MB.
pub const MAX_BATCH: u64 = 5_000_000;

/// Two teams in a world.
#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    pub settings: &'a Settings,
    pub prey: &'a Team,
    pub predator: &'a Team,
    /// The prey and predator for which any calibration is held. A run puts its `start` in place of the evolving
    /// side, so that one calibration serves every genome.
    pub calibrated_as: (&'a Team, &'a Team),
    /// So many of the batch's seeds are passed over, which gives pairings of one batch different episodes.
    pub skipped_seeds: usize,
}

impl<'a> Pairing<'a> {
    pub fn new(settings: &'a Settings, prey: &'a Team, predator: &'a Team) -> Self {
        Self { settings, prey, predator, calibrated_as: (prey, predator), skipped_seeds: 0 }
    }

    pub fn team(&self, side: Side) -> &'a Team {
        side.arrange(self.prey, self.predator).0
    }

    /// Where [`Played::metrics`] has the mean outcome of each member of a side. It is empty unless that team is mixed.
    pub fn member_columns(&self, side: Side) -> Range<usize> {
        let members = |team: &Team| if team.is_mixed() { team.members().len() } else { 0 };
        let first = self.settings.world().spec().metrics.len() + side.arrange(0, members(self.prey)).0;
        first..first + members(self.team(side))
    }

    /// The columns that it fills.
    pub fn width(&self) -> usize {
        self.member_columns(Side::Predator).end
    }

    /// For a message.
    pub fn names(&self) -> String {
        format!("`{}` against `{}`", self.prey.name(), self.predator.name())
    }
}

/// The earliest episode of a batch that the world could not play, as when a shoal outgrows its limit.
pub struct Failure {
    /// The pairing's place in the batch.
    pub pairing: usize,
    pub episode: usize,
    pub error: Error,
}

impl Failure {
    /// The error, with the episode before it.
    pub fn in_episode(self) -> Error {
        self.error.at(format_args!("episode {}", self.episode))
    }

    /// The error, with the names of the policies and the episode before it.
    pub fn among(self, pairings: &[Pairing<'_>]) -> Error {
        let names = pairings[self.pairing].names();
        self.in_episode().at(names)
    }
}

/// The outcomes of a batch.
pub struct Played {
    /// By pairing, episode and metric. NaN is a metric that the episode lacks. The metrics are followed by any
    /// [members' columns](Pairing::member_columns).
    pub metrics: Array3<f64>,
    /// By pairing and episode.
    pub agent_steps: Array2<u64>,
    pub seeds: Seeds,
}

impl Played {
    pub fn all_agent_steps(&self) -> u64 {
        self.agent_steps.fold(0, |sum: u64, &steps| sum.saturating_add(steps))
    }

    /// The values of an `objective` in the `pairing` at this place, by episode. None is negated.
    pub fn values(&self, place: usize, pairing: &Pairing<'_>, objective: &Objective) -> Vec<f64> {
        objective.values(
            pairing.settings,
            [pairing.prey, pairing.predator],
            self.metrics.index_axis(Axis(0), place),
            |episode| self.seeds.get(pairing.skipped_seeds + episode),
        )
    }

    /// One metric of one pairing, by episode.
    pub fn series(&self, pairing: usize, metric: usize) -> ArrayView1<'_, f64> {
        self.metrics.slice(s![pairing, .., metric])
    }
}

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
            seeds: self.seeds,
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
