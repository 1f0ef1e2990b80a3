//! One evolving side of an experiment.

use ndarray::ArrayView1;

use crate::policy::{Origin, Policy, Role, Side};
use crate::search::Space;
use crate::world::Objective;

/// How far the search strays from a network's start, as a share of a weight's bounds. Weights that are all drawn
/// anew give actions that are always at their limits.
const NETWORK_REACH: f64 = 0.06;

#[derive(Clone, Debug)]
pub struct EvolvingSide {
    /// The policy that the champion is measured against first.
    pub start: Policy,
    /// The start, with the network that evolves if it had none. It behaves just as the start does.
    pub ancestor: Policy,
    /// The fixed opponents: the panel, or in coevolution the other side's start and the paper's policies.
    pub against: Vec<Policy>,
    /// At least one. The first is the fitness.
    pub objectives: Vec<Objective>,
    pub descriptors: Vec<Objective>,
    /// Places in the genome.
    pub frozen: Vec<usize>,
}

impl EvolvingSide {
    pub fn role(&self) -> Role {
        self.start.role()
    }

    pub fn side(&self) -> Side {
        self.role().side
    }

    pub fn fitness(&self) -> Objective {
        self.objectives[0]
    }

    /// What the optimiser is told of each episode.
    pub fn columns(&self) -> Vec<Objective> {
        [&self.objectives[..], &self.descriptors].concat()
    }

    pub fn space(&self) -> Space {
        Space::new(&self.ancestor.genome_layout(), self.ancestor.genome(), &self.frozen)
    }

    /// The policy at each of these points of the [space](Self::space).
    pub fn policies_at<'a>(&self, points: impl IntoIterator<Item = ArrayView1<'a, f64>>) -> Vec<Policy> {
        let space = self.space();
        points.into_iter().map(|point| self.ancestor.with_genome(space.genome(point))).collect()
    }

    /// Whether a genome from a file has the right length and is within its bounds.
    pub fn admits(&self, genome: &[f64]) -> bool {
        let layout = self.ancestor.genome_layout();
        genome.len() == layout.len()
            && layout.iter().zip(genome).all(|(gene, value)| gene.bounds().contains(value))
    }

    pub fn reach(&self) -> f64 {
        self.ancestor.network().map_or(1.0, |_| NETWORK_REACH)
    }

    /// The paper's policies for this side.
    pub fn papers(&self) -> impl Iterator<Item = Policy> {
        let is_papers =
            |policy: &Policy| policy.as_preset().is_some_and(|preset| preset.origin == Origin::Paper);
        self.role().presets().filter(is_papers)
    }

    /// The start, and then the paper's other policies for this side.
    pub fn benchmarks(&self) -> Vec<Policy> {
        let others = self.papers().filter(|preset| *preset != self.start);
        std::iter::once(self.start.clone()).chain(others).collect()
    }
}
