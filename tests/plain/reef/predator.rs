//! A predator.

use std::f64::consts::TAU;

use redqueen::Policy;

use super::fish::{Body, Memory};
use super::{Rules, Vector, is_in_forest, outward, unit};
use crate::plain::chance::Chance;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Wander,
    Lurk,
    Stalk,
    Watch,
    Chase,
}

struct Genes {
    wander_speed: f64,
    jitter: f64,
    cover_pull: f64,
    lurk_time: f64,
    stalk_speed: f64,
    strike_distance: f64,
    recede_speed: f64,
    recede_range: f64,
    give_up: f64,
    lead: f64,
}

pub struct Predator {
    pub body: Body,
    pub memory: Memory,
    /// Of each prey's distance.
    pub error_factors: Vec<f64>,
    pub state: State,
    genes: Genes,
    desired: Vector,
    gaze: Vector,
    wander_direction: Vector,
    stamina: f64,
    lurk_timer: u32,
    was_in: bool,
}

fn normals(chance: &mut Chance) -> Vector {
    Vector::from_fn(|_, _| chance.normal(0.0, 1.0))
}

impl Predator {
    pub fn new(policy: &Policy, prey: usize, rules: &Rules, chance: &mut Chance) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        let distance = 0.75 * rules.radius * chance.uniform().sqrt();
        let (sin, cos) = libm::sincos(TAU * chance.uniform());
        let position = Vector::new(distance * cos, distance * sin, rules.height * chance.uniform());
        let heading = unit(normals(chance));
        Self {
            body: Body { position, velocity: Vector::zeros(), heading },
            memory: Memory { tracks: vec![None; prey], forget: gene("forget") },
            error_factors: vec![1.0; prey],
            state: State::Wander,
            genes: Genes {
                wander_speed: gene("wander_speed"),
                jitter: gene("jitter"),
                cover_pull: gene("cover_pull"),
                lurk_time: gene("lurk_time"),
                stalk_speed: gene("stalk_speed"),
                strike_distance: gene("strike_distance"),
                recede_speed: gene("recede_speed"),
                recede_range: gene("recede_range"),
                give_up: gene("give_up"),
                lead: gene("lead"),
            },
            desired: Vector::zeros(),
            gaze: heading,
            wander_direction: heading,
            stamina: rules.sprint_time,
            lurk_timer: 0,
            was_in: false,
        }
    }

    pub fn decide(&mut self, rules: &Rules, chance: &mut Chance) {
        (self.state, self.desired) = match self.hunt(rules) {
            Some(decision) => {
                (self.lurk_timer, self.was_in) = (0, false);
                decision
            }
            None => self.wander(rules, chance),
        };
        let rate = if self.state == State::Chase { -1.0 } else { rules.recovery };
        self.stamina = (self.stamina + rate * rules.dt).clamp(0.0, rules.sprint_time);
    }

    fn hunt(&mut self, rules: &Rules) -> Option<(State, Vector)> {
        let (here, genes) = (self.body.position, &self.genes);
        let Some((prey, track, distance)) = self.memory.nearest(here, |track| track.identified) else {
            let (_, track, _) = self.memory.nearest(here, |_| true)?;
            return Some((State::Stalk, unit(track.position - here) * genes.stalk_speed));
        };
        self.gaze = unit(track.position - here);
        let estimate = self.error_factors[prey] * distance;
        let recedes = track.velocity.dot(&self.gaze) > genes.recede_speed && estimate < genes.recede_range;
        let is_tempted = self.state == State::Chase || estimate < genes.strike_distance || recedes;
        if estimate >= genes.give_up || !is_tempted {
            return Some((State::Watch, Vector::zeros()));
        }
        let speed = if self.stamina >= rules.dt / 2.0 { rules.sprint_speed } else { rules.run_speed };
        let aim = track.position + track.velocity * genes.lead * (distance / rules.sprint_speed).min(2.0);
        Some((State::Chase, unit(aim - here) * speed))
    }

    fn wander(&mut self, rules: &Rules, chance: &mut Chance) -> (State, Vector) {
        let is_in = is_in_forest(self.body.position);
        if is_in && !self.was_in {
            self.lurk_timer = (2.0 * self.genes.lurk_time * chance.uniform() / rules.dt) as u32;
        }
        self.was_in = is_in;
        if self.lurk_timer > 0 {
            self.lurk_timer -= 1;
            return (State::Lurk, Vector::zeros());
        }
        let pull = unit(Vector::new(0.0, 0.0, 5.0) - self.body.position) * self.genes.cover_pull;
        self.wander_direction = unit(self.wander_direction + normals(chance) * self.genes.jitter + pull);
        (State::Wander, self.wander_direction * self.genes.wander_speed)
    }

    pub fn swim(&mut self, rules: &Rules) {
        self.body.swim(self.desired, 10.0, rules);
        if self.body.is_beyond_wall(rules) {
            self.body.put_back(rules);
            let normal = outward(self.body.position);
            self.wander_direction -= normal * 2.0 * self.wander_direction.dot(&normal).max(0.0);
        }
        if self.state == State::Watch {
            self.body.heading = self.gaze;
        } else {
            self.body.face_forward();
        }
    }
}
