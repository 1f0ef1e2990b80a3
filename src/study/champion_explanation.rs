//! The brief explanation that a report has of a champion with a network or rules.

use super::explain::{Ablation, Explanation};
use super::lineup::Lineup;
use super::runs::summaries::SideSummary;
use crate::error::Result;
use crate::eval::{Evaluator, Purpose, Seeds};

/// It takes at most this share of the run's training episodes, and about so many agent-steps, which is a few seconds' work.
const SHARE_OF_RUN: u64 = 10;
const MOST_AGENT_STEPS: u64 = 60_000_000;
/// For each variant. Fewer than the first would show nothing.
const EPISODES: [u64; 2] = [5, 400];

/// That of its observations and actions, against the first opponent and in the first settings of its run. `None` without a
/// network or rules, before the final test, and if the run is too short or its episodes too long.
pub fn explain_briefly(side: SideSummary<'_>, evaluator: &Evaluator) -> Result<Option<Explanation>> {
    let SideSummary { job, evolving, best, .. } = side;
    let Some(test) = best.test.as_ref().filter(|_| best.policy.controller().corrects()) else {
        return Ok(None);
    };
    // With itself as its base and its start, no gene is put back.
    let own = vec![best.policy.clone().into(); 2];
    let (prey, predators) = evolving.side().arrange(own, evolving.against[..1].to_vec());
    let mut ablation = Ablation {
        lineup: Lineup::new(job.experiment.settings_sets()[0].clone(), prey, predators),
        side: evolving.side(),
        start: Some(best.policy.clone()),
        objective: evolving.fitness(),
        episodes: 0,
        seed: 1,
    };
    let variants = ablation.variant_count() as u64;
    let afforded = test.training_episodes / SHARE_OF_RUN / variants;
    if afforded < EPISODES[0] {
        return Ok(None);
    }
    let pairing = Vec::from_iter(ablation.lineup.pairings().take(1));
    let cost = evaluator.play(&pairing, Seeds::new(ablation.seed, Purpose::Study, 0, 1))?.all_agent_steps();
    ablation.episodes = afforded.min(MOST_AGENT_STEPS / cost.max(1) / variants).min(EPISODES[1]) as usize;
    (ablation.episodes as u64 >= EPISODES[0]).then(|| ablation.run(evaluator)).transpose()
}
