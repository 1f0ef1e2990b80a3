//! When a side moves on to its next stage, and what that begins with.

use ndarray::{ArrayView1, s};

use super::champion::{self, Champion};
use super::evolution::{Evolution, SideState, Stage, task};
use super::scorer::Scorer;
use super::shortlist::Shortlist;
use crate::error::Result;
use crate::eval::Evaluator;
use crate::policy::Policy;
use crate::run::experiment::Experiment;

/// The choice that ends a stage grows with the work of at most this many generations, since no checkpoint falls within it.
const CHOICE_GENERATIONS: u64 = 200;

/// Where the factors go on evolving beside the network, their own stage has only this many generations.
const OPENING_GENERATIONS: u64 = 2;
/// Where searches take turns, the curve rises in steps, so a stall says little. The linear layer's stage then ends after
/// so many genomes × episodes. Up to there, hidden layers gained nothing in any built-in world that we tried.
const LINEAR_WORK: u64 = 250_000;

impl Evolution {
    /// Whether the next generation begins a new stage. A network grows only if the stage that made it has paid.
    pub fn is_due_for_next_stage(&self, experiment: &Experiment) -> bool {
        let Self { evolving, trend, state, .. } = self;
        let is_over = if self.hands_factors_on(experiment) {
            state.generation >= OPENING_GENERATIONS
        } else if evolving.awaits_hidden_layers() && experiment.has_portfolio(evolving) {
            state.work(experiment, evolving) >= LINEAR_WORK
        } else {
            let is_planned = evolving.awaits_network() || evolving.awaits_hidden_layers();
            (is_planned || evolving.stages.grows && trend.has_paid()) && trend.has_stalled()
        };
        is_over && evolving.next_ancestor(&evolving.ancestor).is_some()
    }

    /// Whether this is a stage of the factors whose whole population goes on evolving in the next.
    fn hands_factors_on(&self, experiment: &Experiment) -> bool {
        self.evolving.awaits_network() && experiment.keeps_factors(&self.evolving)
    }

    /// The search of the next stage, if the present one is over. It goes on from this one's champion.
    pub fn next_stage(
        &self,
        experiment: &Experiment,
        all: &[&Self],
        evaluator: &Evaluator,
    ) -> Result<Option<Self>> {
        if !self.is_due_for_next_stage(experiment) {
            return Ok(None);
        }
        let trained =
            self.state.training_episodes.min(CHOICE_GENERATIONS * self.training_episodes(experiment));
        let scorer = Scorer::new(experiment, &self.evolving, evaluator);
        let panels = self.panels_of_choice(experiment, all);
        let hands_on = self.hands_factors_on(experiment);
        let Champion { policy, generation } = match self.state.shortlist.last_winner().filter(|_| hands_on) {
            Some(last) => Champion::of(last, &self.evolving),
            None => champion::choose(scorer, self, trained, &panels)?,
        };
        let Some(ancestor) = self.evolving.next_ancestor(&policy) else { return Ok(None) };
        let layout = &self.evolving.layout;
        let factors =
            champion::of_factors(scorer, self, &policy, trained, &panels)?.map(|best| layout.store(&best));
        let stage =
            Some(Stage { ancestor: layout.store(&ancestor), ancestor_generation: generation, factors });
        let state =
            SideState { stage, shortlist: Shortlist::default(), parents: Vec::new(), ..self.state.clone() };
        let evolving = self.evolving.descending_from(ancestor);
        let mut task = task(experiment, &evolving, &state);
        if hands_on {
            let weights = task.start.slice(s![self.optimiser.ask().ncols()..]);
            let with_weights = |genes: ArrayView1<'_, f64>| genes.iter().chain(weights).copied().collect();
            task.other_starts = self.optimiser.ask().rows().into_iter().map(with_weights).collect();
        }
        let optimiser = (experiment.algorithm.begin)(&task);
        Ok(Some(Self {
            evolving,
            optimiser,
            state,
            trend: self.trend.clone(),
            partner: self.partner.clone(),
            pool: self.pool.clone(),
        }))
    }

    /// The best factors of the stages before this one, if the factors had a stage.
    pub fn earlier_factors(&self) -> Option<Policy> {
        let stored = self.state.stage.as_ref()?.factors.as_ref()?;
        self.evolving.layout.restore(stored, &self.evolving.ancestor)
    }
}
