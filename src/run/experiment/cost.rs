//! How many episodes each part of a run plays.

use super::Experiment;
use super::evolving_side::EvolvingSide;
use super::test_plan::pairing_count;
use crate::search::Columns;

impl Experiment {
    /// The side's fixed opponents, times the sets of settings.
    pub(crate) fn fixed_pairings(&self, evolving: &EvolvingSide) -> usize {
        evolving.against.len() * self.settings_sets().len()
    }

    /// The opponents that a genome meets in a generation, times the sets of settings.
    pub(crate) fn training_pairings(&self, evolving: &EvolvingSide) -> usize {
        let opponents = if self.is_coevolution() { self.budget().opponents } else { evolving.against.len() };
        opponents * self.settings_sets().len()
    }

    /// Episodes in a generation, with its point on the validation curve.
    pub(crate) fn generation_episodes(&self) -> u64 {
        let budget = self.budget();
        let side = |evolving: &EvolvingSide| {
            budget.population * budget.episodes * self.training_pairings(evolving)
                + budget.curve_episodes * self.fixed_pairings(evolving)
        };
        self.sides.iter().map(side).sum::<usize>() as u64
    }

    /// Episodes in choosing a champion. In coevolution, as many again are against the hall of fame.
    pub(crate) fn selection_episodes(&self, evolving: &EvolvingSide) -> u64 {
        let (budget, pairings) = (self.budget(), self.fixed_pairings(evolving) * self.sides.len());
        (budget.shortlist * budget.validation_episodes * pairings) as u64
    }

    /// Episodes in one side's final test.
    pub(crate) fn test_episodes(&self, evolving: &EvolvingSide) -> u64 {
        (pairing_count(self, evolving) * self.budget().test_episodes) as u64
    }

    pub(crate) fn all_test_episodes(&self) -> u64 {
        self.sides.iter().map(|evolving| self.test_episodes(evolving)).sum()
    }

    /// About the most episodes between the last of so many `generations` and the final tests.
    pub(crate) fn choosing_episodes(&self, generations: u64) -> u64 {
        let (budget, pairings) = (self.budget(), self.fixed_pairings(&self.sides[0]));
        let artifact = match self.algorithm.columns {
            _ if self.is_coevolution() => {
                let sampled = (budget.hall_of_fame + 2).min(generations as usize + 1);
                sampled * sampled * budget.curve_episodes * self.settings_sets().len()
            }
            Columns::SeveralObjectives => {
                budget.population.div_ceil(2) * budget.validation_episodes * pairings
            }
            Columns::Mapped => {
                // A genome fills at most one cell.
                let elites =
                    self.archive_bins().pow(2).min(budget.population.saturating_mul(generations as usize));
                elites * self.archive_episodes() * pairings
            }
            Columns::OneObjective => 0,
        };
        artifact as u64 + self.sides.iter().map(|evolving| self.selection_episodes(evolving)).sum::<u64>()
    }

    /// The bins along each descriptor, or 0 if the algorithm keeps no archive.
    fn archive_bins(&self) -> usize {
        let place = self.algorithm.options.iter().position(|option| option.name == "bins");
        place.map_or(0, |place| self.options[place] as usize)
    }

    /// The seeds on which each policy of an archive is placed and scored.
    pub(crate) fn archive_episodes(&self) -> usize {
        self.budget().validation_episodes.max(self.budget().curve_episodes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Registry;

    #[test]
    fn time_is_planned_for_every_cell_of_a_fine_archive() {
        let text = "world = 'swarm'\n[search]\nalgorithm = 'map-elites'\ndescriptors = ['success', 'caught']\nbins = 40";
        let experiment = Experiment::parse(text, &Registry::default()).unwrap();
        // Each elite plays 64 episodes, and so does each of the 8 on the shortlist. A generation has 32 genomes.
        let episodes = [2, 1000].map(|generations| experiment.choosing_episodes(generations));
        assert_eq!(episodes, [(2 * 32 + 8) * 64, (40 * 40 + 8) * 64]);
    }
}
