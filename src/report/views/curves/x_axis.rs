//! What the x axis of the curves counts.

use crate::report::render::chart::Axis;
use crate::run::store::history::History;
use crate::run::store::logs::generations::Row;
use crate::stats::extremes;
use crate::study::runs::curves::Group;

/// The least ratio of the last episodes to the first for a log scale.
const LOG_FROM: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum XAxis {
    Generations,
    Episodes,
}

impl XAxis {
    /// Whether generations are a fair measure: there are no replicates, and all cost the same, in every run.
    pub(super) fn generations_suit(groups: &[&Group]) -> bool {
        let runs = || groups.iter().flat_map(|group| &group.runs);
        let longest = runs().map(|run| &run.rows[..]).max_by_key(|rows| rows.len()).unwrap_or_default();
        // Of very long runs only some rows are read, and those need not be of the same generations.
        let agree = |(a, b): (&Row, &Row)| a.generation != b.generation || a.episodes == b.episodes;
        let keeps_pace = |run: &History| run.rows.iter().zip(longest).all(agree);
        runs().count() == groups.len() && runs().all(keeps_pace) && runs().all(has_even_generations)
    }

    /// The axis for these runs. Episodes take a log scale where generations have grown and they span decades.
    pub(super) fn axis<'a>(self, runs: impl Iterator<Item = &'a History> + Clone) -> Axis {
        let episodes = runs
            .clone()
            .flat_map(|run| [run.rows.first(), run.rows.last()])
            .flatten()
            .map(|row| row.episodes as f64);
        let is_wide = extremes(episodes).is_some_and(|[first, last]| last >= LOG_FROM * first);
        let log = self == Self::Episodes
            && is_wide
            && runs.into_iter().any(|run| run.rows[0].stage.is_some() || !has_even_generations(run));
        Axis { whole: true, log, ..Axis::new(self.label(), if log { "log scale" } else { "" }) }
    }

    pub(super) fn of(self, row: &Row) -> u64 {
        match self {
            Self::Generations => row.generation,
            Self::Episodes => row.episodes,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Generations => "generation",
            Self::Episodes => "training episodes",
        }
    }
}

pub(super) fn has_even_generations(run: &History) -> bool {
    let costs_as_first =
        |row: &Row| u128::from(row.episodes) == u128::from(row.generation) * u128::from(run.rows[0].episodes);
    run.rows.iter().all(costs_as_first)
}
