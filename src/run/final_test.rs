//! The champion against the presets, on seeds that nothing else has used.

use std::time::Instant;

use ndarray::{Array3, ArrayView3, Axis, s};

use super::arena::{Arena, Match, Rehearsed, pool};
use super::camp::Camp;
use super::{Experiment, Standing};
use crate::error::Result;
use crate::eval::Purpose;
use crate::policy::Policy;
use crate::stats::{Difference, Estimate, holm};

/// A test with a deadline is played in about this many rounds, so that it can stop between them.
const ROUNDS: usize = 40;
/// The champion and the start.
const PRINCIPALS: usize = 2;

/// Rows of the table: the first few policies, each pooled over some opponents and sets of settings.
struct Block {
    policies: usize,
    opponents: Vec<usize>,
    stages: Vec<usize>,
}

impl Block {
    /// The places of (policy, opponent, stage) behind one row.
    fn meetings(&self, policy: usize) -> impl Iterator<Item = [usize; 3]> {
        self.opponents
            .iter()
            .flat_map(move |&opponent| self.stages.iter().map(move |&stage| [policy, opponent, stage]))
    }
}

/// Who meets whom in the test.
pub struct Cast<'a> {
    experiment: &'a Experiment,
    /// The champion, the start, and then every other preset of their side.
    policies: Vec<Policy>,
    /// The camp's fixed opponents, and then the other presets of their side.
    opponents: Vec<Policy>,
    trained_against: usize,
    blocks: Vec<Block>,
    /// Those of all the blocks, each once, in order.
    meetings: Vec<[usize; 3]>,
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

    pub fn matches(&self) -> Vec<Match<'_>> {
        let resolve = |&[policy, opponent, stage]: &[usize; 3]| Match {
            policy: &self.policies[policy],
            opponent: &self.opponents[opponent],
            settings: &self.experiment.stages()[stage],
        };
        self.meetings.iter().map(resolve).collect()
    }

    /// The table, from the scores of [`Cast::matches`].
    fn standings(&self, scores: ArrayView3<'_, f64>) -> Vec<Standing> {
        let mut standings = Vec::new();
        for block in &self.blocks {
            let by_seed = |policy| {
                let places: Vec<_> = block
                    .meetings(policy)
                    .filter_map(|meeting| self.meetings.binary_search(&meeting).ok())
                    .collect();
                pool(scores.select(Axis(0), &places).view()).column(0).to_vec()
            };
            let champion = by_seed(0);
            standings.extend(self.policies[..block.policies].iter().enumerate().map(|(place, policy)| {
                Standing {
                    policy: policy.name().to_owned(),
                    origin: String::from(match policy.as_preset() {
                        _ if place == 0 => "evolved",
                        Some(preset) => preset.origin.name(),
                        None => "file",
                    }),
                    against: block
                        .opponents
                        .iter()
                        .map(|&opponent| self.opponents[opponent].name().to_owned())
                        .collect(),
                    trained_against: block.opponents[0] < self.trained_against,
                    settings: (block.stages.len() < self.experiment.stages().len())
                        .then(|| self.experiment.stage_name(block.stages[0])),
                    fitness: Estimate::of(by_seed(place)),
                    champion_lead: (place > 0)
                        .then(|| Difference::paired(champion.iter().copied(), by_seed(place))),
                }
            }));
        }
        holm(standings.iter_mut().filter_map(|standing| standing.champion_lead.as_mut()));
        standings
    }
}

/// The number of pairings that the test of one side plays on each seed.
pub fn pairing_count(experiment: &Experiment, camp: &Camp) -> usize {
    Cast::new(experiment, camp, &camp.start).meetings.len()
}

/// The table, and the number of seeds behind it, which is less than `test_episodes` only to meet the `deadline`.
pub fn run(
    arena: Arena<'_>,
    champion: &Policy,
    generation: u64,
    deadline: Option<Instant>,
) -> Result<(Vec<Standing>, usize)> {
    let cast = Cast::new(arena.experiment, arena.camp, champion);
    let (matches, seeds) = (
        cast.matches(),
        arena.experiment.seeds(Purpose::Test, generation, arena.experiment.budget().test_episodes),
    );
    let round = deadline.map_or(seeds.count, |_| seeds.count.div_ceil(ROUNDS).max(2));
    let mut scores = Array3::zeros((matches.len(), seeds.count, arena.camp.columns().len()));
    // Any rehearsals, which would otherwise make the first round look slow.
    arena.play(&matches, Rehearsed::Exactly, seeds.part(0, 0))?;
    let mut played = 0;
    while played < seeds.count {
        let (began, part) = (Instant::now(), seeds.part(played, round));
        scores.slice_mut(s![.., played..played + part.count, ..]).assign(&arena.play(
            &matches,
            Rehearsed::Exactly,
            part,
        )?);
        played += part.count;
        if deadline.is_some_and(|deadline| Instant::now() + began.elapsed() > deadline) {
            break;
        }
    }
    Ok((cast.standings(scores.slice(s![.., ..played, ..])), played))
}
