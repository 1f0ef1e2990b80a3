//! Locks, calls and meals.

use std::cmp::Reverse;

use super::sea::Sea;
use crate::plain::vector::Vector;

#[derive(Clone, Copy)]
pub struct Hunt {
    pub target: usize,
    lock: f64,
    called: bool,
    pub distractor: Option<usize>,
    pub distractor_turned: bool,
}

impl Sea {
    pub fn lowest_score(&self, from: Vector, youth_bias: f64) -> (usize, f64) {
        let scores = self.prey.alive().map(|(id, prey)| {
            let age = f64::from(prey.age) / f64::from(self.prey.lifespan);
            (id, (prey.position - from).length() * (1.0 + youth_bias * age))
        });
        scores.min_by(|one, other| one.1.total_cmp(&other.1)).expect("a living prey")
    }

    pub fn lock(&mut self, id: usize) {
        let predator = &self.predators.fish[id];
        if predator.food >= 0.4 {
            return;
        }
        self.counts.hungry_steps += 1;
        let genes = self.predator_genes[predator.founder];
        let (target, lock) = self.lowest_score(predator.position, genes.youth_bias);
        self.predators.fish[id].hunt = Some(match predator.hunt {
            None => Hunt { target, lock, called: false, distractor: None, distractor_turned: false },
            Some(hunt) if target != hunt.target && lock < genes.retarget * hunt.lock => {
                Hunt { target, lock, ..hunt }
            }
            Some(hunt) => hunt,
        });
    }

    pub fn call(&mut self, id: usize) {
        let (predator, rules) = (&self.predators.fish[id], self.rules);
        let Some(hunt) = predator.hunt else { return };
        let spot = self.prey.fish[hunt.target].position;
        if hunt.called || !spot.is_within(rules.alarm_range, predator.position) {
            return;
        }
        let mut asked: Vec<_> = (self.prey.alive())
            .filter(|(_, prey)| prey.position.is_within(rules.vision, spot))
            .filter(|(_, prey)| {
                f64::from(prey.age) >= self.prey_genes[prey.founder].min_age * f64::from(self.prey.lifespan)
            })
            .filter(|&(id, _)| self.hunts().all(|hunt| hunt.target != id && hunt.distractor != Some(id)))
            .collect();
        asked.sort_by_key(|(_, prey)| Reverse(prey.age));
        let distractor = asked.into_iter().map(|(id, _)| id).find(|&id| {
            let (genes, kinship) =
                (self.prey_genes[self.prey.fish[id].founder], self.prey.kinship(id, hunt.target));
            self.chance.happens(genes.altruism * (1.0 - genes.kin_weight + genes.kin_weight * kinship))
        });
        self.counts.calls_accepted += usize::from(distractor.is_some());
        self.predators.fish[id].hunt = Some(Hunt { called: true, distractor, ..hunt });
    }

    pub fn eat(&mut self, id: usize) {
        let predator = &self.predators.fish[id];
        if let Some(Hunt { target, .. }) = predator.hunt
            && self.prey.fish[target].position.is_within(10.0, predator.position)
            && self.prey.living.contains(&target)
        {
            let distracting = self.hunts().any(|hunt| hunt.distractor == Some(target));
            self.prey.living.retain(|&id| id != target);
            self.counts.eaten += 1;
            self.counts.juveniles_eaten += usize::from(self.prey.fish[target].age < self.prey.maturity);
            self.counts.distractors_eaten += usize::from(distracting);
            self.predators.fish[id].food += 0.5;
        }
        self.predators.fish[id].food -= 1.0 / self.rules.hunger_steps;
    }

    fn hunts(&self) -> impl Iterator<Item = Hunt> {
        self.predators.alive().filter_map(|(_, predator)| predator.hunt)
    }
}
