//! Each rule on a small scene, with the expected values worked out by hand.

mod decisions;
mod movement;
mod network;
mod sensing;

use super::Reef;
use super::body::PredatorBody;
use super::simulation::Simulation;
use crate::world::prelude::*;
use crate::world::testing::{Baseline, TestCase, baseline, play_steps};

type Triple = [f32; 3];

/// In open water, above the forest.
const ABOVE: Triple = [0.0, 0.0, 12.0];
const EAST: Triple = [1.0, 0.0, 0.0];
const STILL: Triple = [0.0; 3];

/// One prey, unless `changes` says otherwise.
fn case(changes: &str) -> TestCase {
    TestCase::new(&Reef).set("prey", 1).set_all(changes)
}

fn scene(changes: &str) -> Simulation<Baseline> {
    begin(&case(changes))
}

#[inline(never)]
fn begin(case: &TestCase) -> Simulation<Baseline> {
    Simulation::begin(case.setup()).unwrap()
}

/// A fish that faces east.
fn fish(position: Triple, velocity: Triple) -> PredatorBody {
    let velocity = Point3::from(velocity);
    PredatorBody { position: position.into(), velocity, heading: EAST.into(), speed: velocity.norm() }
}

impl Simulation<Baseline> {
    /// Its goal is far to the east.
    fn put_prey(&mut self, lane: usize, body: PredatorBody) {
        let prey = &mut self.prey[0];
        prey.body.position.set(lane, body.position);
        prey.body.velocity.set(lane, body.velocity);
        prey.body.heading.set(lane, body.heading);
        prey.body.speed.set(lane, body.speed);
        prey.goal.set(lane, body.position + Point3::new(100.0, 0.0, 0.0));
    }
}

#[track_caller]
fn assert_near(actual: Point3, expected: Triple) {
    assert!((actual - Point3::from(expected)).norm() < 1e-3, "{actual:?} is not {expected:?}");
}

fn key(step: u32) -> RngKey {
    Now { seed: 1, step }.key(StreamId(0))
}
