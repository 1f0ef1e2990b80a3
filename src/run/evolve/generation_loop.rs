//! The generation loop, which owns the logs, the checkpoints and the stopping.

use std::time::{Duration, Instant};

use super::champion::{self, Champion};
use super::evolution::Evolution;
use super::generation::ScoredGeneration;
use super::references::ReferenceFiles;
use super::stop::rule_met;
use super::time_limit::{Clock, Ending, Limits, SavedClock};
use crate::error::{At, Error, ErrorKind, Result};
use crate::eval::{Evaluator, Goal, Purpose};
use crate::run::experiment::{Experiment, MAX_GENERATIONS};
use crate::run::store::checkpoint::{Checkpoint, ResultsVersion};
use crate::run::store::failure;
use crate::run::store::folder::Folder;
use crate::run::store::logs::generations::StageName;
use crate::run::store::logs::{LogPositions, Logs, replay_rows};
use crate::run::store::paths::{CHECKPOINT, CLOCK, EXPERIMENT};
use crate::run::store::summary::StopRule;
use crate::world::Spec;

/// What a run that has stalled on the default search is told.
pub const STAGING_ADVICE: &str = "To go further, set `controller = \"staged\"` in [evolve] and `algorithm = \"auto\"` in \
    [search], and start a new run.";

/// The choice that ends a stage grows with the work of at most this many generations, since no checkpoint falls within it.
const STAGE_CHOICE_GENERATIONS: u64 = 200;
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
    /// Whether the experiment's stop rules differ from those in the folder.
    has_new_rules: bool,
    /// For the user, once there is someone to tell.
    notes: Vec<String>,
}

impl GenerationLoop {
    /// From the folder's last checkpoint, or from the start if it has none.
    pub fn open(folder: Folder, experiment: Experiment) -> Result<Self> {
        let mut notes = Vec::new();
        let checkpoint = Checkpoint::find(folder.path(), &mut notes)?;
        let is_saved = checkpoint.is_some();
        let (mut evolutions, mut versions, positions) = match checkpoint {
            None => (Evolution::begin(&experiment)?, Vec::new(), LogPositions::default()),
            Some(Checkpoint { fingerprint, versions, sides, logs }) => {
                experiment.check_unchanged(&fingerprint).at(folder.file(EXPERIMENT).display())?;
                (
                    Evolution::restore(&experiment, sides).at(folder.file(CHECKPOINT).display())?,
                    versions,
                    logs,
                )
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
        let logs = Logs::open(folder.path(), &positions, &experiment, &mut notes)?;
        replay_rows(folder.path(), evolutions.len(), |side, row| evolutions[side].trend.add(row))?;
        let saved = is_saved.then_some(generation);
        Ok(Self { folder, experiment, evolutions, versions, logs, saved, has_new_rules: false, notes })
    }

    /// Plays generations until one of the limits is reached. Returns that one, and the clock for what follows.
    pub fn play(&mut self, limits: Limits, evaluator: &Evaluator) -> Result<(StopRule, Clock)> {
        self.notes.drain(..).for_each(|note| evaluator.progress().note(&note));
        let mut clock = Clock::start(self.folder.read_json(CLOCK).unwrap_or_default(), limits, evaluator.now);
        if !clock.open_ended {
            self.aim_for(limits.generations.unwrap_or(self.experiment.budget().generations))?;
        }
        if std::mem::take(&mut self.has_new_rules) {
            self.folder.write_experiment(&self.experiment)?;
        }
        failure::clear(self.folder.path());
        self.save(&clock)?;
        let rule = match self.evolve(&mut clock, evaluator) {
            // After a failure, such as a full disk, the logs may lag behind the optimiser.
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(self.failed(error)),
            ended => self.save(&clock).and(ended)?,
        };
        // The folder's experiment must play the same run again, with no clock to end it.
        if clock.open_ended && rule == StopRule::Time {
            self.aim_for(self.generation())?;
        } else if self.generation() > self.experiment.budget().generations {
            self.aim_for(MAX_GENERATIONS.into())?;
        }
        Ok((rule, clock))
    }

    /// Keeps an error for `status`, unless the folder is no longer this run's, and hands it on.
    pub fn failed(&self, error: Error) -> Error {
        if self.folder.check_held().is_ok() {
            failure::record(self.folder.path(), &error);
        }
        error
    }

    /// Generations finished.
    pub(crate) fn generation(&self) -> u64 {
        self.evolutions[0].state.generation
    }

    /// Of a `--for` that was cut short.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.folder.read_json::<SavedClock>(CLOCK)?.seconds_left?).ok()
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

    /// Takes the stop rules of `other`, and the `generations` that go with them. The folder gets them when it plays.
    pub(crate) fn end_as(&mut self, other: &Experiment) {
        (self.experiment.stop, self.has_new_rules) = (other.stop, true);
        self.experiment.set_budget("generations", other.budget().generations.max(self.generation()));
    }

    fn evolve(&mut self, clock: &mut Clock, evaluator: &Evaluator) -> Result<StopRule> {
        let (progress, first) = (evaluator.progress(), self.generation());
        let mut references = ReferenceFiles::open(&self.folder, &self.experiment, evaluator);
        references.update(&self.folder, &self.experiment, &mut self.evolutions, evaluator)?;
        let total = Some(self.experiment.budget().generations)
            .filter(|&total| !clock.open_ended && total < MAX_GENERATIONS.into());
        progress.begin("evolving", self.goal(total, clock));

        let (mut last_save, mut told) = (Instant::now(), Told::default());
        let rule = loop {
            if let Some(rule) = self.reason_to_stop(total, clock) {
                break rule;
            }
            self.play_generation(clock, evaluator, &mut told)?;
            if last_save.elapsed() >= CHECKPOINT_INTERVAL {
                self.save(clock)?;
                last_save = Instant::now();
            }
            let trend = &self.evolutions[0].trend;
            let score = if self.experiment.sides[0].individuals.is_some() {
                ("lead", trend.level())
            } else if self.experiment.has_fresh_curve() {
                ("validation", trend.level())
            } else {
                ("best so far", trend.best_so_far())
            };
            progress.generation(self.generation(), total, score);
            if clock.open_ended && !told.stall && self.experiment.could_be_staged() && trend.has_stalled() {
                progress.note(&format!(
                    "this search has stalled, and more time will add little. {STAGING_ADVICE}"
                ));
                told.stall = true;
            }
            references.update(&self.folder, &self.experiment, &mut self.evolutions, evaluator)?;
        };
        let reached = self.generation();
        match (rule, total) {
            (StopRule::Time, Some(total)) => {
                progress.note_on_time(&format!(
                    "time ran out after generation {reached} of {total}; `redqueen resume` goes on"
                ));
            }
            (StopRule::Time, None) if reached == first => {
                progress.note_on_time("there is no time for another generation and a test")
            }
            (StopRule::MaxEpisodes | StopRule::Target | StopRule::Patience, _) if reached == first => progress.note(
                "a stop rule has ended this run; to go on, change it, as in `redqueen resume DIR --set search.max_episodes=N`, \
                 or give it the value `none`",
            ),
            _ => {}
        }
        Ok(rule)
    }

    fn reason_to_stop(&self, total: Option<u64>, clock: &mut Clock) -> Option<StopRule> {
        let (experiment, lead) = (&self.experiment, &self.evolutions[0]);
        let episodes = generation_episodes(experiment, &self.evolutions);
        let trained = lead.state.training_episodes + episodes;
        // A new stage begins with a choice of its own.
        let choices = 1 + u64::from(lead.is_due_for_next_stage());
        let ending = Ending::of(
            experiment,
            episodes,
            choices * experiment.choosing_episodes(self.generation() + 1, trained),
        );
        clock.expect(episodes);
        let is_complete = self.generation() >= total.unwrap_or(MAX_GENERATIONS.into());
        let is_late = self.generation() > 0 && !clock.allows(ending);
        rule_met(experiment, &self.evolutions)
            .or(is_complete.then_some(StopRule::Generations))
            .or(is_late.then_some(StopRule::Time))
    }

    /// What the progress bar counts toward.
    fn goal(&self, total: Option<u64>, clock: &Clock) -> Goal {
        let (experiment, sides) = (&self.experiment, &self.evolutions);
        let trained: u64 = sides.iter().map(|side| side.state.training_episodes).sum();
        let training: u64 = sides.iter().map(|side| side.training_episodes(experiment)).sum();
        // In generations of the present size.
        let affordable = experiment.stop.max_episodes.map(|most| most.saturating_sub(trained) / training);
        let asked = total.map(|total| total - self.generation());
        match (clock.time_left().filter(|_| clock.open_ended), asked.into_iter().chain(affordable).min()) {
            (Some(time), _) => Goal::Time(time),
            (None, Some(left)) if experiment.algorithm.chooses_sizes && affordable.is_none() => {
                Goal::Generations(left)
            }
            (None, Some(left)) => Goal::Episodes(left.saturating_mul(generation_episodes(experiment, sides))),
            (None, None) => Goal::Unknown,
        }
    }

    /// Plays and logs the next generation of each side. Nothing changes until every episode is played, so it can be
    /// interrupted. That holds for the first generation of a stage too, so no checkpoint falls between the two.
    fn play_generation(&mut self, clock: &mut Clock, evaluator: &Evaluator, told: &mut Told) -> Result<()> {
        let next_stage = self.next_stage(evaluator)?;
        let (began, sides) =
            (clock.elapsed(), next_stage.as_ref().map_or(&self.evolutions[..], std::slice::from_ref));
        let played = play_sides(&self.experiment, sides, evaluator)?;
        clock.expect(generation_episodes(&self.experiment, sides));
        if let Some(next) = next_stage {
            let [from, to] = [&self.evolutions[0], &next].map(|side| StageName::of(&side.evolving.ancestor));
            let generation = self.generation();
            evaluator.progress().note(&format!(
                "the stage `{from}` has stalled after generation {generation}, so `{to}` begins"
            ));
            self.evolutions[0] = next;
        }
        let mut entries = Vec::new();
        for ((evolution, scored), warned) in
            self.evolutions.iter_mut().zip(played).zip(&mut told.missing_scores)
        {
            if !*warned && let Some(warning) = scored.warning(&evolution.evolving) {
                evaluator.progress().note(&warning);
                *warned = true;
            }
            entries.push(evolution.advance(scored, &self.experiment));
        }
        self.folder.check_held()?;
        self.logs.append(&entries)?;
        clock.record_generation(clock.elapsed() - began);
        Ok(())
    }

    /// The search of the next stage, if the present one is over. Only a side that evolves alone has stages.
    fn next_stage(&self, evaluator: &Evaluator) -> Result<Option<Evolution>> {
        let evolution = &self.evolutions[0];
        if !evolution.is_due_for_next_stage() {
            return Ok(None);
        }
        let trained = evolution
            .state
            .training_episodes
            .min(STAGE_CHOICE_GENERATIONS * evolution.training_episodes(&self.experiment));
        let Champion { policy, generation } =
            champion::choose(&self.experiment, evolution, trained, evaluator, &[])?;
        Ok(evolution.next_stage(&self.experiment, &policy, generation))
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

/// What an invocation has said once, and need not say again.
#[derive(Default)]
struct Told {
    /// For each side.
    missing_scores: [bool; 2],
    stall: bool,
}

fn play_sides(
    experiment: &Experiment,
    sides: &[Evolution],
    evaluator: &Evaluator,
) -> Result<Vec<ScoredGeneration>> {
    let draws = experiment.seeds(Purpose::Search, sides[0].state.generation + 1, sides.len());
    let play = |(side, evolution): (usize, &Evolution)| {
        let fixed = &evolution.evolving.against;
        if !experiment.is_coevolution() {
            return evolution.play(experiment, evaluator, fixed);
        }
        let Evolution { evolving: rival, state, .. } = &sides[1 - side];
        evolution.play(
            experiment,
            evaluator,
            &state.hall.opponents(rival, fixed, experiment.budget().opponents, draws.get(side)),
        )
    };
    sides.iter().enumerate().map(play).collect()
}

/// Of the next generation of all `sides`.
fn generation_episodes(experiment: &Experiment, sides: &[Evolution]) -> u64 {
    sides.iter().map(|side| experiment.generation_episodes(&side.evolving, side.sizes(experiment))).sum()
}

pub fn too_few_generations(asked: u64, reached: u64) -> Error {
    Error::input(format!(
        "`generations` is the total to reach, and is {asked}, but this run has {reached}; give --generations \
         {reached} or more"
    ))
}
