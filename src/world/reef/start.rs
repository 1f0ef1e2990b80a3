//! Where everything is when an episode starts.

use std::f32::consts::{PI, TAU};

use super::settings::Config;
use super::simulation::Simulation;
use super::streams;
use crate::world::prelude::*;

/// Predators start within this share of the radius.
const HUNTING_GROUND: f32 = 0.75;
/// Prey start this far inside the wall.
const INSET: f32 = 1.0;
/// A goal's bearing is within this of the opposite of its prey's, in radians.
const GOAL_SPREAD: f32 = PI / 6.0;

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn populate(&mut self, slot: usize, seed: u64) {
        for (number, predator) in self.predators.iter_mut().enumerate() {
            let mut stream = streams::of_predator(seed, number);
            predator.enter(slot, predator_start(&self.config, &mut stream), &self.config, stream);
        }
        for number in 0..self.config.prey {
            let (block, lane) = self.layout.place::<S>(slot, number);
            let mut stream = streams::of_prey(seed, number);
            let (start, goal) = crossing(&self.config, &mut stream);
            self.prey[block].enter(lane, start, goal);
            for (tracks, predator) in self.prey[block].tracks.iter_mut().zip(&mut self.predators) {
                tracks.enter(lane, &mut stream);
                predator.tracks[block].enter(lane, &mut stream);
            }
        }
    }
}

fn predator_start(config: &Config, stream: &mut Stream) -> Point3 {
    at_any_depth(stream.in_disc(HUNTING_GROUND * config.radius), config, stream)
}

/// A prey's start, and its goal on the far wall.
fn crossing(config: &Config, stream: &mut Stream) -> (Point3, Point3) {
    let bearing = TAU * stream.uniform();
    let goal_bearing = bearing + PI + (2.0 * stream.uniform() - 1.0) * GOAL_SPREAD;
    (
        at_any_depth(Point::at_radians(bearing) * (config.radius - INSET), config, stream),
        at_any_depth(Point::at_radians(goal_bearing) * config.radius, config, stream),
    )
}

fn at_any_depth(spot: Point, config: &Config, stream: &mut Stream) -> Point3 {
    Point3::new(spot.x, spot.y, config.height * stream.uniform())
}
