//! What a folder says of its run at this moment. Reading it changes nothing, so the run may be going.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::limited_read::damaged;
use crate::policy::Policy;
use crate::run::experiment::Experiment;
use crate::run::job::lookup::{name_of, run_folders};
use crate::run::store::lock::LockState;
use crate::run::store::logs::best_genomes::{self, Winners};
use crate::run::store::paths::{SCHEDULE, SUMMARY};
use crate::run::store::summary::Summary;

/// About how many generations' genes are kept of a folder. Replicates share them.
const TRAIL_GENERATIONS: u64 = 400;
const LEAST_TRAIL_GENERATIONS: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// Its last generation has been tested, and so has every replicate's.
    Finished,
    Going,
    Interrupted,
    /// On a file system without locks, the two cannot be told apart.
    GoingOrInterrupted,
}

/// How far one run has come.
pub struct RunStatus {
    pub folder: PathBuf,
    /// The folder's own name.
    pub name: String,
    pub generations: u64,
    /// One for each of the experiment's sides.
    pub sides: Vec<BestPolicy>,
}

/// One side's champion, or until there is one the winner of its latest generation.
pub struct BestPolicy {
    pub policy: Policy,
    pub generation: u64,
    pub test: Option<Summary>,
    /// Some generations and their winners' traits, from the first to the last. Only the last, if no gene evolves.
    pub trail: Vec<(u64, Vec<f64>)>,
}

impl RunStatus {
    /// The runs of a folder, and its state. They hold their tests only if all are finished.
    pub fn read_all(folder: &Path, lock: LockState, experiment: &Experiment) -> Result<(State, Vec<Self>)> {
        let folders = run_folders(folder);
        let has_genes = experiment.sides.iter().any(|side| side.evolves_genes());
        let share = (TRAIL_GENERATIONS / folders.len() as u64).max(LEAST_TRAIL_GENERATIONS);
        let earlier = if has_genes { share } else { 0 };
        let mut runs = Vec::new();
        for run in folders {
            let winners = best_genomes::sample(&run, &experiment.sides, earlier)?;
            runs.extend(Self::untested(run, &winners));
        }
        let may_be_finished = lock != LockState::Held
            && !folder.join(SCHEDULE).exists()
            && runs.len() >= experiment.budget().replicates;
        let summaries: Option<Vec<Summary>> =
            if may_be_finished { runs.iter().map(Self::summary).collect::<Result<_>>()? } else { None };
        let state = match lock {
            _ if summaries.is_some() => State::Finished,
            LockState::Held => State::Going,
            LockState::Free => State::Interrupted,
            LockState::Unknown => State::GoingOrInterrupted,
        };
        for (run, summary) in runs.iter_mut().zip(summaries.iter().flatten()) {
            run.add_champions(summary, experiment)?;
        }
        Ok((state, runs))
    }

    fn untested(folder: PathBuf, winners: &[Winners]) -> Option<Self> {
        let &Winners { generation, ref policies } = winners.last()?;
        let best = |(side, policy): (usize, &Policy)| BestPolicy {
            policy: policy.as_played().named("latest best"),
            generation,
            test: None,
            trail: winners
                .iter()
                .map(|won| (won.generation, won.policies[side].as_played().trait_values()))
                .collect(),
        };
        let sides = policies.iter().enumerate().map(best).collect();
        Some(Self { name: name_of(&folder), folder, generations: generation, sides })
    }

    /// The test of its last generation. That of an earlier end does not count.
    fn summary(&self) -> Result<Option<Summary>> {
        let Some(summary) = Summary::read(&self.folder)? else { return Ok(None) };
        let (tested, logged) = (summary.generations, self.generations);
        if tested > logged {
            let why = format!("it is of generation {tested}, and the log ends at {logged}");
            return Err(damaged(&self.folder.join(SUMMARY), why));
        }
        Ok((tested == logged).then_some(summary))
    }

    fn add_champions(&mut self, summary: &Summary, experiment: &Experiment) -> Result<()> {
        let mut tests = summary.sides();
        for (best, evolving) in self.sides.iter_mut().zip(&experiment.sides) {
            let fits =
                |test: &&Summary| test.fitness == evolving.fitness().to_string() && test.panel().len() > 1;
            let mismatch = || damaged(&self.folder.join(SUMMARY), "its test does not fit the experiment");
            let test = tests.next().filter(fits).ok_or_else(mismatch)?;
            best.policy = evolving
                .role()
                .find(&experiment.champion_file(evolving), &self.folder)?
                .as_played()
                .with_traits_like(&evolving.ancestor)
                .named("champion");
            best.generation = test.champion_generation;
            best.test = Some(test.clone().completed_from(experiment));
        }
        Ok(())
    }
}
