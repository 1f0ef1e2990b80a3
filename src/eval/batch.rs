//! What goes into a batch of episodes, and what comes out.

use ndarray::{Array2, Array3, ArrayView1, s};

use crate::error::Error;
use crate::policy::Policy;
use crate::world::Settings;

/// The most episodes of one pairing.
pub const MAX_EPISODES: u64 = 1_000_000;
/// The most episodes whose metrics are held at once, which takes some 600 MB.
pub const MAX_BATCH: u64 = 5_000_000;

/// Two policies in a world.
#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    pub settings: &'a Settings,
    pub prey: &'a Policy,
    pub predator: &'a Policy,
    /// The prey and predator for which any calibration is held. A run puts its `start` in place of the evolving
    /// side, so that one calibration serves every genome.
    pub calibrated_as: (&'a Policy, &'a Policy),
}

impl<'a> Pairing<'a> {
    pub fn new(settings: &'a Settings, prey: &'a Policy, predator: &'a Policy) -> Self {
        Self { settings, prey, predator, calibrated_as: (prey, predator) }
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
    /// By pairing, episode and metric. NaN is a metric that the episode lacks.
    pub metrics: Array3<f64>,
    /// By pairing and episode.
    pub agent_steps: Array2<u64>,
}

impl Played {
    /// One metric of one pairing, by episode.
    pub fn series(&self, pairing: usize, metric: usize) -> ArrayView1<'_, f64> {
        self.metrics.slice(s![pairing, .., metric])
    }
}
