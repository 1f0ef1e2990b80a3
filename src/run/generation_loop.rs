//! The generation loop, which owns the logs, the checkpoints and the stopping.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::json;

use super::arena::Arena;
use super::checkpoint::{Checkpoint, Era, Found};
use super::clock::{Clock, Limits, Reading};
use super::evolution::{Evolution, references};
use super::finale::conclude;
use super::folder::{BEST_GENOMES, CHECKPOINT, CLOCK, EXPERIMENT, Folder};
use super::history::{GENERATIONS, REFERENCES};
use super::journal::{Journal, Mark};
use super::{Experiment, MAX_GENERATIONS, References, Row, Summary};
use crate::error::{At, Error, ErrorKind, Result};
use crate::eval::{Evaluator, Goal};
use crate::files;
use crate::policy::PolicyFile;
use crate::world::Registry;

/// A generation that ends this long after the last checkpoint is followed by another.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

/// An experiment and the folder that it runs in, which is locked for as long as this exists.
pub struct Run {
    folder: Folder,
    experiment: Experiment,
    evolution: Evolution,
    eras: Vec<Era>,
    generations_csv: Journal,
    best_genomes: Journal,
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
            None => (Evolution::new(&experiment), Vec::new(), [Mark::default(); 2]),
            Some(checkpoint) => {
                checkpoint
                    .check_unchanged(&experiment.fingerprint())
                    .at(folder.file(EXPERIMENT).display())?;
                let Checkpoint { eras, lineage, optimiser, generations_csv, best_genomes, .. } = checkpoint;
                let optimiser = (experiment.algorithm.restore)(&experiment.task(), optimiser)
                    .map_err(|cause| Error::input(format!("{cause}; restore it from a copy")))
                    .at(folder.file(CHECKPOINT).display())?;
                (Evolution { optimiser, lineage }, eras, [generations_csv, best_genomes])
            }
        };
        let (spec, from_generation) = (experiment.settings.world().spec(), evolution.lineage.generation + 1);
        if eras.last().is_none_or(|era| era.version != spec.results_version) {
            notes.extend(eras.last().map(|era| {
                let (world, old, new) = (spec.name, era.version, spec.results_version);
                format!("this run began on results version {old} of {world}; version {new} applies from generation {from_generation}")
            }));
            eras.push(Era { version: spec.results_version, from_generation });
        }
        let mut generations_csv = Journal::open(folder.file(GENERATIONS), marks[0])?;
        if generations_csv.is_empty() {
            generations_csv.append(Row::HEADER)?;
        }
        let best_genomes = Journal::open(folder.file(BEST_GENOMES), marks[1])?;
        Ok(Self { folder, experiment, evolution, eras, generations_csv, best_genomes, saved, notes })
    }

    /// Plays the generations that are left, chooses a champion, tests it, and writes both to the folder.
    pub fn finish(mut self, evaluator: &Evaluator) -> Result<Summary> {
        self.finish_within(Limits::default(), evaluator)
    }

    pub(crate) fn finish_within(&mut self, limits: Limits, evaluator: &Evaluator) -> Result<Summary> {
        self.notes.drain(..).for_each(|note| evaluator.progress().note(&note));
        let clock = Clock::start(self.folder.read_json(CLOCK).unwrap_or_default(), limits);
        if let Some(generations) = limits.generations {
            self.aim_for(generations)?;
        }
        self.save(&clock)?;
        let evolved = self.evolve(&clock, evaluator);
        // After any other failure, such as a full disk, the journals may lag behind the optimiser.
        if evolved.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::Interrupted) {
            self.save(&clock)?;
        }
        evolved?;
        if clock.open_ended {
            self.aim_for(self.generation())?;
        }
        let arena = Arena { experiment: &self.experiment, evaluator };
        let summary = conclude(arena, &self.evolution, &self.eras, &self.folder, &clock)?;
        files::write_json(
            &self.folder.file(CLOCK),
            &Reading { seconds: clock.reading().seconds, ..Reading::default() },
        )?;
        Ok(summary)
    }

    /// Generations finished.
    pub(crate) fn generation(&self) -> u64 {
        self.evolution.lineage.generation
    }

    /// Makes the folder's experiment one that ends at `generations`.
    fn aim_for(&mut self, generations: u64) -> Result<()> {
        if generations < self.generation() {
            let reached = self.generation();
            let why = format!(
                "--generations {generations} is the total to reach, and this run has {reached}; give {reached} or more"
            );
            return Err(Error::input(why).at(self.folder.path().display()));
        }
        self.experiment.set_generations(generations);
        self.folder.write_experiment(&self.experiment)
    }

    fn evolve(&mut self, clock: &Clock, evaluator: &Evaluator) -> Result<()> {
        if self.folder.read_json::<References>(REFERENCES).is_none() {
            let references = references(Arena { experiment: &self.experiment, evaluator })?;
            files::write_json(&self.folder.file(REFERENCES), &references)?;
        }
        let target =
            if clock.open_ended { MAX_GENERATIONS.into() } else { self.experiment.budget().generations };
        let episodes = self.experiment.generation_episodes();
        let finale =
            (self.experiment.selection_episodes() + self.experiment.test_episodes()) as f64 / episodes as f64;
        let by_count = Goal::Episodes(target.saturating_sub(self.generation()) * episodes);
        let goal = clock.time_left().filter(|_| clock.open_ended).map_or(by_count, Goal::Time);
        evaluator.progress().begin("evolving", goal);

        let (mut last_save, mut pace) = (Instant::now(), Duration::ZERO);
        while self.generation() < target
            && (self.generation() == 0 || clock.allows(pace, pace.mul_f64(finale)))
        {
            let began = Instant::now();
            let (row, best) = self.evolution.advance(Arena { experiment: &self.experiment, evaluator })?;
            let line = json!({ "generation": row.generation, "fitness": row.best, "policy": PolicyFile::from(&best) });
            self.best_genomes.append(&line.to_string())?;
            self.generations_csv.append(&row.line())?;
            if last_save.elapsed() >= CHECKPOINT_INTERVAL {
                self.save(clock)?;
                last_save = Instant::now();
            }
            evaluator.progress().generation(
                row.generation,
                (!clock.open_ended).then_some(target),
                row.best_so_far,
            );
            // One quick generation must not make the next look cheap.
            pace = began.elapsed().max(pace.mul_f64(0.9));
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
                generations_csv: self.generations_csv.sync()?,
                best_genomes: self.best_genomes.sync()?,
            };
            checkpoint.save(self.folder.path())?;
            self.saved = Some(self.generation());
        }
        files::write_json(&self.folder.file(CLOCK), &clock.reading())
    }
}
