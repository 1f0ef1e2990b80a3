//! One generation, from asking the optimiser to telling it.

use serde::{Deserialize, Serialize};

use super::arena::{Arena, over_opponents};
use super::shortlist::{Candidate, Shortlist};
use super::{Experiment, Reference, References, Row};
use crate::error::Result;
use crate::eval::{Purpose, Seeds};
use crate::policy::{Origin, Policy};
use crate::search::{Optimiser, fitnesses, ranking};
use crate::stats::{mean, standard_deviation};

/// What one generation hands to the next, apart from the optimiser's own state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lineage {
    /// Generations finished.
    pub generation: u64,
    pub training_episodes: u64,
    pub curve_episodes: u64,
    shortlist: Shortlist,
}

pub struct Evolution {
    pub optimiser: Box<dyn Optimiser>,
    pub lineage: Lineage,
}

/// The winner of the shortlist.
pub struct Champion {
    pub policy: Policy,
    pub generation: u64,
}

impl Evolution {
    pub fn new(experiment: &Experiment) -> Self {
        Self { optimiser: (experiment.algorithm.begin)(&experiment.task()), lineage: Lineage::default() }
    }

    /// Plays a generation, and returns its row and its best genome. An error leaves everything as it was.
    pub fn advance(&mut self, arena: Arena<'_>) -> Result<(Row, Policy)> {
        let (experiment, lineage) = (arena.experiment, &mut self.lineage);
        let (budget, space, panel) = (experiment.budget(), experiment.space(), experiment.against.len());
        let generation = lineage.generation + 1;
        let asked = self.optimiser.ask();
        let genomes: Vec<Policy> =
            asked.rows().into_iter().map(|point| experiment.start.with_genome(space.genome(point))).collect();
        let scores =
            arena.score(&genomes, experiment.seeds(Purpose::Training, generation, budget.episodes))?;
        let fitness = fitnesses(scores.view());
        let ranking = ranking(&fitness);
        let best = &genomes[ranking[0]];
        let validation = if let Some(known) = lineage.shortlist.known_fitness(best.genes()) {
            arena.evaluator.progress().advance((panel * budget.curve_episodes) as u64);
            known
        } else {
            let fitness = arena.fitness(std::slice::from_ref(best), curve_seeds(experiment))?[0];
            lineage.curve_episodes += (panel * budget.curve_episodes) as u64;
            fitness
        };

        self.optimiser.tell(scores.view());
        let leaders = ranking.iter().take(budget.shortlist);
        let leaders = leaders.map(|&place| Candidate { generation, genes: genomes[place].genes().to_vec() });
        lineage.shortlist.update(leaders.collect(), validation, budget.shortlist);
        lineage.generation = generation;
        lineage.training_episodes += (genomes.len() * panel * budget.episodes) as u64;
        let present: Vec<f64> = fitness.iter().copied().flatten().collect();
        let row = Row {
            generation,
            episodes: lineage.training_episodes,
            best: fitness[ranking[0]],
            mean: mean(present.iter().copied()),
            sd: standard_deviation(&present),
            validation,
            best_so_far: lineage.shortlist.best_fitness(),
            validation_episodes: lineage.curve_episodes,
        };
        Ok((row, best.clone()))
    }

    /// The best of the shortlist, on seeds that neither training nor the curve has used. Needs a generation.
    pub fn champion(&self, arena: Arena<'_>) -> Result<Champion> {
        let (experiment, budget) = (arena.experiment, arena.experiment.budget());
        let candidates = self.lineage.shortlist.candidates(budget.shortlist);
        let mut policies: Vec<Policy> = candidates
            .iter()
            .map(|candidate| experiment.start.with_genome(candidate.genes.clone()))
            .collect();
        let seeds = experiment.seeds(Purpose::Validation, 0, budget.validation_episodes);
        let winner = ranking(&arena.fitness(&policies, seeds)?)[0];
        Ok(Champion {
            policy: policies.swap_remove(winner).named("champion"),
            generation: candidates[winner].generation,
        })
    }
}

fn curve_seeds(experiment: &Experiment) -> Seeds {
    experiment.seeds(Purpose::Curve, 0, experiment.budget().curve_episodes)
}

/// Scores the start and the paper's policies on the curve's seeds.
pub fn references(arena: Arena<'_>) -> Result<References> {
    let Experiment { start, objective, against, .. } = arena.experiment;
    let is_papers = |policy: &Policy| policy.as_preset().is_some_and(|preset| preset.origin == Origin::Paper);
    let papers = start.role().presets().filter(|preset| is_papers(preset) && preset != start);
    let mut policies = Vec::new();
    for policy in std::iter::once(start.clone()).chain(papers) {
        let by_opponent = arena.play(
            against.iter().map(|opponent| (&policy, opponent)),
            None,
            curve_seeds(arena.experiment),
        )?;
        policies.push(Reference {
            name: policy.name().to_owned(),
            fitness: mean(over_opponents(by_opponent.view())),
        });
    }
    let (world, unit) = (start.role().world.to_owned(), objective.metric.unit.to_owned());
    Ok(References { world, side: start.role().side, fitness: objective.to_string(), unit, policies })
}
