//! How a prey steers.

use redqueen::Policy;

use super::boid::{Boid, Flocking, in_unit_square, limit_speed, mean};
use super::{Obstacle, TARGET};
use crate::plain::chance::Chance;
use crate::plain::vector::Vector;

pub struct Prey {
    pub boid: Boid,
    /// The step in which it first saw a predator.
    first_sighting: Option<f64>,
    saw_predator: bool,
}

impl Prey {
    pub fn new(boid: Boid) -> Self {
        Self { boid, first_sighting: None, saw_predator: false }
    }
}

pub struct PreyRules {
    flocking: Flocking,
    target: f64,
    outward: f64,
    spiral: f64,
    directed: bool,
    swerve: Vector,
    evasive: f64,
    explode: f64,
    explode_steps: f64,
    jump: f64,
    split: f64,
    split_steps: f64,
}

impl PreyRules {
    pub fn new(policy: &Policy, sight: f64) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        Self {
            flocking: Flocking::new(policy, sight),
            target: gene("target"),
            outward: gene("outward"),
            spiral: gene("spiral"),
            directed: gene("directed") >= 0.5,
            swerve: Vector::at_angle(gene("steer_away").to_radians()),
            evasive: gene("evasive"),
            explode: gene("explode"),
            explode_steps: gene("explode_steps"),
            jump: gene("jump"),
            split: gene("split"),
            split_steps: gene("split_steps"),
        }
    }

    /// Its new velocity, before any jump.
    pub fn steer(
        &self,
        prey: &Prey,
        flock: &[Boid],
        predators: &[Boid],
        obstacles: &[Obstacle],
        step: f64,
    ) -> Vector {
        let me = &prey.boid;
        let velocity = me.velocity
            + self.flocking.pull(me, flock, if self.split > 0.0 { 2 } else { 1 })
            + (TARGET - me.position) * self.target
            + self.in_sight(me, predators).map(|other| me.position - other.position).sum::<Vector>()
                * self.evasive
            + self.explosion(prey, flock, step)
            + self.parting(me, flock, step)
            + obstacles.iter().map(|obstacle| self.field(me, obstacle)).sum();
        let in_line = obstacles.iter().any(|obstacle| {
            let offset = obstacle.centre - me.position;
            obstacle.gap(me.position) <= 30.0
                && velocity.cross(offset).abs() * offset.length()
                    <= (0.5 + obstacle.radius) * velocity.dot(offset).abs()
        });
        limit_speed(if in_line { velocity.turned(self.swerve) } else { velocity })
    }

    /// Notes whether it sees a predator, and returns its jump.
    pub fn look(&self, prey: &mut Prey, predators: &[Boid], step: f64, chance: &mut Chance) -> Vector {
        let sees = self.in_sight(&prey.boid, predators).next().is_some();
        let startled = sees && !prey.saw_predator;
        prey.saw_predator = sees;
        if !startled {
            return Vector::default();
        }
        prey.first_sighting.get_or_insert(step);
        in_unit_square(chance).unit().unwrap_or_default() * self.jump
    }

    fn in_sight<'a>(&self, me: &Boid, predators: &'a [Boid]) -> impl Iterator<Item = &'a Boid> {
        predators.iter().filter(|predator| predator.position.is_within(self.flocking.sight, me.position))
    }

    fn explosion(&self, prey: &Prey, flock: &[Boid], step: f64) -> Vector {
        if !prey.first_sighting.is_some_and(|first| step - first <= self.explode_steps) {
            return Vector::default();
        }
        let away = prey.boid.position - mean(flock.iter().map(|other| other.position));
        away * (self.explode / (away.dot(away) + 0.05))
    }

    fn parting(&self, me: &Boid, flock: &[Boid], step: f64) -> Vector {
        if self.split == 0.0 || step > self.split_steps {
            return Vector::default();
        }
        let others = flock.iter().filter(|other| {
            other.number > 1
                && other.number % 2 != me.number % 2
                && other.position.is_within(50.0, me.position)
        });
        mean(others.map(|other| me.position - other.position)) * self.split
    }

    fn field(&self, me: &Boid, obstacle: &Obstacle) -> Vector {
        if obstacle.gap(me.position) > 3.0 {
            return Vector::default();
        }
        let away = me.position - obstacle.centre;
        let hand = if self.directed && away.dot(TARGET - me.position) < 0.0 { -1.0 } else { 1.0 };
        away * (self.outward / away.dot(away))
            + (away + Vector { x: -away.y, y: away.x } * hand) * self.spiral
    }
}
