//! When a side moves on to its next stage, and what that begins with.

use super::champion::{self, Champion};
use super::evolution::{Evolution, SideState, Stage, task};
use super::scorer::Scorer;
use super::shortlist::Shortlist;
use crate::error::Result;
use crate::eval::Evaluator;
use crate::policy::Policy;
use crate::run::experiment::{Experiment, Sizes};

/// The choice that ends a stage grows with the work of at most this many generations, since no checkpoint falls within it.
const CHOICE_GENERATIONS: u64 = 200;

impl Evolution {
    /// Whether the next generation begins a new stage. A network grows only if the stage that made it has paid.
    pub fn is_due_for_next_stage(&self) -> bool {
        let Self { evolving, trend, .. } = self;
        let may_end = evolving.awaits_network() || evolving.stages.grows && trend.has_paid();
        may_end && trend.has_stalled() && evolving.next_ancestor(&evolving.ancestor).is_some()
    }

    /// The search of the next stage, if the present one is over. It goes on from this one's champion.
    pub fn next_stage(
        &self,
        experiment: &Experiment,
        all: &[Self],
        evaluator: &Evaluator,
    ) -> Result<Option<Self>> {
        if !self.is_due_for_next_stage() {
            return Ok(None);
        }
        let trained =
            self.state.training_episodes.min(CHOICE_GENERATIONS * self.training_episodes(experiment));
        let scorer = Scorer::new(experiment, &self.evolving, evaluator);
        let Champion { policy, generation } =
            champion::choose(scorer, self, trained, &self.past_opponents(all))?;
        let Some(ancestor) = self.evolving.next_ancestor(&policy) else { return Ok(None) };
        let layout = &self.evolving.layout;
        let factors = match &self.state.stage {
            Some(stage) => stage.factors.clone(),
            None => policy.network().is_none().then(|| layout.store(&policy)),
        };
        let stage =
            Some(Stage { ancestor: layout.store(&ancestor), ancestor_generation: generation, factors });
        let state =
            SideState { stage, shortlist: Shortlist::default(), parents: Vec::new(), ..self.state.clone() };
        let evolving = self.evolving.descending_from(ancestor);
        let mut task = task(experiment, &evolving, &state);
        // A first network has much to gain at little cost. A grown one is as near to its limit as the last was.
        if policy.network().is_some() {
            Sizes { population: task.population, episodes: task.episodes } = self.sizes(experiment);
        }
        let optimiser = (experiment.algorithm.begin)(&task);
        Ok(Some(Self {
            evolving,
            optimiser,
            state,
            trend: self.trend.clone(),
            partner: self.partner.clone(),
        }))
    }

    /// The champion of the factors' stage, if a network has followed it.
    pub fn factors_champion(&self) -> Option<Policy> {
        let stored = self.state.stage.as_ref()?.factors.as_ref()?;
        Some(self.evolving.layout.restore(stored, &self.evolving.ancestor)?.named("champion-factors"))
    }
}
