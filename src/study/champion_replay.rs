//! What a report plays: each evolved policy beside the paper's best, and its brief explanation.

use super::champion_explanation::explain_briefly;
use super::explain::Explanation;
use super::lineup::Lineup;
use super::replay::{Recording, Replay, SizeLimit};
use crate::error::{ErrorKind, Result};
use crate::eval::Evaluator;
use crate::policy::Policy;
use crate::study::runs::summaries::SideSummary;

/// With more, each would be too coarse to watch.
const MOST: usize = 4;
/// For all of them together: about 4 MB of a page.
const LIMIT: SizeLimit = SizeLimit { frames: 10_000, items: 250_000 };

/// One side's evolved policy and its rival, against the first opponent and in the first settings of its run.
pub struct ChampionReplay<'a> {
    pub side: SideSummary<'a>,
    pub rival: Policy,
    pub replay: Replay,
    /// An error here spoils nothing else in a report.
    pub recordings: Result<Vec<Recording>>,
    /// Nor does one here.
    pub explanation: Result<Option<Explanation>>,
}

impl<'a> ChampionReplay<'a> {
    /// Plays those of the first few `sides`. All get the first episode of `compare`, so none is picked for its luck.
    pub fn all(sides: impl Iterator<Item = SideSummary<'a>>, evaluator: &Evaluator) -> Vec<Self> {
        let sides: Vec<_> = sides.take(MOST).collect();
        let limit = SizeLimit { items: LIMIT.items / sides.len().max(1), ..LIMIT };
        let record = |side: SideSummary<'a>| {
            let rival = rival(side);
            let own = vec![side.best.policy.clone().into(), rival.clone().into()];
            let (prey, predators) = side.evolving.side().arrange(own, side.evolving.against[..1].to_vec());
            let lineup = Lineup::new(side.job.experiment.settings_sets()[0].clone(), prey, predators);
            let replay = Replay { lineup, seed: 1, episode: 0, window: 0..=u32::MAX };
            Self {
                side,
                rival,
                recordings: replay.recordings(limit, evaluator),
                replay,
                explanation: Ok(None),
            }
        };
        // The replays come first, in case time runs out.
        let recorded = Vec::from_iter(sides.into_iter().map(record));
        recorded
            .into_iter()
            .map(|one| Self { explanation: explain_briefly(one.side, evaluator), ..one })
            .collect()
    }

    pub fn was_interrupted(&self) -> bool {
        let errors = [self.recordings.as_ref().err(), self.explanation.as_ref().err()];
        errors.into_iter().flatten().any(|error| error.kind() == ErrorKind::Interrupted)
    }
}

/// The paper's best against the opponent and in the settings that are shown, if the test says which that is.
fn rival(SideSummary { job, evolving, best, rival, .. }: SideSummary<'_>) -> Policy {
    let settings = (job.experiment.settings_sets().len() > 1).then(|| job.experiment.set_name(0));
    let row = best
        .test
        .as_ref()
        .and_then(|test| test.paper_best_against(evolving.against[0].name(), settings.as_deref()));
    row.and_then(|row| evolving.role().preset(&row.policy).ok()).unwrap_or_else(|| rival.clone())
}
