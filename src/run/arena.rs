//! Scoring policies of the evolving side.

use ndarray::{Array2, Array3, ArrayView2, Axis};

use super::Experiment;
use crate::error::Result;
use crate::eval::{Evaluator, Pairing, Seeds};
use crate::policy::Policy;
use crate::search::fitnesses;
use crate::stats::mean;

/// An experiment, and the means to play it.
#[derive(Clone, Copy)]
pub struct Arena<'a> {
    pub experiment: &'a Experiment,
    pub evaluator: &'a Evaluator,
}

impl Arena<'_> {
    /// The scores of `genomes` against the panel, by genome, episode and objective.
    pub fn score(self, genomes: &[Policy], seeds: Seeds) -> Result<Array3<f64>> {
        let Experiment { against, start, .. } = self.experiment;
        let matches =
            genomes.iter().flat_map(|genome| against.iter().map(move |opponent| (genome, opponent)));
        let by_pairing = self.play(matches, Some(start), seeds)?;
        let by_genome =
            by_pairing.axis_chunks_iter(Axis(0), against.len()).flat_map(over_opponents).collect();
        Ok(Array3::from_shape_vec((genomes.len(), seeds.count, 1), by_genome)
            .expect("one score for each seed"))
    }

    /// Each genome's mean score.
    pub fn fitness(self, genomes: &[Policy], seeds: Seeds) -> Result<Vec<Option<f64>>> {
        Ok(fitnesses(self.score(genomes, seeds)?.view()))
    }

    /// The fitness of each (policy, opponent) on each seed. Rehearsals are held for the `stand_in`, if given.
    pub fn play<'a>(
        self,
        matches: impl IntoIterator<Item = (&'a Policy, &'a Policy)>,
        stand_in: Option<&'a Policy>,
        seeds: Seeds,
    ) -> Result<Array2<f64>> {
        let (Experiment { settings, objective, .. }, side) = (self.experiment, self.experiment.side());
        let pairing = |(policy, opponent)| {
            let (prey, predator) = side.arrange(policy, opponent);
            Pairing {
                settings,
                prey,
                predator,
                rehearsed_as: side.arrange(stand_in.unwrap_or(policy), opponent),
            }
        };
        let played = self.evaluator.play(&matches.into_iter().map(pairing).collect::<Vec<_>>(), seeds)?;
        Ok(played.metrics.index_axis(Axis(2), objective.place).mapv(|value| objective.fitness(value)))
    }
}

/// From fitness by opponent and seed, the mean on each seed over the opponents that gave one.
pub fn over_opponents(fitness: ArrayView2<'_, f64>) -> Vec<f64> {
    fitness.columns().into_iter().map(|seed| mean(seed.iter().copied()).unwrap_or(f64::NAN)).collect()
}
