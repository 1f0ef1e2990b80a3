//! The searches that `auto` tries on a network. `docs/algorithms.md` says in which worlds each one pays. All constants are ours.

use serde::{Deserialize, Serialize};

use crate::search::breeding::Mutation;
use crate::search::optimiser::Axis;

/// Steps and mutations are standard deviations, as shares of an axis. A weight's axis is 8 long.
const GENE_MUTATION: Mutation = Mutation { rate: 0.05, size: 0.15 };
const WEIGHT_MUTATION_SIZE: f64 = 0.15;
const LINEAR_STEP: f64 = 0.03;
/// An output hears many hidden units, so each of their weights takes a smaller step.
const HIDDEN_STEP: f64 = 0.02;
const LEARNING_RATE: f64 = 0.4;

/// A method, the axes that it moves, and the point from which it begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recipe {
    /// The genetic algorithm on the genes and the linear layer together. It opens the search.
    JointGa,
    /// The genetic algorithm on the linear layer alone, without crossover, so that a lone large mutation survives whole.
    LinearGa,
    /// The evolution strategy on the genes, and on the weights that treat left and right alike.
    JointEs,
    /// The evolution strategy on the whole linear layer, on top of the best factors.
    LinearEs,
    /// The evolution strategy on the weights that treat left and right alike.
    SymmetricEs,
    /// The evolution strategy on everything, from the leader, with small steps.
    FineEs,
    /// The same with the usual steps.
    CoarseEs,
}

/// The challengers, in the order in which they come, over and over. Each has the least length of its round, in genomes ×
/// episodes. The symmetric search comes twice, since it finds the best region only about half of the time.
pub const CHALLENGERS: [(Recipe, u64); 7] = [
    (Recipe::LinearGa, 6000),
    (Recipe::JointEs, 6000),
    (Recipe::LinearEs, 6000),
    (Recipe::SymmetricEs, 14_000),
    (Recipe::SymmetricEs, 14_000),
    (Recipe::FineEs, 5000),
    (Recipe::CoarseEs, 5000),
];

/// Where a challenger begins.
pub enum Beginning {
    /// The run's start, so that it can find another region than the leader's.
    Origin,
    BestFactors,
    Leader,
}

/// The settings of a genetic algorithm.
pub struct Breeding {
    pub crossover_rate: f64,
    /// For each axis.
    pub mutations: Vec<Mutation>,
}

impl Recipe {
    pub fn beginning(self) -> Beginning {
        match self {
            Self::JointGa | Self::LinearGa | Self::JointEs | Self::SymmetricEs => Beginning::Origin,
            Self::LinearEs => Beginning::BestFactors,
            Self::FineEs | Self::CoarseEs => Beginning::Leader,
        }
    }

    fn moves(self, axis: Axis) -> bool {
        match self {
            Self::JointGa => axis != Axis::Hidden,
            Self::LinearGa | Self::LinearEs => axis.is_linear(),
            Self::JointEs => matches!(axis, Axis::Gene | Axis::Symmetric),
            Self::SymmetricEs => axis == Axis::Symmetric,
            Self::FineEs | Self::CoarseEs => true,
        }
    }

    /// How many weights it moves. Some recipes move none in a network that has no linear layer.
    pub fn weights(self, axes: &[Axis]) -> usize {
        axes.iter().filter(|&&axis| axis != Axis::Gene && self.moves(axis)).count()
    }

    pub fn breeds(self) -> bool {
        matches!(self, Self::JointGa | Self::LinearGa)
    }

    /// A child has a few large mutations of its weights, however many weights there are.
    pub fn breeding(self, axes: &[Axis]) -> Breeding {
        let (crossover_rate, mutated_weights) = if self == Self::JointGa { (0.9, 5.0) } else { (0.0, 3.0) };
        let rate = mutated_weights / self.weights(axes) as f64;
        let mutation = |&axis: &Axis| match axis {
            _ if !self.moves(axis) => Mutation { rate: 0.0, size: 0.0 },
            Axis::Gene => GENE_MUTATION,
            _ => Mutation { rate, size: WEIGHT_MUTATION_SIZE },
        };
        Breeding { crossover_rate, mutations: axes.iter().map(mutation).collect() }
    }

    /// The step of an evolution strategy along each axis.
    pub fn steps(self, axes: &[Axis]) -> Vec<f64> {
        let scale = if self == Self::FineEs { 0.35 } else { 1.0 };
        // The genes of a paper's policy have far to go, and a leader's have not.
        let gene_step = if self == Self::JointEs { 0.08 } else { 0.03 };
        let step = |&axis: &Axis| match axis {
            _ if !self.moves(axis) => 0.0,
            Axis::Gene => gene_step,
            Axis::Symmetric | Axis::Asymmetric => LINEAR_STEP,
            Axis::Hidden => HIDDEN_STEP,
        };
        axes.iter().map(|axis| scale * step(axis)).collect()
    }

    /// That of an evolution strategy after so many `generations`. The whole linear layer is the search for worlds with
    /// little noise, so it begins with long moves.
    pub fn learning_rate(self, generations: u64) -> f64 {
        if self == Self::LinearEs && generations < 60 { 2.0 * LEARNING_RATE } else { LEARNING_RATE }
    }
}
