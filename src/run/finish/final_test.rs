//! The champion against the presets, on seeds that nothing else has used.

use std::time::Instant;

use ndarray::{Array3, ArrayView3, Axis, s};

use crate::error::Result;
use crate::eval::Purpose;
use crate::run::evolve::scorer::{Match, Scorer, pool, worst_lead};
use crate::run::experiment::evolving_side::Aggregate;
use crate::run::experiment::test_plan::TestPlan;
use crate::run::store::summary::{Standing, WorstLead};
use crate::stats::{Difference, Estimate, Range, holm};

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
        for block in &self.blocks {
            let by_seed = |policy| {
                let places = block.pairings(policy).filter_map(|one| self.pairings.binary_search(&one).ok());
                pool(scores.select(Axis(0), &Vec::from_iter(places)).view()).column(0).to_vec()
            };
            let champion = by_seed(0);
            let opponents = block.opponents.iter().map(|&place| self.opponents[place].name().to_owned());
            let is_one_set = block.settings_sets.len() < self.experiment.settings_sets().len();
            for (place, policy) in self.policies[..block.policies].iter().enumerate() {
                let (own, is_champion) = (by_seed(place), place == 0);
                let origin = policy.as_preset().map_or("file", |preset| preset.origin.name());
                let lead = || Difference::paired_within(champion.clone(), own.clone(), range);
                standings.push(Standing {
                    policy: policy.name().to_owned(),
                    origin: if is_champion || Some(place) == self.factors_champion {
                        "evolved"
                    } else {
                        origin
                    }
                    .to_owned(),
                    against: opponents.clone().collect(),
                    trained_against: block.opponents[0] < self.trained_against,
                    settings: is_one_set.then(|| self.experiment.set_name(block.settings_sets[0])),
                    champion_lead: (!is_champion).then(lead),
                    fitness: Estimate::within(own, range),
                });
            }
        }
        holm(standings.iter_mut().filter_map(|standing| standing.champion_lead.as_mut()));
        standings
    }

    /// Of the champion over the start, among the opponents and settings of the training.
    fn worst_lead(&self, scores: ArrayView3<'_, f64>, range: Range) -> WorstLead {
        let [own, starts] = [0, 1].map(|policy| {
            let places =
                self.blocks[0].pairings(policy).filter_map(|one| self.pairings.binary_search(&one).ok());
            scores.select(Axis(0), &Vec::from_iter(places))
        });
        let (worst, sets) = (worst_lead((&own - &starts).view()).0, self.experiment.settings_sets().len());
        let [own, starts] = [own, starts].map(|scores| scores.slice(s![worst, .., 0]).to_vec());
        WorstLead {
            against: self.opponents[worst / sets].name().to_owned(),
            settings: (sets > 1).then(|| self.experiment.set_name(worst % sets)),
            lead: Difference::paired_within(own, starts, range),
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
    let mut scores = Array3::zeros((matches.len(), seeds.count, evolving.columns().len()));
    // Any calibrations, which would otherwise make the first round look slow.
    scorer.play(&matches, seeds.part(0, 0))?;
    let (mut played, now) = (0, scorer.evaluator.now);
    while played < seeds.count {
        let (began, part) = (now(), seeds.part(played, round));
        scores.slice_mut(s![.., played..played + part.count, ..]).assign(&scorer.play(&matches, part)?);
        played += part.count;
        if deadline.is_some_and(|deadline| now() + (now() - began) > deadline) {
            break;
        }
    }
    let (scores, range) = (scores.slice(s![.., ..played, ..]), evolving.fitness().range());
    let worst_lead = (evolving.aggregate == Aggregate::WorstLead).then(|| plan.worst_lead(scores, range));
    Ok(FinalTest { test: plan.standings(scores, range), test_episodes: played, worst_lead })
}
