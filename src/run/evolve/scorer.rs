//! Scoring policies of an evolving side.

use std::ops::Range;

use ndarray::{Array2, Array3, ArrayView2, ArrayView3, Axis, s};

use super::panel::{Panel, Slot};
use super::spread::scale_by_spread;
use crate::error::Result;
use crate::eval::{Case, Evaluator, Pairing, Played, Seeds, paper_best};
use crate::policy::{Policy, Team};
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::scoring::Scoring;
use crate::search::fitnesses;
use crate::stats::{Estimate, mean, worst_place};
use crate::world::{Objective, Settings};

/// Many policies are scored in batches of about this many episodes, which bounds the memory that they take.
pub const BATCH_EPISODES: usize = 20_000;

/// What some scores took.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub episodes: u64,
    pub agent_steps: u64,
}

impl Effort {
    pub(super) fn add(&mut self, played: &Played) {
        self.episodes += played.agent_steps.len() as u64;
        self.agent_steps = self.agent_steps.saturating_add(played.all_agent_steps());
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

impl<'a> Match<'a> {
    pub fn new(team: &'a Team, case: &'a Case<'_>, skipped_seeds: usize) -> Self {
        Self { team, opponent: &case.opponent, settings: case.settings, skipped_seeds }
    }
}

impl<'a> Scorer<'a> {
    /// One whose scores are exactly those of `compare`, in the settings that the experiment tests. No score is reported from
    /// the other sets of wide training, so there it shares the start's calibration as [training](Self::for_training) does.
    pub fn new(experiment: &'a Experiment, evolving: &'a EvolvingSide, evaluator: &'a Evaluator) -> Self {
        Self { experiment, evolving, evaluator, shares_calibration: false }
    }

    /// The scorer of a population. A calibration for each genome would cost many times its own episodes, so the
    /// start's serves them all. These scores steer the search, and nothing else may rest on them.
    pub fn for_training(self) -> Self {
        Self { shares_calibration: true, ..self }
    }

    /// The policy at each of a generation's `points`. All threads make them, since none has episodes to play yet.
    pub fn population(self, points: ArrayView2<'_, f64>) -> Result<Vec<Policy>> {
        let (space, policy) = (self.evolving.space(), self.evolving.to_policy());
        self.evaluator.map(points.nrows(), |place| Ok(policy(&space.genome(points.row(place)))))
    }

    /// Plays each genome as a team of its own. Gives by genome, episode and column its score over the `panel`.
    ///
    /// Drawn cases already favour the least leads, so over them a score is always the mean.
    pub fn score(self, genomes: &[Policy], panel: &Panel<'_>, seeds: Seeds) -> Result<(Array3<f64>, Effort)> {
        let is_worst_lead = self.evolving.scoring == Scoring::WorstLead && panel.draws.is_none();
        let rivals = if is_worst_lead { self.evolving.rivals() } else { Vec::new() };
        let teams = Vec::from_iter(genomes.iter().cloned().chain(rivals).map(Team::from));
        let (slots, slot_seeds) = panel.slots(seeds);
        // A case's episodes lie together, so that they can be played side by side.
        let in_slot = |slot: &Slot| {
            let Slot { case, skipped_seeds } = *slot;
            teams.iter().map(move |team| Match::new(team, &panel.cases[case], skipped_seeds))
        };
        let (mut played, effort) =
            self.play_and_count(&Vec::from_iter(slots.iter().flat_map(in_slot)), slot_seeds)?;
        if panel.is_scaled {
            let weight = |slot: &Slot| panel.draws.map_or(panel.weights[slot.case], |_| 1.0);
            scale_by_spread(played.index_axis_mut(Axis(2), 0), &slots, weight);
        }
        let weights = panel.weights_in_an_episode();
        let shape = (weights.len(), seeds.count, played.dim().2);
        let of_team = |place: usize| {
            let own = played.slice(s![place..;teams.len(), .., ..]);
            Array3::from_shape_vec(shape, own.iter().copied().collect()).expect("the slots fill the table")
        };
        let rivals = Vec::from_iter((genomes.len()..teams.len()).map(of_team));
        // Each objective has its own worst case. A descriptor stays a mean.
        let objectives = if is_worst_lead { self.evolving.objectives.len() } else { 0 };
        let best = Vec::from_iter((0..objectives).map(|column| best_in_each_case(&rivals, column)));
        let mut scores = Array3::zeros((genomes.len(), shape.1, shape.2));
        for (place, mut pooled) in scores.outer_iter_mut().enumerate() {
            let own = of_team(place);
            pooled.assign(&weighted_pool(own.view(), &weights));
            for (column, best) in best.iter().enumerate() {
                let leads = &own.index_axis(Axis(2), column) - best;
                pooled.column_mut(column).assign(&leads.row(worst_case(leads.view())));
            }
        }
        Ok((scores, effort))
    }

    /// Each genome's mean of the first objective.
    pub fn fitness(self, genomes: &[Policy], panel: &Panel<'_>, seeds: Seeds) -> Result<Vec<Option<f64>>> {
        Ok(fitnesses(self.score(genomes, panel, seeds)?.0.view()))
    }

    /// For each policy against the fixed opponents, its score in each column. None is negated.
    pub fn metrics(self, policies: &[Policy], seeds: Seeds) -> Result<Vec<Vec<Estimate>>> {
        let columns = self.evolving.columns();
        let episodes = self.experiment.fixed_pairings(self.evolving) * seeds.count;
        let mut metrics = Vec::new();
        for batch in policies.chunks(BATCH_EPISODES.div_ceil(episodes)) {
            for scores in
                self.score(batch, &Panel::fixed(self.experiment, self.evolving), seeds)?.0.outer_iter()
            {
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
        let pairing = |&Match { team, opponent, settings, skipped_seeds }: &Match<'a>, other| {
            let (prey, predator) = side.arrange(team, opponent);
            // A preset may have other senses than the start, and so need a calibration that the start does not.
            let own = if team.members()[0].has_senses_of(&evolving.start) { &start } else { team };
            let is_exact = !self.shares_calibration && self.experiment.settings_sets().contains(settings);
            let calibrated_as = if is_exact { (prey, predator) } else { side.arrange(own, other) };
            Pairing { settings, prey, predator, calibrated_as, skipped_seeds }
        };
        let mut pairings = Vec::with_capacity(matches.len());
        for run in matches.chunk_by(|one, next| std::ptr::eq(one.opponent, next.opponent)) {
            // The other side's start likewise stands in for an opponent that has evolved.
            let opponent = run[0].opponent;
            let other =
                rival_start.as_ref().filter(|_| !evolving.against.contains(opponent)).unwrap_or(opponent);
            pairings.extend(run.iter().map(|one| pairing(one, other)));
        }
        let members = pairings.iter().map(|pairing| pairing.member_columns(side)).collect();
        Ok((self.evaluator.play(&pairings, seeds)?, members))
    }

    fn play_and_count(self, matches: &[Match<'a>], seeds: Seeds) -> Result<(Array3<f64>, Effort)> {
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
                for (episode, value) in values.into_iter().enumerate() {
                    scores[[number, episode, place]] = column.fitness(value);
                }
            }
        }
        let mut effort = Effort::default();
        effort.add(&played);
        Ok((scores, effort))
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

/// From each rival's scores by case, episode and column, the scores in one `column` of the best rival in each case.
pub fn best_in_each_case(rivals: &[Array3<f64>], column: usize) -> Array2<f64> {
    let mut best = rivals[0].index_axis(Axis(2), column).to_owned();
    for (case, mut row) in best.outer_iter_mut().enumerate() {
        let rows = rivals.iter().map(|rival| rival.slice(s![case, .., column]));
        paper_best(rows, |row| mean(row.iter().copied())).inspect(|(best, _)| row.assign(best));
    }
    best
}

/// From `leads` by case and episode, the place of the case whose mean is least. One that has no lead at all is the worst.
pub fn worst_case(leads: ArrayView2<'_, f64>) -> usize {
    worst_place(leads.outer_iter().map(|row| mean(row.iter().copied()))).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;
    use crate::eval::Purpose;
    use crate::world::Registry;

    #[test]
    fn a_policy_is_calibrated_itself_only_in_the_settings_that_are_tested() {
        let text = "world = 'savanna'\nsettings.steps = 150\nevolve = { side = 'predator', against = 'cautious', across = 'wide' }";
        let experiment = Experiment::parse(text, &Registry::default()).unwrap();
        let (evolving, evaluator) = (&experiment.sides[0], Evaluator::new(Some(1)).unwrap());
        let scorer = Scorer::new(&experiment, evolving, &evaluator);
        let team = Team::from(evolving.role().find("evolved", "".as_ref()).unwrap());
        let is_shared = |settings| {
            let case = Case::new(&evolving.against[0], settings);
            let [own, shared] = [scorer, scorer.for_training()].map(|scorer| {
                let seeds = experiment.seeds(Purpose::Validation, 0, 4);
                scorer.play_teams(&[Match::new(&team, &case, 0)], seeds).unwrap().0.metrics.mapv(f64::to_bits)
            });
            own == shared
        };
        assert_eq!([0, 1].map(|set| is_shared(experiment.training_sets()[set])), [false, true]);
    }

    #[test]
    fn an_opponent_counts_by_its_weight_unless_it_gave_no_score() {
        let scores = array![[[1.0], [1.0]], [[5.0], [f64::NAN]]];
        assert_eq!(weighted_pool(scores.view(), &[1.0, 3.0]), array![[4.0], [1.0]]);
    }

    #[test]
    fn the_worst_lead_is_the_least_mean_and_not_the_least_episode() {
        assert_eq!(worst_case(array![[-9.0, 15.0], [1.0, 3.0], [4.0, f64::NAN]].view()), 1);
    }

    #[test]
    fn each_case_has_its_own_best_rival() {
        let rivals = [array![[[1.0], [5.0]], [[7.0], [7.0]]], array![[[4.0], [3.0]], [[9.0], [1.0]]]];
        assert_eq!(best_in_each_case(&rivals, 0), array![[4.0, 3.0], [7.0, 7.0]]);
    }
}
