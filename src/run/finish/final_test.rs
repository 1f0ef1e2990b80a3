//! The champion against the presets, on seeds that nothing else has used.

use std::time::Instant;

use ndarray::{Array3, ArrayView3, Axis, s};

use crate::error::Result;
use crate::eval::{MAX_BATCH, Purpose, paper_best};
use crate::run::evolve::scorer::{Match, Scorer, best_in_each_case, pool, worst_case};
use crate::run::experiment::scoring::Scoring;
use crate::run::experiment::test_plan::{Block, TestPlan};
use crate::run::store::summary::{Standing, WorstLead, mark_paper_best};
use crate::stats::{Difference, Estimate, Range, holm, mean};

/// A test with a deadline is played in about this many rounds, so that it can stop between them.
const ROUNDS: usize = 40;

impl TestPlan<'_> {
    pub fn matches(&self) -> Vec<Match<'_>> {
        let resolve = |&[policy, opponent, set]: &[usize; 3]| Match {
            team: &self.policies[policy],
            skipped_seeds: 0,
            opponent: &self.opponents[opponent],
            settings: &self.experiment.settings_sets()[set],
        };
        self.pairings.iter().map(resolve).collect()
    }

    /// The table, from the scores of [`TestPlan::matches`].
    fn standings(&self, scores: ArrayView3<'_, f64>, range: Range) -> Vec<Standing> {
        let mut standings = Vec::new();
        for (number, block) in self.blocks.iter().enumerate() {
            let mut rows = self.rows(block, scores, range);
            mark_paper_best(&mut rows);
            // Only the first block lists every policy. The others have the champion, the start and the paper's best.
            let is_shown = |(place, row): &(usize, Standing)| number == 0 || *place < 2 || row.paper_best;
            standings.extend(rows.into_iter().enumerate().filter(is_shown).map(|(_, row)| row));
        }
        holm(standings.iter_mut().filter_map(|standing| standing.champion_lead.as_mut()));
        standings
    }

    /// A row for each policy of the `block`.
    fn rows(&self, block: &Block, scores: ArrayView3<'_, f64>, range: Range) -> Vec<Standing> {
        let by_seed = |policy| pool(self.scores_of(block, policy, scores).view()).column(0).to_vec();
        let champion = by_seed(0);
        let is_one_set = block.settings_sets.len() < self.experiment.settings_sets().len();
        let row = |&place: &usize| {
            let policy = &self.policies[place];
            let own = by_seed(place);
            let origin = match policy.as_preset() {
                _ if place == 0 || Some(place) == self.factors_champion => "evolved",
                Some(preset) => preset.origin.name(),
                None => "file",
            };
            Standing {
                policy: policy.name().to_owned(),
                origin: origin.to_owned(),
                against: block
                    .opponents
                    .iter()
                    .map(|&place| self.opponents[place].name().to_owned())
                    .collect(),
                trained_against: block.opponents[0] < self.trained_against
                    || Some(block.opponents[0]) == self.other_champion,
                settings: is_one_set.then(|| self.experiment.set_name(block.settings_sets[0])),
                paper_best: false,
                champion_lead: (place > 0)
                    .then(|| Difference::paired_within(champion.clone(), own.clone(), range)),
                fitness: Estimate::within(own, range),
            }
        };
        block.policies.iter().map(row).collect()
    }

    /// The scores of the matches behind one row.
    fn scores_of(&self, block: &Block, policy: usize, scores: ArrayView3<'_, f64>) -> Array3<f64> {
        let places = block.pairings(policy).filter_map(|one| self.pairings.binary_search(&one).ok());
        scores.select(Axis(0), &Vec::from_iter(places))
    }

    /// Of the champion over the paper's best, or without any over the start, among the fixed opponents and settings.
    fn worst_lead(&self, scores: ArrayView3<'_, f64>, range: Range) -> WorstLead {
        let of = |policy| self.scores_of(&self.blocks[0], policy, scores);
        let is_papers = |&place: &usize| {
            Some(place) != self.factors_champion && self.policies[place].members()[0].is_papers()
        };
        let papers = Vec::from_iter((1..self.policies.len()).filter(is_papers));
        let rivals =
            Vec::from_iter(papers.iter().chain(papers.is_empty().then_some(&1)).map(|&place| of(place)));
        let (own, best) = (of(0).index_axis_move(Axis(2), 0), best_in_each_case(&rivals, 0));
        let worst = worst_case((&own - &best).view());
        let over = paper_best(papers.iter().zip(&rivals), |(_, scores)| {
            mean(scores.slice(s![worst, .., 0]).iter().copied())
        });
        let sets = self.experiment.settings_sets().len();
        WorstLead {
            against: self.opponents[worst / sets].name().to_owned(),
            settings: (sets > 1).then(|| self.experiment.set_name(worst % sets)),
            lead: Difference::paired_within(own.row(worst).to_vec(), best.row(worst).to_vec(), range),
            over: over.map(|((&place, _), _)| self.policies[place].name().to_owned()),
        }
    }
}

pub struct FinalTest {
    pub test: Vec<Standing>,
    /// The seeds behind it, which are fewer than asked for only to meet a deadline.
    pub test_episodes: usize,
    /// `None` unless the run was scored by it.
    pub worst_lead: Option<WorstLead>,
}

pub fn run(
    scorer: Scorer<'_>,
    plan: &TestPlan<'_>,
    generation: u64,
    deadline: Option<Instant>,
) -> Result<FinalTest> {
    let Scorer { experiment, evolving, .. } = scorer;
    let matches = plan.matches();
    let seeds = experiment.seeds(Purpose::Test, generation, experiment.budget().test_episodes);
    let round = deadline.map_or(seeds.count, |_| seeds.count.div_ceil(ROUNDS).max(2));
    let round = round.min((MAX_BATCH as usize / matches.len()).max(1));
    let mut scores = Array3::zeros((matches.len(), seeds.count, 1));
    // Any calibrations, which would otherwise make the first round look slow.
    scorer.play(&matches, seeds.part(0, 0))?;
    let mut played = 0;
    let now = scorer.evaluator.now;
    while played < seeds.count {
        let began = now();
        let part = seeds.part(played, round);
        scores
            .slice_mut(s![.., played..played + part.count, ..])
            .assign(&scorer.play(&matches, part)?.slice(s![.., .., ..1]));
        played += part.count;
        if deadline.is_some_and(|deadline| now() + (now() - began) > deadline) {
            break;
        }
    }
    let scores = scores.slice(s![.., ..played, ..]);
    let range = evolving.fitness().range();
    let worst_lead = (evolving.scoring == Scoring::WorstLead).then(|| plan.worst_lead(scores, range));
    Ok(FinalTest { test: plan.standings(scores, range), test_episodes: played, worst_lead })
}
