//! A case: one opponent in one set of settings.

use std::borrow::Cow;

use super::batch::Pairing;
use crate::error::Result;
use crate::grouping::unique_by;
use crate::policy::{Policy, Role, Team};
use crate::world::{Likeness, Objective, Settings};

#[derive(Clone, PartialEq)]
pub struct Case<'a> {
    pub opponent: Cow<'a, Team>,
    pub settings: &'a Settings,
}

impl<'a> Case<'a> {
    pub fn new(opponent: &'a Team, settings: &'a Settings) -> Self {
        Self { opponent: Cow::Borrowed(opponent), settings }
    }

    /// Each of the `opponents` in each of the `sets`, set by set. One that cannot play in a set is left out of it, and
    /// so is one that the `objectives` cannot tell from an earlier one there.
    pub fn distinct(
        opponents: &[&'a Team],
        sets: impl IntoIterator<Item = &'a Settings>,
        objectives: &[Objective],
    ) -> Vec<Self> {
        let in_set = |settings: &'a Settings| {
            let likeness = Likeness { sets: std::slice::from_ref(settings), objectives };
            let able = opponents.iter().copied().filter(|team| settings.check_team(team).is_ok());
            let distinct = unique_by(able, |one, other| likeness.are_alike_teams(one, other));
            distinct.into_iter().map(move |opponent| Self::new(opponent, settings))
        };
        sets.into_iter().flat_map(in_set).collect()
    }

    /// With a `team` on the other side.
    pub fn pairing(&'a self, team: &'a Team) -> Pairing<'a> {
        let (prey, predator) = team.role().side.arrange(team, &*self.opponent);
        Pairing::new(self.settings, prey, predator)
    }

    /// The paper's policies that can meet the opponent, without those that would play like an earlier one.
    pub fn papers(&self, objective: &Objective) -> Vec<Policy> {
        let role = self.settings.world().spec().role(self.opponent.role().side.other());
        let own = Team::from(role.first_preset());
        let played = self.settings.with_bodies([&own, &self.opponent]);
        let likeness =
            Likeness { sets: std::slice::from_ref(&*played), objectives: std::slice::from_ref(objective) };
        likeness.distinct(role.presets().filter(Policy::is_papers))
    }

    /// Whether it is one of the `others`, or plays exactly like one.
    pub fn is_among(&self, others: &[Case<'_>]) -> bool {
        let likeness = Likeness { sets: std::slice::from_ref(self.settings), objectives: &[] };
        let is_same = |other: &Case<'_>| {
            other.settings == self.settings && likeness.are_alike_teams(&other.opponent, &self.opponent)
        };
        others.iter().any(is_same)
    }
}

/// The presets of a side, and then its built-in champions.
pub fn built_in_opponents(role: Role) -> Result<Vec<Team>> {
    Ok(role.presets().chain(role.champions()?).map(Team::from).collect())
}

/// The one of the paper's policies that has the highest score, with that score. Of equals, it is the first.
pub fn paper_best<T>(
    papers: impl IntoIterator<Item = T>,
    score: impl Fn(&T) -> Option<f64>,
) -> Option<(T, f64)> {
    let scored = papers.into_iter().filter_map(|paper| score(&paper).map(|score| (paper, score)));
    scored.reduce(|best, other| if other.1 > best.1 { other } else { best })
}
