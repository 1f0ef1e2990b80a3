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

    /// About the most episodes between the last of so many `generations` and the final tests.
    pub(crate) fn choosing_episodes(&self, generations: u64) -> u64 {
        let (budget, opponents) = (self.budget(), self.sides[0].against.len());
        let artifact = match self.algorithm.columns {
            _ if self.is_coevolution() => {
                let sampled = (budget.hall_of_fame + 2).min(generations as usize + 1);
                sampled * sampled * budget.curve_episodes
            }
            Columns::SeveralObjectives => {
                budget.population.div_ceil(2) * budget.validation_episodes * opponents
            }
            // The default grid has about 150 cells, and a genome fills at most one.
            Columns::Mapped => {
                (budget.population * generations.min(150) as usize).min(150)
                    * self.archive_episodes()
                    * opponents
            }
            Columns::OneObjective => 0,
        };
        let selection: u64 = self.sides.iter().map(|evolving| self.selection_episodes(evolving)).sum();
        (artifact * self.settings_sets().len()) as u64 + selection
    }

    /// The seeds on which each policy of an archive is placed and scored.
    pub(crate) fn archive_episodes(&self) -> usize {
        self.budget().validation_episodes.max(self.budget().curve_episodes)
    }
}
