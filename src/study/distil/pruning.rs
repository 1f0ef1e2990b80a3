//! Making rules simpler where the real fitness allows it.

use ndarray::Array1;

use super::regression::{Fit, RIDGE, sum};
use super::terms::{Student, Term};
use super::trials::{Trials, loss};
use super::worth::Worth;
use crate::error::Result;
use crate::study::states::States;

/// Beside its expected loss, a term's true loss may differ by about this share of the teacher's gain.
const DOUBT: f64 = 0.1;
/// All the dropping and rounding at the end may together cost this share of that gain.
const TOLERANCE: f64 = 0.02;
/// A measured loss is sure to within so many standard errors, and an expected one to within this factor.
const SURE: f64 = 2.0;
const MARGIN: f64 = 5.0;

pub struct Pruning<'a> {
    pub trials: &'a Trials<'a>,
    pub states: &'a States,
    pub worth: &'a Worth,
    /// Whether the rules do just what the teacher does. A term that harms the teacher must then stay too.
    pub is_exact: bool,
}

impl Pruning<'_> {
    /// The `student` with only so many terms. Those go that cost least, by trials of about so many `episodes` in all.
    pub fn shrunk(&self, student: &Student, size: usize, episodes: usize) -> Result<Student> {
        let counted = Vec::from_iter(student.terms.iter().filter(|term| !term.is_offset()));
        let variants = Vec::from_iter(counted.iter().map(|term| self.without(student, term)));
        let seeds = self.trials.fresh_seeds((episodes / (variants.len() + 1)).max(2));
        let scores =
            self.trials.play_students(&[std::slice::from_ref(student), &variants].concat(), seeds)?;
        let costs = variants
            .iter()
            .zip(&scores[1..])
            .map(|(variant, own)| self.cost([student, variant], [&scores[0], own]));
        let mut ranked = Vec::from_iter(costs.zip(counted));
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let dropped = &ranked[..student.size().saturating_sub(size)];
        Ok(dropped.iter().fold(student.clone(), |student, (_, term)| self.without(&student, term)))
    }

    /// The `student` with each weight at two digits, and then at none or one wherever that costs next to nothing.
    pub fn simplified(&self, student: &Student, episodes: usize) -> Result<Student> {
        let seeds = self.trials.fresh_seeds((episodes / (2 * student.terms.len() + 1)).max(2));
        let play = |student: &Student| {
            self.trials.play_students(std::slice::from_ref(student), seeds).map(|all| all.concat())
        };
        let terms = student.terms.iter().map(|term| Term { weight: rounded(term.weight, 2), ..*term });
        let whole = student.with_terms(terms.collect());
        let (mut student, scores) = (whole.clone(), play(&whole)?);
        for (place, term) in whole.terms.iter().enumerate().rev() {
            let (mut dropped, mut shortened) = (student.clone(), student.clone());
            dropped.terms.remove(place);
            // An offset that is all of its action does nothing beyond the action's limits.
            let is_alone = term.is_offset() && dropped.terms.iter().all(|other| other.output != term.output);
            let weight = rounded(if is_alone { term.weight.clamp(-1.0, 1.0) } else { term.weight }, 1);
            shortened.terms[place].weight = weight;
            for simpler in [dropped].into_iter().chain((weight != term.weight).then_some(shortened)) {
                if self.is_harmless([&whole, &simpler], [&scores, &play(&simpler)?]) {
                    student = simpler;
                    break;
                }
            }
        }
        Ok(student)
    }

    /// The `student` without one term, for which the others of its action make up as well as they can.
    fn without(&self, student: &Student, dropped: &Term) -> Student {
        let (own, mut terms): (Vec<Term>, Vec<Term>) =
            student.terms.iter().partition(|term| term.output == dropped.output);
        let features =
            Vec::from_iter(own.iter().map(|term| term.feature).filter(|&feature| feature != dropped.feature));
        let actions = self.actions(student, dropped.output);
        terms.extend(Fit::new(dropped.output, &features, actions.view(), self.states, RIDGE).terms);
        terms.sort_by_key(|term| term.output);
        student.with_terms(terms)
    }

    /// The fitness that the second of two `students` loses beside the first, given their `scores`.
    ///
    /// Few episodes of a noisy world tell little. So the measured loss is shrunk toward what the change of actions should cost.
    fn cost(&self, students: [&Student; 2], scores: [&[f64]; 2]) -> f64 {
        let (expected, (measured, error)) = (self.expected_loss(students), self.measured_loss(scores));
        let doubt = expected + DOUBT * self.worth.gain;
        expected + (measured - expected) * doubt * doubt / (doubt * doubt + error * error)
    }

    /// Whether that loss is within the tolerance: surely by the trials, or else by a wide margin of what is expected, if
    /// the trials do not deny it.
    fn is_harmless(&self, students: [&Student; 2], scores: [&[f64]; 2]) -> bool {
        let ((measured, error), tolerance) = (self.measured_loss(scores), TOLERANCE * self.worth.gain);
        let measured = if self.is_exact { measured.abs() } else { measured };
        measured + SURE * error <= tolerance
            || MARGIN * self.expected_loss(students) <= tolerance && measured - SURE * error <= tolerance
    }

    /// With its standard error.
    fn measured_loss(&self, [whole, simpler]: [&[f64]; 2]) -> (f64, f64) {
        let lost = loss(whole, simpler);
        // A few episodes that all end alike do not show that others would.
        let error = lost.se.map_or(f64::INFINITY, |error| error.max(self.worth.gain / lost.n as f64));
        (lost.mean.unwrap_or(0.0), error)
    }

    /// By how much their actions differ.
    fn expected_loss(&self, [whole, simpler]: [&Student; 2]) -> f64 {
        let of_output = |(output, cost): (usize, &f64)| {
            let change = self.actions(whole, output) - self.actions(simpler, output);
            cost * change.dot(&change) / change.len().max(1) as f64
        };
        self.worth.costs.iter().enumerate().map(of_output).sum()
    }

    /// In each state.
    fn actions(&self, student: &Student, output: usize) -> Array1<f64> {
        let own = Vec::from_iter(student.terms.iter().copied().filter(|term| term.output == output));
        sum(&own, self.states).mapv(|action| action.clamp(-1.0, 1.0))
    }
}

/// To so many significant `digits`.
fn rounded(weight: f64, digits: usize) -> f64 {
    format!("{weight:.*e}", digits - 1).parse().unwrap_or(weight)
}
