//! Scoring policies of an evolving side.

use ndarray::{Array2, Array3, ArrayView3, Axis, stack};

use crate::error::Result;
use crate::eval::{Evaluator, Pairing, Seeds};
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::search::fitnesses;
use crate::stats::mean;
use crate::world::Settings;

/// One side of an experiment, and the means to play it.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    pub experiment: &'a Experiment,
    pub evolving: &'a EvolvingSide,
    pub evaluator: &'a Evaluator,
}

/// A policy of the side's side, an opponent, and where they meet.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub policy: &'a Policy,
    pub opponent: &'a Policy,
    pub settings: &'a Settings,
}

/// For whom the calibrations of a batch are held.
#[derive(Clone, Copy)]
pub enum Calibrated {
    /// The policies themselves, as in `compare`.
    Exactly,
    /// The start of its side, in place of each evolved policy, so that one calibration serves them all.
    AsStarts,
}

impl<'a> Scorer<'a> {
    /// By genome, episode and column, the mean over `opponents` and over the experiment's sets of settings.
    pub fn score(
        self,
        genomes: &[Policy],
        opponents: &[Policy],
        calibrated: Calibrated,
        seeds: Seeds,
    ) -> Result<Array3<f64>> {
        let matches: Vec<_> = genomes.iter().flat_map(|genome| self.matches(genome, opponents)).collect();
        let played = self.play(&matches, calibrated, seeds)?;
        let pooled: Vec<_> =
            played.axis_chunks_iter(Axis(0), matches.len() / genomes.len()).map(pool).collect();
        Ok(stack(Axis(0), &pooled.iter().map(|scores| scores.view()).collect::<Vec<_>>())
            .expect("one shape for all"))
    }

    /// Each genome's mean of the first objective.
    pub fn fitness(
        self,
        genomes: &[Policy],
        opponents: &[Policy],
        calibrated: Calibrated,
        seeds: Seeds,
    ) -> Result<Vec<Option<f64>>> {
        Ok(fitnesses(self.score(genomes, opponents, calibrated, seeds)?.view()))
    }

    /// A policy against each opponent, in each set of settings.
    pub fn matches(self, policy: &'a Policy, opponents: &'a [Policy]) -> impl Iterator<Item = Match<'a>> {
        let settings_sets = self.experiment.settings_sets();
        opponents.iter().flat_map(move |opponent| {
            settings_sets.iter().map(move |settings| Match { policy, opponent, settings })
        })
    }

    /// Scores by match, episode and column.
    pub fn play(self, matches: &[Match<'a>], calibrated: Calibrated, seeds: Seeds) -> Result<Array3<f64>> {
        let (evolving, side) = (self.evolving, self.evolving.side());
        let rival = self.experiment.sides.iter().find(|other| other.side() != side);
        let pairing = |&Match { policy, opponent, settings }: &Match<'a>| {
            let (prey, predator) = side.arrange(policy, opponent);
            let calibrated_as = match (calibrated, rival) {
                (Calibrated::Exactly, _) => (prey, predator),
                (_, Some(rival)) if !evolving.against.contains(opponent) => {
                    side.arrange(&evolving.start, &rival.start)
                }
                _ => side.arrange(&evolving.start, opponent),
            };
            Pairing { settings, prey, predator, calibrated_as }
        };
        let played = self.evaluator.play(&matches.iter().map(pairing).collect::<Vec<_>>(), seeds)?;
        let columns = evolving.columns();
        Ok(Array3::from_shape_fn((matches.len(), seeds.count, columns.len()), |(number, episode, column)| {
            columns[column].fitness(played.metrics[[number, episode, columns[column].place]])
        }))
    }
}

/// From scores by match, episode and column, the mean over the matches that gave one.
pub fn pool(scores: ArrayView3<'_, f64>) -> Array2<f64> {
    scores.map_axis(Axis(0), |matches| mean(matches.iter().copied()).unwrap_or(f64::NAN))
}
