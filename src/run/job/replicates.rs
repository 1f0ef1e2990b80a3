//! Independent runs of one experiment, each in a folder of its own within one folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::run::Run;
use crate::error::{At, Error, Result};
use crate::eval::Evaluator;
use crate::run::evolve::generation_loop::{GenerationLoop, too_few_generations};
use crate::run::evolve::time_limit::Limits;
use crate::run::experiment::{Experiment, MAX_GENERATIONS, Override};
use crate::run::store::folder::Folder;
use crate::run::store::paths::{EXPERIMENT, GENERATIONS, SCHEDULE, SUMMARY, replicate_name};
use crate::run::store::summary::{FORMAT, Summary};
use crate::world::Registry;

/// A run, or several replicates: whichever an experiment asks for.
pub enum Job {
    Single(Box<Run>),
    Replicates(Box<Replicates>),
}

impl Job {
    /// The experiment's [ancestry](super::ancestry) has been resolved.
    pub fn create(mut experiment: Experiment, path: &Path, registry: &Registry) -> Result<Self> {
        let folder = Folder::create(path, &mut experiment)?;
        Self::new(folder, experiment, registry)
    }

    /// `stop_rules` replace the experiment's. If any is then left, `generations` no longer ends the run.
    pub fn open(path: &Path, stop_rules: &[Override], registry: &Registry) -> Result<Self> {
        let folder = Folder::open(path)?;
        let experiment = with_stop_rules(&folder, stop_rules, registry)?;
        if stop_rules.is_empty() {
            return Self::new(folder, experiment, registry);
        }
        let mut job = Self::new(folder, experiment.clone(), registry)?;
        match &mut job {
            Self::Single(run) => run.0.end_as(&experiment),
            Self::Replicates(all) => all.has_new_rules = true,
        }
        Ok(job)
    }

    fn new(folder: Folder, experiment: Experiment, registry: &Registry) -> Result<Self> {
        let is_single = experiment.budget().replicates == 1 && !folder.file(&replicate_name(1)).exists();
        Ok(if is_single || folder.file(GENERATIONS).exists() {
            Self::Single(Box::new(Run(GenerationLoop::open(folder, experiment)?)))
        } else {
            let current = folder.read_json::<Schedule>(SCHEDULE).map_or(1, |schedule| schedule.next);
            Self::Replicates(Box::new(Replicates {
                folder,
                experiment,
                registry: registry.clone(),
                current,
                has_new_rules: false,
            }))
        })
    }

    /// Where it stands, as in "saved after generation 12".
    pub fn position(&self) -> String {
        match self {
            Self::Single(run) => format!("after generation {}", run.0.generation()),
            Self::Replicates(all) => {
                format!("at replicate {} of {}", all.current, all.experiment.budget().replicates)
            }
        }
    }
}

/// The folder's experiment with these `stop_rules` in place of its own.
pub(super) fn with_stop_rules(
    folder: &Folder,
    stop_rules: &[Override],
    registry: &Registry,
) -> Result<Experiment> {
    let mut experiment = Experiment::read_stored_with(&folder.file(EXPERIMENT), stop_rules, registry)?;
    if !stop_rules.is_empty() && !experiment.stop.is_empty() {
        experiment.set_budget("generations", MAX_GENERATIONS.into());
    }
    Ok(experiment)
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

impl Replicated {
    pub(super) fn new(replicates: Vec<Summary>) -> Self {
        Self { format: FORMAT, replicates }
    }
}

pub struct Replicates {
    folder: Folder,
    experiment: Experiment,
    registry: Registry,
    /// Counted from 1.
    current: usize,
    /// Whether the experiment's stop rules differ from those in the folder.
    has_new_rules: bool,
}

impl Replicates {
    /// Plays them in turn. Time is shared equally.
    pub fn finish_within(&mut self, limits: Limits, evaluator: &Evaluator) -> Result<Replicated> {
        let (count, began) = (self.experiment.budget().replicates, (evaluator.now)());
        let is_asked = limits.generations.is_some() || limits.duration.is_some();
        let unfinished: Option<Schedule> = self.folder.read_json(SCHEDULE).filter(|_| !is_asked);
        let schedule = unfinished.map_or_else(|| self.schedule(limits), Ok)?;
        if self.has_new_rules {
            self.folder.write_experiment(&self.experiment)?;
        }
        let mut replicates = Vec::new();
        for number in 1..=count {
            self.current = number;
            let mut run = self.replicate(number)?;
            // The one that was cut short knows what is left of its own time.
            let was_cut_short =
                unfinished.is_some() && number == schedule.next && run.0.time_left().is_some();
            let (spent, to_play) = ((evaluator.now)() - began, (count - number + 1) as u32);
            let left = limits.duration.map(|all| all.saturating_sub(spent) / to_play);
            let own = if number < schedule.next || was_cut_short {
                Limits::default()
            } else {
                Limits { generations: schedule.generations, duration: left.or(schedule.time_for_each) }
            };
            self.folder.write_json(SCHEDULE, &Schedule { next: number.max(schedule.next), ..schedule })?;
            evaluator.progress().note(&format!("replicate {number} of {count}"));
            replicates.push(run.finish_within(own, evaluator)?);
        }
        let fewest = replicates.iter().map(|run| run.generations).min();
        if let Some(generations) = schedule.generations.or(fewest) {
            self.experiment.set_budget("generations", generations);
            self.folder.write_experiment(&self.experiment)?;
        }
        let replicated = Replicated::new(replicates);
        self.folder.write_json(SUMMARY, &replicated)?;
        let _ = fs::remove_file(self.folder.file(SCHEDULE));
        Ok(replicated)
    }

    /// What `limits` ask of every replicate. Without limits, that is the experiment's `generations`, unless time
    /// has taken some replicate past them.
    fn schedule(&self, limits: Limits) -> Result<Schedule> {
        let budget = self.experiment.budget();
        let mut furthest = 0;
        for number in (1..=budget.replicates).filter(|&number| self.path(number).join(EXPERIMENT).exists()) {
            furthest = self.replicate(number)?.0.generation().max(furthest);
        }
        let generations = match limits {
            Limits { generations: Some(asked), .. } if asked < furthest => {
                return Err(too_few_generations(asked, furthest).at(self.folder.path().display()));
            }
            Limits { generations: None, duration: None } => {
                Some(budget.generations).filter(|&total| total >= furthest)
            }
            _ => limits.generations,
        };
        let time_for_each = limits.duration.map(|duration| duration / budget.replicates as u32);
        Ok(Schedule { next: 1, generations, time_for_each })
    }

    fn path(&self, number: usize) -> PathBuf {
        self.folder.file(&replicate_name(number))
    }

    fn replicate(&self, number: usize) -> Result<Run> {
        // Without locks, opening a replicate would take it from the process that has taken over from this one.
        self.folder.check_held()?;
        open_replicate(self.folder.path(), &self.experiment, number, &self.registry)
    }
}

/// Begins or opens one replicate of the experiment that a `folder` holds.
pub(super) fn open_replicate(
    folder: &Path,
    whole: &Experiment,
    number: usize,
    registry: &Registry,
) -> Result<Run> {
    let (path, experiment) = (folder.join(replicate_name(number)), whole.replicate(number));
    if !path.join(EXPERIMENT).exists() {
        return Run::create(experiment, &path);
    }
    let (mut run, file) = (Run::open(&path, registry)?, folder.join(EXPERIMENT));
    // A replicate's own seed would mean nothing to whoever edited the file.
    if experiment.seed != run.0.experiment.seed {
        let why = format!("`seed` is {}, and the run began with another; change it back", whole.seed);
        return Err(Error::input(why).at(file.display()));
    }
    experiment.check_unchanged(&run.0.experiment.fingerprint()).at(file.display())?;
    if run.0.experiment.stop != experiment.stop {
        run.0.end_as(&experiment);
    }
    Ok(run)
}
