//! Playing candidates on the real fitness.

use std::cell::Cell;

use super::terms::Student;
use crate::error::Result;
use crate::eval::{Case, Evaluator, Pairing, Purpose, Seeds};
use crate::policy::{Policy, Team};
use crate::stats::{Difference, Estimate};
use crate::world::Objective;

pub struct Trials<'a> {
    pub evaluator: &'a Evaluator,
    pub cases: Vec<Case<'a>>,
    pub objective: &'a Objective,
    /// Its calibration serves every candidate, as the start's does in a run.
    pub teacher: Team,
    pub seed: u64,
    /// The sets of seeds that have been taken.
    pub draws: Cell<u64>,
}

impl Trials<'_> {
    /// Some that no earlier trial has had, and that no figure is reported on.
    pub fn fresh_seeds(&self, count: usize) -> Seeds {
        Seeds::new(self.seed, Purpose::Training, self.draws.replace(self.draws.get() + 1), count.max(1))
    }

    /// By policy and episode. Each episode is of one case, and the cases take turns.
    pub fn play(&self, policies: Vec<Policy>, seeds: Seeds) -> Result<Vec<Vec<f64>>> {
        Ok(self.play_and_count(policies, seeds)?.0)
    }

    /// The same, with the mean agent-steps of an episode.
    pub fn play_and_count(&self, policies: Vec<Policy>, seeds: Seeds) -> Result<(Vec<Vec<f64>>, u64)> {
        let teams = Vec::from_iter(policies.into_iter().map(Team::from));
        let cases = self.cases.len().min(seeds.count);
        let (each, first) = (seeds.count / cases, seeds.get(0) as usize % self.cases.len());
        let mut pairings = Vec::new();
        for (turn, case) in self.cases.iter().cycle().skip(first).take(cases).enumerate() {
            let calibrated_as = case.pairing(&self.teacher).calibrated_as;
            pairings.extend(teams.iter().map(|team| Pairing {
                calibrated_as,
                skipped_seeds: turn * each,
                ..case.pairing(team)
            }));
        }
        let played = self.evaluator.play(&pairings, seeds.part(0, each))?;
        let of_team = |team: usize| {
            let places = (team..pairings.len()).step_by(teams.len());
            let values = places.flat_map(|place| played.values(place, &pairings[place], self.objective));
            values.map(|value| self.objective.fitness(value)).collect()
        };
        Ok((
            (0..teams.len()).map(of_team).collect(),
            played.all_agent_steps() / (pairings.len() * each) as u64,
        ))
    }

    pub fn play_students(&self, students: &[Student], seeds: Seeds) -> Result<Vec<Vec<f64>>> {
        self.play(students.iter().map(Student::policy).collect::<Result<_>>()?, seeds)
    }
}

/// The fitness that a `variant` loses beside the `whole`, paired by seed.
pub fn loss(whole: &[f64], variant: &[f64]) -> Estimate {
    Difference::paired(whole.iter().copied(), variant.iter().copied()).estimate
}
