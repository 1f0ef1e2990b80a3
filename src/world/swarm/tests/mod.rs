//! The rules one by one, on small scenes whose outcomes are worked out by hand.

mod network;
mod rules;
mod targeting;

use super::Swarm;
use super::body::Boid;
use super::clusters::{Clustering, elbow};
use super::metrics::Counts;
use super::obstacles::Obstacle;
use super::simulation::Simulation;
use super::start::Start;
use crate::simd::{InstructionSet, Kernel};
use crate::world::kernel::testing::{Baseline, TestCase, assert_at, play_steps};
use crate::world::prelude::*;

/// A start at the default settings. An agent is x, y and its velocity, and an obstacle is x, y and its radius.
#[derive(Clone, Copy, Default)]
struct Situation<'a> {
    prey: &'a [[f32; 4]],
    predators: &'a [[f32; 4]],
    obstacles: &'a [[f32; 3]],
    /// A gene that is not named is zero.
    genes: &'a str,
    has_networks: bool,
}

struct After {
    prey: Vec<Boid>,
    predators: Vec<Boid>,
    swarm: Simulation<Baseline>,
}

impl Situation<'_> {
    fn after(self, steps: u32) -> After {
        let case = TestCase::new(&Swarm).zero_genes().set_all(self.genes);
        let case = if self.has_networks { case.with_networks() } else { case };
        let setup = case.setup::<Simulation<_>>();
        let obstacle =
            |&[x, y, radius]: &[f32; 3]| Obstacle::new(Point::new(x, y), radius, setup.config.predator_sight);
        let obstacles = self.obstacles.iter().map(obstacle).collect();
        let mut swarm = Simulation::new(
            setup,
            Start { prey: boids(self.prey), predators: boids(self.predators), obstacles },
        );
        play_steps(&mut swarm, steps);
        After {
            prey: swarm.prey.bodies.boids().collect(),
            predators: swarm.predators.bodies.boids().collect(),
            swarm,
        }
    }
}

#[track_caller]
fn assert_velocity(agent: Boid, x: f32, y: f32) {
    assert_at(agent.velocity, (x, y));
}

fn boids(agents: &[[f32; 4]]) -> Vec<Boid> {
    let boid =
        |(number, &[x, y, u, v]): (u32, &[f32; 4])| Boid::new(number, Point::new(x, y), Point::new(u, v));
    (0..).zip(agents).map(boid).collect()
}

const fn still(x: f32, y: f32) -> [f32; 4] {
    [x, y, 0.0, 0.0]
}
