//! Where everything is when an episode starts.

use std::f32::consts::{PI, TAU};

use super::predators::Predator;
use super::prey::Prey;
use super::settings::Config;
use super::streams;
use crate::world::prelude::*;

/// Predators start within this share of the radius.
const HUNTING_GROUND: f32 = 0.75;
/// Prey start this far inside the wall.
const INSET: f32 = 1.0;
/// A goal's bearing is within this of the opposite of its prey's, in radians.
const GOAL_SPREAD: f32 = PI / 6.0;

#[inline(always)]
pub fn populate<S: Simd>(simd: S, config: &Config, now: Now) -> (Vec<Prey<S>>, Vec<Predator<S>>) {
    let mut predators = Vec::with_capacity(config.predators);
    for number in 0..config.predators {
        let mut stream = streams::of_predator(now, number);
        predators.push(Predator::new(simd, predator_start(config, &mut stream), config, stream));
    }
    let mut prey = Vec::with_capacity(config.prey.div_ceil(F32::<S>::WIDTH));
    for number in 0..config.prey {
        let (block, lane) = (number / F32::<S>::WIDTH, number % F32::<S>::WIDTH);
        if lane == 0 {
            prey.push(Prey::new(simd, config.predators));
        }
        let mut stream = streams::of_prey(now, number);
        let (start, goal) = crossing(config, &mut stream);
        prey[block].enter(lane, start, goal);
        for (tracks, predator) in prey[block].tracks.iter_mut().zip(&mut predators) {
            tracks.seed_lane(lane, &mut stream);
            predator.tracks[block].seed_lane(lane, &mut stream);
        }
    }
    (prey, predators)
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
