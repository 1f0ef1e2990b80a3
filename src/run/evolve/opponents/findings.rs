//! What a side learns of its opponents in one generation.

use super::hardness::Hardness;
use super::league::state::League;

/// What was played beside one side's generation, and what came of it.
#[derive(Default)]
pub struct Findings {
    pub hardness: Option<Hardness>,
    pub league: Option<League>,
    /// The training episodes of a league's exploiter.
    pub exploiter_episodes: u64,
    /// The others, which count with those of the validation.
    pub probe_episodes: u64,
}
