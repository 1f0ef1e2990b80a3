//! Where everything is when an episode starts.

use super::settings::Config;
use crate::world::prelude::*;

/// The farthest from the centre that each kind of thing is placed.
const ALPHA_REACH: f32 = 2.5;
const OBSTACLE_REACH: f32 = 3.5;
const FREE_SPOT_REACH: f32 = 4.5;
/// The farthest from the alpha that a beta starts, and a lone prey.
const BETA_REACH: f32 = 1.0;
const LONE_PREY_REACH: f32 = 2.5;
/// The least distance from the alpha to an obstacle or a prey.
const ALPHA_CLEARANCE: f32 = 1.5;
/// The least distance from an obstacle to another, and to a free spot.
const OBSTACLE_SPACING: f32 = 1.3;
const FREE_SPOT_CLEARANCE: f32 = 0.85;
/// The least distance between two agents.
const AGENT_SPACING: f32 = 0.3;

/// Draws after which a spot is taken not to exist, and the layout is begun again.
const SPOT_TRIES: usize = 2000;
const START_TRIES: usize = 200;

pub struct Start {
    pub obstacles: Vec<Point>,
    pub nest: Point,
    pub food: Vec<Point>,
    /// The alpha first.
    pub wolves: Vec<Point>,
    pub prey: Vec<Point>,
}

impl Start {
    pub fn draw(config: &Config, stream: &mut Stream) -> Result<Self> {
        (0..START_TRIES).find_map(|_| Self::attempt(config, stream)).ok_or_else(|| {
            Error::input("the arena has no room for every body; lower `betas`, `obstacles` or `prey`")
        })
    }

    /// `None` if the bodies placed first leave no room for a later one.
    pub fn attempt(config: &Config, stream: &mut Stream) -> Option<Self> {
        let alpha = stream.in_disc(ALPHA_REACH);
        let mut obstacles = Vec::with_capacity(config.obstacles);
        for _ in 0..config.obstacles {
            obstacles.push(spot(Point::ZERO, OBSTACLE_REACH, stream, |spot| {
                (spot - alpha).length() > ALPHA_CLEARANCE && is_clear(spot, &obstacles, OBSTACLE_SPACING)
            })?);
        }
        let nest = free_spot(&obstacles, stream)?;
        let food = (0..config.food).map(|_| free_spot(&obstacles, stream)).collect::<Option<_>>()?;

        let mut agents = Vec::with_capacity(1 + config.betas + config.prey);
        agents.push(alpha);
        for _ in 0..config.betas {
            agents.push(spot(alpha, BETA_REACH, stream, |spot| is_clear(spot, &agents, AGENT_SPACING))?);
        }
        let farthest = if config.prey == 1 { LONE_PREY_REACH } else { f32::INFINITY };
        for _ in 0..config.prey {
            agents.push(spot(Point::ZERO, FREE_SPOT_REACH, stream, |spot| {
                (ALPHA_CLEARANCE..farthest).contains(&(spot - alpha).length())
                    && is_clear(spot, &obstacles, FREE_SPOT_CLEARANCE)
                    && is_clear(spot, &agents, AGENT_SPACING)
            })?);
        }
        let prey = agents.split_off(1 + config.betas);
        Some(Self { obstacles, nest, food, wolves: agents, prey })
    }
}

/// Where the items go that are taken in one episode.
pub struct Regrowth {
    pub obstacles: Vec<Point>,
    pub stream: Stream,
}

impl Regrowth {
    pub fn next_spot(&mut self) -> Option<Point> {
        free_spot(&self.obstacles, &mut self.stream)
    }
}

/// A spot well away from the wall and the obstacles. The outermost 6% of the disc is always free, so the chance
/// of finding none is below 10⁻⁵⁰.
fn free_spot(obstacles: &[Point], stream: &mut Stream) -> Option<Point> {
    spot(Point::ZERO, FREE_SPOT_REACH, stream, |spot| is_clear(spot, obstacles, FREE_SPOT_CLEARANCE))
}

/// Uniform over the spots of a disc that `suit`.
fn spot(centre: Point, radius: f32, stream: &mut Stream, suit: impl Fn(Point) -> bool) -> Option<Point> {
    (0..SPOT_TRIES).map(|_| centre + stream.in_disc(radius)).find(|&spot| suit(spot))
}

fn is_clear(spot: Point, others: &[Point], distance: f32) -> bool {
    others.iter().all(|&other| (other - spot).length_squared() >= distance * distance)
}
