//! Whom each generation meets: the fixed opponents, or the other side's hall of fame.

use super::evolution::Evolution;
use super::hall_of_fame::Winner;
use super::scorer::Panel;
use crate::eval::Purpose;
use crate::policy::Policy;
use crate::random::Stream;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::{EvolvingSide, Opponents};

impl Evolution {
    /// The opponents of its next generation. `all` has every side that evolves.
    ///
    /// From a hall of fame they are the latest winner, one of the fixed opponents in turn, and then draws.
    pub fn panel(&self, experiment: &Experiment, all: &[&Self]) -> Panel {
        let Some(rival) = self.rival(all.iter().copied()) else { return Panel::fixed(&self.evolving) };
        let timeline = rival.timeline();
        let (generation, latest) = &timeline[timeline.len() - 1];
        let fixed = &self.evolving.against;
        let in_turn = fixed[(generation % fixed.len() as u64) as usize].clone();
        let seeds = experiment.seeds(Purpose::Search, self.state.generation + 1, all.len());
        let mut stream = Stream::new(seeds.get(self.evolving.place));
        let drawn = std::iter::repeat_with(|| {
            timeline[stream.below(timeline.len() as u64) as usize].1.clone().into()
        });
        Panel::even(
            [latest.clone().into(), in_turn].into_iter().chain(drawn).take(experiment.budget().opponents),
        )
    }

    /// The other side's past winners, which a champion must beat too. There are none if that side does not evolve.
    pub fn past_opponents(&self, all: &[Self]) -> Panel {
        let timeline = self.rival(all).map(Self::timeline).unwrap_or_default();
        Panel::even(timeline.into_iter().skip(1).map(|(_, winner)| winner.into()))
    }

    /// Keeps a generation's winner, if the other side is to meet it.
    pub fn remember(&mut self, winner: &Policy, generation: u64, experiment: &Experiment) {
        if self.evolving.opponents == Opponents::HallOfFame {
            self.state
                .hall
                .admit((generation, self.evolving.layout.store(winner)), experiment.budget().hall_of_fame);
        }
    }

    /// The start as generation 0, the members of the hall, and the latest winner, each with its generation.
    pub fn timeline(&self) -> Vec<(u64, Policy)> {
        let EvolvingSide { start, ancestor, layout, .. } = &self.evolving;
        let restore = |(generation, winner): &Winner| Some((*generation, layout.restore(winner, ancestor)?));
        let mut timeline = vec![(0, start.clone())];
        timeline.extend(self.state.hall.winners().filter_map(restore));
        timeline.dedup_by_key(|(generation, _)| *generation);
        timeline
    }

    fn rival<'a>(&self, all: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        match self.evolving.opponents {
            Opponents::Fixed => None,
            Opponents::HallOfFame => {
                all.into_iter().find(|other| other.evolving.side() != self.evolving.side())
            }
        }
    }
}
