//! Which cases each generation plays, and what a side learns of its opponents on the way.

pub(super) mod findings;
pub(super) mod hall_of_fame;
pub(super) mod hardness;
pub mod league;

use std::borrow::Cow;

use self::findings::Findings;
use self::hall_of_fame::Winner;
use self::league::state::LEAGUE_TIMELINE;
use super::evolution::Evolution;
use super::panel::Panel;
use super::scorer::Scorer;
use crate::error::Result;
use crate::eval::Purpose;
use crate::policy::{Policy, Team};
use crate::random::Stream;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::{EvolvingSide, Opponents};

impl Evolution {
    /// The cases of its next generation. `all` has every side that evolves.
    pub fn panel<'a>(&'a self, experiment: &'a Experiment, all: &[&'a Self]) -> Panel<'a> {
        let evolving = &self.evolving;
        match evolving.opponents {
            Opponents::Fixed => Panel::fixed(experiment, evolving),
            Opponents::Wide => {
                let cases = experiment.training_cases(evolving);
                let weights = self.state.hardness.weights(cases.len());
                let is_scaled = evolving.scales_cases();
                Panel { cases, weights, draws: Some(experiment.training_pairings(evolving)), is_scaled }
            }
            Opponents::HallOfFame => self.hall_of_fame_panel(experiment, self.other(all)),
            Opponents::League => self.league_panel(experiment, self.other(all)),
        }
    }

    /// The panels in each of which a champion must do well.
    pub fn panels_of_choice<'a>(&'a self, experiment: &'a Experiment, all: &[&'a Self]) -> Vec<Panel<'a>> {
        if self.evolving.opponents != Opponents::HallOfFame {
            return vec![Panel { draws: None, ..self.panel(experiment, all) }];
        }
        let past =
            self.other(all).timeline().into_iter().skip(1).map(|(_, winner)| Cow::Owned(winner.into()));
        let both = [Panel::fixed(experiment, &self.evolving), Panel::even(experiment, past)];
        both.into_iter().filter(|panel| !panel.cases.is_empty()).collect()
    }

    /// Plays what must be played beside a generation that draws its cases from this `panel`, and has this `winner`.
    pub(super) fn study_opponents(
        &self,
        scorer: Scorer<'_>,
        all: &[&Self],
        panel: &Panel<'_>,
        winner: &Policy,
    ) -> Result<Findings> {
        let Scorer { experiment, evolving, .. } = scorer;
        let count = experiment.probes(evolving, self.sizes(experiment));
        let seeds = experiment.seeds(Purpose::Probe, self.state.generation + 1, count);
        let (hardness, probe_episodes) =
            self.state.hardness.after_probes(scorer, winner, &panel.cases, seeds)?;
        let mut findings = Findings { hardness: Some(hardness), probe_episodes, ..Findings::default() };
        if evolving.opponents == Opponents::League {
            let granted = evolving.scoring.episodes(experiment, evolving, self.sizes(experiment));
            let (exploiter, episodes) = self.train_exploiter(scorer, self.other(all), granted)?;
            findings.exploiter = Some(exploiter);
            findings.exploiter_episodes = episodes;
        }
        Ok(findings)
    }

    /// Keeps what was found beside a generation, and its winner if the other side is to meet it.
    pub(super) fn remember(&mut self, findings: Findings, winner: &Policy, experiment: &Experiment) {
        let Self { evolving, optimiser, state, pool, .. } = self;
        let kept = match evolving.opponents {
            Opponents::Fixed | Opponents::Wide => None,
            Opponents::HallOfFame => Some(experiment.budget().hall_of_fame),
            Opponents::League => Some(LEAGUE_TIMELINE),
        };
        kept.inspect(|&kept| state.hall.admit((state.generation, evolving.layout.store(winner)), kept));
        state.exploiter_episodes += findings.exploiter_episodes;
        if let Some(hardness) = findings.hardness {
            state.hardness = hardness;
        }
        if let Some(exploiter) = findings.exploiter {
            state.league.exploiter = exploiter;
        }
        if let Some(league) = findings.league {
            *pool = league.pool.teams(experiment, evolving).expect("they were stored just now");
            let ahead = league.pool.exploiter_ahead().filter(|member| member.round == league.rounds);
            if let Some(point) = ahead.and_then(|member| evolving.point_of(&member.restore(evolving)?)) {
                optimiser.go_on_from(point);
            }
            state.league = league;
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

    /// The `other` side's latest winner, one of the fixed opponents in turn, and then draws from its hall.
    fn hall_of_fame_panel<'a>(&'a self, experiment: &'a Experiment, other: &Self) -> Panel<'a> {
        let timeline = other.timeline();
        let (generation, latest) = &timeline[timeline.len() - 1];
        let fixed = &self.evolving.against;
        let in_turn = fixed[(generation % fixed.len() as u64) as usize].clone();
        let mut stream = self.panel_stream(experiment);
        let drawn = std::iter::repeat_with(|| {
            Team::from(timeline[stream.below(timeline.len() as u64) as usize].1.clone())
        });
        let opponents = [latest.clone().into(), in_turn].into_iter().chain(drawn);
        Panel::even(experiment, opponents.take(experiment.budget().opponents).map(Cow::Owned))
    }

    /// For the draws that make up the panel of its next generation.
    fn panel_stream(&self, experiment: &Experiment) -> Stream {
        let seeds = experiment.seeds(Purpose::Search, self.state.generation + 1, experiment.sides.len());
        Stream::new(seeds.get(self.evolving.place))
    }

    /// When both sides evolve.
    fn other<'a>(&self, all: &[&'a Self]) -> &'a Self {
        all[1 - self.evolving.place]
    }
}
