//! A prey.

use std::f64::consts::{PI, TAU};

use redqueen::Policy;

use super::fish::{Body, Memory, Track};
use super::{Boundary, Rules, Vector, outward, unit};
use crate::plain::chance::Chance;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    InPlay,
    Crossed,
    Escaped,
    Eaten,
}

struct Genes {
    cruise_speed: f64,
    forest_avoid: f64,
    aware_range: f64,
    aware_speed: f64,
    aware_goal: f64,
    panic_range: f64,
    flee_range: f64,
    flee_speed: f64,
    flee_lead: f64,
    exit_weight: f64,
    dodge: f64,
}

pub struct Prey {
    pub body: Body,
    pub memory: Memory,
    pub fate: Fate,
    pub ever_fled: bool,
    pub ever_identified: bool,
    /// Once a predator has noticed it: whether none saw it in that step.
    pub felt_first: Option<bool>,
    genes: Genes,
    goal: Vector,
    desired: Vector,
    fleeing: bool,
}

impl Prey {
    pub fn new(policy: &Policy, predators: usize, rules: &Rules, chance: &mut Chance) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        let bearing = TAU * chance.uniform();
        let goal_bearing = bearing + PI + (2.0 * chance.uniform() - 1.0) * PI / 6.0;
        let mut place = |distance: f64, bearing: f64| {
            let (sin, cos) = libm::sincos(bearing);
            Vector::new(distance * cos, distance * sin, rules.height * chance.uniform())
        };
        let (position, goal) = (place(rules.radius - 1.0, bearing), place(rules.radius, goal_bearing));
        Self {
            body: Body { position, velocity: Vector::zeros(), heading: unit(goal - position) },
            memory: Memory { tracks: vec![None; predators], forget: gene("forget") },
            fate: Fate::InPlay,
            ever_fled: false,
            ever_identified: false,
            felt_first: None,
            genes: Genes {
                cruise_speed: gene("cruise_speed"),
                forest_avoid: gene("forest_avoid"),
                aware_range: gene("aware_range"),
                aware_speed: gene("aware_speed"),
                aware_goal: gene("aware_goal"),
                panic_range: gene("panic_range"),
                flee_range: gene("flee_range"),
                flee_speed: gene("flee_speed"),
                flee_lead: gene("flee_lead"),
                exit_weight: gene("exit_weight"),
                dodge: gene("dodge"),
            },
            goal,
            desired: Vector::zeros(),
            fleeing: false,
        }
    }

    pub fn decide(&mut self, rules: &Rules) {
        let (here, genes) = (self.body.position, &self.genes);
        let known = self.memory.nearest(here, |track| track.identified);
        let nearest = self.memory.nearest(here, |_| true);
        let within = |found: Option<(usize, Track, f64)>, range| found.filter(|found| found.2 < range);
        let threat = within(known, genes.flee_range).or(within(nearest, genes.panic_range));
        let goalward = unit(self.goal - here);
        self.desired = if let Some((_, track, distance)) = threat {
            self.flight(&track, distance, rules) * genes.flee_speed
        } else if let Some((_, track, _)) = within(nearest, genes.aware_range) {
            unit(unit(here - track.position) + goalward * genes.aware_goal) * genes.aware_speed
        } else {
            let avoidance = if here.xy().norm() < 23.0 { genes.forest_avoid } else { 0.0 };
            unit(goalward + outward(here) * avoidance) * genes.cruise_speed
        };
        self.fleeing = threat.is_some();
        self.ever_fled |= self.fleeing;
    }

    fn flight(&self, track: &Track, distance: f64, rules: &Rules) -> Vector {
        let (here, genes) = (self.body.position, &self.genes);
        let away =
            unit(here - track.position - track.velocity * genes.flee_lead * distance / rules.sprint_speed);
        let left = unit(Vector::new(-away.y, away.x, 0.0));
        let side = if left.dot(&self.body.heading) < 0.0 { -left } else { left };
        let exit_weight = if rules.boundary == Boundary::Open { genes.exit_weight } else { 0.0 };
        unit(away + outward(here) * exit_weight + side * genes.dodge)
    }

    pub fn swim(&mut self, rules: &Rules) {
        self.body.swim(self.desired, 4.0, rules);
        if (self.goal - self.body.position).norm() < rules.goal_radius {
            match rules.boundary {
                Boundary::Closed => self.goal = Vector::new(-self.goal.x, -self.goal.y, self.goal.z),
                Boundary::None if self.fleeing => {}
                Boundary::Open | Boundary::None => self.fate = Fate::Crossed,
            }
        }
        if self.fate == Fate::InPlay && self.body.is_beyond_wall(rules) {
            if rules.boundary == Boundary::Open && self.fleeing {
                self.fate = Fate::Escaped;
            } else {
                self.body.put_back(rules);
            }
        }
        self.body.face_forward();
    }
}
