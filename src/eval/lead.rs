//! The lead over the paper's best in a case. An audit, a run's brief audit and a sweep all measure it here.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::case::{Case, paper_best};
use super::evaluator::Evaluator;
use super::seeds::{Purpose, Seeds};
use crate::error::{ErrorKind, Result};
use crate::policy::{Policy, Team};
use crate::stats::{Difference, Estimate, mean};
use crate::world::{Objective, Settings, as_typed};

/// Plays policies and their rival on the same seeds. The *rival* in a case is the paper's best there.
#[derive(Clone, Copy)]
pub struct LeadTest<'a> {
    pub evaluator: &'a Evaluator,
    /// It picks the rival.
    pub fitness: &'a Objective,
    /// Those of the figures that are reported.
    pub seeds: Seeds,
}

/// How one policy did in one case. Scores are fitnesses, so higher is better.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub policy: String,
    pub against: String,
    /// Those that differ from the audit's own.
    pub settings: Map<String, Value>,
    pub trained_on: bool,
    pub score: Option<f64>,
    /// The rival.
    pub paper: Option<String>,
    pub paper_score: Option<f64>,
    /// Paired by seed.
    pub lead: Estimate,
    /// Why the world could not play the case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// What the 95% interval of a lead shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    Leads,
    Level,
    Trails,
}

/// The cases in each [`Position`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Counts {
    pub leads: usize,
    pub level: usize,
    pub trails: usize,
}

impl LeadTest<'_> {
    /// The seeds on which the rival is picked. They are never the reported ones, so its score owes nothing to luck.
    fn picking_seeds(&self) -> Seeds {
        self.seeds.for_another(Purpose::Rival, self.seeds.count.div_ceil(2))
    }

    /// About the episodes that one case takes for so many `policies`, without calibrations.
    pub fn episodes(&self, case: &Case<'_>, policies: usize) -> u64 {
        let papers = Some(case.papers(self.fitness).len()).filter(|&papers| papers > 1).unwrap_or(0);
        (papers * self.picking_seeds().count + (policies + 1) * self.seeds.count) as u64
    }

    /// The paper's policy with the best mean over these `cases`, of which there is at least one. `None` if none has a score.
    pub fn rival(&self, cases: &[Case<'_>]) -> Result<Option<Policy>> {
        let mut papers = cases[0].papers(self.fitness);
        if papers.len() < 2 {
            return Ok(papers.pop());
        }
        let teams = Vec::from_iter(papers.iter().cloned().map(Team::from));
        let play = |case| self.values(&teams, case, self.fitness, self.picking_seeds());
        let by_case = cases.iter().map(play).collect::<Result<Vec<_>>>()?;
        let score = |&place: &usize| {
            let values = by_case.iter().flat_map(|values| &values[place]);
            mean(values.map(|&value| self.fitness.fitness(value)))
        };
        Ok(paper_best(0..papers.len(), score).map(|(place, _)| papers.swap_remove(place)))
    }

    /// The rival in a `case`, and its value of a `measure` in each reported episode. None is negated.
    pub fn rival_values(&self, case: &Case<'_>, measure: &Objective) -> Result<Option<(Policy, Vec<f64>)>> {
        let Some(rival) = self.rival(std::slice::from_ref(case))? else { return Ok(None) };
        let values = self.values(&[rival.clone().into()], case, measure, self.seeds)?.swap_remove(0);
        Ok(Some((rival, values)))
    }

    /// Each of the `teams` in a `case`, by episode.
    pub fn fitnesses(&self, teams: &[Team], case: &Case<'_>) -> Result<Vec<Vec<f64>>> {
        let values = self.values(teams, case, self.fitness, self.seeds)?;
        Ok(values.iter().map(|values| self.as_fitnesses(values)).collect())
    }

    /// A result for each of the `teams`, none of them marked as trained on. Its settings are named by how they differ from
    /// `base`. A case that the world cannot play is no error, so that it costs none of the others.
    pub fn results(&self, teams: &[Team], case: &Case<'_>, base: &Settings) -> Result<Vec<CaseResult>> {
        let played =
            self.rival_values(case, self.fitness).and_then(|rival| Ok((rival, self.fitnesses(teams, case)?)));
        let ((rival, by_team), error) = match played {
            Ok(played) => (played, None),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => ((None, vec![Vec::new(); teams.len()]), Some(error.to_string())),
        };
        let papers = rival.as_ref().map_or_else(Vec::new, |(_, values)| self.as_fitnesses(values));
        let (mut settings, base) = (case.settings.shown(), base.shown());
        settings.retain(|name, value| base[name] != *value);
        let result = |(team, own): (&Team, Vec<f64>)| CaseResult {
            policy: team.name().to_owned(),
            against: case.opponent.name().to_owned(),
            settings: settings.clone(),
            trained_on: false,
            score: mean(own.iter().copied()),
            paper: rival.as_ref().map(|(rival, _)| rival.name().to_owned()),
            paper_score: mean(papers.iter().copied()),
            lead: Difference::paired_within(own, papers.iter().copied(), self.fitness.range()).estimate,
            error: error.clone(),
        };
        Ok(teams.iter().zip(by_team).map(result).collect())
    }

    fn as_fitnesses(&self, values: &[f64]) -> Vec<f64> {
        values.iter().map(|&value| self.fitness.fitness(value)).collect()
    }

    /// By team and episode.
    fn values(
        &self,
        teams: &[Team],
        case: &Case<'_>,
        measure: &Objective,
        seeds: Seeds,
    ) -> Result<Vec<Vec<f64>>> {
        let pairings = Vec::from_iter(teams.iter().map(|team| case.pairing(team)));
        let played =
            self.evaluator.try_play(&pairings, seeds, None)?.map_err(|failure| failure.among(&pairings))?;
        Ok(pairings
            .iter()
            .enumerate()
            .map(|(place, pairing)| played.values(place, pairing, measure))
            .collect())
    }
}

impl CaseResult {
    /// `None` if it has no lead at all.
    pub fn position(&self) -> Option<Position> {
        self.lead.mean?;
        Some(match self.lead.ci95 {
            Some([low, _]) if low > 0.0 => Position::Leads,
            Some([_, high]) if high < 0.0 => Position::Trails,
            _ => Position::Level,
        })
    }

    /// Such as `ratio=2`. It is empty in the audit's own settings.
    pub fn changes(&self) -> String {
        let word = |(name, value): (&String, &Value)| format!("{name}={}", as_typed(value));
        Vec::from_iter(self.settings.iter().map(word)).join(" ")
    }
}

impl Counts {
    pub fn of<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> Self {
        let positions = Vec::from_iter(cases.into_iter().filter_map(CaseResult::position));
        let count = |position| positions.iter().filter(|&&own| own == position).count();
        Self { leads: count(Position::Leads), level: count(Position::Level), trails: count(Position::Trails) }
    }
}
