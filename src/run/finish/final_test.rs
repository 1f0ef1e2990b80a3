//! The champion against the presets, on seeds that nothing else has used.

use std::time::Instant;

use ndarray::{Array3, ArrayView3, Axis, s};

use crate::error::Result;
use crate::eval::Purpose;
use crate::policy::Policy;
use crate::run::evolve::scorer::{Arena, Match, Rehearsed, pool};
use crate::run::experiment::test_plan::Cast;
use crate::run::store::summary::Standing;
use crate::stats::{Difference, Estimate, holm};

/// A test with a deadline is played in about this many rounds, so that it can stop between them.
const ROUNDS: usize = 40;

impl Cast<'_> {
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
