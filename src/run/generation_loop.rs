//! The generation loop, which owns the logs, the checkpoints and the stopping.

use std::path::Path;
use std::time::{Duration, Instant};

use super::arena::Arena;
use super::checkpoint::{Checkpoint, Era, Found};
use super::clock::{Clock, Limits};
use super::evolution::{Evolution, references};
use super::finale::conclude;
use super::folder::{CHECKPOINT, CLOCK, EXPERIMENT, Folder};
use super::history::REFERENCES;
use super::logs::{Logs, Marks};
use super::{Experiment, MAX_GENERATIONS, References, Summary};
use crate::error::{At, Error, ErrorKind, Result};
use crate::eval::{Evaluator, Goal};
use crate::files;
use crate::world::{Registry, Spec};

/// A generation that ends this long after the last checkpoint is followed by another.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

/// An experiment and the folder that it runs in, which is locked for as long as this exists.
pub struct Run {
    folder: Folder,
    experiment: Experiment,
    evolution: Evolution,
    eras: Vec<Era>,
    logs: Logs,
    /// The generation of the newest checkpoint.
    saved: Option<u64>,
    /// For the user, once there is someone to tell.
    notes: Vec<String>,
}

impl Run {
    /// Begins a run in a folder that holds none.
    pub fn create(mut experiment: Experiment, folder: &Path) -> Result<Self> {
        let folder = Folder::create(folder, &mut experiment)?;
        Self::assemble(folder, experiment, Found { checkpoint: None, note: None })
    }

    /// Takes up a run from its last checkpoint.
    pub fn open(folder: &Path, registry: &Registry) -> Result<Self> {
        let folder = Folder::open(folder)?;
        let experiment = Experiment::read(&folder.file(EXPERIMENT), registry)?;
        let found = Checkpoint::find(folder.path())?;
        Self::assemble(folder, experiment, found)
    }

    fn assemble(folder: Folder, experiment: Experiment, found: Found) -> Result<Self> {
        let mut notes = Vec::from_iter(found.note);
        let saved = found.checkpoint.as_ref().map(|checkpoint| checkpoint.lineage.generation);
        let (evolution, mut eras, marks) = match found.checkpoint {
            None => (Evolution::new(&experiment), Vec::new(), Marks::default()),
            Some(checkpoint) => {
                checkpoint
                    .check_unchanged(&experiment.fingerprint())
                    .at(folder.file(EXPERIMENT).display())?;
                let Checkpoint { eras, lineage, optimiser, logs, .. } = checkpoint;
                let optimiser = (experiment.algorithm.restore)(&experiment.task(), optimiser)
                    .map_err(|cause| Error::input(format!("{cause}; restore it from a copy")))
                    .at(folder.file(CHECKPOINT).display())?;
                (Evolution { optimiser, lineage }, eras, logs)
            }
        };
        let Spec { name: world, results_version: version, .. } = *experiment.settings.world().spec();
        let from_generation = evolution.lineage.generation + 1;
        if eras.last().is_none_or(|era| era.version != version) {
            notes.extend(eras.last().map(|Era { version: old, .. }| {
                format!(
                    "this run has used results version {old} of {world}; version {version} applies from \
                     generation {from_generation}"
                )
            }));
            eras.push(Era { version, from_generation });
        }
        let logs = Logs::open(folder.path(), marks, &mut notes)?;
        Ok(Self { folder, experiment, evolution, eras, logs, saved, notes })
    }

    /// Plays the generations that are left, chooses a champion, tests it, and writes both to the folder.
    pub fn finish(mut self, evaluator: &Evaluator) -> Result<Summary> {
        self.finish_within(Limits::default(), evaluator)
    }

    pub(crate) fn finish_within(&mut self, limits: Limits, evaluator: &Evaluator) -> Result<Summary> {
        self.notes.drain(..).for_each(|note| evaluator.progress().note(&note));
        let mut clock = Clock::start(self.folder.read_json(CLOCK).unwrap_or_default(), limits);
        if !clock.open_ended {
            self.aim_for(limits.generations.unwrap_or(self.experiment.budget().generations))?;
        }
        self.save(&clock)?;
        match self.evolve(&mut clock, evaluator) {
            // After a failure, such as a full disk, the logs may lag behind the optimiser.
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            ended => self.save(&clock).and(ended)?,
        }
        if clock.open_ended {
            self.aim_for(self.generation())?;
        }
        let arena = Arena { experiment: &self.experiment, evaluator };
        let summary = conclude(arena, &self.evolution, &self.eras, &self.folder, &clock)?;
        files::write_json(&self.folder.file(CLOCK), &clock.last_reading())?;
        Ok(summary)
    }

    /// Generations finished.
    pub(crate) fn generation(&self) -> u64 {
        self.evolution.lineage.generation
    }

    /// Makes the folder's experiment one that ends at `generations`.
    fn aim_for(&mut self, generations: u64) -> Result<()> {
        let reached = self.generation();
        if generations < reached {
            return Err(Error::input(format!(
                "`generations` is the total to reach, and is {generations}, but this run has {reached}; give \
                 --generations {reached} or more"
            ))
            .at(self.folder.path().display()));
        }
        if generations == self.experiment.budget().generations {
            return Ok(());
        }
        self.experiment.set_generations(generations);
        self.folder.write_experiment(&self.experiment)
    }

    fn evolve(&mut self, clock: &mut Clock, evaluator: &Evaluator) -> Result<()> {
        let (progress, first) = (evaluator.progress(), self.generation());
        if self.folder.read_json::<References>(REFERENCES).is_none() {
            let references = references(Arena { experiment: &self.experiment, evaluator })?;
            files::write_json(&self.folder.file(REFERENCES), &references)?;
        }
        let total = (!clock.open_ended).then(|| self.experiment.budget().generations);
        let target = total.unwrap_or(MAX_GENERATIONS.into());
        let episodes = self.experiment.generation_episodes();
        let finale =
            (self.experiment.selection_episodes() + self.experiment.test_episodes()) as f64 / episodes as f64;
        let by_time = clock.time_left().filter(|_| clock.open_ended).map(Goal::Time);
        progress.begin("evolving", by_time.unwrap_or(Goal::Episodes((target - first) * episodes)));

        let mut last_save = Instant::now();
        while self.generation() < target && (self.generation() == 0 || clock.allows(finale)) {
            let began = Instant::now();
            let (row, best) = self.evolution.advance(Arena { experiment: &self.experiment, evaluator })?;
            self.logs.append(&row, &best)?;
            // Not an error: a later genome may bring about what the metric measures.
            if row.generation == first + 1 && row.best.is_none() {
                progress.note(&format!(
                    "no episode of generation {} had `{}`, so there is nothing to select on; if these \
                     settings rule it out, stop, and change them or `fitness`",
                    row.generation, self.experiment.objective.metric.name
                ));
            }
            clock.lap(began.elapsed());
            if last_save.elapsed() >= CHECKPOINT_INTERVAL {
                self.save(clock)?;
                last_save = Instant::now();
            }
            progress.generation(row.generation, total, row.best_so_far);
        }
        match (self.generation(), total) {
            (reached, Some(total)) if reached < total => {
                progress.note(&format!(
                    "time ran out after generation {reached} of {total}; `redqueen resume` goes on"
                ));
            }
            (reached, None) if reached == first => {
                progress.note("there is no time for another generation and a test")
            }
            _ => {}
        }
        Ok(())
    }

    fn save(&mut self, clock: &Clock) -> Result<()> {
        if self.saved != Some(self.generation()) {
            let optimiser = self.evolution.optimiser.save();
            let checkpoint = Checkpoint {
                fingerprint: self.experiment.fingerprint(),
                eras: self.eras.clone(),
                lineage: self.evolution.lineage.clone(),
                optimiser: optimiser
                    .map_err(|cause| Error::cannot_write(&self.folder.file(CHECKPOINT), cause))?,
                logs: self.logs.sync()?,
            };
            checkpoint.save(self.folder.path())?;
            self.saved = Some(self.generation());
        }
        files::write_json(&self.folder.file(CLOCK), &clock.reading())
    }
}
