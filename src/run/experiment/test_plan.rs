//! Who meets whom in the final test.

use super::Experiment;
use super::evolving_side::EvolvingSide;
use crate::policy::Policy;

/// How many of the policies, from the first, have rows for single opponents and sets of settings.
const CHAMPION_AND_START: usize = 2;

/// Rows of the table: the first few policies, each pooled over some opponents and sets of settings.
pub struct RowGroup {
    pub policies: usize,
    pub opponents: Vec<usize>,
    pub settings_sets: Vec<usize>,
}

impl RowGroup {
    /// The places of (policy, opponent, set) behind one row.
    pub fn meetings(&self, policy: usize) -> impl Iterator<Item = [usize; 3]> {
        self.opponents
            .iter()
            .flat_map(move |&opponent| self.settings_sets.iter().map(move |&set| [policy, opponent, set]))
    }
}

/// Who meets whom in the test.
pub struct TestPlan<'a> {
    pub experiment: &'a Experiment,
    /// The champion, the start, and then every other preset of their side.
    pub policies: Vec<Policy>,
    /// The side's fixed opponents, and then the other presets of their side.
    pub opponents: Vec<Policy>,
    pub trained_against: usize,
    pub blocks: Vec<RowGroup>,
    /// Those of all the blocks, each once, in order.
    pub meetings: Vec<[usize; 3]>,
}

impl<'a> TestPlan<'a> {
    pub fn new(
        experiment: &'a Experiment,
        EvolvingSide { start, against, .. }: &EvolvingSide,
        champion: &Policy,
    ) -> Self {
        let others = start.role().presets().filter(|preset| preset != start);
        let policies: Vec<_> = [champion.clone(), start.clone()].into_iter().chain(others).collect();
        let unseen = against[0].role().presets().filter(|preset| !against.contains(preset));
        let opponents: Vec<_> = against.iter().cloned().chain(unseen).collect();

        let (panel, settings_sets) =
            (Vec::from_iter(0..against.len()), Vec::from_iter(0..experiment.settings_sets().len()));
        let mut blocks = vec![RowGroup {
            policies: policies.len(),
            opponents: panel.clone(),
            settings_sets: settings_sets.clone(),
        }];
        let champion_and_start =
            |opponents, settings_sets| RowGroup { policies: CHAMPION_AND_START, opponents, settings_sets };
        blocks.extend(
            settings_sets
                .iter()
                .filter(|_| settings_sets.len() > 1)
                .map(|&set| champion_and_start(panel.clone(), vec![set])),
        );
        // A panel of one has its rows already.
        let singles = usize::from(panel.len() == 1)..opponents.len();
        blocks.extend(singles.map(|opponent| champion_and_start(vec![opponent], settings_sets.clone())));

        let rows =
            blocks.iter().flat_map(|block| (0..block.policies).flat_map(|policy| block.meetings(policy)));
        let mut meetings: Vec<_> = rows.collect();
        meetings.sort_unstable();
        meetings.dedup();
        Self { experiment, policies, opponents, trained_against: panel.len(), blocks, meetings }
    }
}

/// The number of pairings that the test of one side plays on each seed.
pub fn pairing_count(experiment: &Experiment, evolving: &EvolvingSide) -> usize {
    TestPlan::new(experiment, evolving, &evolving.start).meetings.len()
}
