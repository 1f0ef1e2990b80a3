//! Playing episodes on the calling thread.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::batch::{Batch, Outcomes, Pairing};
use crate::error::{At, Error, ErrorKind, Result};
use crate::policy::{Side, Team};
use crate::simd::InstructionSet;
use crate::world::scene::Viewer;
use crate::world::{CalibrationResult, Episode, Outcome, Settings, SideBySide, Tally};

/// What it takes to play an episode in this process.
#[derive(Clone)]
pub struct EpisodeRunner {
    pub instruction_set: InstructionSet,
    pub stop: Arc<AtomicBool>,
}

impl EpisodeRunner {
    pub fn play(&self, batch: &Batch<'_>, job: Range<usize>) -> Result<Outcomes> {
        let tallies = vec![Tally::default(); if batch.is_recorded { job.len() } else { 0 }];
        let (mut outcomes, mut played) =
            (Outcomes { tallies, ..Outcomes::default() }, Vec::with_capacity(job.len()));
        match self.play_into(&mut played, &mut outcomes.tallies, batch, job) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            ended => outcomes.fault = ended.err().map(Into::into),
        }
        outcomes.tallies.truncate(played.len());
        for outcome in played {
            outcomes.metrics.extend(outcome.metrics.iter().map(|value| value.unwrap_or(f64::NAN)));
            outcomes.metrics.extend(outcome.members.iter().flatten());
            outcomes.metrics.resize((outcomes.agent_steps.len() + 1) * batch.width, f64::NAN);
            outcomes.agent_steps.push(outcome.agent_steps);
        }
        Ok(outcomes)
    }

    /// Adds the outcome of each episode of a `job` to `played`, up to the first that fails.
    fn play_into(
        &self,
        played: &mut Vec<Outcome>,
        tallies: &mut [Tally],
        batch: &Batch<'_>,
        job: Range<usize>,
    ) -> Result<()> {
        let count = batch.seeds.count;
        let seed =
            |number: usize| batch.seeds.get(batch.pairings[number / count].skipped_seeds + number % count);
        // The episodes of a pairing have the same players, unless a mixture draws them.
        let numbers = Vec::from_iter(job);
        let runs = Vec::from_iter(numbers.chunk_by(|one, next| {
            let Pairing { prey, predator, .. } = batch.pairings[one / count];
            one / count == next / count && !prey.has_mixture() && !predator.has_mixture()
        }));
        let players =
            Vec::from_iter(runs.iter().map(|run| Players::of(&batch.pairings[run[0] / count], seed(run[0]))));
        let mut tallies = tallies.iter_mut();
        let mut episodes = Vec::with_capacity(numbers.len());
        let set_up = runs.iter().zip(&players).try_for_each(|(run, players)| {
            let players = players.as_ref().map_err(Error::clone)?;
            let calibration = batch.calibrations[run[0] / count].as_deref();
            for &number in *run {
                let episode = self.episode(players, calibration, seed(number))?;
                episodes.push(Episode { recorder: tallies.next(), ..episode });
            }
            Ok(())
        });
        let lanes = self.instruction_set.width();
        for group in episodes.chunk_by_mut(SideBySide::admits) {
            let side_by_side = SideBySide::under(group[0].settings, lanes).filter(|_| group.len() >= lanes);
            // If they fail together, they are played one by one, which finds the first that fails.
            let mut outcomes =
                side_by_side.and_then(|world| world.play(group).ok()).unwrap_or_default().into_iter();
            for episode in group {
                let outcome = outcomes.next().map_or_else(|| play_alone(episode), Ok)?;
                played.push(checked(outcome, episode)?);
            }
        }
        set_up
    }

    /// Sets up an episode, and gives it to `play`.
    #[cfg(feature = "python")]
    pub fn with_episode<T>(
        &self,
        pairing: &Pairing<'_>,
        calibration_result: Option<&CalibrationResult>,
        seed: u64,
        play: impl FnOnce(&Episode<'_>) -> Result<T>,
    ) -> Result<T> {
        play(&self.episode(&Players::of(pairing, seed)?, calibration_result, seed)?)
    }

    /// Plays one episode before a `viewer`.
    pub fn show(
        &self,
        pairing: &Pairing<'_>,
        calibration_result: Option<&CalibrationResult>,
        seed: u64,
        viewer: &mut dyn Viewer,
    ) -> Result<Outcome> {
        let players = Players::of(pairing, seed)?;
        let mut episode =
            Episode { viewer: Some(viewer), ..self.episode(&players, calibration_result, seed)? };
        checked(play_alone(&mut episode)?, &episode)
    }

    fn episode<'a>(
        &'a self,
        Players { settings, teams: [prey, predator] }: &'a Players<'_>,
        calibration_result: Option<&'a CalibrationResult>,
        seed: u64,
    ) -> Result<Episode<'a>> {
        Ok(Episode {
            settings,
            teams: [prey, predator],
            deals: [settings.deal(prey, seed)?, settings.deal(predator, seed)?],
            members: Default::default(),
            seed,
            instruction_set: self.instruction_set,
            calibration_result,
            recorder: None,
            viewer: None,
            stop: &self.stop,
        })
    }
}

/// Who plays an episode once any mixtures have been drawn, and the settings with those that they carry.
struct Players<'a> {
    settings: Cow<'a, Settings>,
    teams: [Cow<'a, Team>; 2],
}

impl<'a> Players<'a> {
    fn of(pairing: &Pairing<'a>, seed: u64) -> Result<Self> {
        let teams = [pairing.prey.drawn(seed), pairing.predator.drawn(seed)];
        let settings = pairing.settings.with_bodies([&teams[0], &teams[1]]);
        if let Cow::Owned(changed) = &settings {
            changed.check()?;
        }
        Ok(Self { settings, teams })
    }
}

fn play_alone(episode: &mut Episode<'_>) -> Result<Outcome> {
    episode.keep_going()?;
    episode.settings.world().play(episode)
}

/// A world may come from outside the crate, so its outcome is not taken on trust.
fn checked(mut outcome: Outcome, episode: &Episode<'_>) -> Result<Outcome> {
    let (settings, seed) = (episode.settings, episode.seed);
    let (metrics, count) = (&outcome.metrics, settings.world().spec().metrics.len());
    if metrics.len() != count || metrics.iter().flatten().any(|value| !value.is_finite()) {
        return Err(Error::failure(format!(
            "the world gave {metrics:?} for seed {seed} of {settings:?}; it must give {count} metrics, each finite \
             or None"
        )));
    }
    for (side, deal) in Side::BOTH.into_iter().zip(&episode.deals).filter(|(_, deal)| !deal.is_empty()) {
        outcome
            .pool_members(side, deal, episode.teams[side as usize].members().len())
            .at(format_args!("seed {seed} of {settings:?}"))?;
    }
    Ok(outcome)
}
