//! Who meets whom in the final test.

use super::Experiment;
use super::evolving_side::EvolvingSide;
use crate::policy::{Policy, Team};
use crate::world::Likeness;

/// A test of fewer seeds plays them all in the shared team too.
const LEAST_SHARED_SEEDS: usize = 20;

/// Rows of the table: some policies, each pooled over some opponents and sets of settings.
pub struct Block {
    pub policies: Vec<usize>,
    pub opponents: Vec<usize>,
    pub settings_sets: Vec<usize>,
}

impl Block {
    /// The places of (policy, opponent, set) behind one row.
    pub fn pairings(&self, policy: usize) -> impl Iterator<Item = [usize; 3]> {
        let in_each_set = move |&opponent| self.settings_sets.iter().map(move |&set| [policy, opponent, set]);
        self.opponents.iter().flat_map(in_each_set)
    }
}

/// Who meets whom in the test.
pub struct TestPlan<'a> {
    pub experiment: &'a Experiment,
    /// The champion, the start, and then every other preset of their side, and last any champion of the factors.
    pub policies: Vec<Team>,
    /// The place of that last one.
    pub factors_champion: Option<usize>,
    /// The side's fixed opponents, then the other presets of their side, and last its champion if it evolved too.
    pub opponents: Vec<Team>,
    /// The place of that last one.
    pub other_champion: Option<usize>,
    pub trained_against: usize,
    pub blocks: Vec<Block>,
    /// Those of all the blocks, each once, in order.
    pub pairings: Vec<[usize; 3]>,
}

impl<'a> TestPlan<'a> {
    pub fn new(
        experiment: &'a Experiment,
        evolving: &EvolvingSide,
        champion: &Policy,
        factors: Option<&Policy>,
        other_champion: Option<Team>,
    ) -> Self {
        let EvolvingSide { start, against, .. } = evolving;
        let likeness = Likeness { sets: experiment.settings_sets(), objectives: &evolving.columns() };
        // A start from a file can equal a preset of the paper's, and still does not count as the paper's.
        let others =
            evolving.presets.iter().filter(|&preset| preset != start || start.as_preset().is_none()).cloned();
        let policies: Vec<_> = [champion.clone(), start.clone()]
            .into_iter()
            .chain(others)
            .chain(factors.cloned())
            .map(Team::from)
            .collect();
        let presets = likeness.distinct(against[0].role().presets()).into_iter().map(Team::from);
        let unseen =
            presets.filter(|preset| !against.iter().any(|met| likeness.are_alike_teams(met, preset)));
        let mut opponents: Vec<_> = against.iter().cloned().chain(unseen).collect();
        let other_champion = other_champion.map(|team| {
            opponents.push(team);
            opponents.len() - 1
        });

        let factors_champion = factors.map(|_| policies.len() - 1);
        let panel = Vec::from_iter(0..against.len());
        let sets = Vec::from_iter(0..experiment.settings_sets().len());
        let everyone = Vec::from_iter(0..policies.len());
        let is_rival = |&place: &usize| {
            place < 2 || Some(place) != factors_champion && policies[place].members()[0].is_papers()
        };
        let rivals = Vec::from_iter(everyone.iter().copied().filter(is_rival));
        let block = |policies: &[usize], opponents: &[usize], sets: &[usize]| Block {
            policies: policies.to_vec(),
            opponents: opponents.to_vec(),
            settings_sets: sets.to_vec(),
        };
        let mut blocks = vec![block(&everyone, &panel, &sets)];
        // A single set, or a panel of one, has its rows already.
        for set in usize::from(sets.len() == 1)..sets.len() {
            blocks.push(block(&rivals, &panel, &[set]));
        }
        for opponent in usize::from(panel.len() == 1)..opponents.len() {
            blocks.push(block(&rivals, &[opponent], &sets));
            blocks.extend(
                sets.iter().filter(|_| sets.len() > 1).map(|&set| block(&rivals, &[opponent], &[set])),
            );
        }

        let rows =
            blocks.iter().flat_map(|block| block.policies.iter().map(|&policy| block.pairings(policy)));
        let mut pairings: Vec<_> = rows.flatten().collect();
        pairings.sort_unstable();
        pairings.dedup();
        Self {
            experiment,
            factors_champion,
            policies,
            opponents,
            other_champion,
            trained_against: panel.len(),
            blocks,
            pairings,
        }
    }
}

/// The seeds of the test in a shared team, after a test on so many `seeds`. Two members of one episode differ by less
/// chance than two episodes do.
pub fn shared_test_seeds(seeds: usize) -> usize {
    seeds.div_ceil(2).max(seeds.min(LEAST_SHARED_SEEDS))
}

/// The test of one side, with the start in the place of its champions.
pub fn of_start<'a>(experiment: &'a Experiment, evolving: &EvolvingSide) -> TestPlan<'a> {
    let factors = evolving.stages.is_staged.then_some(&evolving.start);
    let other_champion = evolving.label().map(|_| evolving.against[0].clone());
    TestPlan::new(experiment, evolving, &evolving.start, factors, other_champion)
}
