//! Each rule on a small scene, with the expected values worked out by hand.

mod decisions;
mod movement;
mod network;
mod sensing;

use super::Reef;
use super::body::Body;
use super::predators::Intent;
use super::simulation::Simulation;
use crate::simd::Operand;
use crate::world::kernel::testing::{Baseline, TestCase, baseline, play_steps};
use crate::world::prelude::*;

type Triple = [f32; 3];

/// In open water, above the forest.
const ABOVE: Triple = [0.0, 0.0, 12.0];
const EAST: Triple = [1.0, 0.0, 0.0];
const NORTH: Triple = [0.0, 1.0, 0.0];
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
fn fish(position: Triple, velocity: Triple) -> Body<Baseline> {
    let velocity = vector(velocity);
    Body { position: vector(position), velocity, heading: vector(EAST), speed: velocity.length() }
}

fn vector(triple: Triple) -> Vec3<Baseline> {
    Vec3::splat(baseline(), triple.into())
}

fn real(value: f32) -> F32<Baseline> {
    F32::splat(baseline(), value)
}

fn swim(velocity: Triple) -> Intent<Baseline> {
    Intent { velocity: vector(velocity), ..Intent::zero(baseline()) }
}

impl Simulation<Baseline> {
    /// Its goal is far to the east.
    fn put_prey(&mut self, lane: usize, body: Body<Baseline>) {
        let prey = &mut self.prey[0];
        prey.body.copy_lane(lane, &body, 0);
        prey.goal.set(lane, body.position.get(0) + Point3::new(100.0, 0.0, 0.0));
    }
}

#[track_caller]
fn assert_near(actual: Vec3<Baseline>, expected: Triple) {
    let actual = actual.get(0);
    assert!((actual - Point3::from(expected)).norm() < 1e-3, "{actual:?} is not {expected:?}");
}

fn key(step: u32) -> LaneKeys<Baseline> {
    Now { seed: 1, step }.key(StreamId(0)).spread(baseline())
}
