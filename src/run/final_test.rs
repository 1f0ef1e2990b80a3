//! The champion against the presets, on seeds that nothing else has used.

use std::time::Instant;

use ndarray::{Array2, Axis, s};

use super::arena::{Arena, over_opponents};
use super::{Experiment, Standing};
use crate::error::Result;
use crate::eval::Purpose;
use crate::policy::Policy;
use crate::stats::{Difference, Estimate, holm};

/// A test with a deadline is played in about this many rounds, so that it can stop between them.
const ROUNDS: usize = 40;

/// Who meets whom in the test.
pub struct Cast<'a> {
    /// The champion, the start, and then every other preset of their side. They all meet the panel.
    policies: Vec<Policy>,
    panel: &'a [Policy],
    /// The other side's presets that are not on the panel. The champion and the start meet them.
    strangers: Vec<Policy>,
}

impl<'a> Cast<'a> {
    pub fn new(experiment: &'a Experiment, champion: &Policy) -> Self {
        let Experiment { start, against, .. } = experiment;
        let others = start.role().presets().filter(|preset| preset != start);
        Self {
            policies: [champion.clone(), start.clone()].into_iter().chain(others).collect(),
            panel: against,
            strangers: against[0].role().presets().filter(|preset| !against.contains(preset)).collect(),
        }
    }

    /// Each policy against the panel, and then the champion and the start against each stranger.
    pub fn matches(&self) -> impl Iterator<Item = (&Policy, &Policy)> {
        let known =
            self.policies.iter().flat_map(|policy| self.panel.iter().map(move |opponent| (policy, opponent)));
        let pair = &self.policies[..2];
        known.chain(
            self.strangers.iter().flat_map(|stranger| pair.iter().map(move |policy| (policy, stranger))),
        )
    }

    /// The table, from the fitness of each of [`Cast::matches`] on each seed.
    fn standings(&self, fitness: &Array2<f64>) -> Vec<Standing> {
        let panel = self.panel.len();
        let by_policy = fitness.axis_chunks_iter(Axis(0), panel).take(self.policies.len());
        let mut standings = self.group(self.panel, true, by_policy.map(over_opponents).collect());
        let pair =
            |first: usize, second: usize| vec![fitness.row(first).to_vec(), fitness.row(second).to_vec()];
        if panel > 1 {
            for (place, opponent) in self.panel.chunks(1).enumerate() {
                standings.extend(self.group(opponent, true, pair(place, panel + place)));
            }
        }
        for (place, stranger) in self.strangers.chunks(1).enumerate() {
            let first = self.policies.len() * panel + 2 * place;
            standings.extend(self.group(stranger, false, pair(first, first + 1)));
        }
        holm(standings.iter_mut().filter_map(|standing| standing.champion_lead.as_mut()));
        standings
    }

    /// Rows for the first few policies, whose fitness on each seed is in `series`.
    fn group(&self, opponents: &[Policy], trained_against: bool, series: Vec<Vec<f64>>) -> Vec<Standing> {
        let row = |(place, (policy, own)): (usize, (&Policy, &Vec<f64>))| Standing {
            policy: policy.name().to_owned(),
            origin: String::from(match policy.as_preset() {
                _ if place == 0 => "evolved",
                Some(preset) => preset.origin.name(),
                None => "file",
            }),
            against: opponents.iter().map(|opponent| opponent.name().to_owned()).collect(),
            trained_against,
            fitness: Estimate::of(own.iter().copied()),
            champion_lead: (place > 0)
                .then(|| Difference::paired(series[0].iter().copied(), own.iter().copied())),
        };
        self.policies.iter().zip(&series).enumerate().map(row).collect()
    }
}

/// The number of pairings that the test plays on each seed.
pub fn pairing_count(experiment: &Experiment) -> usize {
    Cast::new(experiment, &experiment.start).matches().count()
}

/// The table, and the number of seeds behind it, which is less than `test_episodes` only to meet the `deadline`.
pub fn run(
    arena: Arena<'_>,
    champion: &Policy,
    generation: u64,
    deadline: Option<Instant>,
) -> Result<(Vec<Standing>, usize)> {
    let cast = Cast::new(arena.experiment, champion);
    let seeds = arena.experiment.seeds(Purpose::Test, generation, arena.experiment.budget().test_episodes);
    let round = deadline.map_or(seeds.count, |_| seeds.count.div_ceil(ROUNDS).max(2));
    let mut fitness = Array2::zeros((cast.matches().count(), seeds.count));
    // Any rehearsals, which would otherwise make the first round look slow.
    arena.play(cast.matches(), None, seeds.part(0, 0))?;
    let mut played = 0;
    while played < seeds.count {
        let (began, part) = (Instant::now(), seeds.part(played, round));
        fitness.slice_mut(s![.., played..played + part.count]).assign(&arena.play(
            cast.matches(),
            None,
            part,
        )?);
        played += part.count;
        if deadline.is_some_and(|deadline| Instant::now() + began.elapsed() > deadline) {
            break;
        }
    }
    Ok((cast.standings(&fitness.slice(s![.., ..played]).to_owned()), played))
}
