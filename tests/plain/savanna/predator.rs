//! How a predator decides.

use redqueen::Policy;

use super::body::{Body, PREY_RADIUS, Sightline, TRACTION};
use super::compass::{Compass, ordinary_speed};
use super::field::Field;
use super::power;
use super::prey::Prey;
use crate::plain::vector::Vector;

/// Beyond this distance from the centre a predator sees nothing.
const BLIND_RADIUS: f64 = 52.5;

pub struct PredatorGenes {
    heading: f64,
    center: f64,
    cruise: f64,
    keep_target: f64,
    nearness: f64,
    chase: f64,
    lead: f64,
    herd_aim: f64,
    rest: f64,
}

impl PredatorGenes {
    pub fn new(policy: &Policy) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        Self {
            heading: gene("heading"),
            center: gene("center"),
            cruise: gene("cruise"),
            keep_target: gene("keep_target"),
            nearness: gene("nearness"),
            chase: gene("chase"),
            lead: gene("lead"),
            herd_aim: gene("herd_aim"),
            rest: gene("rest"),
        }
    }
}

pub struct Predator {
    pub body: Body,
    /// A prey's number.
    pub target: Option<usize>,
    /// The last is still growing while there is a target.
    pub lock_durations: Vec<u32>,
    pub catches: f64,
}

impl Predator {
    pub fn new(body: Body) -> Self {
        Self { body, target: None, lock_durations: Vec::new(), catches: 0.0 }
    }

    fn lock_on(&mut self, target: usize) {
        match self.lock_durations.last_mut() {
            Some(duration) if self.target == Some(target) => *duration += 1,
            _ => self.lock_durations.push(1),
        }
        self.target = Some(target);
    }
}

impl Field {
    pub fn predator_decides(&mut self, index: usize) {
        let Predator { body, target, .. } = &self.predators[index];
        let blind = self.chance.happens(power(body.position.length() / BLIND_RADIUS, 15));
        let resting = target.is_none() && body.stamina < self.predator_genes[index].rest;
        let seen: Vec<usize> = if blind || resting {
            Vec::new()
        } else {
            (0..self.prey.len()).filter(|&prey| self.sees(index, &self.prey[prey])).collect()
        };
        if seen.is_empty() {
            self.wander(index);
        } else {
            let target = self.choose_target(index, &seen);
            self.chase(index, target, &seen);
        }
    }

    fn sees(&self, index: usize, prey: &Prey) -> bool {
        let body = &self.predators[index].body;
        if !prey.body.position.is_within(self.rules.predator_sight + PREY_RADIUS, body.position) {
            return false;
        }
        let line = Sightline::new(body.position, prey.body.position, PREY_RADIUS);
        let bearing = libm::acos(line.direction.dot(body.heading).clamp(-1.0, 1.0));
        let mut other_predators = self.predators.iter().enumerate().filter(|(other, _)| *other != index);
        bearing <= self.rules.half_cone + libm::asin((PREY_RADIUS / line.distance).min(1.0))
            && !other_predators.any(|(_, other)| line.is_blocked_by(&other.body, 0.95))
            && !self.other_prey(prey).any(|other| line.is_blocked_by(&other.body, 0.4))
    }

    fn wander(&mut self, index: usize) {
        let Predator { body, target, .. } = &mut self.predators[index];
        *target = None;
        let mut compass = Compass::default();
        compass.add_homing(body.position, self.predator_genes[index].center);
        compass.add(body.heading, self.predator_genes[index].heading);
        let (heading, share) = compass.draw(&mut self.chance);
        body.heading = heading;
        body.speed = ordinary_speed(body, share, self.predator_genes[index].cruise, &mut self.chance);
    }

    fn choose_target(&mut self, index: usize, seen: &[usize]) -> usize {
        let (predator, genes) = (&self.predators[index], &self.predator_genes[index]);
        let held = seen.iter().find(|&&prey| Some(self.prey[prey].number) == predator.target);
        if let Some(&target) = held.filter(|_| self.chance.happens(genes.keep_target)) {
            return target;
        }
        let distance = |prey: usize| (self.prey[prey].body.position - predator.body.position).length();
        let weights: Vec<f64> = seen.iter().map(|&prey| libm::pow(distance(prey), -genes.nearness)).collect();
        seen[self.chance.weighted(&weights)]
    }

    fn chase(&mut self, index: usize, target: usize, seen: &[usize]) {
        let middle = seen.iter().map(|&prey| self.prey[prey].body.position).sum::<Vector>()
            * (1.0 / seen.len() as f64);
        let (predator, prey, genes) =
            (&mut self.predators[index], &mut self.prey[target], &self.predator_genes[index]);
        predator.lock_on(prey.number);
        let body = &mut predator.body;
        prey.alarm = prey.body.position.is_within(self.rules.prey_sight, body.position);
        body.speed = genes.chase.min(if body.tired { 1.0 / 3.0 } else { 1.0 }) * 2.0 * body.top_speed / 3.0;
        let aim = prey.body.position + (middle - prey.body.position) * genes.herd_aim;
        let toward = (aim - body.position).unit().unwrap_or(body.heading);
        let drift = toward.cross(prey.body.displacement) / (TRACTION * body.speed);
        let sine = (genes.lead * drift).clamp(-0.7, 0.7);
        body.heading = toward.turned(Vector { x: (1.0 - sine * sine).sqrt(), y: sine });
    }
}
