//! Frames: the scenes of an episode, with who has left and who is about to.

use super::members::Members;
use crate::error::Result;
use crate::policy::Side;
use crate::world::scene::{Agent, Fate, MAX_FATES, Scene, SceneSpec, Viewer, Visible};

/// The world after some steps.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// The start is step 0.
    pub step: u32,
    /// The prey by id, and then the predators.
    pub scene: Scene,
    /// Those of the scene who are gone one step later, in the same order.
    pub removals: Vec<Removal>,
    /// For each side and each of its fates, how many agents have met it so far.
    pub fate_counts: [[u32; MAX_FATES]; 2],
    /// The same for each of a side's members. It is empty unless the side is mixed.
    pub member_fate_counts: [Vec<[u32; MAX_FATES]>; 2],
}

impl Frame {
    pub fn find(&self, side: Side, id: u32) -> Option<&Agent> {
        let agents = &self.scene.agents;
        agents.binary_search_by_key(&(side == Side::Predator, id), order).ok().map(|place| &agents[place])
    }

    pub fn count(&self, side: Side) -> usize {
        self.scene.agents.iter().filter(|agent| agent.side == side).count()
    }

    fn add_fate(&mut self, side: Side, member: Option<usize>, fate: usize) {
        self.fate_counts[side as usize][fate] += 1;
        if let Some(counts) = member.and_then(|member| self.member_fate_counts[side as usize].get_mut(member))
        {
            counts[fate] += 1;
        }
    }
}

fn order(agent: &Agent) -> (bool, u32) {
    (agent.side == Side::Predator, agent.id)
}

/// An agent that died or left.
#[derive(Clone, Copy, Debug)]
pub struct Removal {
    /// The first step without it.
    pub step: u32,
    /// As it was last seen.
    pub agent: Agent,
    /// A place among its side's fates.
    pub fate: usize,
}

/// Turns scenes into frames. It hands each on one step late, since only the next scene tells who has left.
pub struct FrameStream<'a> {
    take: &'a mut dyn FnMut(&SceneSpec, &Frame) -> Result<()>,
    held: Option<(SceneSpec, Frame)>,
    /// The prey's, and then the predators'.
    members: [Members; 2],
}

impl<'a> FrameStream<'a> {
    pub fn new(take: &'a mut dyn FnMut(&SceneSpec, &Frame) -> Result<()>, members: [Members; 2]) -> Self {
        Self { take, held: None, members }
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
        for agent in &mut now.scene.agents {
            agent.member = self.members[agent.side as usize].of(agent.founder);
        }
        let Some((scene_spec, before)) = &mut self.held else {
            let mut scene_spec = simulation.scene_spec();
            self.members[0].describe(&mut scene_spec.prey);
            self.members[1].describe(&mut scene_spec.predators);
            now.member_fate_counts = Side::BOTH.map(|side| {
                let spec = scene_spec.side(side);
                vec![[0; MAX_FATES]; if spec.is_mixed { spec.members.len() } else { 0 }]
            });
            self.held = Some((scene_spec, now));
            return Ok(());
        };
        now.step = before.step + 1;
        now.fate_counts = before.fate_counts;
        now.member_fate_counts.clone_from(&before.member_fate_counts);
        let place = |side, fate: Fate| {
            let mut fates = scene_spec.side(side).fates.iter();
            fates.position(|&(known, _)| known == fate).expect("a world declares all its fates")
        };
        for &agent in &before.scene.agents {
            if now.find(agent.side, agent.id).is_none() {
                let fate = place(agent.side, simulation.fate(agent.side, agent.id));
                before.removals.push(Removal { step: now.step, agent, fate });
                now.add_fate(agent.side, Some(agent.member), fate);
            }
        }
        for &(side, id, fate) in simulation.deaths() {
            if before.find(side, id).is_none() {
                let parent = simulation.parent(side, id).and_then(|parent| before.find(side, parent));
                now.add_fate(side, parent.map(|parent| parent.member), place(side, fate));
            }
        }
        (self.take)(scene_spec, &std::mem::replace(before, now))
    }
}
