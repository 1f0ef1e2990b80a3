//! A fish, and all the fish of one kind.

use std::f64::consts::TAU;
use std::iter::successors;

use redqueen::Settings;

use super::Rules;
use super::hunt::Hunt;
use crate::plain::chance::Chance;
use crate::plain::vector::Vector;

pub struct Fish {
    pub position: Vector,
    pub velocity: Vector,
    pub age: u32,
    parent: Option<usize>,
    pub founder: usize,
    swum: f64,
    /// Only predators use these.
    pub food: f64,
    pub wander_angle: f64,
    pub hunt: Option<Hunt>,
}

impl Fish {
    fn new(position: Vector, velocity: Vector, parent: Option<usize>, founder: usize) -> Self {
        let wander_angle = libm::atan2(velocity.y, velocity.x);
        Self { position, velocity, age: 0, parent, founder, swum: 0.0, food: 1.0, wander_angle, hunt: None }
    }
}

pub struct Kind {
    /// All that ever lived, in the order of birth.
    pub fish: Vec<Fish>,
    /// Places in `fish`.
    pub living: Vec<usize>,
    pub top_speed: f64,
    pub maturity: u32,
    pub lifespan: u32,
    interval: u32,
    births: u32,
}

impl Kind {
    /// `name` starts the names of its settings, and `founders` is the setting that counts them.
    pub fn new(name: &str, founders: &str, speed: f64, settings: &Settings, chance: &mut Chance) -> Self {
        let setting = |name: &str| settings.get(name).expect(name);
        let steps = |span| (setting(&format!("{name}_{span}")) / setting("pace")) as u32;
        let (top_speed, lifespan) = (speed * setting("pace"), steps("lifespan"));
        let founder = |&id| {
            let position = Vector { x: chance.uniform(), y: chance.uniform() } * setting("side");
            let velocity = Vector::at_angle(TAU * chance.uniform()) * top_speed;
            let age = (chance.uniform() * setting("founder_age") * f64::from(lifespan)) as u32;
            Fish { age, food: 0.4 + 0.6 * chance.uniform(), ..Fish::new(position, velocity, None, id) }
        };
        let living: Vec<_> = (0..setting(founders) as usize).collect();
        Self {
            fish: living.iter().map(founder).collect(),
            living,
            top_speed,
            maturity: steps("maturity"),
            lifespan,
            interval: steps("interval"),
            births: setting(&format!("{name}_births")) as u32,
        }
    }

    pub fn alive(&self) -> impl Iterator<Item = (usize, &Fish)> {
        self.living.iter().map(|&id| (id, &self.fish[id]))
    }

    /// `steerings` are in the order of `living`.
    pub fn swim(&mut self, steerings: &[Vector], rules: &Rules) {
        let limit = |vector: Vector, longest: f64| vector * (longest / vector.length()).min(1.0);
        for (&id, &steering) in self.living.iter().zip(steerings) {
            let fish = &mut self.fish[id];
            let Vector { x, y } = fish.position;
            let inside = Vector { x: x.clamp(0.0, rules.side), y: y.clamp(0.0, rules.side) };
            let acceleration = limit(steering, 1.0) * 0.2 + (inside - fish.position) * 0.002;
            fish.velocity = limit(fish.velocity + acceleration * (rules.pace * rules.pace), self.top_speed);
            fish.position = fish.position + fish.velocity;
            fish.swum += fish.velocity.length();
            fish.age += 1;
        }
    }

    pub fn mean_distance(&self) -> f64 {
        self.fish.iter().map(|fish| fish.swum).sum::<f64>() / self.fish.len() as f64
    }

    pub fn die_and_breed(&mut self, chance: &mut Chance) {
        self.living.retain(|&id| self.fish[id].age < self.lifespan && self.fish[id].food > 0.0);
        for place in 0..self.living.len() {
            let id = self.living[place];
            let Fish { position, velocity, age, founder, .. } = self.fish[id];
            if (0..self.births).any(|birth| age == self.maturity + birth * self.interval) {
                let spot = position + Vector::at_angle(TAU * chance.uniform()) * 5.0;
                self.living.push(self.fish.len());
                self.fish.push(Fish::new(spot, velocity, Some(id), founder));
            }
        }
    }

    /// The fish, its parent, and so on back to a founder.
    fn lineage(&self, id: usize) -> impl Iterator<Item = usize> {
        successors(Some(id), |&id| self.fish[id].parent)
    }

    pub fn kinship(&self, one: usize, other: usize) -> f64 {
        let links = |(up, ancestor)| Some(up + self.lineage(other).position(|id| id == ancestor)?);
        self.lineage(one).enumerate().find_map(links).map_or(0.0, |links| libm::exp2(-(links as f64)))
    }

    /// Of each founder.
    pub fn descendants(&self) -> impl Iterator<Item = f64> {
        let founders = (0..self.fish.len()).filter(|&id| self.fish[id].parent.is_none());
        founders.map(|founder| {
            (0..self.fish.len())
                .filter(|&id| self.lineage(id).skip(1).any(|ancestor| ancestor == founder))
                .count() as f64
        })
    }

    /// The number that ever lived, and their mean children, descendants and age.
    pub fn census(&self) -> [f64; 4] {
        let total = self.fish.len();
        let (mut children, mut descendants) = (vec![0; total], vec![0; total]);
        for parent in self.fish.iter().filter_map(|fish| fish.parent) {
            children[parent] += 1;
            self.lineage(parent).for_each(|ancestor| descendants[ancestor] += 1);
        }
        let mean = |values: Vec<u32>| values.into_iter().map(f64::from).sum::<f64>() / total as f64;
        [
            total as f64,
            mean(children),
            mean(descendants),
            mean(self.fish.iter().map(|fish| fish.age).collect()),
        ]
    }
}
