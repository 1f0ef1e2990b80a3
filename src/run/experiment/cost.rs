//! How many episodes each part of a run plays.

use super::Experiment;
use super::evolving_side::Camp;
use crate::run::experiment::test_plan::pairing_count;
use crate::search::Columns;

impl Experiment {
    /// The opponents that a genome meets in a generation, times the sets of settings.
    pub(crate) fn training_pairings(&self, camp: &Camp) -> usize {
        self.stages().len() * if self.is_coevolution() { self.budget().opponents } else { camp.against.len() }
    }

    /// Episodes in a generation, with its point on the validation curve.
    pub(crate) fn generation_episodes(&self) -> u64 {
        let (budget, stages) = (self.budget(), self.stages().len());
        let side = |camp: &Camp| {
            budget.population * budget.episodes * self.training_pairings(camp)
                + budget.curve_episodes * camp.against.len() * stages
        };
        self.camps.iter().map(side).sum::<usize>() as u64
    }

    /// Episodes in choosing a champion. In coevolution, as many again are against the hall of fame.
    pub(crate) fn selection_episodes(&self, camp: &Camp) -> u64 {
        let (budget, pairings) = (self.budget(), camp.against.len() * self.stages().len() * self.camps.len());
        (budget.shortlist * budget.validation_episodes * pairings) as u64
    }

    /// Episodes in a final test.
    pub(crate) fn test_episodes(&self, camp: &Camp) -> u64 {
        (pairing_count(self, camp) * self.budget().test_episodes) as u64
    }

    /// The most episodes between the last generation and the final tests.
    pub(crate) fn choosing_episodes(&self) -> u64 {
        let (budget, stages) = (self.budget(), self.stages().len());
        let exhibit = match self.algorithm.columns {
            _ if self.is_coevolution() => (budget.hall_of_fame + 2).pow(2) * budget.curve_episodes,
            Columns::SeveralObjectives => {
                budget.population * budget.validation_episodes * self.camps[0].against.len()
            }
            // About as many cells as the default grid has.
            Columns::Mapped => 150 * budget.curve_episodes * self.camps[0].against.len(),
            Columns::OneObjective => 0,
        };
        (exhibit * stages) as u64 + self.camps.iter().map(|camp| self.selection_episodes(camp)).sum::<u64>()
    }

    /// The most episodes after the last generation.
    pub(crate) fn finale_episodes(&self) -> u64 {
        self.choosing_episodes() + self.camps.iter().map(|camp| self.test_episodes(camp)).sum::<u64>()
    }
}
