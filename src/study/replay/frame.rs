//! Turning what a world shows into frames that also say who is about to leave.

use crate::error::Result;
use crate::policy::Side;
use crate::world::scene::{Agent, Fate, Scene, SceneSpec, Viewer, Visible};

/// The world after some steps.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// The start is step 0.
    pub step: u32,
    /// The prey by id, and then the predators.
    pub scene: Scene,
    /// Those of the scene who are gone one step later, in the same order.
    pub removals: Vec<Removal>,
}

impl Frame {
    pub fn find(&self, side: Side, id: u32) -> Option<&Agent> {
        let agents = &self.scene.agents;
        agents.binary_search_by_key(&(side == Side::Predator, id), order).ok().map(|place| &agents[place])
    }

    pub fn count(&self, side: Side) -> usize {
        self.scene.agents.iter().filter(|agent| agent.side == side).count()
    }
}

fn order(agent: &Agent) -> (bool, u32) {
    (agent.side == Side::Predator, agent.id)
}

#[derive(Clone, Copy, Debug)]
pub struct Removal {
    /// The first step without it.
    pub step: u32,
    /// As it was last seen.
    pub agent: Agent,
    pub fate: Fate,
}

/// It hands a frame on one step late, since only the next scene tells who has left.
pub struct FrameStream<'a> {
    take: &'a mut dyn FnMut(&SceneSpec, &Frame) -> Result<()>,
    held: Option<(SceneSpec, Frame)>,
}

impl<'a> FrameStream<'a> {
    pub fn new(take: &'a mut dyn FnMut(&SceneSpec, &Frame) -> Result<()>) -> Self {
        Self { take, held: None }
    }

    /// Hands on the last frame, and returns it. `None` if the world showed nothing.
    pub fn finish(self) -> Result<Option<(SceneSpec, Frame)>> {
        self.held.iter().try_for_each(|(scene_spec, frame)| (self.take)(scene_spec, frame))?;
        Ok(self.held)
    }
}

impl Viewer for FrameStream<'_> {
    fn see(&mut self, simulation: &dyn Visible) -> Result<()> {
        let mut now = Frame::default();
        simulation.describe(&mut now.scene);
        now.scene.agents.sort_unstable_by_key(order);
        let Some((scene_spec, before)) = &mut self.held else {
            self.held = Some((simulation.scene_spec(), now));
            return Ok(());
        };
        now.step = before.step + 1;
        let gone = before.scene.agents.iter().filter(|agent| now.find(agent.side, agent.id).is_none());
        let removal =
            |&agent: &Agent| Removal { step: now.step, agent, fate: simulation.fate(agent.side, agent.id) };
        before.removals.extend(gone.map(removal));
        (self.take)(scene_spec, &std::mem::replace(before, now))
    }
}
