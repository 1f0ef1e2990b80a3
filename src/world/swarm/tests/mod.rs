//! The rules one by one, on small scenes whose outcomes are worked out by hand.

mod network;
mod rules;
mod targeting;

use super::Swarm;
use super::body::Boid;
use super::clusters::{Clustering, elbow};
use super::metrics::Counts;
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
        let (prey, predators) = (boids(self.prey), boids(self.predators));
        let obstacles =
            Vec::from_iter(self.obstacles.iter().map(|&[x, y, radius]| (Point::new(x, y), radius)));
        let case =
            case.set("prey", prey.len()).set("predators", predators.len()).set("obstacles", obstacles.len());
        let mut swarm = Simulation::empty(case.setup(), Layout::Agents);
        swarm.populate(0, 1, &Start { prey, predators, obstacles });
        play_steps(&mut swarm, steps);
        After {
            prey: swarm.prey.bodies.boids(0).collect(),
            predators: swarm.predators.bodies.boids(0).collect(),
            swarm,
        }
    }
}

#[track_caller]
fn assert_velocity(agent: Boid, x: f32, y: f32) {
    assert_at(agent.velocity, (x, y));
}

fn boids(agents: &[[f32; 4]]) -> Vec<Boid> {
    let boid = |(number, &[x, y, u, v]): (u32, &[f32; 4])| Boid {
        number,
        position: Point::new(x, y),
        velocity: Point::new(u, v),
    };
    (0..).zip(agents).map(boid).collect()
}

const fn still(x: f32, y: f32) -> [f32; 4] {
    [x, y, 0.0, 0.0]
}
