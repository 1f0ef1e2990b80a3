//! What an optimiser is told of a side's present stage.

use super::Experiment;
use super::evolving_side::EvolvingSide;
use crate::eval::Purpose;
use crate::policy::Policy;
use crate::search::{Axis, NetworkTask, Task};

/// How far the search strays from a network's start, as a share of a weight's bounds. Weights that are all drawn
/// anew give actions that are always at their limits.
const NETWORK_REACH: f64 = 0.06;

impl Experiment {
    /// As if the present stage of the side were the first.
    pub(crate) fn task(&self, evolving: &EvolvingSide) -> Task<'_> {
        let space = evolving.space();
        let start = space.start();
        let has_network = evolving.ancestor.network().is_some();
        let stages = evolving.start_in_each_stage();
        let origin = stages.last().filter(|last| last.shape() == evolving.ancestor.shape());
        let origin = origin.map_or_else(|| start.clone(), |origin| space.point(&evolving.genome(origin)));
        // Only the stage straight after the factors' own keeps them evolving.
        let follows_factors = matches!(&stages[..], [first, own] if first.network().is_none() && own.shape() == evolving.ancestor.shape());
        let network =
            NetworkTask { origin, keeps_factors: follows_factors && self.keeps_factors(evolving), work: 0 };
        Task {
            axes: evolving.axes(start.len(), &stages),
            network: Some(network).filter(|_| has_network && self.has_portfolio(evolving)),
            start,
            other_starts: evolving.other_points(),
            reach: if has_network { NETWORK_REACH } else { 1.0 },
            population: self.budget().population,
            episodes: self.budget().episodes,
            options: &self.options,
            seed: self.seeds(Purpose::Search, 0, self.sides.len()).get(evolving.place),
        }
    }

    /// Whether several searches take turns on the side's networks. Individuals must stay one population.
    pub(crate) fn has_portfolio(&self, evolving: &EvolvingSide) -> bool {
        self.algorithm.chooses_sizes
            && evolving.stages.network.is_some()
            && evolving.scoring.individuals().is_none()
    }

    /// Whether the factors go on evolving by themselves beside the first network, so that they need not stall before it.
    pub(crate) fn keeps_factors(&self, evolving: &EvolvingSide) -> bool {
        self.has_portfolio(evolving) && evolving.stages.is_staged && evolving.stages.evolves_genes
    }
}

impl EvolvingSide {
    /// The start as each stage up to the present one would have it.
    fn start_in_each_stage(&self) -> Vec<Policy> {
        let first = self.in_first_stage(&self.start.clone().with_traits_like(&self.ancestor)).ok();
        let all = first.into_iter().flat_map(|first| self.through_stages(first));
        all.take_while(|policy| policy.weights().len() <= self.ancestor.weights().len()).collect()
    }

    /// What each of so many axes stands for. A network that grew from a linear layer has that layer's weights first.
    fn axes(&self, count: usize, stages: &[Policy]) -> Vec<Axis> {
        let linear = stages.iter().filter_map(Policy::shape).find(|shape| shape.hidden.is_empty());
        let symmetric =
            linear.zip(self.layout.signals.as_ref()).map(|(shape, names)| names.symmetric_weights(shape));
        let mut axes = vec![Axis::Gene; count - self.weight_count()];
        axes.extend(
            symmetric.into_iter().flatten().map(|is| if is { Axis::Symmetric } else { Axis::Asymmetric }),
        );
        axes.resize(count, Axis::Hidden);
        axes
    }
}
