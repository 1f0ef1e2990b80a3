//! The state of an episode, the order of a step, and the metrics.

use redqueen::{Episode, Outcome, Side};

use super::Rules;
use super::fish::Kind;
use super::genes::{PredatorGenes, PreyGenes};
use crate::plain::chance::Chance;

#[derive(Default)]
pub struct Counts {
    steps: usize,
    prey_steps: usize,
    predator_steps: usize,
    pub hungry_steps: usize,
    pub calls_accepted: usize,
    pub eaten: usize,
    pub juveniles_eaten: usize,
    pub distractors_eaten: usize,
}

pub struct Sea {
    pub rules: Rules,
    pub prey: Kind,
    pub predators: Kind,
    /// By founder.
    pub prey_genes: Vec<PreyGenes>,
    pub predator_genes: Vec<PredatorGenes>,
    pub chance: Chance,
    pub counts: Counts,
}

impl Sea {
    pub fn new(rules: Rules, episode: &Episode<'_>) -> Self {
        let mut chance = Chance::new(episode.seed());
        let prey = Kind::new("prey", "prey", 2.0, episode.settings(), &mut chance);
        let predators = Kind::new("predator", "predators", 2.5, episode.settings(), &mut chance);
        let prey_genes = episode.agents(Side::Prey).into_iter().map(PreyGenes::new).collect();
        let predator_genes = episode.agents(Side::Predator).into_iter().map(PredatorGenes::new).collect();
        Self { rules, prey, predators, prey_genes, predator_genes, chance, counts: Counts::default() }
    }

    pub fn is_over(&self) -> bool {
        self.counts.steps == self.rules.steps
            || self.prey.living.is_empty()
            || self.predators.living.is_empty()
    }

    pub fn step(&mut self) {
        let (prey, predators) = (self.prey.living.clone(), self.predators.living.clone());
        self.counts.steps += 1;
        self.counts.prey_steps += prey.len();
        self.counts.predator_steps += predators.len();

        predators.iter().for_each(|&id| self.lock(id));
        predators.iter().for_each(|&id| self.call(id));
        let prey_steerings: Vec<_> = prey.iter().map(|&id| self.prey_steering(id)).collect();
        let predator_steerings: Vec<_> = predators.iter().map(|&id| self.predator_steering(id)).collect();
        self.prey.swim(&prey_steerings, &self.rules);
        self.predators.swim(&predator_steerings, &self.rules);
        predators.iter().for_each(|&id| self.eat(id));
        self.prey.die_and_breed(&mut self.chance);
        self.predators.die_and_breed(&mut self.chance);
        self.famine();
        for &id in &predators {
            self.predators.fish[id].hunt.take_if(|hunt| !self.prey.living.contains(&hunt.target));
        }
    }

    fn famine(&mut self) {
        let living = &mut self.prey.living;
        if living.len() >= self.rules.famine_at {
            for _ in 0..living.len().div_ceil(10) {
                living.remove(self.chance.below(living.len()));
            }
        }
    }

    pub fn outcome(&self) -> Outcome {
        let (counts, rules) = (&self.counts, &self.rules);
        let share = |part: usize, whole: usize| (whole > 0).then(|| part as f64 / whole as f64);
        let unplayed = (rules.steps - counts.steps) * self.prey.living.len();
        let mut metrics = vec![share(counts.prey_steps + unplayed, rules.steps * rules.famine_at)];
        for (prey, predators) in self.prey.census().into_iter().zip(self.predators.census()) {
            metrics.extend([Some(prey), Some(predators)]);
        }
        metrics.extend([
            Some(counts.steps as f64),
            share(counts.hungry_steps, counts.predator_steps),
            share(counts.distractors_eaten, counts.calls_accepted),
            share(counts.juveniles_eaten, counts.eaten),
            Some(self.prey.mean_distance()),
            Some(self.predators.mean_distance()),
        ]);
        Outcome::new(metrics, (counts.prey_steps + counts.predator_steps) as u64)
            .with_agents(Side::Prey, self.prey.descendants())
            .with_agents(Side::Predator, self.predators.descendants())
    }
}
