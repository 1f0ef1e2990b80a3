//! Who meets whom in the final test.

use super::Experiment;
use super::evolving_side::Camp;
use crate::policy::Policy;

/// The champion and the start.
const PRINCIPALS: usize = 2;

/// Rows of the table: the first few policies, each pooled over some opponents and sets of settings.
pub struct Block {
    pub policies: usize,
    pub opponents: Vec<usize>,
    pub stages: Vec<usize>,
}

impl Block {
    /// The places of (policy, opponent, stage) behind one row.
    pub fn meetings(&self, policy: usize) -> impl Iterator<Item = [usize; 3]> {
        self.opponents
            .iter()
            .flat_map(move |&opponent| self.stages.iter().map(move |&stage| [policy, opponent, stage]))
    }
}

/// Who meets whom in the test.
pub struct Cast<'a> {
    pub experiment: &'a Experiment,
    /// The champion, the start, and then every other preset of their side.
    pub policies: Vec<Policy>,
    /// The camp's fixed opponents, and then the other presets of their side.
    pub opponents: Vec<Policy>,
    pub trained_against: usize,
    pub blocks: Vec<Block>,
    /// Those of all the blocks, each once, in order.
    pub meetings: Vec<[usize; 3]>,
}

impl<'a> Cast<'a> {
    pub fn new(experiment: &'a Experiment, Camp { start, against, .. }: &Camp, champion: &Policy) -> Self {
        let others = start.role().presets().filter(|preset| preset != start);
        let policies: Vec<_> = [champion.clone(), start.clone()].into_iter().chain(others).collect();
        let strangers = against[0].role().presets().filter(|preset| !against.contains(preset));
        let opponents: Vec<_> = against.iter().cloned().chain(strangers).collect();

        let (panel, stages) =
            (Vec::from_iter(0..against.len()), Vec::from_iter(0..experiment.stages().len()));
        let mut blocks =
            vec![Block { policies: policies.len(), opponents: panel.clone(), stages: stages.clone() }];
        let principals = |opponents, stages| Block { policies: PRINCIPALS, opponents, stages };
        blocks.extend(
            stages.iter().filter(|_| stages.len() > 1).map(|&stage| principals(panel.clone(), vec![stage])),
        );
        // A panel of one has its rows already.
        let singles = usize::from(panel.len() == 1)..opponents.len();
        blocks.extend(singles.map(|opponent| principals(vec![opponent], stages.clone())));

        let rows =
            blocks.iter().flat_map(|block| (0..block.policies).flat_map(|policy| block.meetings(policy)));
        let mut meetings: Vec<_> = rows.collect();
        meetings.sort_unstable();
        meetings.dedup();
        Self { experiment, policies, opponents, trained_against: panel.len(), blocks, meetings }
    }
}

/// The number of pairings that the test of one side plays on each seed.
pub fn pairing_count(experiment: &Experiment, camp: &Camp) -> usize {
    Cast::new(experiment, camp, &camp.start).meetings.len()
}
