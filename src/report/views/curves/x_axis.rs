//! What the x axis of the curves counts.

use crate::run::job::curves::{Group, History};
use crate::run::store::generations::Row;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum XAxis {
    Generations,
    Episodes,
}

impl XAxis {
    /// Whether generations are a fair measure: there are no replicates, and each costs every run the same.
    pub(super) fn generations_suit(groups: &[&Group]) -> bool {
        let runs = || groups.iter().flat_map(|group| &group.runs);
        let longest = runs().map(|run| &run.rows[..]).max_by_key(|rows| rows.len()).unwrap_or_default();
        // Of very long runs only some rows are read, and those need not be of the same generations.
        let agree = |(a, b): (&Row, &Row)| a.generation != b.generation || a.episodes == b.episodes;
        let keeps_pace = |run: &History| run.rows.iter().zip(longest).all(agree);
        runs().count() == groups.len() && runs().all(keeps_pace)
    }

    pub(super) fn of(self, row: &Row) -> u64 {
        match self {
            Self::Generations => row.generation,
            Self::Episodes => row.episodes,
        }
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Generations => "generation",
            Self::Episodes => "training episodes",
        }
    }
}
