//! Every pair of policies at every value of one or two keys, on the same seeds.

mod leads;
mod path;
mod result;
#[cfg(test)]
mod tests;
mod variation;

pub use leads::PaperLead;
pub use path::{RunPath, path_of};
pub use result::{RawEpisode, SweepPoint, SweepResult};
pub(super) use variation::settings_at_each_point;
pub use variation::{Level, Variation};

use std::collections::HashSet;
use std::sync::OnceLock;

use serde::Serialize;

use self::leads::Rivals;
use self::variation::{MAX_POINTS, as_value};
use super::lineup::Lineup;
use super::partial::PartialResults;
use super::request::{Request, checksum};
use super::tournament::Cell;
use super::trial::Trial;
use crate::error::{At, Error, Result};
use crate::eval::{Evaluator, Goal, LeadTest, MAX_THREADS, Pairing, Played, Purpose, Seeds};
use crate::policy::Side;
use crate::stats::Estimate;
use crate::world::{Conditions, Key, Objective, Settings, as_typed};

const MAX_KEYS: usize = 2;
/// Each pair has a curve or a picture of its own.
const MAX_PAIRS: usize = 150;
/// The most episodes that are kept one by one.
const MAX_KEPT_EPISODES: usize = 1_000_000;
/// Points are played in batches of about this many episodes for each thread, so that few threads wait for the last
/// episode of a batch.
const EPISODES_PER_THREAD: usize = 512;
/// A batch has at most this many points for each thread, since its calibrations come first and show no progress.
const POINTS_PER_THREAD: usize = 32;

/// What the partial results keep of a point: its agent-steps, an estimate of each metric, any episodes, and any lead.
type KeptPoint = (u64, Vec<Estimate>, Vec<RawEpisode>, Option<PaperLead>);

/// A sweep to be played.
#[derive(Serialize)]
pub struct Sweep {
    pub lineup: Lineup,
    pub variations: Vec<Variation>,
    pub episodes: usize,
    pub seed: u64,
    /// The metric to show, if not that of the subject's fitness.
    pub metric: Option<String>,
    pub keeps_episodes: bool,
}

impl Sweep {
    /// Refuses a sweep any point of which could not be played.
    pub fn check(&self) -> Result<()> {
        self.objective()?;
        self.lineup.check_policies()?;
        self.check_size()?;
        let check = |settings: Settings| {
            settings.check().and_then(|()| self.lineup.teams().try_for_each(|team| settings.check_team(team)))
        };
        (0..self.points_per_pair()).try_for_each(|index| {
            check(self.trial(index)?.settings).at(format_args!("at {}", self.place(index)))
        })
    }

    fn check_size(&self) -> Result<()> {
        let (keys, pairs) = (self.variations.len(), self.lineup.pairs());
        let why = match &self.variations[..] {
            _ if !(1..=MAX_KEYS).contains(&keys) => {
                format!("{keys} keys are varied; vary one or two, and fix any others with --set")
            }
            [one, other] if one.key == other.key => {
                format!("`{}` is varied twice; give all of its values in one list", one.key)
            }
            _ if pairs > MAX_PAIRS => {
                format!("{pairs} pairs is above the limit of {MAX_PAIRS}; name fewer policies")
            }
            _ if pairs * self.points_per_pair() > MAX_POINTS => format!(
                "{pairs} pairs × {} points is above the limit of {MAX_POINTS}; ask for fewer of either",
                self.points_per_pair()
            ),
            _ if self.keeps_episodes
                && (pairs * self.points_per_pair()).saturating_mul(self.episodes) > MAX_KEPT_EPISODES =>
            {
                format!(
                    "{} points × {} episodes is above the limit of {MAX_KEPT_EPISODES} for --raw; ask for fewer of either",
                    pairs * self.points_per_pair(),
                    self.episodes
                )
            }
            _ => return Ok(()),
        };
        Err(Error::input(why))
    }

    pub fn request(&self) -> Result<Request> {
        // Two equal sets of settings may differ in which of them follow a choice that varies.
        let points = self.settings_at_each_point()?;
        let values = Vec::from_iter(points.iter().map(Settings::values));
        Request::new(&(self, checksum(&format!("{values:?}"))))
    }

    /// Plays the points that `partial` lacks. Each has the seeds that a [`Comparison`](super::Comparison) would have.
    pub fn run(&self, evaluator: &Evaluator, partial: &PartialResults) -> Result<SweepResult> {
        self.check()?;
        let points: Vec<_> =
            (0..self.lineup.pairs() * self.points_per_pair()).map(|_| OnceLock::new()).collect();
        for (index, point) in points.iter().enumerate() {
            if let Some(kept) = partial.get(&index.to_string()) {
                let _ = point.set(self.point(index, Ok(kept))?);
            }
        }
        let missing = || (0..points.len()).filter(|&index| points[index].get().is_none());
        let seeds = Seeds::new(self.seed, Purpose::Study, 0, self.episodes);
        let test = LeadTest { evaluator, fitness: &self.lineup.objective(None, self.subject())?, seeds };
        let cases = HashSet::<_>::from_iter(missing().filter_map(|index| self.case_name(index))).len() as u64;
        let of_rivals = cases * test.episodes(&self.case(&self.trial(0)?), 0);
        let episodes = missing().count() as u64 * self.episodes as u64 + of_rivals;
        evaluator.progress().begin("sweeping", Goal::Episodes(episodes));
        let threads = evaluator.threads().min(MAX_THREADS);
        let size = (threads * EPISODES_PER_THREAD).div_ceil(self.episodes).min(threads * POINTS_PER_THREAD);
        let mut rivals = Rivals::default();
        while let batch @ [_, ..] = &Vec::from_iter(missing().take(size))[..] {
            let batch = rivals.prepare(self, batch, test)?;
            self.play(batch, &points, &rivals, test, partial)?;
        }
        let settings = self.settings_at_each_point()?;
        Ok(SweepResult {
            world: self.lineup.spec().name,
            seed: self.seed,
            settings: self.fixed_settings(&settings),
            variations: self.variations.clone(),
            points: points.into_iter().filter_map(OnceLock::into_inner).collect(),
            episodes: self.episodes,
            seed_text: self.seed.to_string(),
            conditions: self.lineup.with_players(Conditions::shared_by(&settings)),
            metric: self.objective()?.metric,
            labels: self.lineup.labels.clone(),
            subject: self.subject(),
            predators: self.lineup.predators.len(),
        })
    }

    /// Plays the points of these numbers into `points`, as far as the first that fails.
    fn play(
        &self,
        batch: &[usize],
        points: &[OnceLock<SweepPoint>],
        rivals: &Rivals,
        LeadTest { evaluator, seeds, .. }: LeadTest<'_>,
        partial: &PartialResults,
    ) -> Result<()> {
        let trials = batch.iter().map(|&index| self.trial(index)).collect::<Result<Vec<_>>>()?;
        let pairings: Vec<_> = trials.iter().map(Trial::pairing).collect();
        let objective = self.objective()?;
        let keep = |place: usize, played: Played| {
            let index = batch[place];
            let values = objective.is_expression().then(|| played.values(0, &pairings[place], &objective));
            let expression = values.as_deref().map(|values| (&*objective.metric.name, values));
            let cell = Cell::new(&pairings[place], &played, 0, expression);
            let episodes = if self.keeps_episodes {
                raw_episodes(&played, &pairings[place], &objective)
            } else {
                Vec::new()
            };
            let own = || played.values(0, &pairings[place], &objective);
            let lead = rivals.at(self, index).map(|rival| rival.lead_of(own(), &objective));
            let estimates = cell.metrics.iter().map(|(_, estimate)| *estimate).collect();
            let kept: KeptPoint = (cell.agent_steps, estimates, episodes, lead);
            partial.add(&index.to_string(), &kept)?;
            let _ = points[index].set(self.point(index, Ok(kept))?);
            Ok(())
        };
        if let Err(failure) = evaluator.try_play(&pairings, seeds, Some(&keep))? {
            let (index, names) = (batch[failure.pairing], pairings[failure.pairing].names());
            let error = failure.in_episode();
            evaluator.progress().note(&format!("{names} failed at {}: {error}", self.place(index)));
            let _ = points[index].set(self.point(index, Err(error))?);
        }
        Ok(())
    }

    /// A point that failed has no episodes.
    fn point(&self, index: usize, played: Result<KeptPoint>) -> Result<SweepPoint> {
        let (Trial { prey, predator, .. }, metrics) = (self.trial(index)?, self.metric_names()?);
        let error = played.as_ref().err().map(Error::to_string);
        let (agent_steps, estimates, episodes, lead) =
            played.unwrap_or_else(|_| (0, vec![Estimate::of([]); metrics.len()], Vec::new(), None));
        let cell = Cell {
            prey: prey.name().to_owned(),
            predator: predator.name().to_owned(),
            episodes: if error.is_some() { 0 } else { self.episodes },
            agent_steps,
            metrics: metrics.into_iter().zip(estimates).collect(),
        };
        let at = self.levels(index).map(|(key, level)| (key.to_string(), level.clone())).collect();
        Ok(SweepPoint { at, cell, lead, error, episodes })
    }

    /// Such as `ratio=2, prey.food=0.5`.
    fn place(&self, index: usize) -> String {
        Vec::from_iter(self.levels(index).map(|(key, level)| format!("{key}={}", as_typed(level)))).join(", ")
    }

    fn settings_at_each_point(&self) -> Result<Vec<Settings>> {
        (0..self.points_per_pair()).map(|index| Ok(self.trial(index)?.settings)).collect()
    }

    /// The settings that neither vary nor follow a choice that does.
    fn fixed_settings(&self, at_each_point: &[Settings]) -> serde_json::Map<String, serde_json::Value> {
        let mut fixed = at_each_point[0].shown();
        fixed.retain(|name, _| !self.variations.iter().any(|varied| varied.key.is_setting(name)));
        for there in at_each_point.iter().map(Settings::shown) {
            fixed.retain(|name, value| there[name] == *value);
        }
        fixed
    }

    /// The side that the sweep is about: that of its run, or else the predators if nothing but their genes varies.
    fn subject(&self) -> Side {
        let is_theirs = |variation: &Variation| matches!(variation.key, Key::Gene(Side::Predator, _));
        let varied = if self.variations.iter().all(is_theirs) { Side::Predator } else { Side::Prey };
        self.lineup.evolved_side().unwrap_or(varied)
    }

    /// What the table and the pictures show.
    fn objective(&self) -> Result<Objective> {
        self.lineup.objective(self.metric.as_deref(), self.subject())
    }

    /// The world's metrics, and then any expression that is shown.
    fn metric_names(&self) -> Result<Vec<String>> {
        let expression = Some(self.objective()?)
            .filter(Objective::is_expression)
            .map(|objective| objective.metric.name.to_string());
        Ok(self.lineup.spec().metrics.iter().map(|metric| metric.name.to_owned()).chain(expression).collect())
    }

    fn points_per_pair(&self) -> usize {
        self.variations.iter().map(|variation| variation.levels.len()).product()
    }

    /// Where the point of this number lies. Points are numbered in the order of [`SweepResult::points`].
    fn levels(&self, index: usize) -> impl Iterator<Item = (Key, &Level)> {
        let mut stride = self.points_per_pair();
        self.variations.iter().map(move |Variation { key, levels }| {
            stride /= levels.len();
            (*key, &levels[index / stride % levels.len()])
        })
    }

    fn trial(&self, index: usize) -> Result<Trial> {
        let (pair, Lineup { settings, prey, predators, .. }) = (index / self.points_per_pair(), &self.lineup);
        let mut trial = Trial {
            settings: settings.clone(),
            prey: prey[pair / predators.len()].clone(),
            predator: predators[pair % predators.len()].clone(),
        };
        self.levels(index).try_for_each(|(key, level)| trial.assign(key, &as_value(level)))?;
        Ok(trial)
    }
}

/// Of the one pairing that was `played`.
fn raw_episodes(played: &Played, pairing: &Pairing<'_>, objective: &Objective) -> Vec<RawEpisode> {
    let (metrics, shown) =
        (pairing.settings.world().spec().metrics.len(), played.values(0, pairing, objective));
    let episode = |(episode, &agent_steps): (usize, &u64)| {
        let values = (0..metrics)
            .map(|metric| played.metrics[[0, episode, metric]])
            .chain(objective.is_expression().then_some(shown[episode]));
        (agent_steps, values.map(|value| Some(value).filter(|value| !value.is_nan())).collect())
    };
    played.agent_steps.iter().enumerate().map(episode).collect()
}
