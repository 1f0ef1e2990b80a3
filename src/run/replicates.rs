//! Independent runs of one experiment, each in a folder of its own within one folder.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::folder::{EXPERIMENT, Folder, REPLICATE, SCHEDULE, SUMMARY};
use super::summary::FORMAT;
use super::{Experiment, Limits, Run, Summary};
use crate::error::{At, Result};
use crate::eval::Evaluator;
use crate::files;
use crate::world::Registry;

/// A run, or several replicates: whichever an experiment asks for.
pub enum Job {
    Single(Box<Run>),
    Replicates(Box<Replicates>),
}

impl Job {
    pub fn create(mut experiment: Experiment, path: &Path, registry: &Registry) -> Result<Self> {
        let folder = Folder::create(path, &mut experiment)?;
        Self::new(folder, experiment, registry)
    }

    pub fn open(path: &Path, registry: &Registry) -> Result<Self> {
        let folder = Folder::open(path)?;
        let experiment = Experiment::read(&folder.file(EXPERIMENT), registry)?;
        Self::new(folder, experiment, registry)
    }

    fn new(folder: Folder, experiment: Experiment, registry: &Registry) -> Result<Self> {
        Ok(if experiment.budget().replicates == 1 || Run::has_begun(&folder) {
            Self::Single(Box::new(Run::take_up(folder, experiment)?))
        } else {
            Self::Replicates(Box::new(Replicates {
                folder,
                experiment,
                registry: registry.clone(),
                current: 1,
            }))
        })
    }

    /// Where it stands, as in "saved after generation 12".
    pub fn position(&self) -> String {
        match self {
            Self::Single(run) => format!("after generation {}", run.generation()),
            Self::Replicates(all) => {
                format!("at replicate {} of {}", all.current, all.experiment.budget().replicates)
            }
        }
    }
}

/// What was asked of replicates that have not all done it yet: the content of `schedule.json`.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Schedule {
    /// The replicates before this one have done it.
    next: usize,
    generations: Option<u64>,
    time_for_each: Option<Duration>,
}

/// The content of the folder's own `summary.json`.
#[derive(Serialize)]
pub struct Replicated {
    format: u32,
    pub replicates: Vec<Summary>,
}

pub struct Replicates {
    folder: Folder,
    experiment: Experiment,
    registry: Registry,
    /// Counted from 1.
    current: usize,
}

impl Replicates {
    /// Plays them in turn. Time is shared equally.
    pub fn finish_within(&mut self, limits: Limits, evaluator: &Evaluator) -> Result<Replicated> {
        let (count, began) = (self.experiment.budget().replicates, Instant::now());
        let is_new = limits.generations.is_some() || limits.duration.is_some();
        let time_for_each = limits.duration.map(|duration| duration / count as u32);
        let asked = Schedule { next: 1, generations: limits.generations, time_for_each };
        let schedule = self.folder.read_json(SCHEDULE).filter(|_| !is_new).unwrap_or(asked);
        let mut replicates = Vec::new();
        for number in 1..=count {
            self.current = number;
            let mut run = self.replicate(number)?;
            // One that was cut short knows what is left of its own time.
            let is_due = number >= schedule.next && (is_new || !run.has_time_left());
            let left = limits
                .duration
                .map(|duration| duration.saturating_sub(began.elapsed()) / (count - number + 1) as u32);
            let own = Limits { generations: schedule.generations, duration: left.or(schedule.time_for_each) };
            own.generations.filter(|_| is_due).map(|generations| run.aim_for(generations)).transpose()?;
            files::write_json(
                &self.folder.file(SCHEDULE),
                &Schedule { next: number.max(schedule.next), ..schedule },
            )?;
            evaluator.progress().note(&format!("replicate {number} of {count}"));
            replicates.push(run.finish_within(if is_due { own } else { Limits::default() }, evaluator)?);
        }
        if let Some(generations) = schedule.generations {
            self.experiment.set_budget("generations", generations);
            self.folder.write_experiment(&self.experiment)?;
        }
        let replicated = Replicated { format: FORMAT, replicates };
        files::write_json(&self.folder.file(SUMMARY), &replicated)?;
        let _ = fs::remove_file(self.folder.file(SCHEDULE));
        Ok(replicated)
    }

    fn replicate(&self, number: usize) -> Result<Run> {
        let (path, experiment) =
            (self.folder.file(&format!("{REPLICATE}{number:02}")), self.experiment.replicate(number));
        if !path.join(EXPERIMENT).exists() {
            // A kill can leave one half made, with nothing in it that was played.
            Folder::discard_unbegun(&path);
            return Run::create(experiment, &path);
        }
        let run = Run::open(&path, &self.registry)?;
        experiment
            .check_unchanged(&run.experiment().fingerprint())
            .at(self.folder.file(EXPERIMENT).display())?;
        Ok(run)
    }
}
