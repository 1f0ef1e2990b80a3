//! How a predator steers.

use redqueen::Policy;

use super::boid::{Boid, Flocking, limit_speed, mean};
use super::{Obstacle, TARGET};
use crate::plain::vector::Vector;

pub struct PredatorRules {
    flocking: Flocking,
    pursuit: f64,
    navigation: f64,
    lead: f64,
    lead_signed: bool,
    avoid: f64,
    pub clusters: usize,
}

impl PredatorRules {
    pub fn new(policy: &Policy, sight: f64) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        Self {
            flocking: Flocking::new(policy, sight),
            pursuit: gene("pursuit"),
            navigation: gene("navigation"),
            lead: gene("lead"),
            lead_signed: gene("lead_signed") >= 0.5,
            avoid: gene("avoid"),
            clusters: gene("clusters").round() as usize,
        }
    }

    /// Its new velocity.
    pub fn steer(&self, me: &Boid, pack: &[Boid], clusters: &[Vec<Boid>], obstacles: &[Obstacle]) -> Vector {
        let quarry = &clusters[me.number % clusters.len()];
        let middle = mean(quarry.iter().map(|prey| prey.position));
        limit_speed(
            me.velocity
                + self.flocking.pull(me, pack, clusters.len())
                + (middle - me.position) * self.pursuit
                + self.course(me, middle, mean(quarry.iter().map(|prey| prey.velocity))) * self.navigation
                + obstacles.iter().map(|obstacle| self.repulsion(me, obstacle)).sum(),
        )
    }

    fn course(&self, me: &Boid, middle: Vector, velocity: Vector) -> Vector {
        let toward = (middle - me.position).unit().unwrap_or_default();
        let homeward = (TARGET - middle).unit().unwrap_or_default();
        let sine = self.lead * velocity.dot(homeward) * toward.cross(homeward);
        let sine = if self.lead_signed { sine } else { sine.abs() };
        toward.turned(Vector::at_angle(libm::asin(sine.clamp(-1.0, 1.0))))
    }

    fn repulsion(&self, me: &Boid, obstacle: &Obstacle) -> Vector {
        if obstacle.gap(me.position) > self.flocking.sight {
            return Vector::default();
        }
        let away = me.position - obstacle.centre;
        away * (self.avoid * (1.0 + obstacle.radius / away.length()))
    }
}
