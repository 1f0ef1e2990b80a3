//! How many episodes each part of a run plays.

use super::Experiment;
use super::evolving_side::EvolvingSide;
use super::test_plan::pairing_count;
use crate::search::Columns;

impl Experiment {
    /// The opponents that a genome meets in a generation, times the sets of settings.
    pub(crate) fn training_pairings(&self, evolving: &EvolvingSide) -> usize {
        self.settings_sets().len()
            * if self.is_coevolution() { self.budget().opponents } else { evolving.against.len() }
    }

    /// Episodes in a generation, with its point on the validation curve.
    pub(crate) fn generation_episodes(&self) -> u64 {
        let (budget, settings_sets) = (self.budget(), self.settings_sets().len());
        let side = |evolving: &EvolvingSide| {
            budget.population * budget.episodes * self.training_pairings(evolving)
                + budget.curve_episodes * evolving.against.len() * settings_sets
        };
        self.sides.iter().map(side).sum::<usize>() as u64
    }

    /// Episodes in choosing a champion. In coevolution, as many again are against the hall of fame.
    pub(crate) fn selection_episodes(&self, evolving: &EvolvingSide) -> u64 {
        let (budget, pairings) =
            (self.budget(), evolving.against.len() * self.settings_sets().len() * self.sides.len());
        (budget.shortlist * budget.validation_episodes * pairings) as u64
    }

    /// Episodes in a final test.
    pub(crate) fn test_episodes(&self, evolving: &EvolvingSide) -> u64 {
        (pairing_count(self, evolving) * self.budget().test_episodes) as u64
    }

    /// The most episodes between the last generation and the final tests.
    pub(crate) fn choosing_episodes(&self) -> u64 {
        let (budget, settings_sets) = (self.budget(), self.settings_sets().len());
        let artifact = match self.algorithm.columns {
            _ if self.is_coevolution() => (budget.hall_of_fame + 2).pow(2) * budget.curve_episodes,
            Columns::SeveralObjectives => {
                budget.population * budget.validation_episodes * self.sides[0].against.len()
            }
            // About as many cells as the default grid has.
            Columns::Mapped => 150 * budget.curve_episodes * self.sides[0].against.len(),
            Columns::OneObjective => 0,
        };
        (artifact * settings_sets) as u64
            + self.sides.iter().map(|evolving| self.selection_episodes(evolving)).sum::<u64>()
    }

    /// The most episodes after the last generation.
    pub(crate) fn final_episodes(&self) -> u64 {
        self.choosing_episodes() + self.sides.iter().map(|evolving| self.test_episodes(evolving)).sum::<u64>()
    }
}
