//! What a side learns of its opponents in one generation.

use super::hardness::Hardness;
use super::league::state::{Exploiter, League};

/// What was played beside one side's generation, and what came of it.
#[derive(Default)]
pub struct Findings {
    pub hardness: Option<Hardness>,
    /// The league as its next round begins, if one has just ended.
    pub league: Option<League>,
    /// Within a round, the league's exploiter once it has trained.
    pub exploiter: Option<Exploiter>,
    /// The episodes of that training.
    pub exploiter_episodes: u64,
    /// The others, which count with those of the validation.
    pub probe_episodes: u64,
}
