//! The state of an episode, and the order of a step.

use std::f64::consts::TAU;
use std::sync::Arc;

use redqueen::{Policy, Settings};

use super::body::{self, Body, FOOD_RADIUS, PREDATOR_RADIUS, PREY_RADIUS};
use super::locks::Locks;
use super::predator::{Predator, PredatorGenes};
use super::prey::{Prey, PreyGenes};
use super::{HOME_RADIUS, Rules};
use crate::plain::chance::Chance;
use crate::plain::vector::Vector;

const FOOD_INTERVAL: u32 = 70;
const GRAZING_REACH: f64 = 0.72;
const KILLING_REACH: f64 = 1.42;

pub struct Field {
    pub rules: Rules,
    /// By number.
    pub prey_genes: Vec<PreyGenes>,
    pub predator_genes: Vec<PredatorGenes>,
    pub recorded_locks: Option<Arc<Locks>>,
    pub chance: Chance,
    pub now: u32,
    pub agent_steps: u64,
    /// By all the prey, and by all the predators.
    pub walked: [f64; 2],
    pub prey: Vec<Prey>,
    pub predators: Vec<Predator>,
    pub food: Vec<Vector>,
    /// In the order eaten, each with its step.
    pub eaten: Vec<(Prey, u32)>,
    /// Those that `remove_starved` took out.
    pub removed: Vec<Prey>,
}

impl Field {
    pub fn new(
        settings: &Settings,
        prey: &[&Policy],
        predators: &[&Policy],
        recorded_locks: Option<Arc<Locks>>,
        seed: u64,
    ) -> Self {
        let mut field = Self {
            rules: Rules::new(settings),
            prey_genes: prey.iter().copied().map(PreyGenes::new).collect(),
            predator_genes: predators.iter().copied().map(PredatorGenes::new).collect(),
            recorded_locks,
            chance: Chance::new(seed),
            now: 0,
            agent_steps: 0,
            walked: [0.0; 2],
            prey: Vec::new(),
            predators: Vec::new(),
            food: Vec::new(),
            eaten: Vec::new(),
            removed: Vec::new(),
        };
        for number in 0..field.rules.prey {
            let body = Body::prey(field.free_place(PREY_RADIUS), field.any_direction());
            field.prey.push(Prey::new(number, body));
        }
        for _ in 0..field.rules.predators {
            let (place, heading) = (field.free_place(PREDATOR_RADIUS), field.any_direction());
            field.predators.push(Predator::new(Body::predator(place, heading, field.rules.speed_fraction)));
        }
        field
    }

    pub fn is_over(&self) -> bool {
        self.now == self.rules.steps || self.prey.is_empty()
    }

    pub fn step(&mut self) {
        self.agent_steps += (self.prey.len() + self.predators.len()) as u64;
        self.spawn_food();
        self.starve();
        self.graze();
        for index in 0..self.prey.len() {
            self.prey_decides(index);
        }
        self.hunt();
        for index in 0..self.predators.len() {
            self.predator_decides(index);
        }
        self.walked[0] +=
            body::move_all(self.prey.iter_mut().map(|prey| &mut prey.body).collect(), PREY_RADIUS);
        self.walked[1] +=
            body::move_all(self.predators.iter_mut().map(|one| &mut one.body).collect(), PREDATOR_RADIUS);
        self.now += 1;
    }

    pub fn lock_durations(&self) -> impl Iterator<Item = u32> {
        self.predators.iter().flat_map(|predator| predator.lock_durations.iter().copied())
    }

    fn spawn_food(&mut self) {
        if self.now.is_multiple_of(FOOD_INTERVAL) && self.food.len() < self.rules.prey {
            let place = self.free_place(FOOD_RADIUS);
            self.food.push(place);
        }
    }

    fn starve(&mut self) {
        for prey in &mut self.prey {
            if self.now - prey.last_meal > self.rules.mfi {
                prey.starved_at.get_or_insert(prey.last_meal + self.rules.mfi);
            }
        }
        if self.rules.remove_starved {
            self.removed.extend(self.prey.extract_if(.., |prey| prey.starved_at.is_some()));
        }
    }

    fn graze(&mut self) {
        for prey in &mut self.prey {
            prey.body.update_stamina(1.0 / 2.0);
            let mouth = prey.body.position;
            for _ in self.food.extract_if(.., |item| item.is_within(GRAZING_REACH, mouth)) {
                prey.satiety = (prey.satiety + 0.5).min(1.0);
                prey.meals += 1;
                prey.last_meal = self.now;
            }
            prey.satiety -= 0.0005;
            prey.body.commit();
        }
    }

    fn hunt(&mut self) {
        for prey in &mut self.prey {
            prey.alarm = false;
        }
        for Predator { body, target, catches, .. } in &mut self.predators {
            body.update_stamina(if target.is_some() { 1.0 / 3.0 } else { 1.0 / 2.0 });
            body.commit();
            let caught =
                self.prey.extract_if(.., |prey| prey.body.position.is_within(KILLING_REACH, body.position));
            self.eaten.extend(caught.inspect(|_| *catches += 1.0).map(|prey| (prey, self.now)));
        }
    }

    fn any_direction(&mut self) -> Vector {
        Vector::at_angle(TAU * self.chance.uniform())
    }

    fn free_place(&mut self, radius: f64) -> Vector {
        loop {
            let place = self.any_direction() * (HOME_RADIUS * self.chance.uniform().sqrt());
            let prey = self.prey.iter().map(|prey| (prey.body.position, PREY_RADIUS));
            let predators = self.predators.iter().map(|predator| (predator.body.position, PREDATOR_RADIUS));
            let food = self.food.iter().map(|&item| (item, FOOD_RADIUS));
            if !prey.chain(predators).chain(food).any(|(other, size)| place.is_within(radius + size, other)) {
                return place;
            }
        }
    }
}
