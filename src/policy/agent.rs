//! A network or rules, for a world that plays its agents one by one.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::controller_lanes::ControllerLanes;
use super::listener::Listener;
use super::network::{MAX_MEMORY, NetworkState, Preference};
use super::policy::Policy;
use super::rules::Moment;
use super::side::Side;
use super::team::Team;
use crate::error::{Error, Result};
use crate::random::{Now, StreamId};
use crate::simd::{Baseline, F32, Lanes, Operand, Point, U32, Vec2, baseline};

/// One side's part in an episode of such a world. It numbers the agents as they ask for their networks.
#[derive(Debug)]
pub(super) struct AgentCount {
    seed: u64,
    agents: AtomicU32,
}

impl Side {
    /// That of the `noise` of its rules. No world's own stream has so large a number.
    pub(crate) fn noise_stream(self) -> StreamId {
        StreamId(u8::MAX - self as u8)
    }
}

impl Team {
    /// Its members, as such a world is given them in the episode with this `seed`.
    pub(crate) fn members_in_episode(&self, seed: u64) -> Vec<Policy> {
        let count = Arc::new(AgentCount { seed, agents: AtomicU32::new(0) });
        self.members()
            .iter()
            .map(|member| Policy { agent_count: Some(Arc::clone(&count)), ..member.clone() })
            .collect()
    }
}

impl Policy {
    /// Its network or its rules, if it has either, for one agent to use throughout an episode.
    pub fn agent_network(&self) -> Option<AgentNetwork> {
        let (spec, count) = (self.role.species.network_spec?, self.agent_count.as_deref());
        Some(AgentNetwork {
            controller: ControllerLanes::new(baseline(), &self.controller)?,
            state: NetworkState::zero(baseline()),
            observations: spec.observations.len(),
            outputs: vec![0.0; self.role.outputs().len()],
            actions: spec.actions.len(),
            side: self.role.side,
            now: Now { seed: count.map_or(0, |count| count.seed), step: 0 },
            agent: count.map_or(0, |count| count.agents.fetch_add(1, Ordering::Relaxed)),
            listener: self.listener(),
        })
    }
}

/// One agent's network or rules, with what it remembers. Get one from [`Policy::agent_network`].
pub struct AgentNetwork {
    controller: ControllerLanes<Baseline>,
    state: NetworkState<Baseline>,
    observations: usize,
    /// The last ones. They begin with so many `actions`.
    outputs: Vec<f32>,
    actions: usize,
    side: Side,
    now: Now,
    agent: u32,
    listener: Option<Arc<dyn Listener>>,
}

impl AgentNetwork {
    /// The actions, each from −1 to 1, for an `observation` whose numbers are of about that size. Call it once a step.
    ///
    /// Both are in the order of [`Species::network`](crate::Species::network). A network begins with actions of zero,
    /// so those should leave the agent to its genes.
    pub fn act(&mut self, observation: &[f32]) -> Result<&[f32]> {
        if observation.len() != self.observations || observation.iter().any(|value| !value.is_finite()) {
            return Err(Error::failure(format!(
                "the world gave a network the observation {observation:?}; it must give {} numbers, each finite",
                self.observations
            )));
        }
        if self.controller.is_direct() {
            let why = "this world's actions can only correct its genes; remove `direct` from the rules";
            return Err(Error::input(why));
        }
        self.listener.iter().for_each(|listener| listener.hear(self.now.step, self.agent, observation));
        self.respond(self.now.step, observation);
        self.now.step = self.now.step.wrapping_add(1);
        Ok(&self.outputs[..self.actions])
    }

    /// Each of its role's outputs, for an `observation` of the right length in this `step`.
    pub(crate) fn respond(&mut self, step: u32, observation: &[f32]) -> &[f32] {
        let simd = baseline();
        for (input, &value) in self.controller.inputs().iter_mut().zip(observation) {
            *input = F32::splat(simd, value);
        }
        let key = Now { step, ..self.now }.key(self.side.noise_stream()).spread(simd);
        let moment = Moment { step: U32::splat(simd, step), key, agent: U32::splat(simd, self.agent) };
        let actions = &self.controller.run(0, self.actions, &moment, &mut self.state)[..self.actions];
        let Preference { toward, prefer_approaching } = &self.state.preference;
        let all = actions.iter().chain([&toward.x, &toward.y, prefer_approaching]);
        self.outputs.iter_mut().zip(all).for_each(|(output, lanes)| *output = lanes.get(0));
        &self.outputs
    }

    /// Exchanges what it remembers, so that it can answer for many agents in turn.
    pub(crate) fn swap_memory(&mut self, memory: &mut [f32; MAX_MEMORY]) {
        for (own, other) in self.state.memory.iter_mut().zip(memory) {
            *own = F32::splat(baseline(), std::mem::replace(other, own.get(0)));
        }
    }

    /// What multiplies the square of a prey's distance when this predator chooses its target. It is 1 without `targeting`.
    ///
    /// `direction` is a unit vector to the prey, ahead and to the left. `approach` is the prey's speed toward the
    /// predator, in its top speeds.
    pub fn preference(&self, [ahead, left]: [f32; 2], approach: f32) -> f32 {
        let direction = Vec2::splat(baseline(), Point::new(ahead, left));
        self.state.preference.factor(direction, F32::splat(baseline(), approach)).get(0)
    }
}
