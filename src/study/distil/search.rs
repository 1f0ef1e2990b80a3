//! From a teacher to rules of each size: imitation, and then pruning and tuning by turns.

use super::imitation::{best_terms, exact_terms};
use super::pruning::Pruning;
use super::terms::{Student, Term};
use super::trials::Trials;
use super::tuning::tuned;
use super::worth::Worth;
use crate::error::Result;
use crate::policy::Policy;
use crate::stats::mean;
use crate::study::states::{Sampling, States};

/// The numbers of terms that it goes through, besides any that is asked for.
const SIZES: [usize; 13] = [24, 20, 16, 14, 12, 10, 8, 6, 4, 3, 2, 1, 0];
/// It imitates with so many times the terms that are asked for.
const SPARE: usize = 2;
/// Of each sample. The first is of the teacher's play, and each later one of the latest student's (Ross et al.'s DAgger, 2011).
const STATES: usize = 4000;
const SAMPLES: usize = 3;
const SAMPLED_EPISODES: [usize; 2] = [4, 200];
/// A size below the one that was asked for is only a point of the curve, and gets this share of the usual episodes.
const SMALLER_WEIGHT: f64 = 0.1;
/// The knee is the fewest terms that keep this share of what the best size gains over no terms.
const KNEE: f64 = 0.95;

/// The shares of the episodes. Those of pruning and of tuning are spread over the sizes.
mod share {
    pub const SAMPLE: f64 = 0.002;
    pub const WORTH: f64 = 0.03;
    pub const FIRST_TUNING: f64 = 0.15;
    pub const PRUNING: f64 = 0.25;
    pub const TUNING: f64 = 0.13;
    pub const KNEE: f64 = 0.05;
    pub const LAST_TUNING: f64 = 0.37;
    pub const SIMPLIFYING: f64 = 0.04;
}

pub struct Search<'a> {
    pub trials: &'a Trials<'a>,
    /// It has a network or rules.
    pub teacher: &'a Policy,
    /// The most that the result may have. `None` asks for the knee.
    pub terms: Option<usize>,
    /// About so many, in all.
    pub episodes: usize,
}

pub struct Found {
    pub chosen: Student,
    /// Of other sizes, the largest first.
    pub others: Vec<Student>,
}

impl Search<'_> {
    pub fn run(&self) -> Result<Found> {
        let mut states = self.sample(self.teacher)?;
        let worth = Worth::measure(self.teacher, &states, self.share(share::WORTH), self.trials)?;
        // Rules that do just what the teacher does need no tuning, which could only lead away from it.
        let exact = exact_terms(&states, worth.costs.len(), self.terms.unwrap_or(SIZES[0]));
        let exact = exact.map(|terms| self.student(terms));
        let first = exact.clone().map_or_else(|| self.imitate(&mut states, &worth), Ok)?;
        let pruning =
            Pruning { trials: self.trials, states: &states, worth: &worth, is_exact: exact.is_some() };
        let mut students = self.smaller(first, &pruning)?;
        let chosen = match exact {
            Some(exact) => exact,
            None => tuned(
                &students[self.choose(&students)?],
                self.share(share::LAST_TUNING),
                &states,
                self.trials,
            )?,
        };
        let chosen = pruning.simplified(&chosen, self.share(share::SIMPLIFYING))?;
        students.retain(|other| other.size() != chosen.size());
        Ok(Found { chosen, others: students })
    }

    /// The largest student, tuned. It adds the `states` that its forerunners meet.
    fn imitate(&self, states: &mut States, worth: &Worth) -> Result<Student> {
        let most = self.terms.map_or(SIZES[0], |terms| SPARE * terms);
        let fitted =
            |states: &States| self.student(best_terms(self.teacher.role(), states, &worth.costs, most));
        for _ in 1..SAMPLES {
            *states = states.and(&self.sample(&fitted(states).policy()?)?);
        }
        tuned(&fitted(states), self.share(share::FIRST_TUNING), states, self.trials)
    }

    fn student(&self, terms: Vec<Term>) -> Student {
        Student { teacher: self.teacher.clone(), terms }
    }

    fn share(&self, share: f64) -> usize {
        (share * self.episodes as f64) as usize
    }

    fn sample(&self, player: &Policy) -> Result<States> {
        let seeds = self
            .trials
            .fresh_seeds(self.share(share::SAMPLE).clamp(SAMPLED_EPISODES[0], SAMPLED_EPISODES[1]));
        Sampling { cases: &self.trials.cases, seeds, states: STATES, evaluator: self.trials.evaluator }
            .sample(player, self.teacher)
    }

    /// The `first` student, and then one of each smaller size.
    fn smaller(&self, first: Student, pruning: &Pruning<'_>) -> Result<Vec<Student>> {
        let mut sizes =
            Vec::from_iter(SIZES.into_iter().chain(self.terms).filter(|&size| size < first.size()));
        sizes.sort_by(|a, b| b.cmp(a));
        sizes.dedup();
        let weight = |size: usize| {
            (size + 1) as f64
                * if self.terms.is_some_and(|terms| size < terms) { SMALLER_WEIGHT } else { 1.0 }
        };
        let all: f64 = sizes.iter().map(|&size| weight(size)).sum();
        let mut students = vec![first];
        for size in sizes {
            let part = |share: f64| self.share(share * weight(size) / all);
            let shrunk = pruning.shrunk(&students[students.len() - 1], size, part(share::PRUNING))?;
            students.push(tuned(&shrunk, part(share::TUNING), pruning.states, self.trials)?);
        }
        Ok(students)
    }

    /// The place of the size that was asked for, or else of the knee.
    fn choose(&self, students: &[Student]) -> Result<usize> {
        if let Some(terms) = self.terms {
            return Ok(students.iter().take_while(|student| student.size() > terms).count());
        }
        let seeds = self.trials.fresh_seeds(self.share(share::KNEE) / students.len());
        let scores = self.trials.play_students(students, seeds)?;
        Ok(knee(&Vec::from_iter(scores.into_iter().map(|scores| mean(scores).unwrap_or(f64::MIN)))))
    }
}

/// Its place among the `fitnesses` of ever fewer terms.
fn knee(fitnesses: &[f64]) -> usize {
    let (best, bare) = (fitnesses.iter().copied().fold(f64::MIN, f64::max), fitnesses[fitnesses.len() - 1]);
    fitnesses.iter().rposition(|fitness| fitness - bare >= KNEE * (best - bare)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_knee_is_the_fewest_terms_that_keep_nearly_all_of_the_gain() {
        assert_eq!([knee(&[19.8, 20.0, 19.0, 19.6, 15.0, 10.0]), knee(&[1.0, 2.0, 3.0])], [3, 2]);
    }
}
