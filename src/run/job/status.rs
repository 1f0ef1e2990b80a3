//! What a folder says of its run at this moment. Reading it changes nothing, so the run may be going.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::curves::{Group, name_of, run_folders};
use crate::error::{Error, Result};
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::store::best_genomes::{self, Winners};
use crate::run::store::limited_read;
use crate::run::store::limited_read::damaged;
use crate::run::store::lock::LockState;
use crate::run::store::paths::{EXPERIMENT, SCHEDULE, SUMMARY};
use crate::run::store::summary::Summary;
use crate::world::Registry;

/// About how many generations' genes are kept of a run. Replicates share them, down to the second number each.
const TRAIL: [u64; 2] = [200, 20];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// Its last generation has been tested, and so has every replicate's.
    Finished,
    Going,
    Interrupted,
    /// On a file system without locks, the two cannot be told apart.
    GoingOrInterrupted,
}

/// A run's folder, or a folder of replicates. Unless it is finished, it holds no figure of any test.
pub struct JobStatus {
    pub experiment: Experiment,
    pub state: State,
    /// At least one.
    pub runs: Vec<RunStatus>,
}

/// How far one run has come.
pub struct RunStatus {
    pub folder: PathBuf,
    /// The folder's own name.
    pub name: String,
    pub generations: u64,
    /// One for each of the experiment's sides.
    pub sides: Vec<Leader>,
}

/// One side's champion, or until there is one the winner of its latest generation.
pub struct Leader {
    pub policy: Policy,
    pub generation: u64,
    pub test: Option<Summary>,
    /// Some generations and their winners' genes, from the first to the last. Only the last, if a network evolves.
    pub trail: Vec<(u64, Vec<f64>)>,
}

impl JobStatus {
    /// Also gives the folder's curves.
    pub fn read(folder: &Path, registry: &Registry) -> Result<(Self, Vec<Group>)> {
        let lock = LockState::of(folder);
        let mut groups = Group::read(folder)?;
        let experiment = Experiment::read_stored(&folder.join(EXPERIMENT), registry)?;
        let folders = run_folders(folder);
        let has_genes = experiment.sides[0].ancestor.network().is_none();
        let earlier = if has_genes { (TRAIL[0] / folders.len() as u64).max(TRAIL[1]) } else { 0 };
        let mut runs = Vec::new();
        for run in folders {
            let winners = best_genomes::sample(&run, &experiment.sides, earlier)?;
            runs.extend(RunStatus::untested(run, &winners));
        }
        if runs.is_empty() || groups.len() != experiment.sides.len() {
            return Err(damaged(folder, "its logs do not agree with each other or with its experiment"));
        }
        let may_be_finished = lock != LockState::Held
            && !folder.join(SCHEDULE).exists()
            && runs.len() >= experiment.budget().replicates;
        let summaries: Option<Vec<Summary>> =
            if may_be_finished { runs.iter().map(RunStatus::summary).collect::<Result<_>>()? } else { None };
        let state = match lock {
            _ if summaries.is_some() => State::Finished,
            LockState::Held => State::Going,
            LockState::Free => State::Interrupted,
            LockState::Unknown => State::GoingOrInterrupted,
        };
        for (run, summary) in runs.iter_mut().zip(summaries.iter().flatten()) {
            run.add_champions(summary, &experiment)?;
        }
        if state != State::Finished {
            groups.iter_mut().flat_map(|group| &mut group.runs).for_each(|run| run.test = None);
        }
        Ok((Self { experiment, state, runs }, groups))
    }
}

impl RunStatus {
    fn untested(folder: PathBuf, winners: &[Winners]) -> Option<Self> {
        let &Winners { generation, ref policies } = winners.last()?;
        let leader = |(side, policy): (usize, &Policy)| Leader {
            policy: policy.clone().named("latest best"),
            generation,
            test: None,
            trail: winners.iter().map(|won| (won.generation, won.policies[side].genes().to_vec())).collect(),
        };
        let sides = policies.iter().enumerate().map(leader).collect();
        Some(Self { name: name_of(&folder), folder, generations: generation, sides })
    }

    /// The test of its last generation. That of an earlier end does not count.
    fn summary(&self) -> Result<Option<Summary>> {
        let path = self.folder.join(SUMMARY);
        let bytes = match limited_read::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|cause| damaged(&path, cause))?,
        };
        let summary: Summary = serde_json::from_slice(&bytes).map_err(|cause| {
            Error::input(format!("{cause}; restore the file, or make it again with `redqueen resume`"))
                .at(path.display())
        })?;
        if summary.generations > self.generations {
            let why = format!(
                "it is of generation {}, and the log ends at {}",
                summary.generations, self.generations
            );
            return Err(damaged(&path, why));
        }
        Ok((summary.generations == self.generations).then_some(summary))
    }

    fn add_champions(&mut self, summary: &Summary, experiment: &Experiment) -> Result<()> {
        let mut tests = summary.sides();
        for (leader, evolving) in self.sides.iter_mut().zip(&experiment.sides) {
            let fits =
                |test: &&Summary| test.fitness == evolving.fitness().to_string() && test.panel().len() > 1;
            let misfit = || damaged(&self.folder.join(SUMMARY), "its test does not fit the experiment");
            let test = tests.next().filter(fits).ok_or_else(misfit)?;
            leader.policy =
                evolving.role().find(&experiment.champion_file(evolving), &self.folder)?.named("champion");
            leader.generation = test.champion_generation;
            leader.test = Some(test.clone());
        }
        Ok(())
    }
}
