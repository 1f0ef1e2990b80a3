//! What a league leaves: `league.json`, `race.json`, and its part of the summary.

use serde::{Deserialize, Serialize};

use super::artifacts::Checksums;
use crate::policy::Side;
use crate::stats::{Estimate, ROUNDING, extremes, worst_place};

/// With fewer past winners in the last half of a run, nothing is said of its course.
const LEAST_POINTS: usize = 4;
/// A setback is a fall by this share of the range of all scores, and by so many standard errors.
const SETBACK_SHARE: f64 = 0.25;
const SETBACK_ERRORS: f64 = 4.0;
/// The bottom of that range is this share of it.
const BOTTOM_SHARE: f64 = 0.1;

/// How a member came into its pool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The side's start, or a preset.
    Founder,
    /// The winner of the side's own search.
    Main,
    Exploiter,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["founder", "main", "exploiter"][self as usize]
    }
}

/// The content of `league.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeagueFile {
    pub world: String,
    /// Behind each payoff, on seeds that nothing else has used.
    pub episodes: usize,
    /// The prey's pool, and then the predators'.
    pub members: Vec<ListedMember>,
    pub payoffs: [Payoffs; 2],
    pub checksums: Checksums,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ListedMember {
    pub side: Side,
    pub name: String,
    pub kind: Kind,
    /// It is 0 for a founder.
    pub generation: u64,
    /// The path of a policy file within the run's folder.
    pub policy: String,
    /// Its least payoff.
    pub worst_case: f64,
    pub is_champion: bool,
    /// Of its side's best mixture.
    pub share: f64,
}

/// One side's own fitness, so higher is better for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Payoffs {
    pub side: Side,
    pub fitness: String,
    /// By its own member, and then the other side's.
    pub values: Vec<Vec<Option<f64>>>,
}

/// The content of `race.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Race {
    pub world: String,
    /// Behind each score.
    pub episodes: usize,
    pub sides: [RaceSide; 2],
}

/// One side's past winners, against opponents that none of them trained on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RaceSide {
    pub side: Side,
    pub fitness: String,
    pub opponents: Vec<String>,
    /// Ascending. Generation 0 is the start.
    pub generations: Vec<u64>,
    /// Fitnesses, by generation and opponent.
    pub scores: Vec<Vec<Estimate>>,
}

/// What the last half of a race shows of one side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    TooShort,
    /// Its worst case surely rises.
    Progresses,
    /// It does not, and winners fall far below earlier ones against some opponent.
    Cycles,
    Level,
}

/// One side's part of a league's summary.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeagueResult {
    /// The members of the other side's pool.
    pub opponents: usize,
    /// The champion's name in its own.
    pub champion: String,
    pub worst_case: WorstCase,
    /// The members of the best mixture, each with its share.
    pub mixture: Vec<(String, f64)>,
    /// The least that the mixture earns by the payoffs that it was made from.
    pub guarantee: f64,
    pub mixture_worst_case: WorstCase,
    /// Whether the two worst cases' intervals show that no single member is as safe as the mixture.
    pub is_mixture_safer: bool,
    pub race: RaceResult,
}

/// On test seeds, among the members of the other pool.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorstCase {
    pub against: String,
    pub fitness: Estimate,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RaceResult {
    pub course: Course,
    /// Those that were never met.
    pub opponents: usize,
    /// The worst case against them of the start, and of the last winner.
    pub first: Option<f64>,
    pub last: Option<f64>,
    /// Those that have held every winner at the bottom of the range, while others have not. They would hide any progress.
    pub unbeaten: Vec<String>,
    /// The rise over the last half of a line that is fitted to the worst cases against the rest.
    pub gain: Option<Estimate>,
    /// The opponents against which there was a setback in the last half.
    pub setbacks: Vec<String>,
}

impl RaceSide {
    /// That of the winner at this `place`. `None` if there are no opponents.
    pub fn worst_case(&self, place: usize) -> Option<&Estimate> {
        self.scores[place].get(worst_place(self.scores[place].iter().map(|score| score.mean))?)
    }

    pub fn result(&self) -> RaceResult {
        let count = self.generations.len();
        let half = self.generations[count - 1] as f64 / 2.0;
        let late = self.generations.partition_point(|&generation| (generation as f64) < half).max(1)..count;
        let [least, most] =
            extremes(self.scores.iter().flatten().filter_map(|score| score.mean)).unwrap_or_default();
        let is_unbeaten = |&opponent: &usize| {
            self.scores.iter().all(|row| row[opponent].mean < Some(least + BOTTOM_SHARE * (most - least)))
        };
        let (unbeaten, rest): (Vec<_>, Vec<_>) = (0..self.opponents.len()).partition(is_unbeaten);
        let point = |place: usize| {
            let mean = |&opponent: &usize| self.scores[place][opponent].mean;
            Some([self.generations[place] as f64 / half, mean(&rest[worst_place(rest.iter().map(mean))?])?])
        };
        let points = Vec::from_iter(late.clone().filter_map(point));
        let gain = (points.len() >= LEAST_POINTS).then(|| Estimate::slope(&points)).flatten();

        let has_setback = |&opponent: &usize| {
            let scores = Vec::from_iter(self.scores[late.clone()].iter().map(|row| row[opponent]));
            let is_setback = |earlier: &Estimate, later: &Estimate| {
                let error = libm::hypot(earlier.se?, later.se?);
                Some(
                    earlier.mean? - later.mean?
                        > (SETBACK_SHARE * (most - least)).max(SETBACK_ERRORS * error),
                )
            };
            (0..scores.len()).any(|later| {
                scores[..later].iter().any(|earlier| is_setback(earlier, &scores[later]) == Some(true))
            })
        };
        let setbacks = Vec::from_iter(rest.iter().copied().filter(has_setback));
        let course = match gain.and_then(|gain| gain.ci95) {
            None => Course::TooShort,
            Some([low, _]) if low > ROUNDING * least.abs().max(most.abs()) => Course::Progresses,
            Some(_) if setbacks.is_empty() => Course::Level,
            Some(_) => Course::Cycles,
        };
        let [first, last] = [0, count - 1].map(|place| self.worst_case(place)?.mean);
        let [unbeaten, setbacks] = [unbeaten, setbacks]
            .map(|places| places.into_iter().map(|place| self.opponents[place].clone()).collect());
        RaceResult { course, opponents: self.opponents.len(), first, last, unbeaten, gain, setbacks }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Against two opponents, over so many generations after the start.
    fn course(generations: u64, scores: impl Fn(u64) -> [f64; 2]) -> Course {
        let estimate = |mean: f64| Estimate::of([mean - 0.01, mean + 0.01]);
        let side = RaceSide {
            side: Side::Prey,
            fitness: String::new(),
            opponents: vec![String::new(); 2],
            generations: Vec::from_iter(0..=generations),
            scores: (0..=generations).map(|generation| scores(generation).map(estimate).to_vec()).collect(),
        };
        side.result().course
    }

    #[test]
    fn a_race_progresses_only_while_its_worst_case_rises() {
        let rising = |generation| [generation as f64 / 20.0, 0.9];
        assert_eq!([course(12, rising), course(5, rising)], [Course::Progresses, Course::TooShort]);
        assert_eq!(course(12, |generation| rising(generation.min(4))), Course::Level);
        // An opponent that nobody beats does not hide the progress against the other.
        assert_eq!(course(12, |generation| [rising(generation)[0], 0.0]), Course::Progresses);
        // An early specialist has given way to a generalist, once and for all.
        assert_eq!(
            course(12, |generation| if generation < 5 { [1.0, 0.0] } else { [0.5, 0.5] }),
            Course::Level
        );
        // The mean rises, and each gain against one opponent is a loss against the other.
        let turning = |generation| [0, 1].map(|one| ((generation + one) % 2 * generation) as f64 / 12.0);
        assert_eq!(course(12, turning), Course::Cycles);
    }
}
