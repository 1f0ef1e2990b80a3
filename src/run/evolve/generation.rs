//! One generation of one side, from asking the optimiser to telling it.

use ndarray::{Array3, Axis};
use serde::{Deserialize, Serialize};

use super::hall_of_fame::HallOfFame;
use super::scorer::Scorer;
use super::shortlist::{Candidate, Shortlist};
use crate::error::Result;
use crate::eval::Purpose;
use crate::policy::Policy;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::{Experiment, MAX_GENERATIONS};
use crate::run::store::generations::Row;
use crate::run::store::references::{Reference, References};
use crate::search::{Optimiser, fitnesses, ranking};
use crate::stats::{is_often_missing, mean, standard_deviation};

/// What one generation hands to the next, apart from the optimiser's own state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SideState {
    /// Generations finished.
    pub generation: u64,
    pub training_episodes: u64,
    pub curve_episodes: u64,
    pub shortlist: Shortlist,
    /// Empty unless both sides evolve.
    pub hall: HallOfFame,
}

impl SideState {
    /// Whether a run of this side could have left it after `generation`.
    pub fn fits(&self, evolving: &EvolvingSide, generation: u64) -> bool {
        let is_sound =
            |one: &Candidate| (1..=generation).contains(&one.generation) && evolving.admits(&one.genes);
        self.generation == generation
            && generation <= MAX_GENERATIONS.into()
            && self.training_episodes.max(self.curve_episodes) < 1 << 60
            && (generation == 0 || self.shortlist.all().next().is_some())
            && self.shortlist.all().all(is_sound)
            && self.hall.fits(is_sound)
    }
}

/// The search of one side.
pub struct Evolution {
    pub optimiser: Box<dyn Optimiser>,
    pub state: SideState,
}

/// A generation that has been played, and that has changed nothing yet.
pub struct ScoredGeneration {
    scores: Array3<f64>,
    /// The generation's winner, and then the fittest of the rest.
    leaders: Vec<Candidate>,
    row: Row,
}

impl ScoredGeneration {
    /// A warning, if many of the generation's episodes lack the fitness. It is no error, since a later genome may
    /// bring about what the metric measures.
    pub fn warning(&self, evolving: &EvolvingSide) -> Option<String> {
        let (scores, generation) = (self.scores.index_axis(Axis(2), 0), self.row.generation);
        let (missing, all) = (scores.iter().filter(|score| score.is_nan()).count(), scores.len());
        let metric = evolving.fitness().metric.name;
        if missing == all {
            return Some(format!(
                "no episode of generation {generation} had `{metric}`, so there is nothing to select on; if these \
                 settings rule it out, stop, and change them or `fitness`"
            ));
        }
        is_often_missing(all - missing, all).then_some(format!(
            "`{metric}` is missing in {missing} of the {all} episodes of generation {generation}. A fitness counts \
             only the episodes that have it, so a policy can score well by avoiding most of them; if that is not \
             what you want, stop, and choose a `fitness` that every episode has"
        ))
    }
}

impl Evolution {
    pub fn new(experiment: &Experiment, evolving: &EvolvingSide) -> Self {
        Self {
            optimiser: (experiment.algorithm.begin)(&experiment.task(evolving)),
            state: SideState::default(),
        }
    }

    /// Plays the next generation against `opponents`, and its winner against the fixed ones on the curve's seeds.
    pub fn play(&self, scorer: Scorer<'_>, opponents: &[Policy]) -> Result<ScoredGeneration> {
        let (Scorer { experiment, evolving, evaluator, .. }, state) = (scorer, &self.state);
        let (budget, generation) = (experiment.budget(), state.generation + 1);
        let genomes = evolving.policies_at(self.optimiser.ask().rows());
        let seeds = experiment.seeds(Purpose::Training, generation, budget.episodes);
        let scores = scorer.for_training().score(&genomes, opponents, seeds)?;
        let fitness = fitnesses(scores.view());
        let ranking = ranking(&fitness);
        let winner = self.optimiser.favourite().unwrap_or(ranking[0]);

        let curve = (experiment.fixed_pairings(evolving) * budget.curve_episodes) as u64;
        let (validation, spent) = match state.shortlist.known_fitness(genomes[winner].genome()) {
            Some(known) => {
                evaluator.progress().advance(curve);
                (known, 0)
            }
            None => (curve_fitness(scorer, &genomes[winner..=winner])?[0], curve),
        };
        let present: Vec<f64> = fitness.iter().copied().flatten().collect();
        let trained = genomes.len() * experiment.training_pairings(evolving) * budget.episodes;
        let row = Row {
            generation,
            episodes: state.training_episodes + trained as u64,
            best: fitness[ranking[0]],
            mean: mean(present.iter().copied()),
            sd: standard_deviation(&present),
            validation,
            best_so_far: state.shortlist.best_fitness().into_iter().chain(validation).max_by(f64::total_cmp),
            validation_episodes: state.curve_episodes + spent,
        };
        let leaders = std::iter::once(winner).chain(ranking.into_iter().filter(|&place| place != winner));
        let leaders = leaders.map(|place| Candidate { generation, genes: genomes[place].genome().to_vec() });
        Ok(ScoredGeneration { scores, leaders: leaders.take(budget.shortlist).collect(), row })
    }

    /// Tells the optimiser of a generation, and returns its row and winner.
    pub fn advance(
        &mut self,
        ScoredGeneration { scores, leaders, row }: ScoredGeneration,
        experiment: &Experiment,
        evolving: &EvolvingSide,
    ) -> (Row, Policy) {
        let (state, budget, winner) = (&mut self.state, experiment.budget(), leaders[0].policy(evolving));
        self.optimiser.tell(scores.view());
        if experiment.is_coevolution() {
            state.hall.admit(leaders[0].clone(), budget.hall_of_fame);
        }
        state.shortlist.update(leaders, row.validation, budget.shortlist);
        (state.generation, state.training_episodes, state.curve_episodes) =
            (row.generation, row.episodes, row.validation_episodes);
        (row, winner)
    }
}

/// Each policy's fitness against the fixed opponents, on the curve's seeds.
fn curve_fitness(scorer: Scorer<'_>, policies: &[Policy]) -> Result<Vec<Option<f64>>> {
    let seeds = scorer.experiment.seeds(Purpose::Curve, 0, scorer.experiment.budget().curve_episodes);
    scorer.fitness(policies, &scorer.evolving.against, seeds)
}

/// Scores the start and the paper's policies on the curve's seeds.
pub fn references(scorer: Scorer<'_>) -> Result<References> {
    let (evolving, benchmarks) = (scorer.evolving, scorer.evolving.benchmarks());
    let reference = |(policy, fitness): (&Policy, _)| Reference { name: policy.name().to_owned(), fitness };
    Ok(References {
        world: evolving.role().world.to_owned(),
        side: evolving.side(),
        fitness: evolving.fitness().to_string(),
        unit: evolving.fitness().metric.unit.to_owned(),
        exact_curve: true,
        policies: benchmarks.iter().zip(curve_fitness(scorer, &benchmarks)?).map(reference).collect(),
    })
}
