//! One side's pool in a league, and the payoffs of its members against the other's.

use ndarray::{Array2, ArrayView1};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::eval::{Evaluator, Pairing, Seeds};
use crate::policy::{Policy, Team};
use crate::run::evolve::scorer::BATCH_EPISODES;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::layout::StoredPolicy;
use crate::run::store::league::Kind;
use crate::stats::{Estimate, Maximin, extremes, mean};

/// The most members that have evolved.
pub const MOST_EVOLVED: usize = 24;

/// A member that has evolved.
#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    pub kind: Kind,
    /// The round that made it, counted from 1, and the generation.
    pub round: u64,
    pub generation: u64,
    pub policy: StoredPolicy,
}

impl Member {
    /// `None` if it does not fit the side.
    pub fn restore(&self, evolving: &EvolvingSide) -> Option<Policy> {
        let policy = evolving.layout.restore(&self.policy, &evolving.ancestor)?;
        Some(policy.named(format!("{}-{:02}", self.kind.name(), self.round)))
    }
}

/// The *founders* come first. They are the side's start and presets, which the other side has as its fixed opponents.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pool {
    pub evolved: Vec<Member>,
    /// The side's own fitness, by member and by member of the other pool. It is empty until a round has ended.
    pub payoffs: Vec<Vec<Option<f64>>>,
    /// For each member, its share of the best mixture. It is empty likewise.
    pub shares: Vec<f64>,
}

impl Pool {
    /// Every member. `None` if one does not fit the side.
    pub fn teams(&self, experiment: &Experiment, evolving: &EvolvingSide) -> Option<Vec<Team>> {
        let founders =
            experiment.evolving(evolving.side().other()).into_iter().flat_map(|other| &other.against);
        let evolved = self.evolved.iter().map(|member| member.restore(evolving).map(Team::from));
        founders.cloned().map(Some).chain(evolved).collect()
    }

    /// Whether a league could have made it, with so many `members` and so many `opponents`.
    pub fn fits(&self, members: usize, opponents: usize) -> bool {
        let is_new = self.evolved.is_empty() && self.payoffs.is_empty() && self.shares.is_empty();
        is_new
            || [self.payoffs.len(), self.shares.len()] == [members; 2]
                && self.payoffs.iter().all(|row| row.len() == opponents)
                && self.shares.iter().all(|share| (0.0..=1.0).contains(share))
    }

    /// Its payoffs, in which one that is missing counts as the least of the others.
    pub fn table(&self) -> Array2<f64> {
        let least =
            extremes(self.payoffs.iter().flatten().copied().flatten()).map_or(0.0, |[least, _]| least);
        let shape = (self.payoffs.len(), self.payoffs[0].len());
        Array2::from_shape_fn(shape, |(own, other)| self.payoffs[own][other].unwrap_or(least))
    }

    /// Its place among all members, once payoffs are known.
    pub fn newest_main(&self) -> Option<usize> {
        let later = self.evolved.iter().rev().position(|member| member.kind == Kind::Main)?;
        Some(self.payoffs.len() - 1 - later)
    }

    /// The last round's exploiter, if it has a better worst case than that round's main member, and a better mean.
    pub fn exploiter_ahead(&self) -> Option<&Member> {
        let [.., main, exploiter] = &self.evolved[..] else { return None };
        let table = self.table();
        let [mains, own] = [2, 1].map(|back| table.row(table.nrows() - back));
        let is_newcomer = exploiter.kind == Kind::Exploiter && exploiter.round == main.round;
        (is_newcomer && least(own) > least(mains) && own.sum() > mains.sum()).then_some(exploiter)
    }

    /// The places of the members that stay, once the `other` pool's payoffs are known too. Those that go are the
    /// furthest from being any opponent's worst case. The founders, the last round's newcomers and the best mixture stay first.
    pub fn members_to_keep(&self, other: &Self) -> Vec<usize> {
        let theirs = other.table();
        let worst = Vec::from_iter(theirs.outer_iter().map(least));
        let ease = |place: usize| {
            theirs
                .column(place)
                .iter()
                .zip(&worst)
                .map(|(payoff, worst)| payoff - worst)
                .fold(f64::INFINITY, f64::min)
        };
        let shares = Maximin::of(self.table().view()).shares;
        let founders = self.payoffs.len() - self.evolved.len();
        let last = self.evolved.last().map(|member| member.round);
        let is_old = |place: usize| Some(self.evolved[place - founders].round) != last;
        let mut evolved = Vec::from_iter((founders..self.payoffs.len()).rev());
        evolved.sort_by(|&a, &b| {
            is_old(a).cmp(&is_old(b)).then(shares[b].total_cmp(&shares[a])).then(ease(a).total_cmp(&ease(b)))
        });
        let mut kept = Vec::from_iter((0..founders).chain(evolved.into_iter().take(MOST_EVOLVED)));
        kept.sort_unstable();
        kept
    }

    /// With only the members at these `places`, the payoffs against only these `opponents`, and the shares that follow.
    pub fn keeping(&self, places: &[usize], opponents: &[usize]) -> Self {
        let founders = self.payoffs.len() - self.evolved.len();
        let row = |&own: &usize| opponents.iter().map(|&other| self.payoffs[own][other]).collect();
        let kept = Self {
            evolved: places[founders..].iter().map(|&place| self.evolved[place - founders].clone()).collect(),
            payoffs: places.iter().map(row).collect(),
            shares: Vec::new(),
        };
        Self { shares: Maximin::of(kept.table().view()).shares, ..kept }
    }
}

/// A member's worst case, from its `payoffs`.
pub fn least(payoffs: ArrayView1<'_, f64>) -> f64 {
    payoffs.fold(f64::INFINITY, |least, &payoff| least.min(payoff))
}

/// Plays the pairs of the two `pools` that have no payoff yet, on the same `seeds`. Gives their new payoffs, with their errors.
pub fn fill_payoffs(
    pools: [&mut Pool; 2],
    experiment: &Experiment,
    seeds: Seeds,
    evaluator: &Evaluator,
) -> Result<Vec<[Estimate; 2]>> {
    let [prey, predators] = [0, 1]
        .map(|place| pools[place].teams(experiment, &experiment.sides[place]).expect("they were checked"));
    let known = pools.each_ref().map(|pool| pool.payoffs.len());
    let all = (0..prey.len()).flat_map(|row| (0..predators.len()).map(move |column| [row, column]));
    let missing = Vec::from_iter(all.filter(|&[row, column]| row >= known[0] || column >= known[1]));
    let pairs = Vec::from_iter(missing.iter().map(|&[row, column]| [&prey[row], &predators[column]]));
    let played = meet(&pairs, experiment, seeds, evaluator)?;
    let sizes = [prey.len(), predators.len()];
    for (own, pool) in pools.into_iter().enumerate() {
        pool.payoffs.resize(sizes[own], Vec::new());
        pool.payoffs.iter_mut().for_each(|row| row.resize(sizes[1 - own], None));
        for (places, fitnesses) in missing.iter().zip(&played) {
            pool.payoffs[places[own]][places[1 - own]] = fitnesses[own].mean;
        }
    }
    Ok(played)
}

/// For each pair of a prey and a predator, the fitness of each, as a mean over the sets of settings that are tested.
pub fn meet(
    pairs: &[[&Team; 2]],
    experiment: &Experiment,
    seeds: Seeds,
    evaluator: &Evaluator,
) -> Result<Vec<[Estimate; 2]>> {
    let sets = experiment.settings_sets();
    let mut fitnesses = Vec::new();
    for batch in pairs.chunks(BATCH_EPISODES.div_ceil(sets.len() * seeds.count)) {
        let in_set = |set| batch.iter().map(move |[prey, predator]| Pairing::new(set, prey, predator));
        let pairings = Vec::from_iter(sets.iter().flat_map(in_set));
        let played = evaluator.play(&pairings, seeds)?;
        let estimate = |pair: usize, side: &EvolvingSide| {
            let goal = side.fitness();
            let places = (pair..pairings.len()).step_by(batch.len());
            let by_set = Vec::from_iter(places.map(|place| played.values(place, &pairings[place], &goal)));
            let in_episode = |episode| mean(by_set.iter().map(|set: &Vec<f64>| goal.fitness(set[episode])));
            Estimate::within((0..seeds.count).filter_map(in_episode), goal.range())
        };
        fitnesses.extend(
            (0..batch.len()).map(|pair| [0, 1].map(|place| estimate(pair, &experiment.sides[place]))),
        );
    }
    Ok(fitnesses)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_pool_drops_the_member_that_troubles_no_opponent() {
        let policy = StoredPolicy { traits: Vec::new(), network: None, weights: Vec::new() };
        let member = |round| Member { kind: Kind::Main, round, generation: round, policy: policy.clone() };
        // The opponent does best against the founder, then the newcomer, and then the member in place 7.
        let theirs = (0..MOST_EVOLVED + 2).map(|place| match place {
            0 => 9.0,
            7 => 5.0,
            _ if place > MOST_EVOLVED => 8.0,
            _ => 1.0,
        });
        let own = Pool {
            evolved: (0..=MOST_EVOLVED as u64).map(member).collect(),
            payoffs: theirs.clone().map(|payoff| vec![Some(-payoff)]).collect(),
            shares: Vec::new(),
        };
        let other = Pool { payoffs: vec![theirs.map(Some).collect()], ..Pool::default() };
        assert_eq!(
            own.members_to_keep(&other),
            Vec::from_iter((0..MOST_EVOLVED + 2).filter(|&place| place != 7))
        );
    }
}
