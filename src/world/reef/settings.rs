//! The settings.
//!
//! `Fitted` marks a number that was tuned so that the behaviours which the paper describes can occur.

use crate::world::declare::FromStored;
use crate::world::prelude::*;

/// Each pair of a prey and a predator keeps two tracks. This many take about 12 MB on each thread.
const MAX_PAIRS: usize = 100_000;

parameters! {
    pub struct Config: Setting {
        /// Number of predators
        predators: usize = whole(1, 1, 1000).plausible(1.0, 2.0),
        /// Number of prey
        prey: usize = whole(4, 1, 10_000).origin(Ours).plausible(2.0, 8.0),
        /// Longest episode
        steps: u32 = whole(1200, 1, 10_000_000).origin(Ours),
        /// Length of a step, in seconds
        dt: f32 = real(0.1, 0.001, 1.0).origin(Ours),
        /// The side wall: fleeing prey pass an open one, and nobody leaves a closed one
        boundary: Boundary = choice(&["open", "closed", "none"]).plausible(0.0, 1.0),
        /// Radius of the cylinder, in metres
        radius: f32 = real(40.0, 2.0, 1000.0).origin(Fitted).plausible(30.0, 50.0),
        /// Height of the cylinder, in metres
        height: f32 = real(16.0, 1.0, 1000.0).origin(Fitted),
        /// Share of its velocity that a fish keeps when it meets the wall
        wall_drag: f32 = real(0.8, 0.0, 1.0).origin(Fitted),
        /// A prey has crossed once it is nearer than this to its goal, in metres
        goal_radius: f32 = real(5.0, 0.0, 1000.0).origin(Fitted),
        /// A predator eats any prey within this, in metres
        bite_radius: f32 = real(1.0, 0.0, 100.0).origin(Fitted).plausible(0.6, 1.0),
        /// A predator's speed in a chase once its stamina is spent, in m/s
        run_speed: f32 = real(4.0, 0.0, 100.0).origin(Fitted),
        /// A predator's speed in a chase while its stamina lasts, in m/s
        sprint_speed: f32 = real(8.0, 0.1, 100.0).origin(Fitted).plausible(6.0, 10.0),
        /// A predator's full stamina, in seconds of sprinting
        sprint_time: f32 = real(2.5, 0.0, 1000.0).origin(Fitted),
        /// Stamina regained in each second outside a chase
        recovery: f32 = real(0.25, 0.0, 100.0).origin(Fitted),
        /// Deviation of the logarithm of the factor by which a predator misjudges a distance
        estimate_sd: f32 = real(0.3, 0.0, 5.0).origin(Fitted),
        /// Share of the usual range at which a fish in the seaweed is seen
        cover: f32 = real(0.25, 0.0, 1.0).origin(Fitted).plausible(0.25, 1.0),
        /// Sight identifies a fish within this share of its range
        tau1: f32 = real(0.6, 0.0, 10.0).origin(Fitted),
        /// Sight notices a fish within this share of its range
        tau2: f32 = real(1.0, 0.0, 10.0).origin(Fitted),
        /// The lateral line feels a fish from further off above this speed, in m/s
        moving_speed: f32 = real(0.8, 0.0, 100.0).origin(Fitted),
        /// Whether predators see
        predator_vision: bool = switch(true).origin(Ours),
        /// Whether predators have a lateral line
        predator_line: bool = switch(true).origin(Ours),
        /// Whether prey see
        prey_vision: bool = switch(true).origin(Ours),
        /// Whether prey have a lateral line
        prey_line: bool = switch(true).origin(Ours),
    }
}

impl Config {
    /// Refuses settings that cannot work together.
    pub fn check(&self) -> Result<()> {
        let Self { prey, predators, radius, goal_radius, .. } = *self;
        let pairs = prey * predators;
        if pairs > MAX_PAIRS {
            return Err(Error::input(format!(
                "`prey` {prey} × `predators` {predators} makes {pairs} pairs that track each other, and the \
                 reef holds {MAX_PAIRS}; lower one of them"
            )));
        }
        if goal_radius > radius {
            return Err(Error::input(format!(
                "with `goal_radius` {goal_radius} and `radius` {radius}, a prey would have crossed before it \
                 was halfway; lower `goal_radius` or raise `radius`"
            )));
        }
        Ok(())
    }
}

/// What the side wall does.
#[derive(Clone, Copy, PartialEq)]
pub enum Boundary {
    Open,
    Closed,
    None,
}

impl FromStored for Boundary {
    fn from_stored(place: f64) -> Self {
        [Self::Open, Self::Closed, Self::None][place as usize]
    }
}
