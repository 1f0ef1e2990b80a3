//! The generation loop, which owns the logs, the checkpoints and the stopping.

use std::time::{Duration, Instant};

use super::event::{Event, Task, Tell};
use super::evolution::{self, Evolution};
use super::opponents::league::rounds;
use super::references::ReferenceFiles;
use super::time_limit::{Clock, Ending};
use crate::error::{At, Error, ErrorKind, Result};
use crate::eval::{Evaluator, Goal};
use crate::run::experiment::{End, Experiment};
use crate::run::store::checkpoint::{Checkpoint, ResultsVersion};
use crate::run::store::failure;
use crate::run::store::folder::Folder;
use crate::run::store::logs::generations::StageName;
use crate::run::store::logs::{LogPositions, Logs, replay_rows};
use crate::run::store::paths::{CHECKPOINT, CLOCK, EXPERIMENT};
use crate::run::store::summary::StopRule;
use crate::world::Spec;

/// A generation that ends this long after the last checkpoint is followed by another.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

/// What one invocation asks of a run.
#[derive(Clone, Copy)]
pub struct Turn {
    pub end: End,
    pub deadline: Option<Instant>,
    /// Whether the run is meant to use all of its time, so that the deadline is its end and does not cut it short.
    pub is_timed: bool,
}

/// An experiment and the folder that it runs in, which is locked for as long as this exists.
pub struct GenerationLoop {
    pub folder: Folder,
    pub experiment: Experiment,
    /// There is one for each of the experiment's sides.
    pub evolutions: Vec<Evolution>,
    pub versions: Vec<ResultsVersion>,
    logs: Logs,
    /// The generation of the newest checkpoint.
    saved: Option<u64>,
}

impl GenerationLoop {
    /// Goes on from the folder's last checkpoint, or from the start if it has none.
    pub fn open(folder: Folder, experiment: Experiment, tell: Tell<'_>) -> Result<Self> {
        let repaired = |repair| tell(Event::Repaired(repair));
        let checkpoint = Checkpoint::find(folder.path(), &experiment, repaired)?;
        let is_saved = checkpoint.is_some();
        let (mut evolutions, versions, positions) = match checkpoint {
            None => (Evolution::begin(&experiment)?, Vec::new(), LogPositions::default()),
            Some(Checkpoint { fingerprint, versions, sides, logs }) => {
                experiment.check_unchanged(&fingerprint).at(folder.file(EXPERIMENT).display())?;
                let restored =
                    Evolution::restore(&experiment, sides).at(folder.file(CHECKPOINT).display())?;
                (restored, versions, logs)
            }
        };
        let logs = Logs::open(folder.path(), &positions, &experiment, repaired)?;
        replay_rows(folder.path(), evolutions.len(), |side, row| evolutions[side].trend.add(row))?;
        folder.upgrade(&experiment)?;
        let generation = evolution::generation(&evolutions);
        tell(Event::Opened(generation));
        Ok(Self { folder, experiment, evolutions, versions, logs, saved: is_saved.then_some(generation) })
    }

    /// The generations that have finished.
    pub fn generation(&self) -> u64 {
        evolution::generation(&self.evolutions)
    }

    /// Plays generations until the run reaches its end or its deadline. Returns what stopped it, and the clock for what follows.
    pub fn play(&mut self, turn: Turn, evaluator: &Evaluator, tell: Tell<'_>) -> Result<(StopRule, Clock)> {
        let mut clock =
            Clock::start(self.folder.read_json(CLOCK).unwrap_or_default(), turn.deadline, evaluator.now);
        self.end_at(turn.end)?;
        self.record_results_version(tell);
        failure::clear(self.folder.path());
        self.save(&clock)?;
        match self.evolve(turn.is_timed, &mut clock, evaluator, tell) {
            // After a failure, such as a full disk, the logs may lag behind the optimiser.
            Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
            ended => Ok((self.save(&clock).and(ended)?, clock)),
        }
    }

    /// Gives the folder's experiment this end.
    pub fn end_at(&mut self, end: End) -> Result<()> {
        end.check_reached(self.generation()).at(self.folder.path().display())?;
        if std::mem::replace(&mut self.experiment.end, end) == end {
            return Ok(());
        }
        self.folder.write_experiment(&self.experiment)
    }

    fn record_results_version(&mut self, tell: Tell<'_>) {
        let Spec { name: world, results_version: version, .. } = *self.experiment.settings.world().spec();
        let new = ResultsVersion { version, from_generation: self.generation() + 1 };
        let old = self.versions.last().map(|last| last.version);
        if old != Some(version) {
            old.into_iter().for_each(|old| tell(Event::NewResultsVersion { world, old, new }));
            self.versions.push(new);
        }
    }

    fn evolve(
        &mut self,
        is_timed: bool,
        clock: &mut Clock,
        evaluator: &Evaluator,
        tell: Tell<'_>,
    ) -> Result<StopRule> {
        let first = self.generation();
        let mut references = ReferenceFiles::open(&self.folder, &self.experiment, tell);
        references.update(&self.folder, &self.experiment, &mut self.evolutions, evaluator)?;
        tell(Event::Began(Task::Evolving, self.goal(clock.time_left().filter(|_| is_timed))));
        let mut last_save = Instant::now();
        loop {
            let generation = self.generation();
            if let Some(rule) =
                self.rule_met().or_else(|| self.is_out_of_time(clock).then_some(StopRule::Time))
            {
                let planned = self.experiment.end.generations;
                tell(Event::Stopped { rule, generation, planned, has_played: generation > first });
                return Ok(rule);
            }
            if self.evolutions.iter().any(|side| side.state.new_search_from == Some(generation + 1)) {
                tell(Event::NewSearch(generation + 1));
            }
            self.play_generation(clock, evaluator, tell)?;
            if last_save.elapsed() >= CHECKPOINT_INTERVAL {
                self.save(clock)?;
                last_save = Instant::now();
            }
            tell(Event::Played {
                experiment: &self.experiment,
                sides: &self.evolutions,
                generation: generation + 1,
            });
            references.update(&self.folder, &self.experiment, &mut self.evolutions, evaluator)?;
        }
    }

    /// The rule that forbids another generation, if one does. They read only counts and scores, so they end a run at
    /// the same generation every time. None forbids the first.
    fn rule_met(&self) -> Option<StopRule> {
        let End { generations, max_episodes, targets, patience } = self.experiment.end;
        let sides = || self.evolutions.iter();
        let is_at_target = |side: &Evolution| side.trend.steady_level() >= targets[side.evolving.place];
        // The factors are followed by a network, so patience with them never runs out.
        let is_stuck = |side: &Evolution| {
            !side.evolving.awaits_network()
                && patience.is_some_and(|most| side.trend.generations_without_progress() >= most)
        };
        let after_next =
            self.sum(|side| side.state.training_episodes + side.training_episodes(&self.experiment));
        let rules = [
            (StopRule::Target, targets.iter().any(Option::is_some) && sides().all(is_at_target)),
            (StopRule::Patience, sides().all(is_stuck)),
            (StopRule::MaxEpisodes, max_episodes.is_some_and(|most| after_next > most)),
            (StopRule::Generations, generations.is_some_and(|most| self.generation() >= most)),
        ];
        rules.into_iter().find(|&(_, holds)| holds && self.generation() > 0).map(|(rule, _)| rule)
    }

    fn is_out_of_time(&self, clock: &mut Clock) -> bool {
        let experiment = &self.experiment;
        let episodes = self.sum(|side| side.generation_episodes(experiment));
        let trained =
            self.evolutions.iter().map(|side| side.state.training_episodes).fold(0, u64::max) + episodes;
        // A new stage begins with a choice of its own.
        let choices =
            1 + u64::from(self.evolutions.iter().any(|side| side.is_due_for_next_stage(experiment)));
        let choosing = || {
            choices * experiment.choosing_episodes(self.generation() + 1, trained)
                + rounds::next_round_episodes(experiment, &Vec::from_iter(&self.evolutions))
        };
        clock.expect(episodes);
        self.generation() > 0
            && clock.time_left().is_some()
            && !clock.allows(Ending::of(experiment, episodes, choosing()))
    }

    /// What its progress counts toward, unless that is the `time`.
    fn goal(&self, time: Option<Duration>) -> Goal {
        let experiment = &self.experiment;
        let trained = self.sum(|side| side.state.training_episodes);
        let training = self.sum(|side| side.training_episodes(experiment));
        // These count generations of the present size.
        let affordable = experiment.end.max_episodes.map(|most| most.saturating_sub(trained) / training);
        let asked = experiment.end.generations.map(|total| total - self.generation());
        match (time, asked.into_iter().chain(affordable).min()) {
            (Some(time), _) => Goal::Time(time),
            (None, Some(left)) if experiment.algorithm.chooses_sizes && affordable.is_none() => {
                Goal::Generations(left)
            }
            (None, Some(left)) => {
                Goal::Episodes(left.saturating_mul(self.sum(|side| side.generation_episodes(experiment))))
            }
            (None, None) => Goal::Unknown,
        }
    }

    fn sum(&self, of_side: impl Fn(&Evolution) -> u64) -> u64 {
        self.evolutions.iter().map(of_side).sum()
    }

    /// Plays and logs the next generation of each side. Nothing changes until every episode is played, so it can be
    /// interrupted. That holds for the end of a stage or of a league's round too, so no checkpoint falls within one.
    fn play_generation(&mut self, clock: &mut Clock, evaluator: &Evaluator, tell: Tell<'_>) -> Result<()> {
        let (experiment, evolutions) = (&self.experiment, &mut self.evolutions);
        let present = Vec::from_iter(evolutions.iter());
        let next_stages = present.iter().map(|side| side.next_stage(experiment, &present, evaluator));
        let next_stages = next_stages.collect::<Result<Vec<_>>>()?;
        let sides = Vec::from_iter(
            evolutions.iter().zip(&next_stages).map(|(side, next)| next.as_ref().unwrap_or(side)),
        );
        let mut next_round = rounds::next_round(experiment, &sides, evaluator)?.into_iter();
        let began = clock.elapsed();
        let play = |place: usize, round| sides[place].play(experiment, evaluator, &sides, round);
        let played = match (sides.len(), next_round.next(), next_round.next()) {
            (1, round, _) => vec![play(0, round)?],
            (_, prey, predators) => {
                <[_; 2]>::from(evaluator.join(|| play(0, prey), || play(1, predators))?).into()
            }
        };
        clock.expect(sides.iter().map(|side| side.generation_episodes(experiment)).sum());

        let mut entries = Vec::new();
        for ((side, next), scored) in evolutions.iter_mut().zip(next_stages).zip(played) {
            if let Some(next) = next {
                let from = StageName::of(&std::mem::replace(side, next).evolving.ancestor);
                tell(Event::NewStage { side: &side.evolving, from, after: side.state.generation });
            }
            entries.push(side.advance(scored, experiment, tell));
        }
        self.folder.check_held()?;
        self.logs.append(&entries, &self.experiment.sides)?;
        clock.record_generation(clock.elapsed() - began);
        Ok(())
    }

    fn save(&mut self, clock: &Clock) -> Result<()> {
        if self.saved != Some(self.generation()) {
            let sides: serde_json::Result<_> = self.evolutions.iter().map(Evolution::save).collect();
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
