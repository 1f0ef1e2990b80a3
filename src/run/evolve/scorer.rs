//! Scoring policies of an evolving side.

use std::ops::Range;

use ndarray::{Array2, Array3, ArrayView3, Axis, s};

use crate::error::Result;
use crate::eval::{Evaluator, Pairing, Played, Seeds};
use crate::policy::{Policy, Team};
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::scoring::Scoring;
use crate::search::fitnesses;
use crate::stats::Estimate;
use crate::world::{Objective, Settings};

/// Many policies are scored in batches of about this many episodes, which bounds the memory that they take.
pub(super) const BATCH_EPISODES: usize = 20_000;

/// Opponents, each with its weight in a genome's mean score.
pub struct Panel(pub Vec<(Team, f64)>);

impl Panel {
    pub fn even(teams: impl IntoIterator<Item = Team>) -> Self {
        Self(teams.into_iter().map(|team| (team, 1.0)).collect())
    }

    /// The side's fixed opponents.
    pub fn fixed(evolving: &EvolvingSide) -> Self {
        Self::even(evolving.against.iter().cloned())
    }
}

/// One side of an experiment, and the means to play it.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    pub experiment: &'a Experiment,
    pub evolving: &'a EvolvingSide,
    pub evaluator: &'a Evaluator,
    /// Whether the start's calibration stands in for each genome's own.
    shares_calibration: bool,
}

/// A team of the evolving side, an opponent, and the settings in which they meet.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub team: &'a Team,
    pub opponent: &'a Team,
    pub settings: &'a Settings,
    /// See [`Pairing::skipped_seeds`].
    pub skipped_seeds: usize,
}

impl<'a> Scorer<'a> {
    /// One whose scores are exactly those of `compare`.
    pub fn new(experiment: &'a Experiment, evolving: &'a EvolvingSide, evaluator: &'a Evaluator) -> Self {
        Self { experiment, evolving, evaluator, shares_calibration: false }
    }

    /// The scorer of a population. A calibration for each genome would cost many times its own episodes, so the
    /// start's serves them all. These scores steer the search, and nothing else may rest on them.
    pub fn for_training(self) -> Self {
        Self { shares_calibration: true, ..self }
    }

    /// Plays each genome as a team of its own. Gives by genome, episode and column its score over the `panel` and the
    /// sets of settings, and then the agent-steps that it took.
    pub fn score(self, genomes: &[Policy], panel: &Panel, seeds: Seeds) -> Result<(Array3<f64>, u64)> {
        let start = (self.evolving.scoring == Scoring::WorstLead).then_some(&self.evolving.start);
        let teams = Vec::from_iter(genomes.iter().chain(start).cloned().map(Team::from));
        let matches = Vec::from_iter(
            teams.iter().flat_map(|team| self.matches(team, panel.0.iter().map(|(team, _)| team))),
        );
        let (played, agent_steps) = self.play_and_count(&matches, seeds)?;
        let sets = self.experiment.settings_sets().len();
        let weights = Vec::from_iter(panel.0.iter().flat_map(|&(_, weight)| vec![weight; sets]));
        let mut by_genome = played.axis_chunks_iter(Axis(0), weights.len());
        let of_start = start.and_then(|_| by_genome.next_back());
        let mut scores = Array3::zeros((genomes.len(), seeds.count, played.dim().2));
        for (own, mut pooled) in by_genome.zip(scores.outer_iter_mut()) {
            pooled.assign(&weighted_pool(own, &weights));
            // Each objective has its own worst case. A descriptor stays a mean.
            for (of_start, column) in of_start
                .iter()
                .flat_map(|start| (0..self.evolving.objectives.len()).map(move |column| (start, column)))
            {
                let leads = (&own - of_start).slice_move(s![.., .., column..=column]);
                pooled.column_mut(column).assign(&worst_lead(leads.view()).1.column(0));
            }
        }
        Ok((scores, agent_steps))
    }

    /// Each genome's mean of the first objective.
    pub fn fitness(self, genomes: &[Policy], panel: &Panel, seeds: Seeds) -> Result<Vec<Option<f64>>> {
        Ok(fitnesses(self.score(genomes, panel, seeds)?.0.view()))
    }

    /// For each policy against the fixed opponents, its score in each column. None is negated.
    pub fn metrics(self, policies: &[Policy], seeds: Seeds) -> Result<Vec<Vec<Estimate>>> {
        let columns = self.evolving.columns();
        let episodes = self.experiment.fixed_pairings(self.evolving) * seeds.count;
        let mut metrics = Vec::new();
        for batch in policies.chunks(BATCH_EPISODES.div_ceil(episodes)) {
            for scores in self.score(batch, &Panel::fixed(self.evolving), seeds)?.0.outer_iter() {
                // Turning a fitness back into its metric is the same change of sign.
                let estimate = |(place, column): (usize, &Objective)| {
                    let is_lead =
                        self.evolving.scoring == Scoring::WorstLead && place < self.evolving.objectives.len();
                    let range =
                        if is_lead { column.metric.range.of_differences() } else { column.metric.range };
                    Estimate::within(
                        scores.column(place).into_iter().map(|&score| column.fitness(score)),
                        range,
                    )
                };
                metrics.push(columns.iter().enumerate().map(estimate).collect());
            }
        }
        Ok(metrics)
    }

    /// A team against each opponent, in each set of settings.
    pub fn matches(
        self,
        team: &'a Team,
        opponents: impl IntoIterator<Item = &'a Team>,
    ) -> impl Iterator<Item = Match<'a>> {
        let sets = self.experiment.settings_sets();
        let in_each_set = move |opponent| {
            sets.iter().map(move |settings| Match { team, opponent, settings, skipped_seeds: 0 })
        };
        opponents.into_iter().flat_map(in_each_set)
    }

    /// Scores by match, episode and column.
    pub fn play(self, matches: &[Match<'a>], seeds: Seeds) -> Result<Array3<f64>> {
        Ok(self.play_and_count(matches, seeds)?.0)
    }

    /// Every metric and member's outcome, and for each match the columns of the evolving side's members.
    pub(super) fn play_teams(
        self,
        matches: &[Match<'a>],
        seeds: Seeds,
    ) -> Result<(Played, Vec<Range<usize>>)> {
        let evolving = self.evolving;
        let side = evolving.side();
        let start = Team::from(evolving.start.clone());
        let rival_start = self.experiment.evolving(side.other()).map(|rival| Team::from(rival.start.clone()));
        let pairing = |&Match { team, opponent, settings, skipped_seeds }: &Match<'a>| {
            let (prey, predator) = side.arrange(team, opponent);
            let calibrated_as = match &rival_start {
                _ if !self.shares_calibration => (prey, predator),
                Some(rival) if !evolving.against.contains(opponent) => side.arrange(&start, rival),
                _ => side.arrange(&start, opponent),
            };
            Pairing { settings, prey, predator, calibrated_as, skipped_seeds }
        };
        let pairings = Vec::from_iter(matches.iter().map(pairing));
        let members = pairings.iter().map(|pairing| pairing.member_columns(side)).collect();
        Ok((self.evaluator.play(&pairings, seeds)?, members))
    }

    fn play_and_count(self, matches: &[Match<'a>], seeds: Seeds) -> Result<(Array3<f64>, u64)> {
        let columns = self.evolving.columns();
        let (played, _) = self.play_teams(matches, seeds)?;
        let mut scores = Array3::zeros((matches.len(), seeds.count, columns.len()));
        for (number, &Match { team, opponent, settings, skipped_seeds }) in matches.iter().enumerate() {
            let (prey, predator) = self.evolving.side().arrange(team, opponent);
            for (place, column) in columns.iter().enumerate() {
                let values = played.values(
                    number,
                    &Pairing { skipped_seeds, ..Pairing::new(settings, prey, predator) },
                    column,
                );
                scores
                    .slice_mut(s![number, .., place])
                    .iter_mut()
                    .zip(values)
                    .for_each(|(score, value)| *score = column.fitness(value));
            }
        }
        Ok((scores, played.all_agent_steps()))
    }
}

/// From scores by match, episode and column, the mean over the matches that gave one.
pub fn pool(scores: ArrayView3<'_, f64>) -> Array2<f64> {
    weighted_pool(scores, &vec![1.0; scores.dim().0])
}

/// The same, with a weight for each match.
fn weighted_pool(scores: ArrayView3<'_, f64>, weights: &[f64]) -> Array2<f64> {
    scores.map_axis(Axis(0), |matches| {
        let present = matches.iter().zip(weights).filter(|(score, _)| !score.is_nan());
        let (sum, total) =
            present.fold((0.0, 0.0), |(sum, total), (score, weight)| (sum + score * weight, total + weight));
        sum / total
    })
}

/// From `leads` by match, episode and column, the place and the leads of the match whose mean is least. One that has no
/// lead at all is the worst.
pub fn worst_lead(leads: ArrayView3<'_, f64>) -> (usize, Array2<f64>) {
    let means = fitnesses(leads).into_iter().map(|mean| mean.unwrap_or(f64::NEG_INFINITY));
    let worst = means.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place);
    (worst, leads.index_axis(Axis(0), worst).to_owned())
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn an_opponent_counts_by_its_weight_unless_it_gave_no_score() {
        let scores = array![[[1.0], [1.0]], [[5.0], [f64::NAN]]];
        assert_eq!(weighted_pool(scores.view(), &[1.0, 3.0]), array![[4.0], [1.0]]);
    }

    #[test]
    fn the_worst_lead_is_the_least_mean_and_not_the_least_episode() {
        let leads = array![[[-9.0], [15.0]], [[1.0], [3.0]], [[4.0], [f64::NAN]]];
        assert_eq!(worst_lead(leads.view()), (1, array![[1.0], [3.0]]));
    }
}
