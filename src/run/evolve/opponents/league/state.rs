//! What one side keeps of a league between generations, and how large that can grow.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pool::{MOST_EVOLVED, Member, Pool};

/// Each round has so many more training episodes than the last, over both sides. So later exploiters search harder, and
/// the payoffs take an ever smaller share of the work.
pub(super) const ROUND_EPISODES: u64 = 8000;
/// The exploiter of one round in so many never joins the pool, so that progress can be measured against it.
pub(super) const ROUNDS_A_HELD_OUT: u64 = 4;
pub(super) const MOST_HELD_OUT: usize = 8;
/// The most past winners that a league keeps, to show its progress by.
pub const LEAGUE_TIMELINE: usize = 20;

/// One side's part of a league.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct League {
    /// Those that have ended.
    pub rounds: u64,
    /// The side's training episodes when the last one did.
    pub(super) round_began: u64,
    pub pool: Pool,
    /// The latest exploiters that the other side has never met.
    pub held_out: Vec<Member>,
    pub exploiter: Exploiter,
}

impl League {
    /// Whether nothing has been played in it, as in any run that is no league.
    pub fn is_empty(&self) -> bool {
        self.rounds == 0 && self.exploiter.optimiser.is_none() && self.exploiter.credit == 0
    }
}

/// The present round's exploiter. Its search is kept as it is saved, so that several of its generations can be played without changing anything.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Exploiter {
    /// `None` before its first generation.
    pub(super) optimiser: Option<Value>,
    pub(super) generations: u64,
    pub(super) episodes: u64,
    /// The episodes that it has been given and has not played yet.
    pub credit: u64,
}

/// The most members of a pool that have evolved, and the most that are held out, after so many training episodes of both sides.
pub fn most_members(trained: u64) -> [usize; 2] {
    let rounds = (2 * trained / ROUND_EPISODES).isqrt() + 1;
    let held_out = rounds.div_ceil(ROUNDS_A_HELD_OUT).min(MOST_HELD_OUT as u64);
    [(2 * rounds as usize).min(MOST_EVOLVED + 2), held_out as usize + 1]
}
