//! All that a report says of some run folders.

use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use super::curves::Group;
use super::ranking::Ranking;
use super::status::{JobStatus, Leader, RunStatus, State};
use super::verdict::Finding;
use crate::error::Result;
use crate::files;
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::stats::mean;
use crate::world::Registry;

pub struct JobSummaries {
    /// In the order given. There is at least one.
    pub folders: Vec<JobSummary>,
    /// Each folder is in one.
    pub comparables: Vec<Comparable>,
    /// Each key in which the experiments differ, and its value for each folder that has the key.
    pub differences: Vec<(String, Vec<Option<Value>>)>,
}

/// One folder.
pub struct JobSummary {
    pub name: String,
    pub experiment: Experiment,
    pub state: State,
    pub runs: Vec<RunStatus>,
    /// One for each side.
    findings: Vec<Option<Finding>>,
    rivals: Vec<Policy>,
    /// The place of the run that stands for them all.
    typical: usize,
}

/// Folders whose curves measure the same thing.
pub struct Comparable {
    /// Places in [`JobSummaries::folders`].
    pub members: Vec<usize>,
    /// For each member, a group for each side.
    pub curves: Vec<Vec<Group>>,
    pub ranking: Option<Ranking>,
    /// Whether all met the same opponents in the same settings.
    pub is_level: bool,
}

/// One side of one folder.
#[derive(Clone, Copy)]
pub struct SideSummary<'a> {
    pub job: &'a JobSummary,
    pub evolving: &'a EvolvingSide,
    /// That of the [typical](JobSummary::typical) run.
    pub leader: &'a Leader,
    pub finding: Option<&'a Finding>,
    /// The paper's best policy: by the final test, or until then by the curve's seeds. Failing both, the start.
    pub rival: &'a Policy,
    /// Its place among the folder's sides.
    pub place: usize,
}

impl JobSummaries {
    pub fn read(paths: &[PathBuf], registry: &Registry) -> Result<Self> {
        let (mut folders, mut comparables) = (Vec::<JobSummary>::new(), Vec::<Comparable>::new());
        for path in paths {
            let (status, mut groups) = JobStatus::read(path, registry)?;
            let taken: Vec<_> = folders.iter().map(|job| job.name.clone()).collect();
            let job = JobSummary::new(files::distinct_name(&name(path, &groups[0]), &taken), status, &groups);
            for group in &mut groups {
                group.name.clone_from(&job.name);
                group.runs.iter_mut().for_each(|run| run.name.clone_from(&job.name));
            }
            match comparables
                .iter_mut()
                .find(|comparable| folders[comparable.members[0]].measures() == job.measures())
            {
                Some(comparable) => {
                    comparable.is_level &= folders[comparable.members[0]].has_conditions_of(&job);
                    comparable.members.push(folders.len());
                    comparable.curves.push(groups);
                }
                None => comparables.push(Comparable {
                    members: vec![folders.len()],
                    curves: vec![groups],
                    ranking: None,
                    is_level: true,
                }),
            }
            folders.push(job);
        }
        for comparable in &mut comparables {
            comparable.ranking =
                Ranking::of(comparable.curves.iter().flatten().map(|group| (group.name.clone(), group)));
        }
        Ok(Self { differences: differences(&folders), folders, comparables })
    }

    pub fn parts(&self) -> impl Iterator<Item = SideSummary<'_>> {
        self.folders.iter().flat_map(JobSummary::parts)
    }
}

impl JobSummary {
    fn new(name: String, JobStatus { experiment, state, runs }: JobStatus, groups: &[Group]) -> Self {
        let finding = |side: usize| {
            Finding::of(&runs.iter().filter_map(|run| run.sides[side].test.as_ref()).collect::<Vec<_>>())
        };
        let findings: Vec<_> = (0..experiment.sides.len()).map(finding).collect();
        let rivals = (experiment.sides.iter().zip(&findings).zip(groups))
            .map(|((evolving, finding), group)| rival(evolving, finding.as_ref(), group))
            .collect();
        let score = |run: usize| runs[run].sides[0].test.as_ref().and_then(|test| test.test[0].fitness.mean);
        let mut order = Vec::from_iter(0..runs.len());
        order.sort_by(|&a, &b| score(a).unwrap_or(f64::MIN).total_cmp(&score(b).unwrap_or(f64::MIN)));
        let typical = if state == State::Finished { order[(order.len() - 1) / 2] } else { 0 };
        Self { name, experiment, state, runs, findings, rivals, typical }
    }

    /// The run itself. Of replicates, that with the median test score, as the best one's is partly luck; or the
    /// first, until they are tested.
    pub fn typical(&self) -> &RunStatus {
        &self.runs[self.typical]
    }

    pub fn has_replicates(&self) -> bool {
        self.runs.len() > 1 || self.experiment.budget().replicates > 1
    }

    /// The fewest and the most generations of its runs.
    pub fn generations(&self) -> [u64; 2] {
        let reached = self.runs.iter().map(|run| run.generations);
        [reached.clone().min(), reached.max()].map(Option::unwrap_or_default)
    }

    pub fn parts(&self) -> impl Iterator<Item = SideSummary<'_>> {
        self.experiment.sides.iter().enumerate().map(|(place, evolving)| SideSummary {
            job: self,
            evolving,
            leader: &self.typical().sides[place],
            finding: self.findings[place].as_ref(),
            rival: &self.rivals[place],
            place,
        })
    }

    fn measures(&self) -> Vec<String> {
        let measure = |evolving: &EvolvingSide| {
            format!("{} {} {}", evolving.role().world, evolving.side(), evolving.fitness())
        };
        self.experiment.sides.iter().map(measure).collect()
    }

    fn has_conditions_of(&self, other: &Self) -> bool {
        let (own, other) = (&self.experiment, &other.experiment);
        own.settings_sets() == other.settings_sets()
            && own.sides.iter().zip(&other.sides).all(|(a, b)| a.against == b.against)
    }
}

fn rival(evolving: &EvolvingSide, finding: Option<&Finding>, group: &Group) -> Policy {
    let level = |policy: &Policy| {
        let scored = group.runs.iter().flat_map(|run| &run.references.policies);
        mean(scored.filter(|scored| scored.name == policy.name()).filter_map(|scored| scored.fitness))
    };
    let by_curve = || {
        let scored = evolving.papers().filter_map(|policy| Some((level(&policy)?, policy)));
        scored.reduce(|best, other| if other.0 > best.0 { other } else { best }).map(|(_, policy)| policy)
    };
    let by_test = finding.and_then(|finding| evolving.role().preset(&finding.rival).ok());
    by_test.or_else(by_curve).unwrap_or_else(|| evolving.start.clone())
}

/// A path as it was typed, unless it says where on this machine the folder is, which a reader need not know.
fn name(path: &Path, group: &Group) -> String {
    let is_plain = path.components().all(|part| matches!(part, Component::Normal(_)));
    if is_plain && path.file_name().is_some() {
        path.components().as_path().display().to_string()
    } else {
        group.name.clone()
    }
}

/// A key that only some have, such as one algorithm's option, is no difference by itself.
fn differences(folders: &[JobSummary]) -> Vec<(String, Vec<Option<Value>>)> {
    let keyed = |job: &JobSummary| {
        let mut keys = job.experiment.fingerprint();
        keys.insert("generations played".to_owned(), job.generations()[1].into());
        keys
    };
    let all: Vec<_> = folders.iter().map(keyed).collect();
    let mut differences: Vec<(String, Vec<_>)> = Vec::new();
    for (key, value) in all.iter().flatten() {
        let values = || all.iter().map(|keys| keys.get(key));
        if values().flatten().any(|other| other != value) && differences.iter().all(|(known, _)| known != key)
        {
            differences.push((key.clone(), values().map(Option::<&Value>::cloned).collect()));
        }
    }
    differences
}
