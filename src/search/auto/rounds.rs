//! Which of `auto`'s searches plays next, and which of them a match keeps.
//!
//! In a round the leader, any challenger and any search of the factors take turns. A match of their favourites ends it.

use ndarray::{Array1, ArrayView2};
use serde::{Deserialize, Serialize};

use super::member::Member;
use super::recipe::{Beginning, CHALLENGERS, Recipe};
use crate::search::optimiser::{Axis, Task};
use crate::search::ranking::ranking;
use crate::stats::Estimate;

/// The first round lasts until this much work is done. *Work* is genomes × episodes.
const OPENING_WORK: u64 = 3000;
/// A round has at least the work so far, divided by this.
const WORK_A_ROUND: u64 = 4;
/// The challenger's share of a round, until so many have been tried, and then afterwards.
const CHALLENGER_SHARES: [f64; 2] = [0.7, 0.5];
const EARLY_CHALLENGERS: usize = 4;
/// The factors' share before the first challenger, and from then on.
const FACTORS_SHARES: [f64; 2] = [0.1, 0.2];
/// In a match, each favourite plays this share of the round's work.
const MATCH_SHARE: f64 = 0.03;
/// A gain is sure from so many standard errors on.
const SURE: f64 = 2.0;

/// Who plays a generation within a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    Leader,
    Challenger,
    Factors,
}

const PLAYERS: [Player; 3] = [Player::Leader, Player::Challenger, Player::Factors];

#[derive(Serialize, Deserialize)]
pub struct Rounds {
    pub leader: Member,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenger: Option<Member>,
    /// How far through [`CHALLENGERS`] it has come, over all passes.
    challenges: usize,
    /// The work of the present round, and how much of it each [`Player`] has done.
    length: u64,
    spent: [u64; 3],
    /// The favourite of the [main search](Self::main) in the middle of the round.
    halfway: Array1<f64>,
}

impl Rounds {
    /// A linear layer that does nothing yet is opened by the genetic algorithm. Any other network is refined, and its
    /// first challenger is the last of the list, which goes on from the leader too.
    pub fn begin(starts: &[Array1<f64>], axes: &[Axis], work: u64) -> Self {
        let mut linear = axes.iter().zip(&starts[0]).filter(|(axis, _)| axis.is_linear()).peekable();
        let is_silent = linear.peek().is_some() && linear.all(|(_, &weight)| weight == 0.5);
        let (recipe, challenges) =
            if is_silent { (Recipe::JointGa, 0) } else { (Recipe::FineEs, CHALLENGERS.len() - 1) };
        Self {
            leader: Member::new(recipe, starts),
            challenger: None,
            challenges,
            length: OPENING_WORK.saturating_sub(work).max(work / WORK_A_ROUND),
            spent: [0; 3],
            halfway: starts[0].clone(),
        }
    }

    pub fn fits(&self, task: &Task<'_>) -> bool {
        self.members().all(|member| member.fits(task)) && task.is_point(self.halfway.view())
    }

    /// The leader, and then any challenger.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        [&self.leader].into_iter().chain(&self.challenger)
    }

    /// The search that has most of the round's work.
    fn main(&self) -> &Member {
        self.challenger.as_ref().unwrap_or(&self.leader)
    }

    /// The one that is furthest behind its share of the round. `None` if it is time for the match.
    pub fn next_player(&self, has_factors: bool) -> Option<Player> {
        let challenger = CHALLENGER_SHARES[usize::from(self.challenges > EARLY_CHALLENGERS)];
        let challenger = self.challenger.as_ref().map(|_| challenger);
        let factors = has_factors.then_some(FACTORS_SHARES[usize::from(self.challenges > 0)]);
        let leader = 1.0 - challenger.unwrap_or(0.0) - factors.unwrap_or(0.0);
        let shares = [Some(leader), challenger, factors];
        let urgency = PLAYERS.map(|one| Some(-(self.spent[one as usize] as f64) / shares[one as usize]?));
        (self.spent.iter().sum::<u64>() < self.length).then(|| PLAYERS[ranking(&urgency)[0]])
    }

    /// Counts a generation, once its `player` has learned from it.
    pub fn record(&mut self, player: Player, work: u64) {
        self.spent[player as usize] += work;
        if 2 * self.spent.iter().sum::<u64>() <= self.length {
            self.halfway = self.main().favourite.clone();
        }
    }

    /// The points of the match: the main search's favourite as it was halfway, and then each member's.
    pub fn entrants(&self) -> Vec<Array1<f64>> {
        [&self.halfway].into_iter().chain(self.members().map(|member| &member.favourite)).cloned().collect()
    }

    pub fn match_episodes(&self) -> usize {
        (MATCH_SHARE * self.length as f64) as usize
    }

    /// Takes the `scores` of the [entrants](Self::entrants) by episode, and begins the next round.
    ///
    /// A challenger that is ahead becomes the leader. The main search keeps the next round if it is surely still gaining, and
    /// fast enough to lead by the end of it. Otherwise a new challenger begins, from the origin or from the best `factors`.
    pub fn judge(
        &mut self,
        scores: ArrayView2<'_, f64>,
        work: u64,
        axes: &[Axis],
        [origin, factors]: [&Array1<f64>; 2],
    ) {
        let main = scores.row(scores.nrows() - 1);
        let [gain, lead] = [0, 1].map(|other| Estimate::of(&main - &scores.row(other)));
        // Without a challenger the main search is the leader, whose lead over itself is zero.
        let lead = lead.mean.unwrap_or(0.0);
        let goes_on =
            gain.mean.zip(gain.se).is_some_and(|(gain, se)| gain > SURE * se && lead + 2.0 * gain > 0.0);
        if let Some(winner) = self.challenger.take_if(|_| lead > 0.0) {
            self.leader = winner;
        }
        self.length = work / WORK_A_ROUND;
        if !goes_on {
            let (recipe, least) = self.next_recipe(axes);
            let start = match recipe.beginning() {
                Beginning::Origin => origin,
                Beginning::BestFactors => factors,
                Beginning::Leader => &self.leader.favourite,
            };
            self.challenger = Some(Member::new(recipe, std::slice::from_ref(start)));
            self.length = self.length.max(least);
        }
        self.spent = [0; 3];
        self.halfway = self.main().favourite.clone();
    }

    /// It passes over those that would move no weight. The last two move them all.
    fn next_recipe(&mut self, axes: &[Axis]) -> (Recipe, u64) {
        loop {
            let (recipe, least) = CHALLENGERS[self.challenges % CHALLENGERS.len()];
            self.challenges += 1;
            if recipe.weights(axes) > 0 {
                return (recipe, least);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, array};

    use super::*;

    const AXES: [Axis; 2] = [Axis::Gene, Axis::Symmetric];

    /// Each entrant scores its mean, give or take 1 in a way that is its own. A difference has a standard error of √(2/3).
    fn judged(rounds: &mut Rounds, means: &[f64]) -> (Recipe, Option<Recipe>) {
        let noise = array![[1.0, -1.0, 1.0, -1.0], [1.0, 1.0, -1.0, -1.0], [1.0, -1.0, -1.0, 1.0]];
        let scores = Array2::from_shape_fn((means.len(), 4), |at| means[at.0] + noise[at]);
        let origin = array![0.5, 0.5];
        rounds.judge(scores.view(), 4000, &AXES, [&origin; 2]);
        (rounds.leader.recipe, rounds.challenger.as_ref().map(|member| member.recipe))
    }

    #[test]
    fn a_search_goes_on_while_it_surely_gains_and_can_take_the_lead() {
        use Recipe::*;
        let rounds = &mut Rounds::begin(&[array![0.5, 0.5]], &AXES, 0);
        assert_eq!(judged(rounds, &[0.0, 2.0]), (JointGa, None));
        assert_eq!(judged(rounds, &[0.0, 1.0]), (JointGa, Some(LinearGa)));
        // It is 3 behind and gained 2 in half a round. Then it is 5 behind.
        assert_eq!(judged(rounds, &[0.0, 5.0, 2.0]), (JointGa, Some(LinearGa)));
        assert_eq!(judged(rounds, &[0.0, 7.0, 2.0]), (JointGa, Some(JointEs)));
        assert_eq!(judged(rounds, &[0.0, 1.0, 2.0]), (JointEs, None));
        assert_eq!(judged(rounds, &[f64::NAN; 2]), (JointEs, Some(LinearEs)));
        assert_eq!(judged(rounds, &[2.0, 1.0, 2.0]), (LinearEs, Some(SymmetricEs)));
    }

    #[test]
    fn each_player_gets_its_share_of_a_round() {
        let mut rounds = Rounds::begin(&[array![0.5, 0.5]], &AXES, 0);
        for expected in [[2700, 0, 300], [600, 4200, 1200]] {
            while let Some(player) = rounds.next_player(true) {
                rounds.record(player, 10);
            }
            assert_eq!(rounds.spent, expected);
            judged(&mut rounds, &[0.0, 0.0]);
        }
    }
}
