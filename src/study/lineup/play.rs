//! Playing a lineup on shared seeds, in each of its sets of settings.

use ndarray::Array3;

use super::Lineup;
use crate::error::Result;
use crate::eval::{Evaluator, Goal, Pairing, Played, Purpose, Seeds};
use crate::policy::{Side, Team};
use crate::stats::mean;
use crate::world::{Objective, Settings};

impl Lineup {
    /// Plays every pair, and gives the episodes of each set. The progress bar shows `task`.
    pub(in crate::study) fn play(
        &self,
        task: &str,
        episodes: usize,
        seed: u64,
        evaluator: &Evaluator,
    ) -> Result<Vec<Played>> {
        evaluator
            .progress()
            .begin(task, Goal::Episodes((self.sets().len() * self.pairs() * episodes) as u64));
        self.play_pairings(&Vec::from_iter(self.pairings()), episodes, seed, evaluator)
    }

    /// The same for the teams of these `pairings`.
    pub(in crate::study) fn play_pairings(
        &self,
        pairings: &[Pairing<'_>],
        episodes: usize,
        seed: u64,
        evaluator: &Evaluator,
    ) -> Result<Vec<Played>> {
        let seeds = Seeds::new(seed, Purpose::Study, 0, episodes);
        let play = |set: &Settings| {
            let pairings =
                Vec::from_iter(pairings.iter().map(|pair| Pairing::new(set, pair.prey, pair.predator)));
            evaluator.try_play(&pairings, seeds, None)?.map_err(|failure| failure.among(&pairings))
        };
        self.sets().iter().map(play).collect()
    }

    /// Plays every pair, and gives by seed the fitness of each team of a `side`. That is the mean over the opponents and the
    /// sets of settings that gave one, as in a run.
    pub(in crate::study) fn fitnesses(
        &self,
        (side, objective): (Side, &Objective),
        episodes: usize,
        seed: u64,
        evaluator: &Evaluator,
    ) -> Result<Vec<Vec<f64>>> {
        let played = self.play_pairings(&Vec::from_iter(self.pairings()), episodes, seed, evaluator)?;
        let values = self.values(&played, objective);
        let fitness = |team: usize, episode: usize| {
            let pairs = (0..self.of_side(side.other()).len()).map(|opponent| self.pair(side, team, opponent));
            objective.fitness(mean_or_nan(pairs.map(|pair| values[pair][episode])))
        };
        let by_seed = |team| (0..episodes).map(|episode| fitness(team, episode)).collect();
        Ok((0..self.of_side(side).len()).map(by_seed).collect())
    }

    /// The same with other teams on one `side`.
    pub(in crate::study) fn with_side(
        &self,
        side: Side,
        teams: impl IntoIterator<Item = impl Into<Team>>,
    ) -> Self {
        let teams = teams.into_iter().map(Into::into).collect();
        let (prey, predators) = side.arrange(teams, self.of_side(side.other()).to_vec());
        self.with_teams(prey, predators)
    }

    /// The `objective` by pair and seed. It is taken in each set before the mean, since it may read a setting.
    pub(in crate::study) fn values(&self, by_set: &[Played], objective: &Objective) -> Vec<Vec<f64>> {
        let of_pair = |(place, pair): (usize, Pairing<'_>)| {
            let in_set = |(set, played): (&Settings, &Played)| {
                played.values(place, &Pairing::new(set, pair.prey, pair.predator), objective)
            };
            let values = Vec::from_iter(self.sets().iter().zip(by_set).map(in_set));
            (0..values[0].len()).map(|seed| mean_or_nan(values.iter().map(|set| set[seed]))).collect()
        };
        self.pairings().enumerate().map(of_pair).collect()
    }
}

/// On each seed, each metric's mean over the sets that have it, and the agent-steps of them all.
pub fn mean_over_sets(mut by_set: Vec<Played>) -> Played {
    if by_set.len() == 1 {
        return by_set.remove(0);
    }
    let metric = |place: (usize, usize, usize)| mean_or_nan(by_set.iter().map(|set| set.metrics[place]));
    Played {
        metrics: Array3::from_shape_fn(by_set[0].metrics.dim(), metric),
        agent_steps: by_set[1..]
            .iter()
            .fold(by_set[0].agent_steps.clone(), |sum, set| sum + &set.agent_steps),
        seeds: by_set[0].seeds,
    }
}

fn mean_or_nan(values: impl Iterator<Item = f64>) -> f64 {
    mean(values).unwrap_or(f64::NAN)
}
