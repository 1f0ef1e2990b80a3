//! The episodes that a report shows: each evolved policy beside the paper's best.

use crate::error::{ErrorKind, Result};
use crate::eval::Evaluator;
use crate::run::job::summaries::SideSummary;
use crate::study::{Budget, Recording, Replay};

/// With more, each would be too coarse to watch.
const MOST: usize = 4;
/// For all of them together: about 4 MB of a page.
const BUDGET: Budget = Budget { frames: 10_000, items: 250_000 };

/// One side's evolved policy and its rival, against the first opponent and in the first settings of its run.
pub struct ChampionReplay<'a> {
    pub part: SideSummary<'a>,
    pub replay: Replay,
    /// An error here spoils nothing else in a report.
    pub recordings: Result<Vec<Recording>>,
}

impl<'a> ChampionReplay<'a> {
    /// Plays those of the first few `parts`. All get the first episode of `compare`, so none is picked for its luck.
    pub fn all(parts: impl Iterator<Item = SideSummary<'a>>, evaluator: &Evaluator) -> Vec<Self> {
        let parts: Vec<_> = parts.take(MOST).collect();
        let budget = Budget { items: BUDGET.items / parts.len().max(1), ..BUDGET };
        let screen = |part: SideSummary<'a>| {
            let own = vec![part.best.policy.clone(), part.rival.clone()];
            let (prey, predators) = part.evolving.side().arrange(own, part.evolving.against[..1].to_vec());
            let replay = Replay::new(part.job.experiment.settings_sets()[0].clone(), prey, predators);
            Self { part, recordings: replay.recordings(budget, evaluator), replay }
        };
        parts.into_iter().map(screen).collect()
    }

    pub fn was_interrupted(&self) -> bool {
        self.recordings.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted)
    }
}
