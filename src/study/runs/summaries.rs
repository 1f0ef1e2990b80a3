//! All that a report says of some run folders.

use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use super::best::{BestPolicy, RunBest};
use super::curves::{Group, measure};
use super::ranking::Ranking;
use super::verdict::Verdict;
use crate::error::Result;
use crate::eval::paper_best;
use crate::files;
use crate::files::limited_read::damaged;
use crate::grouping::{group_by, unique_by};
use crate::policy::Policy;
use crate::policy::median::median_place;
use crate::run::experiment::Experiment;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::job::lookup::name_of;
use crate::run::job::record::{CellRecord, RunState};
use crate::run::store::lock::LockState;
use crate::run::store::summary::Summary;
use crate::stats::mean;
use crate::world::Registry;

pub struct JobSummaries {
    /// In the order given. There is at least one.
    pub folders: Vec<JobSummary>,
}

/// A run's folder, or a folder of replicates. Unless it is finished, it holds no figure of any test.
pub struct JobSummary {
    pub name: String,
    pub experiment: Experiment,
    /// It is `Done` once every run has been tested, even if time cut some short.
    pub state: RunState,
    /// At least one.
    pub runs: Vec<RunBest>,
    /// One for each side, as are `verdicts` and `rivals`.
    pub curves: Vec<Group>,
    verdicts: Vec<Option<Verdict>>,
    rivals: Vec<Policy>,
    /// The place of the run that stands for them all.
    typical: usize,
}

/// One side of one folder.
#[derive(Clone, Copy)]
pub struct SideSummary<'a> {
    pub job: &'a JobSummary,
    pub evolving: &'a EvolvingSide,
    /// That of the [typical](JobSummary::typical) run.
    pub best: &'a BestPolicy,
    pub verdict: Option<&'a Verdict>,
    /// The paper's best policy: by the final test, or until then by the curve's seeds. Failing both, the start.
    pub rival: &'a Policy,
    /// Its place among the folder's sides.
    pub place: usize,
}

impl JobSummaries {
    pub fn read(paths: &[PathBuf], registry: &Registry) -> Result<Self> {
        let (mut folders, mut names) = (Vec::new(), Vec::new());
        for path in paths {
            let name = files::distinct_name(&public_name(path), &names);
            folders.push(JobSummary::read(path, &name, registry)?);
            names.push(name);
        }
        Ok(Self { folders })
    }

    pub fn sides(&self) -> impl Iterator<Item = SideSummary<'_>> {
        self.folders.iter().flat_map(JobSummary::sides)
    }

    /// The folders, grouped by what their curves measure, each group with its ranking.
    pub fn by_measure(&self) -> Vec<(Vec<&JobSummary>, Option<Ranking>)> {
        let groups = group_by(&self.folders, |a, b| measure(&a.curves) == measure(&b.curves));
        let ranking = |jobs: &[&JobSummary]| {
            Ranking::of(jobs.iter().flat_map(|job| &job.curves).map(|group| (group.name.clone(), group)))
        };
        groups.into_iter().map(|jobs| (jobs.clone(), ranking(&jobs))).collect()
    }

    /// Each key in which the experiments differ, with its value in each folder that has the key.
    ///
    /// A key that only some have, such as one algorithm's option, is no difference by itself.
    pub fn differences(&self) -> Vec<(String, Vec<Option<Value>>)> {
        let keyed = |job: &JobSummary| {
            let mut keys = job.experiment.fingerprint();
            keys.insert("generations played".to_owned(), job.generations()[1].into());
            keys
        };
        let all: Vec<_> = self.folders.iter().map(keyed).collect();
        let values = |key: &String| all.iter().map(|keys| keys.get(key).cloned()).collect::<Vec<_>>();
        let keys = unique_by(all.iter().flat_map(|keys| keys.keys()), PartialEq::eq);
        let rows = keys.into_iter().map(|key| (key.clone(), values(key)));
        rows.filter(|(_, values)| unique_by(values.iter().flatten(), PartialEq::eq).len() > 1).collect()
    }
}

impl JobSummary {
    fn read(folder: &Path, name: &str, registry: &Registry) -> Result<Self> {
        let cell = CellRecord::read(folder, registry);
        let mut curves = Group::of(&cell)?;
        let experiment = cell.experiment?;
        let damage = cell.runs.iter().find_map(|run| run.damage.clone());
        damage.filter(|_| cell.lock != LockState::Held).map_or(Ok(()), Err)?;
        // A run that only time ends is still to get more of it.
        let is_tested = cell.runs.iter().all(|run| run.summary.is_some() && !run.end.is_open());
        let state = match cell.lock {
            LockState::Held => RunState::Going,
            _ if is_tested => RunState::Done,
            LockState::Free => RunState::Stopped,
            LockState::Unknown => RunState::GoingOrStopped,
        };
        let begun = Vec::from_iter(cell.runs.iter().filter(|run| run.has_begun()));
        let best = begun.iter().filter_map(|run| {
            RunBest::of(run, begun.len(), state == RunState::Done, &experiment).transpose()
        });
        let runs = best.collect::<Result<Vec<_>>>()?;
        if runs.is_empty() || curves.len() != experiment.sides.len() {
            return Err(damaged(folder, "its logs do not agree with each other or with its experiment"));
        }
        for group in &mut curves {
            group.name = name.to_owned();
            group.runs.iter_mut().for_each(|run| run.test = run.test.filter(|_| state == RunState::Done));
        }
        let verdicts: Vec<_> = (0..curves.len()).map(|side| Verdict::of(&tests(&runs, side))).collect();
        let rivals = (experiment.sides.iter().zip(&verdicts).zip(&curves))
            .map(|((evolving, verdict), group)| rival(evolving, verdict.as_ref(), group))
            .collect();
        let scores = Vec::from_iter(tests(&runs, 0).iter().map(|test| test.test[0].fitness.mean));
        let typical = median_place(&scores).unwrap_or(0);
        Ok(Self { name: name.to_owned(), experiment, state, runs, curves, verdicts, rivals, typical })
    }

    /// The run itself. Of replicates, that with the median test score, as the best one's is partly luck; or the
    /// first, until they are tested.
    pub fn typical(&self) -> &RunBest {
        &self.runs[self.typical]
    }

    pub fn has_replicates(&self) -> bool {
        self.curves[0].planned > 1
    }

    /// The fewest and the most generations of its runs.
    pub fn generations(&self) -> [u64; 2] {
        let reached = self.runs.iter().map(|run| run.generations);
        [reached.clone().min(), reached.max()].map(Option::unwrap_or_default)
    }

    /// Each run's final test of the side at this place.
    pub fn tests(&self, side: usize) -> Vec<&Summary> {
        tests(&self.runs, side)
    }

    pub fn sides(&self) -> impl Iterator<Item = SideSummary<'_>> {
        self.experiment.sides.iter().enumerate().map(|(place, evolving)| SideSummary {
            job: self,
            evolving,
            best: &self.typical().sides[place],
            verdict: self.verdicts[place].as_ref(),
            rival: &self.rivals[place],
            place,
        })
    }
}

impl SideSummary<'_> {
    /// The paper's policies for this side, with those that have the same genes together.
    pub fn papers_by_genes(&self) -> Vec<Vec<Policy>> {
        group_by(self.evolving.papers(), |a, b| a.genes() == b.genes())
    }
}

fn tests(runs: &[RunBest], side: usize) -> Vec<&Summary> {
    runs.iter().filter_map(|run| run.sides[side].test.as_ref()).collect()
}

fn rival(evolving: &EvolvingSide, verdict: Option<&Verdict>, group: &Group) -> Policy {
    let on_curve =
        |policy: &Policy| mean(group.runs.iter().filter_map(|run| run.references.fitness_of(policy.name())));
    let by_curve = || paper_best(evolving.papers(), on_curve).map(|(policy, _)| policy);
    let by_test = verdict.and_then(|verdict| evolving.role().preset(&verdict.rival).ok());
    by_test.or_else(by_curve).unwrap_or_else(|| evolving.start.clone())
}

/// A path as it was typed, unless it says where on this machine the folder is, which a reader need not know.
fn public_name(path: &Path) -> String {
    let is_plain = path.components().all(|part| matches!(part, Component::Normal(_)));
    if is_plain && path.file_name().is_some() {
        path.components().as_path().display().to_string()
    } else {
        name_of(path)
    }
}
