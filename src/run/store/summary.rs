//! The result of a run: the content of `summary.json`.

use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::checkpoint::ResultsVersion;
use super::league::LeagueResult;
use super::logs::generations::StageName;
use super::migration::files as migration;
use super::parent::ParentName;
use super::paths::SUMMARY;
use crate::error::{Error, Result};
use crate::eval::{CaseResult, Counts, paper_best};
use crate::policy::{Origin, Side};
use crate::run::experiment::Experiment;
use crate::stats::{Difference, Estimate, ROUNDING};
use crate::world::Conditions;

/// A finished run. It serialises as `summary.json` has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub(crate) format: u32,
    /// Of the program.
    pub(crate) version: String,
    pub(crate) world: String,
    pub(crate) results_versions: Vec<ResultsVersion>,
    pub(crate) seed: u64,
    pub(crate) side: Side,
    pub(crate) fitness: String,
    /// Generations played.
    pub generations: u64,
    pub(crate) training_episodes: u64,
    pub(crate) curve_episodes: u64,
    pub(crate) champion_generation: u64,
    /// How many champions this run has tested. Each look is another chance to be lucky.
    pub(crate) tests: u64,
    pub(crate) test_episodes: usize,
    /// The final test. Its first row is the champion against the panel, and its second the start policy.
    pub test: Vec<Standing>,
    pub(crate) timings: Timings,
    /// After coevolution the fields above are the prey's, and this holds the same for the predators.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) predator: Option<Box<Summary>>,
    /// `seed` in decimal digits. JavaScript and jq round a number as large as a replicate's seed.
    #[serde(skip_deserializing)]
    pub(crate) seed_text: String,
    #[serde(skip_deserializing)]
    pub(crate) conditions: Conditions,
    /// `None` if it was not recorded.
    pub(crate) stopped_by: Option<StopRule>,
    /// `None` if the run is too short to tell.
    pub(crate) last_half: Option<Gain>,
    /// Empty unless the run can have several.
    pub(crate) stages: Vec<StageStart>,
    pub(crate) parent: Option<ParentName>,
    /// If a release with another search began the run, the first generation of today's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) new_search_from: Option<u64>,
    /// `None` if the side cannot be a mixed team.
    pub(crate) shared_team: Option<SharedTeam>,
    /// `None` unless individuals were selected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) relatedness: Option<f64>,
    /// The share of clones in the largest team, if a small population made that more than `relatedness`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) relatedness_played: Option<f64>,
    /// Whether an individual became the champion by its lead, and not by being typical. Only the migration sets it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) champion_by_lead: bool,
    /// Whether only the first block of the test has the paper's best. Only the migration sets it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) lacks_rivals: bool,
    /// What the name of the `fitness` leaves out: its expression, or the values of its constants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) definition: Option<String>,
    /// Those that the champion carries.
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    pub(crate) champion_settings: serde_json::Map<String, serde_json::Value>,
    /// `None` unless the run was scored by it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) worst_lead: Option<WorstLead>,
    /// Under wide training, the number of cases that it drew from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) wide_cases: Option<usize>,
    /// `None` if a release without audits tested the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) audit: Option<BriefAudit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) league: Option<LeagueResult>,
}

/// As much of an audit of the champion as a tenth of the run's cost allows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BriefAudit {
    /// For each case.
    pub episodes: usize,
    /// The cases of a whole audit.
    pub all_cases: usize,
    pub counts: Counts,
    pub cases: Vec<CaseResult>,
}

/// What ended a run. Each is named after its key or flag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StopRule {
    Generations,
    Time,
    MaxEpisodes,
    Target,
    Patience,
}

impl StopRule {
    /// Whether it is a score or a count of episodes.
    pub fn is_by_results(self) -> bool {
        matches!(self, Self::MaxEpisodes | Self::Target | Self::Patience)
    }
}

/// How the validation score changed over a stretch of a run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gain {
    /// The training episodes at its beginning and its end.
    pub episodes: [u64; 2],
    /// The rise of a straight line that is fitted to the scores.
    pub gain: Estimate,
    /// Their mean.
    pub level: f64,
}

impl Gain {
    /// Whether the scores differ by no more than rounding.
    pub fn is_flat(&self) -> bool {
        self.gain.ci95.is_some_and(|ends| ends.iter().all(|end| end.abs() <= ROUNDING * self.level.abs()))
    }

    /// Whether the interval lies above zero.
    pub fn is_shown(&self) -> bool {
        self.gain.ci95.is_some_and(|[low, _]| low > ROUNDING * self.level.abs())
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StageStart {
    pub stage: StageName,
    pub from_generation: u64,
    /// The training episodes before it.
    pub after_episodes: u64,
}

impl Summary {
    /// `None` if the run in this folder has not been tested.
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(SUMMARY);
        match migration::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|cause| {
                Error::input(format!("{cause}; restore the file, or make it again with `redqueen resume`"))
                    .at(path.display())
            }),
        }
    }

    /// The summary of a run, from that of each of its sides. There is at least one.
    pub(crate) fn joined(sides: Vec<Self>) -> Self {
        let join = |predator, prey| Self { predator: Some(Box::new(predator)), ..prey };
        sides.into_iter().rev().reduce(join).expect("a side evolves")
    }

    /// Fills in the fields that follow from the experiment, and so are not read from the file.
    pub(crate) fn completed_from(self, experiment: &Experiment) -> Self {
        Self {
            seed_text: self.seed.to_string(),
            conditions: experiment.conditions(),
            predator: self.predator.map(|predator| Box::new(predator.completed_from(experiment))),
            ..self
        }
    }

    /// Itself, and then the predators' if both sides evolved.
    pub(crate) fn sides(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.predator.as_deref())
    }

    /// The test's blocks of rows, each of which begins with the champion's. The first has every policy against the
    /// whole panel. Each of the others has the start and the paper's best, against one opponent or in one set of settings.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &[Standing]> {
        self.test.chunk_by(|_, next| next.champion_lead.is_some())
    }

    /// The first of the [blocks](Self::blocks).
    pub(crate) fn panel(&self) -> &[Standing] {
        self.blocks().next().unwrap_or_default()
    }

    /// The row of the paper's best against one `opponent`, in one set of `settings` if the run has several.
    pub(crate) fn paper_best_against(&self, opponent: &str, settings: Option<&str>) -> Option<&Standing> {
        self.test
            .iter()
            .find(|row| row.paper_best && row.against == [opponent] && row.settings.as_deref() == settings)
    }

    /// Whether its test has the other side's champion, as it does when both sides evolve.
    pub(crate) fn has_met_other_champion(&self) -> bool {
        self.test.iter().any(|row| row.against == [champion_name(self.side.other())])
    }

    /// What its validation curve measures, or for individual selection its column `lead`.
    pub(crate) fn curve_name(&self) -> &str {
        match (self.relatedness, &self.worst_lead) {
            (Some(_), _) => "lead",
            (_, Some(_)) => "worst lead",
            _ => &self.fitness,
        }
    }

    /// Whether a score or a count of episodes ended the run.
    pub(crate) fn has_met_a_rule(&self) -> bool {
        self.stopped_by.is_some_and(StopRule::is_by_results)
    }

    pub(crate) fn fewest_test_episodes(&self) -> usize {
        self.sides().map(|side| side.test_episodes).min().unwrap_or(0)
    }
}

/// The final test of a team that is half the champion and half the paper's best, against the panel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SharedTeam {
    /// The name of the paper's best.
    pub with: String,
    /// The name of an agent's outcome.
    pub metric: String,
    /// The mean outcome of each half.
    pub champion: Estimate,
    pub paper: Estimate,
    /// The first minus the second, paired by episode.
    pub lead: Difference,
}

/// The champion's lead over the paper's best in the final test, where it is least.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorstLead {
    pub against: String,
    /// One set of the experiment's `across`, if it has any.
    pub settings: Option<String>,
    pub lead: Difference,
    /// The paper's best there. `None` if the lead is over the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over: Option<String>,
}

/// One row of the final test.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// `champion`, or the name of a policy of its side.
    pub policy: String,
    /// `evolved`, `paper`, `fitted`, `ours` or `file`.
    pub origin: String,
    /// The opponents, over which `fitness` is the mean.
    pub against: Vec<String>,
    /// Whether the champion was evolved against them.
    pub trained_against: bool,
    /// One set of the experiment's `across`. `None` if `fitness` is the mean over them all.
    pub settings: Option<String>,
    /// Whether this is the paper's policy that scored highest against these opponents, in these settings.
    pub paper_best: bool,
    /// On the test seeds.
    pub fitness: Estimate,
    /// The champion's fitness minus this policy's. `None` in the champion's own rows.
    pub champion_lead: Option<Difference>,
}

/// What a side's champion is called in the other side's test.
pub fn champion_name(side: Side) -> String {
    format!("champion-{side}")
}

/// The first of the `rows` that is marked as the paper's best.
pub fn paper_best_row(rows: &[Standing]) -> Option<&Standing> {
    rows.iter().find(|row| row.paper_best)
}

/// Marks the paper's best among the rows of one block.
pub fn mark_paper_best(rows: &mut [Standing]) {
    let papers = rows.iter_mut().filter(|row| row.origin == Origin::Paper.name());
    paper_best(papers, |row| row.fitness.mean).into_iter().for_each(|(row, _)| row.paper_best = true);
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timings {
    /// Wall time, over all the invocations of the run.
    pub seconds: f64,
    /// The part of it spent on choosing and testing this champion.
    pub final_seconds: f64,
    /// In the last invocation.
    pub threads: usize,
    pub instruction_set: String,
}
