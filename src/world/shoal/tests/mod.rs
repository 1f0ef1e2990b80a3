//! The rules one by one, on small scenes whose outcomes are worked out by hand.

mod network;
mod rules;
mod targeting;

use super::Shoal;
use super::body::NewFish;
use super::family::PreyNumber;
use super::simulation::Simulation;
use crate::world::kernel::testing::{Baseline, TestCase, let_decide, play_steps};
use crate::world::prelude::*;

const HUNGRY: f64 = 0.3;
const FED: f64 = 0.9;

/// An empty sea, in which a gene that is not among the `changes` is zero. Prey are numbered 0, 1, 2 and so on as
/// they are added.
fn sea(changes: &str) -> Simulation<Baseline> {
    Simulation::new(TestCase::new(&Shoal).zero_genes().set_all(changes).setup())
}

fn still(x: f32, y: f32, age: u32) -> NewFish {
    NewFish { position: Point::new(x, y), velocity: Point::ZERO, age, ancestors: 0, founder: 0 }
}

fn moving(x: f32, y: f32, velocity: [f32; 2]) -> NewFish {
    NewFish { velocity: Point::new(velocity[0], velocity[1]), ..still(x, y, 0) }
}

#[track_caller]
fn assert_close(point: Point, [x, y]: [f32; 2]) {
    assert!((point - Point::new(x, y)).length() < 1e-3, "{point:?} is not ({x}, {y})");
}

impl Simulation<Baseline> {
    fn add_founders(&mut self, prey: impl IntoIterator<Item = NewFish>) {
        prey.into_iter().for_each(|fish| self.add_prey(fish, None));
    }

    fn put(&mut self, number: PreyNumber, x: f32, y: f32) {
        let (body, lane) = self.prey.find_mut(number).unwrap();
        body.position.set(lane, Point::new(x, y));
    }

    /// The first predator's target, once it has chosen.
    fn target(&mut self) -> Option<PreyNumber> {
        self.choose_targets();
        Some(self.hunters[0].hunt?.target)
    }

    /// Each predator's distractor, once the targets have been chosen and have called.
    fn distractors(&mut self) -> Vec<Option<PreyNumber>> {
        self.choose_targets();
        self.call_for_help();
        self.hunters.iter().map(|hunter| Some(hunter.hunt?.distractor?.number)).collect()
    }

    fn steering(&mut self, number: PreyNumber) -> Point {
        let_decide(OfPrey, self);
        self.distract();
        let (body, lane) = self.prey.find(number).unwrap();
        body.steering.get(lane)
    }
}
