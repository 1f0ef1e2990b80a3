//! The generation loop, which owns the logs, the checkpoints and the stopping.

use std::time::{Duration, Instant};

use super::generation::{Evolution, ScoredGeneration, SideState, references};
use super::scorer::Scorer;
use super::time_limit::{Clock, Ending, Limits, SavedClock};
use crate::error::{At, Error, ErrorKind, Result};
use crate::eval::{Evaluator, Goal, Purpose};
use crate::run::experiment::{Experiment, MAX_GENERATIONS};
use crate::run::store::checkpoint::{Checkpoint, ResultsVersion};
use crate::run::store::folder::Folder;
use crate::run::store::logs::{LogPositions, Logs};
use crate::run::store::paths::{CHECKPOINT, CLOCK, EXPERIMENT, REFERENCES};
use crate::run::store::references::References;
use crate::world::Spec;

/// A generation that ends this long after the last checkpoint is followed by another.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

/// An experiment and the folder that it runs in, which is locked for as long as this exists.
pub struct GenerationLoop {
    pub folder: Folder,
    pub experiment: Experiment,
    /// One for each of the experiment's sides.
    pub evolutions: Vec<Evolution>,
    pub versions: Vec<ResultsVersion>,
    logs: Logs,
    /// The generation of the newest checkpoint.
    saved: Option<u64>,
    /// For the user, once there is someone to tell.
    notes: Vec<String>,
}

impl GenerationLoop {
    /// From the folder's last checkpoint, or from the start if it has none.
    pub fn open(folder: Folder, experiment: Experiment) -> Result<Self> {
        let mut notes = Vec::new();
        let checkpoint = Checkpoint::find(folder.path(), &mut notes)?;
        let is_saved = checkpoint.is_some();
        let (evolutions, mut versions, positions) = match checkpoint {
            None => {
                let evolutions = experiment.sides.iter().map(|side| Evolution::new(&experiment, side));
                (evolutions.collect(), Vec::new(), LogPositions::default())
            }
            Some(Checkpoint { fingerprint, versions, sides, logs }) => {
                experiment.check_unchanged(&fingerprint).at(folder.file(EXPERIMENT).display())?;
                (restore(&experiment, sides).at(folder.file(CHECKPOINT).display())?, versions, logs)
            }
        };
        let generation = evolutions[0].state.generation;
        let Spec { name: world, results_version: version, .. } = *experiment.settings.world().spec();
        let from_generation = generation + 1;
        if versions.last().is_none_or(|last| last.version != version) {
            notes.extend(versions.last().map(|ResultsVersion { version: old, .. }| {
                format!(
                    "this run has used results version {old} of {world}; version {version} applies from \
                     generation {from_generation}"
                )
            }));
            versions.push(ResultsVersion { version, from_generation });
        }
        let logs = Logs::open(folder.path(), positions, evolutions.len(), &mut notes)?;
        let saved = is_saved.then_some(generation);
        Ok(Self { folder, experiment, evolutions, versions, logs, saved, notes })
    }

    /// Plays generations until one of the limits is reached, and returns the clock for what follows.
    pub fn play(&mut self, limits: Limits, evaluator: &Evaluator) -> Result<Clock> {
        self.notes.drain(..).for_each(|note| evaluator.progress().note(&note));
        let mut clock = Clock::start(self.folder.read_json(CLOCK).unwrap_or_default(), limits, evaluator.now);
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
        Ok(clock)
    }

    /// Generations finished.
    pub(crate) fn generation(&self) -> u64 {
        self.evolutions[0].state.generation
    }

    /// Whether a `--for` was cut short.
    pub(crate) fn has_time_left(&self) -> bool {
        self.folder.read_json::<SavedClock>(CLOCK).is_some_and(|clock| clock.seconds_left.is_some())
    }

    /// Makes the folder's experiment one that ends at `generations`.
    fn aim_for(&mut self, generations: u64) -> Result<()> {
        let reached = self.generation();
        if generations < reached {
            return Err(too_few_generations(generations, reached).at(self.folder.path().display()));
        }
        if generations == self.experiment.budget().generations {
            return Ok(());
        }
        self.experiment.set_budget("generations", generations);
        self.folder.write_experiment(&self.experiment)
    }

    fn evolve(&mut self, clock: &mut Clock, evaluator: &Evaluator) -> Result<()> {
        let (progress, first) = (evaluator.progress(), self.generation());
        for (evolving, name) in self.experiment.sides.iter().zip(REFERENCES) {
            match self.folder.read_json::<References>(name) {
                None => self.folder.write_json(name, &references(Scorer::new(&self.experiment, evolving, evaluator))?)?,
                Some(old) if !old.exact_curve && self.experiment.is_training_approximate(evolving) => progress.note(
                    "the version that began this run scored its validation curve approximately, so `best_so_far` may \
                     be too high; new generations, the champion and its test are scored exactly",
                ),
                Some(_) => {}
            }
        }
        let total = (!clock.open_ended).then(|| self.experiment.budget().generations);
        let target = total.unwrap_or(MAX_GENERATIONS.into());
        let episodes = self.experiment.generation_episodes();
        let by_time = clock.time_left().filter(|_| clock.open_ended).map(Goal::Time);
        progress.begin("evolving", by_time.unwrap_or(Goal::Episodes((target - first) * episodes)));

        let (mut last_save, mut warned) = (Instant::now(), [false; 2]);
        while self.generation() < target
            && (self.generation() == 0 || clock.allows(Ending::of(&self.experiment, self.generation() + 1)))
        {
            let began = clock.elapsed();
            let played = self.play_generation(evaluator)?;
            let mut sides = Vec::new();
            for (side, scored) in played.into_iter().enumerate() {
                let evolving = &self.experiment.sides[side];
                if !warned[side]
                    && let Some(warning) = scored.warning(evolving)
                {
                    progress.note(&warning);
                    warned[side] = true;
                }
                sides.push(self.evolutions[side].advance(scored, &self.experiment, evolving));
            }
            self.folder.check_held()?;
            self.logs.append(&sides)?;
            clock.record_generation(clock.elapsed() - began);
            if last_save.elapsed() >= CHECKPOINT_INTERVAL {
                self.save(clock)?;
                last_save = Instant::now();
            }
            progress.generation(self.generation(), total, sides[0].0.best_so_far);
        }
        let reached = self.generation();
        if total.is_some() && reached < target {
            progress.note(&format!(
                "time ran out after generation {reached} of {target}; `redqueen resume` goes on"
            ));
        } else if total.is_none() && reached == first {
            progress.note("there is no time for another generation and a test");
        }
        Ok(())
    }

    /// Plays the next generation of each side. It changes nothing, so it can be interrupted.
    fn play_generation(&self, evaluator: &Evaluator) -> Result<Vec<ScoredGeneration>> {
        let experiment = &self.experiment;
        let draws = experiment.seeds(Purpose::Search, self.generation() + 1, experiment.sides.len());
        let mut played = Vec::new();
        for (side, (evolving, evolution)) in experiment.sides.iter().zip(&self.evolutions).enumerate() {
            let opponents = if experiment.is_coevolution() {
                let (hall, rival) = (&self.evolutions[1 - side].state.hall, &experiment.sides[1 - side]);
                hall.opponents(rival, &evolving.against, experiment.budget().opponents, draws.get(side))
            } else {
                evolving.against.clone()
            };
            played.push(evolution.play(Scorer::new(experiment, evolving, evaluator), &opponents)?);
        }
        Ok(played)
    }

    fn save(&mut self, clock: &Clock) -> Result<()> {
        if self.saved != Some(self.generation()) {
            let saved = |evolution: &Evolution| Ok((evolution.state.clone(), evolution.optimiser.save()?));
            let sides: serde_json::Result<_> = self.evolutions.iter().map(saved).collect();
            let checkpoint = Checkpoint {
                fingerprint: self.experiment.fingerprint(),
                versions: self.versions.clone(),
                sides: sides.map_err(|cause| Error::cannot_write(&self.folder.file(CHECKPOINT), cause))?,
                logs: self.logs.sync()?,
            };
            self.folder.check_held()?;
            checkpoint.save(self.folder.path())?;
            self.saved = Some(self.generation());
        }
        self.folder.write_json(CLOCK, &clock.saved())
    }
}

/// Each side's search, from its part of a checkpoint.
fn restore(experiment: &Experiment, sides: Vec<(SideState, serde_json::Value)>) -> Result<Vec<Evolution>> {
    let refusal = |why: &str| Error::input(format!("{why}; restore it from a copy"));
    let mut pairs = sides.iter().zip(&experiment.sides);
    let all_fit = pairs.all(|((state, _), evolving)| state.fits(evolving, sides[0].0.generation));
    if !all_fit || sides.len() != experiment.sides.len() {
        return Err(refusal("its genomes do not fit the experiment"));
    }
    let restore = |(evolving, (state, saved))| {
        let optimiser = (experiment.algorithm.restore)(&experiment.task(evolving), saved);
        Ok(Evolution { optimiser: optimiser.map_err(|cause| refusal(&cause.to_string()))?, state })
    };
    experiment.sides.iter().zip(sides).map(restore).collect()
}

pub fn too_few_generations(asked: u64, reached: u64) -> Error {
    Error::input(format!(
        "`generations` is the total to reach, and is {asked}, but this run has {reached}; give --generations \
         {reached} or more"
    ))
}
