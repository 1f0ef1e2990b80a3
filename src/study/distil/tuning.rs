//! Tuning the weights of terms on the real fitness, with the evolution strategy.

use ndarray::{Array1, Array3, ArrayView1};

use super::terms::{Student, Term};
use super::trials::Trials;
use crate::error::Result;
use crate::search::{Axis, ES, Task};
use crate::stats::mean;
use crate::study::states::States;

/// The standard deviation of a weight in the samples is what moves its action by so much, within these limits, and
/// this share of its size on top.
const ACTION_STEP: f64 = 0.07;
const STEPS: [f64; 2] = [0.07, 1.0];
const SHARE_OF_SIZE: f64 = 0.15;
/// The search reaches so many of those to either side.
const REACH: f64 = 32.0;
const LEARNING_RATE: f64 = 0.4;
const POPULATION: [usize; 2] = [9, 65];
const MOST_GENERATIONS: usize = 150;

/// The `student` after a search of about so many `episodes`.
pub fn tuned(student: &Student, episodes: usize, states: &States, trials: &Trials<'_>) -> Result<Student> {
    let generations = episodes.isqrt().min(MOST_GENERATIONS).min(episodes / POPULATION[0]);
    if generations == 0 || student.terms.is_empty() {
        return Ok(student.clone());
    }
    // The mean, and pairs of samples that mirror each other.
    let population = (episodes / generations).clamp(POPULATION[0], POPULATION[1]) | 1;
    let start = student.policy()?;
    let places =
        student.constant_names().iter().map(|name| start.gene_place(name)).collect::<Result<Vec<_>>>()?;
    let step = |term: &Term| {
        let size = term.feature.values(states).pow2().mean().unwrap_or(1.0).sqrt();
        (ACTION_STEP / size).clamp(STEPS[0], STEPS[1]) + SHARE_OF_SIZE * term.weight.abs()
    };
    let steps = Vec::from_iter(student.terms.iter().map(step));
    let terms_at = |point: ArrayView1<'_, f64>| {
        let moved = |((term, step), unit): ((&Term, &f64), &f64)| Term {
            weight: term.weight + (2.0 * unit - 1.0) * REACH * step,
            ..*term
        };
        Vec::from_iter(student.terms.iter().zip(&steps).zip(point).map(moved))
    };
    let policy = |point: ArrayView1<'_, f64>| {
        let mut traits = start.trait_values();
        places.iter().zip(terms_at(point)).for_each(|(&place, term)| traits[place] = term.weight);
        start.clone().with_traits(&traits)
    };
    let task = Task {
        start: Array1::from_elem(places.len(), 0.5),
        other_starts: Vec::new(),
        axes: vec![Axis::Gene; places.len()],
        network: None,
        reach: 1.0,
        population,
        episodes: (episodes / generations / population).max(1),
        // `gene_step`, `weight_step` and `learning_rate`.
        options: &[0.5 / REACH, 0.0, LEARNING_RATE],
        seed: trials.fresh_seeds(1).get(0),
    };
    let mut search = (ES.begin)(&task);
    for _ in 0..generations {
        let policies = search.ask().rows().into_iter().map(policy).collect();
        let scores = trials.play(policies, trials.fresh_seeds(task.episodes))?;
        let fitnesses = Vec::from_iter(scores.into_iter().map(mean));
        // Ranks, since a few samples that break down would drown what the others tell.
        let rank = |row: usize| fitnesses.iter().filter(|&&other| other < fitnesses[row]).count() as f64;
        search.tell(Array3::from_shape_fn((fitnesses.len(), 1, 1), |(row, ..)| rank(row)).view());
    }
    Ok(student.with_terms(terms_at(search.best_guesses()[0].view())))
}
