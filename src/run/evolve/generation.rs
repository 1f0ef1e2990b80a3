//! One generation of one side, from asking the optimiser to telling it.

use ndarray::{Array3, Axis};
use serde::{Deserialize, Serialize};

use super::hall_of_fame::HallOfFame;
use super::scorer::Scorer;
use super::shortlist::{Candidate, Shortlist};
use crate::error::Result;
use crate::eval::{Purpose, Seeds};
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::store::generations::Row;
use crate::run::store::references::{Reference, References};
use crate::search::{Optimiser, fitnesses, ranking};
use crate::stats::{is_often_missing, mean, standard_deviation};

/// What one generation hands to the next, apart from the optimiser's own state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lineage {
    /// Generations finished.
    pub generation: u64,
    pub training_episodes: u64,
    pub curve_episodes: u64,
    pub shortlist: Shortlist,
    /// Empty unless both sides evolve.
    pub hall: HallOfFame,
}

impl Lineage {
    /// Whether a run of this side could have left it after `generation`.
    pub fn fits(&self, evolving: &EvolvingSide, generation: u64) -> bool {
        let layout = evolving.ancestor.genome_layout();
        let is_sound = |candidate: &Candidate| {
            (1..=generation).contains(&candidate.generation)
                && candidate.genes.len() == layout.len()
                && layout.iter().zip(&candidate.genes).all(|(gene, value)| gene.bounds().contains(value))
        };
        self.generation == generation
            && generation <= crate::run::experiment::MAX_GENERATIONS.into()
            && self.training_episodes.max(self.curve_episodes) < 1 << 60
            && (generation == 0 || self.shortlist.all().next().is_some())
            && self.shortlist.all().all(is_sound)
            && self.hall.fits(is_sound)
    }
}

pub struct Evolution {
    pub optimiser: Box<dyn Optimiser>,
    pub lineage: Lineage,
}

/// A generation that has been played, and that has changed nothing yet.
pub struct Round {
    scores: Array3<f64>,
    /// The generation's winner, and then the fittest of the rest.
    leaders: Vec<Candidate>,
    row: Row,
}

impl Round {
    /// A warning, if many of the generation's episodes lack the fitness. It is no error, since a later genome may
    /// bring about what the metric measures.
    pub fn warning(&self, evolving: &EvolvingSide) -> Option<String> {
        let (scores, generation) = (self.scores.index_axis(Axis(2), 0), self.row.generation);
        let (missing, all) = (scores.iter().filter(|score| score.is_nan()).count(), scores.len());
        let metric = evolving.fitness().metric.name;
        if missing == all {
            Some(format!(
                "no episode of generation {generation} had `{metric}`, so there is nothing to select on; if these \
                 settings rule it out, stop, and change them or `fitness`"
            ))
        } else {
            is_often_missing(all - missing, all).then(|| {
                format!(
                    "`{metric}` is missing in {missing} of the {all} episodes of generation {generation}. A fitness \
                     counts only the episodes that have it, so a policy can score well by avoiding most of them; if \
                     that is not what you want, stop, and choose a `fitness` that every episode has"
                )
            })
        }
    }
}

impl Evolution {
    pub fn new(experiment: &Experiment, evolving: &EvolvingSide) -> Self {
        Self {
            optimiser: (experiment.algorithm.begin)(&experiment.task(evolving)),
            lineage: Lineage::default(),
        }
    }

    /// Plays the next generation against `opponents`, and its winner against the fixed ones on the curve's seeds.
    pub fn play(&self, scorer: Scorer<'_>, opponents: &[Policy]) -> Result<Round> {
        let (Scorer { experiment, evolving, evaluator, .. }, lineage) = (scorer, &self.lineage);
        let (budget, space, settings_sets) =
            (experiment.budget(), evolving.space(), experiment.settings_sets().len());
        let (generation, asked) = (lineage.generation + 1, self.optimiser.ask());
        let genomes: Vec<Policy> = asked
            .rows()
            .into_iter()
            .map(|point| evolving.ancestor.with_genome(space.genome(point)))
            .collect();
        let seeds = experiment.seeds(Purpose::Training, generation, budget.episodes);
        let scores = scorer.for_training().score(&genomes, opponents, seeds)?;
        let fitness = fitnesses(scores.view());
        let ranking = ranking(&fitness);
        let winner = self.optimiser.favourite().unwrap_or(ranking[0]);

        let curve = (evolving.against.len() * settings_sets * budget.curve_episodes) as u64;
        let (validation, spent) = if let Some(known) =
            lineage.shortlist.known_fitness(genomes[winner].genome())
        {
            evaluator.progress().advance(curve);
            (known, 0)
        } else {
            (scorer.fitness(&genomes[winner..=winner], &evolving.against, curve_seeds(experiment))?[0], curve)
        };
        let present: Vec<f64> = fitness.iter().copied().flatten().collect();
        let row = Row {
            generation,
            episodes: lineage.training_episodes
                + (genomes.len() * opponents.len() * settings_sets * budget.episodes) as u64,
            best: fitness[ranking[0]],
            mean: mean(present.iter().copied()),
            sd: standard_deviation(&present),
            validation,
            best_so_far: lineage
                .shortlist
                .best_fitness()
                .into_iter()
                .chain(validation)
                .max_by(f64::total_cmp),
            validation_episodes: lineage.curve_episodes + spent,
        };
        let leaders = std::iter::once(winner).chain(ranking.into_iter().filter(|&place| place != winner));
        let leaders = leaders.map(|place| Candidate { generation, genes: genomes[place].genome().to_vec() });
        Ok(Round { scores, leaders: leaders.take(budget.shortlist).collect(), row })
    }

    /// Moves on to the next generation, and returns the round's row and winner.
    pub fn absorb(
        &mut self,
        Round { scores, leaders, row }: Round,
        experiment: &Experiment,
        evolving: &EvolvingSide,
    ) -> (Row, Policy) {
        let (lineage, budget, winner) = (&mut self.lineage, experiment.budget(), leaders[0].policy(evolving));
        self.optimiser.tell(scores.view());
        if experiment.is_coevolution() {
            lineage.hall.admit(leaders[0].clone(), budget.hall_of_fame);
        }
        lineage.shortlist.update(leaders, row.validation, budget.shortlist);
        (lineage.generation, lineage.training_episodes, lineage.curve_episodes) =
            (row.generation, row.episodes, row.validation_episodes);
        (row, winner)
    }
}

fn curve_seeds(experiment: &Experiment) -> Seeds {
    experiment.seeds(Purpose::Curve, 0, experiment.budget().curve_episodes)
}

/// Scores the start and the paper's policies on the curve's seeds.
pub fn references(scorer: Scorer<'_>) -> Result<References> {
    let (evolving, benchmarks) = (scorer.evolving, scorer.evolving.benchmarks());
    let fitness = scorer.fitness(&benchmarks, &evolving.against, curve_seeds(scorer.experiment))?;
    let named = benchmarks
        .iter()
        .zip(fitness)
        .map(|(policy, fitness)| Reference { name: policy.name().to_owned(), fitness });
    Ok(References {
        world: evolving.role().world.to_owned(),
        side: evolving.side(),
        fitness: evolving.fitness().to_string(),
        unit: evolving.fitness().metric.unit.to_owned(),
        approximate_training: scorer.is_training_approximate(),
        policies: named.collect(),
    })
}
