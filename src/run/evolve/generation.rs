//! One generation of one side, from asking the optimiser to telling it.

use ndarray::{Array3, Axis};

use super::evolution::Evolution;
use super::scorer::Scorer;
use super::shortlist::Candidate;
use crate::error::Result;
use crate::eval::{Evaluator, Purpose};
use crate::policy::{Policy, Team};
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::store::logs::Entry;
use crate::run::store::logs::generations::{Row, StageName};
use crate::run::store::logs::genomes::GenomeRow;
use crate::run::store::logs::population::PopulationRow;
use crate::search::{fitnesses, genome_id, most_typical, noise_share, ranking};
use crate::stats::{is_often_missing, mean, standard_deviation};

/// No generation grows past this many agent-steps, which take one core about a minute, or past this many episodes.
/// That bounds what a stop loses, without a look at the clock.
const MOST_AGENT_STEPS: f64 = 5e8;
const MOST_EPISODES: f64 = 1e5;

/// A generation that has been played, and that has changed nothing yet.
pub struct ScoredGeneration {
    scores: Array3<f64>,
    agent_steps: u64,
    /// The generation's winner, and then the fittest of the rest.
    leaders: Vec<Candidate>,
    entry: Entry,
}

/// How a generation's winner did on the curve's seeds.
struct Validation {
    /// As a team of its own.
    fitness: Option<f64>,
    /// Over the paper's best in a shared team, if individuals are selected.
    lead: Option<f64>,
    /// Those that were played to learn it.
    episodes: u64,
}

impl ScoredGeneration {
    /// A warning, if many of the generation's episodes lack the fitness. It is no error, since a later genome may
    /// bring about what the metric measures.
    pub fn warning(&self, evolving: &EvolvingSide) -> Option<String> {
        let (scores, generation) = (self.scores.index_axis(Axis(2), 0), self.entry.row.generation);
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
    /// Plays the next generation against `opponents`, and its winner against the fixed ones on the curve's seeds.
    pub fn play(
        &self,
        experiment: &Experiment,
        evaluator: &Evaluator,
        opponents: &[Team],
    ) -> Result<ScoredGeneration> {
        let Self { evolving, optimiser, state, trend, .. } = self;
        let (scorer, sizes, generation) =
            (Scorer::new(experiment, evolving, evaluator), self.sizes(experiment), state.generation + 1);
        let genomes = evolving.policies_at(optimiser.ask().rows());
        let seeds = experiment.seeds(Purpose::Training, generation, sizes.episodes);
        let (scores, agent_steps) = match evolving.individuals {
            Some(selection) => scorer.for_training().score_individuals(selection, &genomes, seeds)?,
            None => scorer.for_training().score_and_count(&genomes, opponents, seeds)?,
        };
        let fitness = fitnesses(scores.view());
        let ranking = ranking(&fitness);
        // The fittest individual is often one that cheats on the others, and so is not what evolves.
        let winner = match evolving.individuals {
            Some(_) => most_typical(optimiser.ask().view()),
            None => optimiser.favourite().unwrap_or(ranking[0]),
        };

        let Validation { fitness: validation, lead, episodes: spent } =
            self.validate(scorer, &genomes[winner])?;
        let present: Vec<f64> = fitness.iter().copied().flatten().collect();
        let row = Row {
            generation,
            episodes: state.training_episodes + self.training_episodes(experiment),
            best: fitness[ranking[0]],
            mean: mean(present.iter().copied()),
            sd: standard_deviation(&present),
            validation,
            best_so_far: trend.best_so_far().into_iter().chain(validation).max_by(f64::total_cmp),
            validation_episodes: state.curve_episodes + spent,
            lead,
            stage: experiment.sides[0].has_stages().then(|| StageName::of(&evolving.ancestor)),
        };

        // A sample that noise has favoured is seldom as good as the average that `auto` believes in.
        let is_winner_alone = experiment.algorithm.chooses_sizes && optimiser.favourite().is_some();
        let count = if is_winner_alone { 1 } else { experiment.choice(evolving, row.episodes).candidates };
        let leaders = std::iter::once(winner).chain(ranking.into_iter().filter(|&place| place != winner));
        let leaders = leaders
            .take(count)
            .map(|place| Candidate { generation, genes: evolving.genome(&genomes[place]) });
        let leaders = leaders.collect();

        let (diversity, genes) = PopulationRow::spread_of(&genomes, &evolving.traits, &evolving.frozen);
        let population = PopulationRow {
            generation,
            episodes: row.episodes,
            population: sizes.population,
            episodes_each: sizes.episodes,
            noise: noise_share(scores.view()),
            diversity,
            genes,
        };
        let winner = genomes[winner].clone();
        let genomes =
            if experiment.records_genomes { self.genome_rows(genomes, fitness) } else { Vec::new() };
        Ok(ScoredGeneration {
            scores,
            agent_steps,
            leaders,
            entry: Entry { row, winner, population, genomes },
        })
    }

    fn validate(&self, scorer: Scorer<'_>, winner: &Policy) -> Result<Validation> {
        let Scorer { experiment, evolving, evaluator, .. } = scorer;
        let (count, is_fresh) =
            (experiment.curve_seeds(self.sizes(experiment)), experiment.has_fresh_curve());
        let episodes = (experiment.fixed_pairings(evolving) * count) as u64;
        if !is_fresh
            && evolving.individuals.is_none()
            && let Some(known) = self.state.shortlist.known_fitness(&evolving.genome(winner))
        {
            evaluator.progress().advance(episodes);
            return Ok(Validation { fitness: known, lead: None, episodes: 0 });
        }
        let seeds =
            experiment.seeds(Purpose::Curve, if is_fresh { self.state.generation + 1 } else { 0 }, count);
        let winner = std::slice::from_ref(winner);
        let fitness = scorer.fitness(winner, &evolving.against, seeds)?[0];
        Ok(match evolving.individuals {
            Some(_) => Validation {
                fitness,
                lead: scorer.leads(&self.partner, winner, seeds)?[0],
                episodes: 2 * episodes,
            },
            None => Validation { fitness, lead: None, episodes },
        })
    }

    fn genome_rows(&self, genomes: Vec<Policy>, fitness: Vec<Option<f64>>) -> Vec<GenomeRow> {
        let points = self.optimiser.ask();
        let row = |(place, (policy, fitness))| {
            let parents = self.state.parents.get(place).copied().unwrap_or_default();
            GenomeRow { id: genome_id(points.row(place)), parents, fitness, policy }
        };
        genomes.into_iter().zip(fitness).enumerate().map(row).collect()
    }

    /// Tells the optimiser of a generation, and returns what the logs need of it.
    pub fn advance(&mut self, scored: ScoredGeneration, experiment: &Experiment) -> Entry {
        let (
            Self { evolving, optimiser, state, trend, .. },
            ScoredGeneration { scores, agent_steps, leaders, entry },
        ) = (self, scored);
        let (row, (genomes, episodes, _)) = (entry.row, scores.dim());
        let by_steps = MOST_AGENT_STEPS * (genomes * episodes) as f64 / agent_steps.max(1) as f64;
        optimiser.limit(by_steps.min(MOST_EPISODES / experiment.training_pairings(evolving) as f64) as usize);
        optimiser.tell(scores.view());
        trend.add(&row);
        if experiment.is_coevolution() {
            state.hall.admit(leaders[0].clone(), experiment.budget().hall_of_fame);
        }
        // Scores on different seeds are ranked by a mean of several, or the list would keep the earliest flukes.
        let merit = if experiment.has_fresh_curve() { trend.level() } else { row.merit() };
        state.shortlist.update(leaders, merit, experiment.choice(evolving, row.episodes).candidates);
        state.parents = if experiment.records_genomes { optimiser.parents().to_vec() } else { Vec::new() };
        (state.generation, state.training_episodes, state.curve_episodes) =
            (row.generation, row.episodes, row.validation_episodes);
        entry
    }
}
