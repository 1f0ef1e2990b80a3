//! One generation of one side, from asking the optimiser to telling it.

use ndarray::{Array3, Axis};

use super::cost::limit_growth;
use super::event::{Event, Tell};
use super::evolution::Evolution;
use super::opponents::findings::Findings;
use super::panel::Panel;
use super::scorer::{Effort, Scorer};
use super::shortlist::Candidate;
use crate::error::Result;
use crate::eval::{Evaluator, Purpose};
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::store::logs::Entry;
use crate::run::store::logs::generations::{Row, StageName};
use crate::run::store::logs::genomes::GenomeRow;
use crate::run::store::logs::population::PopulationRow;
use crate::search::{fitnesses, genome_id, noise_share, ranking};
use crate::stats::{is_often_missing, mean, standard_deviation};

/// A generation that has been played, and that has changed nothing yet.
pub struct ScoredGeneration {
    scores: Array3<f64>,
    effort: Effort,
    findings: Findings,
    /// The generation's winner, and then any runners-up.
    leaders: Vec<Candidate>,
    entry: Entry,
}

/// How a generation's winner did on fresh seeds.
struct Validation {
    /// Its score as a team of its own.
    fitness: Option<f64>,
    /// Its lead over the paper's best in a shared team, if individuals are selected.
    lead: Option<f64>,
    /// The episodes that were played to learn these.
    episodes: u64,
}

impl Evolution {
    /// Plays the next generation against its opponents, and its winner against the fixed ones on fresh seeds. `all` has every
    /// side that evolves, and `next_round` this one's part of a round of a league that begins afterwards.
    ///
    /// Where the winner does not depend on the generation's scores, it plays at the same time.
    pub(super) fn play(
        &self,
        experiment: &Experiment,
        evaluator: &Evaluator,
        all: &[&Self],
        next_round: Option<Findings>,
    ) -> Result<ScoredGeneration> {
        let Self { evolving, optimiser, state, trend, .. } = self;
        let scorer = Scorer::new(experiment, evolving, evaluator);
        let sizes = self.sizes(experiment);
        let generation = state.generation + 1;
        let genomes = scorer.population(optimiser.ask())?;
        let seeds = experiment.seeds(Purpose::Training, generation, sizes.episodes);
        let panel = &self.panel(experiment, all);
        let train = || evolving.scoring.play(scorer.for_training(), &genomes, panel, seeds);
        let follow_up = |winner: &Policy| match next_round {
            None if panel.draws.is_some() => evaluator
                .join(|| self.validate(scorer, winner), || self.study_opponents(scorer, all, panel, winner)),
            known => Ok((self.validate(scorer, winner)?, known.unwrap_or_default())),
        };
        let ((scores, effort), leaders, (validation, findings)) =
            match evolving.scoring.foregone_winner(&**optimiser) {
                Some(point) => {
                    let leaders = evolving.policies_at([point.view()]);
                    let (trained, followed_up) = evaluator.join(train, || follow_up(&leaders[0]))?;
                    (trained, leaders, followed_up)
                }
                None => {
                    let (scores, effort) = train()?;
                    let count =
                        experiment.choice(evolving, state.training_episodes + effort.episodes).candidates;
                    let fittest = ranking(&fitnesses(scores.view())).into_iter().take(count);
                    let leaders = Vec::from_iter(fittest.map(|place| genomes[place].clone()));
                    let followed_up = follow_up(&leaders[0])?;
                    ((scores, effort), leaders, followed_up)
                }
            };
        let fitness = fitnesses(scores.view());
        let present = Vec::from_iter(fitness.iter().copied().flatten());
        let row = Row {
            generation,
            episodes: state.training_episodes + effort.episodes + findings.exploiter_episodes,
            best: fitness[ranking(&fitness)[0]],
            mean: mean(present.iter().copied()),
            sd: standard_deviation(&present),
            validation: validation.fitness,
            best_so_far: trend.best_so_far().into_iter().chain(validation.fitness).max_by(f64::total_cmp),
            validation_episodes: state.curve_episodes + validation.episodes + findings.probe_episodes,
            lead: validation.lead,
            stage: evolving.stages.are_several().then(|| StageName::of(&evolving.ancestor)),
        };

        let candidate = |policy| Candidate { generation, genes: evolving.genome(policy) };
        // Where searches take turns, the spread that is logged is the leader's, whichever of them played.
        let population =
            optimiser.other_population().map(|points| scorer.population(points.view())).transpose()?;
        let entry = Entry {
            row,
            winner: leaders[0].clone(),
            population: PopulationRow::new(
                &row,
                sizes,
                noise_share(scores.view()),
                population.as_ref().unwrap_or(&genomes),
                evolving,
                evaluator,
            )?,
            genomes: if experiment.records_genomes {
                self.genome_rows(&genomes, fitness)
            } else {
                Vec::new()
            },
        };
        Ok(ScoredGeneration {
            scores,
            effort,
            findings,
            leaders: leaders.iter().map(candidate).collect(),
            entry,
        })
    }

    fn validate(&self, scorer: Scorer<'_>, winner: &Policy) -> Result<Validation> {
        let Scorer { experiment, evolving, .. } = scorer;
        let count = experiment.curve_seeds(evolving, self.sizes(experiment));
        let has_lead = evolving.scoring.individuals().is_some();
        let episodes =
            (evolving.scoring.validated_teams(evolving) * experiment.fixed_pairings(evolving) * count) as u64;
        let seeds = experiment.seeds(Purpose::Curve, self.state.generation + 1, count);
        let winner = std::slice::from_ref(winner);
        let fitness = scorer.fitness(winner, &Panel::fixed(experiment, evolving), seeds)?[0];
        let lead = if has_lead { scorer.leads(&self.partner, winner, seeds)?[0] } else { None };
        Ok(Validation { fitness, lead, episodes })
    }

    fn genome_rows(&self, genomes: &[Policy], fitness: Vec<Option<f64>>) -> Vec<GenomeRow> {
        let points = self.optimiser.ask();
        let row = |(place, (policy, fitness)): (usize, (&Policy, _))| GenomeRow {
            id: genome_id(points.row(place)),
            parents: self.state.parents.get(place).copied().unwrap_or_default(),
            fitness,
            policy: self.evolving.layout.store(&policy.as_played()),
        };
        genomes.iter().zip(fitness).enumerate().map(row).collect()
    }

    /// Tells the optimiser of a generation, and returns what the logs need of it.
    pub fn advance(&mut self, scored: ScoredGeneration, experiment: &Experiment, tell: Tell<'_>) -> Entry {
        let ScoredGeneration { scores, effort, findings, leaders, entry } = scored;
        let row = entry.row;
        let sizes = self.sizes(experiment);
        let Self { evolving, optimiser, state, trend, .. } = self;
        let fitness = scores.index_axis(Axis(2), 0);
        let missing = fitness.iter().filter(|score| score.is_nan()).count();
        if is_often_missing(fitness.len() - missing, fitness.len()) {
            tell(Event::MissingScores {
                side: evolving,
                generation: row.generation,
                missing,
                all: fitness.len(),
            });
        }
        limit_growth(&mut **optimiser, sizes, effort, experiment.training_pairings(evolving));
        optimiser.tell(scores.view());
        trend.add(&row);
        // Scores on different seeds are ranked by a mean of several, or the list would keep the earliest flukes.
        state.shortlist.update(leaders, trend.level(), experiment.choice(evolving, row.episodes).candidates);
        state.generation = row.generation;
        state.training_episodes = row.episodes;
        state.curve_episodes = row.validation_episodes;
        self.remember(findings, &entry.winner, experiment);
        self.state.parents =
            if experiment.records_genomes { self.optimiser.parents().to_vec() } else { Vec::new() };
        entry
    }
}
