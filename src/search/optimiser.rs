//! What an optimiser is given, and what it must do.

use ndarray::{Array1, Array2, ArrayView2, ArrayView3};

use super::lineage::Parents;
use super::space::centre;
use crate::world::Setting;

/// A search in progress.
pub trait Optimiser: Sync {
    /// The genomes to score next, one a row. Asking changes nothing, so a generation can be abandoned.
    fn ask(&self) -> ArrayView2<'_, f64>;

    /// The population that stands for the search, if that is not the one that it asks for.
    fn other_population(&self) -> Option<Array2<f64>> {
        None
    }

    /// The episodes that each genome that is asked for should play, if the algorithm [chooses its sizes](Algorithm::chooses_sizes).
    fn episodes(&self) -> Option<usize> {
        None
    }

    /// Keeps it from choosing more genomes × episodes than this, when it is next told.
    fn limit(&mut self, _evaluations: usize) {}

    /// Their scores, by genome, episode and column. The columns are the objectives, in which higher is better, and
    /// then the descriptors. NaN is a missing score.
    fn tell(&mut self, scores: ArrayView3<'_, f64>);

    /// Tells it of a point that has proved better than its own favourite. One that keeps to a single method ignores it.
    fn go_on_from(&mut self, _point: Array1<f64>) {}

    /// The points that it believes in before it is told any score, the best first. Without any, scores must tell.
    fn favourites(&self) -> Vec<Array1<f64>> {
        Vec::new()
    }

    /// Its favourites, or without any the mean of its population.
    fn best_guesses(&self) -> Vec<Array1<f64>> {
        let favourites = self.favourites();
        if favourites.is_empty() { vec![centre(self.ask())] } else { favourites }
    }

    /// Straight after [`Optimiser::tell`], the parents of each new genome. It is empty if they were not bred.
    fn parents(&self) -> &[Parents] {
        &[]
    }

    /// What it has gathered besides a single best genome.
    fn artifact(&self) -> Option<Artifact> {
        None
    }

    /// All that [`Algorithm::restore`] needs to go on with the same bytes.
    fn save(&self) -> serde_json::Result<serde_json::Value>;
}

/// Many genomes that are each the best in some way.
pub enum Artifact {
    Front {
        /// Genomes that no other beats in every objective, one a row.
        members: Array2<f64>,
        /// The next best, if the front is small. With noisy scores, they may belong to the true front too.
        runners_up: Array2<f64>,
    },
    Archive {
        /// For each descriptor, the edges of its bins, ascending.
        edges: [Vec<f64>; 2],
        elites: Vec<Elite>,
    },
}

/// The holder of one cell of an archive.
pub struct Elite {
    pub point: Array1<f64>,
    /// Its mean fitness and descriptors, over `episodes`. Its first scoring counts only until it has a second.
    pub fitness: f64,
    pub descriptors: [f64; 2],
    pub episodes: u64,
}

/// The columns of scores that an algorithm takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Columns {
    OneObjective,
    SeveralObjectives,
    /// One objective and two descriptors.
    Mapped,
}

/// An entry of the registry.
#[derive(Debug)]
pub struct Algorithm {
    pub name: &'static str,
    pub columns: Columns,
    /// Its own keys in an experiment's `[search]`.
    pub options: &'static [Setting],
    /// Whether it chooses its own methods and sizes. The task's `population` and `episodes` are then only where it begins.
    pub chooses_sizes: bool,
    /// What it does in a task and where it departs from the published method, as a paper would say it after "The search was".
    /// `[@key]` cites an entry of the report's `references.bib`.
    pub describe: fn(&Task<'_>) -> &'static str,
    pub unsupported: fn(&Task<'_>) -> Option<UnsupportedOption>,
    pub begin: fn(&Task<'_>) -> Box<dyn Optimiser>,
    pub restore: fn(&Task<'_>, serde_json::Value) -> serde_json::Result<Box<dyn Optimiser>>,
}

/// An option that an algorithm cannot honour in some task. It runs all the same, as if the option were `nearest`.
pub struct UnsupportedOption {
    pub option: &'static str,
    pub nearest: f64,
    /// What follows the option's name in an error.
    pub why: String,
}

/// What an optimiser is told at the start.
#[derive(Clone)]
pub struct Task<'a> {
    /// The first generation must hold this point.
    pub start: Array1<f64>,
    /// And these after it, as far as there is room.
    pub other_starts: Vec<Array1<f64>>,
    /// What each axis of the cube stands for.
    pub axes: Vec<Axis>,
    /// `None` unless several searches are to take turns on a network.
    pub network: Option<NetworkTask>,
    /// The share of each axis within which good points are likely to lie around `start`, up to 1. It scales
    /// every step size of an algorithm that does not go by the `axes`.
    pub reach: f64,
    /// Two or more.
    pub population: usize,
    /// For each genome.
    pub episodes: usize,
    /// In the order of [`Algorithm::options`].
    pub options: &'a [f64],
    pub seed: u64,
}

impl Task<'_> {
    /// The start, and then the others.
    pub(super) fn starts(&self) -> Vec<Array1<f64>> {
        [&self.start].into_iter().chain(&self.other_starts).cloned().collect()
    }
}

/// What an axis of the cube stands for. The genes come first, and the middle of a weight's axis is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Gene,
    /// A weight of a linear layer that treats left and right alike.
    Symmetric,
    /// Another weight of a linear layer.
    Asymmetric,
    /// A weight that is no part of a linear layer.
    Hidden,
}

impl Axis {
    pub fn is_linear(self) -> bool {
        matches!(self, Self::Symmetric | Self::Asymmetric)
    }
}

/// What it takes to run several searches of a network side by side.
#[derive(Clone)]
pub struct NetworkTask {
    /// The run's own start, from which a search can begin anew. In a later stage it is not the task's `start`.
    pub origin: Array1<f64>,
    /// Whether the genes must go on evolving by themselves too, with the origin's network, which is then silent.
    pub keeps_factors: bool,
    /// The genomes × episodes of earlier stages.
    pub work: u64,
}
