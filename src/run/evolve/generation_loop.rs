//! The generation loop, which owns the logs, the checkpoints and the stopping.

use std::time::{Duration, Instant};

use super::generation::{Evolution, Lineage, Round, references};
use super::scorer::Scorer;
use super::time_limit::{Clock, Ending, Limits, SavedClock};
use crate::error::{At, Error, ErrorKind, Result};
use crate::eval::{Evaluator, Goal, Purpose};
use crate::policy::Policy;
use crate::run::experiment::{Experiment, MAX_GENERATIONS};
use crate::run::store::checkpoint::{Checkpoint, Found, ResultsVersion};
use crate::run::store::folder::Folder;
use crate::run::store::generations::Row;
use crate::run::store::logs::{LogPositions, Logs};
use crate::run::store::paths::{CHECKPOINT, CLOCK, EXPERIMENT, GENERATIONS, REFERENCES};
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
    pub(crate) fn has_begun(folder: &Folder) -> bool {
        folder.file(GENERATIONS).exists()
    }

    /// From the folder's last checkpoint, or from the start if it has none.
    pub fn open(folder: Folder, experiment: Experiment) -> Result<Self> {
        let Found { checkpoint, note } = Checkpoint::<Lineage>::find(folder.path())?;
        let mut notes = Vec::from_iter(note);
        let is_saved = checkpoint.is_some();
        let (evolutions, mut versions, positions): (Vec<_>, _, _) = match checkpoint {
            None => {
                let evolutions =
                    experiment.sides.iter().map(|evolving| Evolution::new(&experiment, evolving));
                (evolutions.collect(), Vec::new(), LogPositions::default())
            }
            Some(Checkpoint { fingerprint, versions, sides, logs }) => {
                experiment.check_unchanged(&fingerprint).at(folder.file(EXPERIMENT).display())?;
                let mut pairs = sides.iter().zip(&experiment.sides);
                if sides.len() != experiment.sides.len()
                    || !pairs.all(|((lineage, _), evolving)| lineage.fits(evolving, sides[0].0.generation))
                {
                    let why = "its genomes do not fit the experiment; restore it from a copy";
                    return Err(Error::input(why).at(folder.file(CHECKPOINT).display()));
                }
                let restore = |(evolving, (lineage, state))| {
                    let optimiser = (experiment.algorithm.restore)(&experiment.task(evolving), state)
                        .map_err(|cause| Error::input(format!("{cause}; restore it from a copy")));
                    Ok(Evolution { optimiser: optimiser.at(folder.file(CHECKPOINT).display())?, lineage })
                };
                (experiment.sides.iter().zip(sides).map(restore).collect::<Result<_>>()?, versions, logs)
            }
        };
        let generation = evolutions[0].lineage.generation;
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
        Ok(Self {
            folder,
            experiment,
            evolutions,
            versions,
            logs,
            saved: is_saved.then_some(generation),
            notes,
        })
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
        self.evolutions[0].lineage.generation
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
            if self.folder.read_json::<References>(name).is_none() {
                let references = references(Scorer::new(&self.experiment, evolving, evaluator))?;
                self.folder.write_json(name, &references)?;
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
            let rounds = self.play_generation(evaluator)?;
            for ((round, evolving), warned) in rounds.iter().zip(&self.experiment.sides).zip(&mut warned) {
                if !*warned && let Some(warning) = round.warning(evolving) {
                    progress.note(&warning);
                    *warned = true;
                }
            }
            let sides = self.absorb(rounds);
            self.folder.check_held()?;
            self.logs.append(&sides)?;
            clock.lap(clock.elapsed() - began);
            if last_save.elapsed() >= CHECKPOINT_INTERVAL {
                self.save(clock)?;
                last_save = Instant::now();
            }
            progress.generation(self.generation(), total, sides[0].0.best_so_far);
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

    /// Plays the next generation of each side. It changes nothing, so it can be interrupted.
    fn play_generation(&self, evaluator: &Evaluator) -> Result<Vec<Round>> {
        let experiment = &self.experiment;
        let draws = experiment.seeds(Purpose::Search, self.generation() + 1, experiment.sides.len());
        let mut rounds = Vec::new();
        for (side, (evolving, evolution)) in experiment.sides.iter().zip(&self.evolutions).enumerate() {
            let opponents = if experiment.is_coevolution() {
                let (hall, rival) = (&self.evolutions[1 - side].lineage.hall, &experiment.sides[1 - side]);
                hall.opponents(rival, &evolving.against, experiment.budget().opponents, draws.get(side))
            } else {
                evolving.against.clone()
            };
            rounds.push(evolution.play(Scorer::new(experiment, evolving, evaluator), &opponents)?);
        }
        Ok(rounds)
    }

    /// Moves each side on to the next generation, and returns their rows and winners.
    fn absorb(&mut self, rounds: Vec<Round>) -> Vec<(Row, Policy)> {
        let sides = self.evolutions.iter_mut().zip(&self.experiment.sides).zip(rounds);
        sides
            .map(|((evolution, evolving), round)| evolution.absorb(round, &self.experiment, evolving))
            .collect()
    }

    fn save(&mut self, clock: &Clock) -> Result<()> {
        if self.saved != Some(self.generation()) {
            let state = |evolution: &Evolution| Ok((evolution.lineage.clone(), evolution.optimiser.save()?));
            let sides: serde_json::Result<_> = self.evolutions.iter().map(state).collect();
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

pub fn too_few_generations(asked: u64, reached: u64) -> Error {
    Error::input(format!(
        "`generations` is the total to reach, and is {asked}, but this run has {reached}; give --generations \
         {reached} or more"
    ))
}
