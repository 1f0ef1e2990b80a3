//! The cases of an experiment, and how many of them a genome plays.

use super::Experiment;
use super::evolving_side::{EvolvingSide, Opponents};
use crate::eval::Case;
use crate::world::Settings;

/// Where cases are drawn, a genome plays so many for each of its episodes.
const DRAWS: usize = 4;

impl Experiment {
    /// The sets of settings that are tested, and then the wide ones.
    pub(crate) fn training_sets(&self) -> Vec<&Settings> {
        self.settings_sets().iter().chain(&self.wide_sets).collect()
    }

    /// Those that a side trains on, apart from any with an opponent that has evolved.
    pub(crate) fn training_cases<'a>(&'a self, evolving: &'a EvolvingSide) -> Vec<Case<'a>> {
        let sets = self.training_sets();
        if evolving.opponents == Opponents::Wide {
            let opponents = evolving.listed();
            return evolving
                .wide_cases
                .iter()
                .map(|&[team, set]| Case::new(opponents[team], sets[set]))
                .collect();
        }
        evolving.against.iter().flat_map(|team| sets.iter().map(move |set| Case::new(team, set))).collect()
    }

    /// What [`EvolvingSide::wide_cases`] should hold, opponent by opponent. An opponent that was left out is there in
    /// the sets in which it differs from the others.
    pub(super) fn wide_cases(&self, evolving: &EvolvingSide) -> Vec<[usize; 2]> {
        let opponents = evolving.listed();
        let mut places = Vec::new();
        for (set, settings) in self.training_sets().into_iter().enumerate() {
            for case in Case::distinct(&opponents, [settings], &evolving.columns()) {
                places.extend(
                    opponents.iter().position(|&team| *team == *case.opponent).map(|team| [team, set]),
                );
            }
        }
        places.sort_unstable();
        places
    }

    /// The side's fixed opponents, times the sets of settings that are tested.
    pub(crate) fn fixed_pairings(&self, evolving: &EvolvingSide) -> usize {
        evolving.against.len() * self.settings_sets().len()
    }

    /// The cases that a genome plays for each of its episodes.
    pub(crate) fn training_pairings(&self, evolving: &EvolvingSide) -> usize {
        match evolving.opponents {
            Opponents::Fixed => self.fixed_pairings(evolving),
            Opponents::Wide => DRAWS.min(evolving.wide_cases.len()),
            Opponents::HallOfFame => self.budget().opponents * self.settings_sets().len(),
            Opponents::League => DRAWS,
        }
    }
}
