//! How a world from outside the crate shows itself in a replay.

use std::collections::HashSet;

use super::scene::{
    Agent, AgentSpec, Effect, Fate, Region, Scene, SceneSpec, Sense, Shape, Term, Visible, on_floor, term,
};
use crate::error::{Error, Result};
use crate::policy::Side;
use crate::simd::Point;

/// The most by which one side of an arena may exceed the other, so that its picture has a usable size.
const MOST_ELONGATION: f32 = 10.0;

const PREY_STATES: &[Term] =
    &[term("calm", "goes about its business"), term("fleeing", "runs from a predator")];
const PREDATOR_STATES: &[Term] =
    &[term("searching", "has no target"), term("chasing", "goes for its target")];
const ESCAPED: Fate = Fate::Left("escaped");
const DIED: Fate = Fate::Died("died");
const PREY_FATES: &[(Fate, &str)] = &[(Fate::EATEN, "caught by a predator"), (ESCAPED, "left alive")];
const PREDATOR_FATES: &[(Fate, &str)] = &[(DIED, "is out of the episode")];

/// What a replay shows throughout an episode: a flat rectangle with a corner at zero, in the world's own lengths.
#[derive(Clone, Debug)]
pub struct Arena(SceneSpec);

impl Arena {
    /// `speed` is the distance that a fast agent covers in a step, which sets the pace of a replay.
    pub fn new([width, height]: [f32; 2], unit: &'static str, speed: f32) -> Self {
        let (corners, radius) = ([Point::ZERO, Point::new(width, height)], width.max(height) / 100.0);
        let edge = Region {
            term: term("edge", "of the arena"),
            effect: Effect::Encloses,
            shape: Shape::Rectangle(corners),
        };
        Self(SceneSpec {
            unit,
            extent: corners.map(on_floor),
            speed,
            regions: vec![edge],
            prey: AgentSpec::new(radius, PREY_STATES, PREY_FATES),
            predators: AgentSpec::new(radius, PREDATOR_STATES, PREDATOR_FATES),
        })
    }

    /// Gives the agents of a side their `radius`, and the range of their `sight`, which is not drawn if it is zero.
    pub fn body(mut self, side: Side, radius: f32, sight: f32) -> Self {
        let agents = side.arrange(&mut self.0.prey, &mut self.0.predators).0;
        *agents = AgentSpec::new(radius, agents.states, agents.fates)
            .with_sense(term("sight", "its range"), Sense::all_round(sight));
        self
    }

    /// Adds a disc that is in the way.
    pub fn obstacle(self, centre: [f32; 2], radius: f32) -> Self {
        self.with_disc(term("obstacle", "is in the way"), Effect::Blocks, centre, radius)
    }

    /// Adds a disc that protects the prey in it.
    pub fn refuge(self, centre: [f32; 2], radius: f32) -> Self {
        self.with_disc(term("refuge", "protects the prey in it"), Effect::Hides, centre, radius)
    }

    fn with_disc(mut self, term: Term, effect: Effect, [x, y]: [f32; 2], radius: f32) -> Self {
        self.0.regions.push(Region::disc(term, effect, Point::new(x, y), radius));
        self
    }

    fn is_sound(&self) -> bool {
        let SceneSpec { extent: [_, size], speed, regions, prey, predators, .. } = &self.0;
        let senses = prey.senses.iter().chain(&predators.senses).map(|(_, sense)| sense.range);
        let mut lengths = [size.x, size.y, *speed, prey.radius, predators.radius].into_iter().chain(senses);
        let mut corners = regions.iter().flat_map(|region| region.shape.extent());
        lengths.all(|length| length.is_normal() && length > 0.0)
            && size.x.max(size.y) <= MOST_ELONGATION * size.x.min(size.y)
            && corners.all(|corner| corner.iter().all(|value| value.is_finite()))
    }
}

/// What is in an [`Arena`] at one moment. An agent keeps its `number` for life, as in
/// [`Episode::agents`](crate::Episode::agents), and a `heading` may have any length.
pub struct Snapshot<'a> {
    arena: &'a Arena,
    scene: Scene,
    escaped: Vec<u32>,
}

impl<'a> Snapshot<'a> {
    pub(in crate::world) fn of(arena: &'a Arena, describe: impl FnOnce(&mut Self)) -> Result<Self> {
        let mut snapshot = Self { arena, scene: Scene::default(), escaped: Vec::new() };
        describe(&mut snapshot);
        let fault = snapshot.fault();
        fault.map_or(Ok(snapshot), |fault| Err(Error::failure(format!("the world cannot be shown: {fault}"))))
    }

    /// Adds a prey. One that was there a step ago and is left out counts as eaten, unless it has [escaped](Self::escaped).
    pub fn prey(&mut self, number: u32, position: [f32; 2], heading: [f32; 2], is_fleeing: bool) {
        self.scene.agents.push(agent(Side::Prey, number, position, heading).in_state([is_fleeing]));
    }

    /// Adds a predator, with the number of the prey that it chases.
    pub fn predator(&mut self, number: u32, position: [f32; 2], heading: [f32; 2], target: Option<u32>) {
        let predator = agent(Side::Predator, number, position, heading);
        self.scene.agents.push(predator.in_state([target.is_some()]).with_target(target));
    }

    /// Adds an item of food.
    pub fn food(&mut self, [x, y]: [f32; 2]) {
        self.scene.food.push(Point::new(x, y));
    }

    /// Says that a prey has left alive.
    pub fn escaped(&mut self, number: u32) {
        self.escaped.push(number);
    }

    fn fault(&self) -> Option<String> {
        let Scene { agents, food } = &self.scene;
        let mut points = agents
            .iter()
            .flat_map(|agent| [agent.position, agent.heading])
            .chain(food.iter().copied().map(on_floor));
        let mut seen = HashSet::new();
        if !self.arena.is_sound() {
            Some(format!(
                "its arena needs finite lengths above zero, and no side over {MOST_ELONGATION} times the other"
            ))
        } else if points.any(|point| point.iter().any(|value| !value.is_finite())) {
            Some("every position and heading must be finite".to_owned())
        } else {
            let twice = agents.iter().find(|agent| !seen.insert((agent.side as usize, agent.id)))?;
            Some(format!("{} {} is there twice; give each agent a number of its own", twice.side, twice.id))
        }
    }
}

fn agent(side: Side, number: u32, [x, y]: [f32; 2], [ahead_x, ahead_y]: [f32; 2]) -> Agent {
    Agent::flat(side, number, Point::new(x, y), Point::new(ahead_x, ahead_y))
}

impl Visible for Snapshot<'_> {
    fn scene_spec(&self) -> SceneSpec {
        self.arena.0.clone()
    }

    fn describe(&self, scene: &mut Scene) {
        scene.clone_from(&self.scene);
    }

    fn fate(&self, side: Side, id: u32) -> Fate {
        match side {
            Side::Prey if self.escaped.contains(&id) => ESCAPED,
            Side::Prey => Fate::EATEN,
            Side::Predator => DIED,
        }
    }
}
