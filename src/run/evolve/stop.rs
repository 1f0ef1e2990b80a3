//! Applying the stop rules. They read only counts and scores, so they end a run at the same generation every time.

use super::evolution::Evolution;
use crate::run::experiment::{Experiment, StopRules};
use crate::run::store::summary::StopRule;

/// The rule that forbids another generation, if one does. None forbids the first.
pub fn rule_met(experiment: &Experiment, evolutions: &[Evolution]) -> Option<StopRule> {
    let StopRules { max_episodes, target, patience } = experiment.stop;
    let after_next = |side: &Evolution| side.state.training_episodes + side.training_episodes(experiment);
    // Factors that stall are followed by a network, so patience with them never runs out.
    let is_stuck = |side: &Evolution| {
        let awaits_network = side.evolving.is_staged() && side.evolving.ancestor.network().is_none();
        !awaits_network
            && patience.is_some_and(|patience| side.trend.generations_without_progress() >= patience)
    };
    if evolutions[0].state.generation == 0 {
        None
    } else if target.is_some() && evolutions[0].trend.steady_level() >= target {
        Some(StopRule::Target)
    } else if evolutions.iter().all(is_stuck) {
        Some(StopRule::Patience)
    } else {
        max_episodes
            .filter(|&most| evolutions.iter().map(after_next).sum::<u64>() > most)
            .map(|_| StopRule::MaxEpisodes)
    }
}
