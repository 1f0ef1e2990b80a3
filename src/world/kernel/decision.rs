//! A side's decision, in two halves: it observes, and then it acts. An episode can pause between them.

use super::team_lanes::TeamLanes;
use crate::policy::{Moment, NetworkState, Signals};
use crate::random::{LaneKeys, StreamId};
use crate::simd::{Lanes, Mask, Simd, U32};
use crate::world::Recorder;
use crate::world::spec::declare::Genes;

/// Marks the [`Decides`] of the prey.
pub struct OfPrey;
/// Marks that of the predators.
pub struct OfPredators;

/// What steers a block of agents in one step.
#[derive(Clone, Copy)]
pub struct Control<S: Simd, A> {
    /// It corrects the rules of their genes, and one of zero changes nothing. `None` leaves the agents to those rules.
    pub action: Option<A>,
    /// The agents that it steers alone.
    pub direct: Mask<S>,
}

impl<S: Simd, A: Copy> Control<S, A> {
    /// The action, if it steers any agent alone.
    #[inline(always)]
    pub fn direct_action(&self) -> Option<A> {
        if self.action.is_some() && self.direct.any() { self.action } else { None }
    }
}

/// A simulation that tells the time to a policy's rules.
pub trait Timed<S: Simd> {
    /// The step of each lane's episode, and its key for this use of random numbers.
    fn time(&self, id: StreamId) -> (U32<S>, LaneKeys<S>);
}

/// How one side of a simulation decides, a block of agents at a time. Mark every method `#[inline(always)]`.
///
/// What a block senses and observes must not depend on how another block has acted in the same step. So it makes no
/// difference whether each block acts at once, or all wait until all have observed.
pub trait Decides<S: Simd, Whose>: Timed<S> {
    /// Whether a block stays when all its agents have gone. If not, `decide` need not look.
    const KEEPS_EMPTY_BLOCKS: bool = false;

    type Genes: Genes;
    /// What a block has sensed, and keeps until it acts.
    type Percept: Send + Sync;
    type Observation: Signals<S>;
    type Action: Signals<S> + Lanes<S> + Send + Sync;

    fn blocks(&self) -> usize;

    /// The lanes of a block that hold a living agent, and the number that each keeps for life.
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>);

    fn sense(&mut self, block: usize, recorder: &mut Recorder<'_>) -> Self::Percept;

    /// Sets the genes' course, on a side whose observation is relative to that. It leaves out the `direct` agents.
    #[inline(always)]
    fn follow_genes(&mut self, _block: usize, _percept: &Self::Percept, _direct: Mask<S>) {}

    fn observe(&mut self, block: usize, percept: &Self::Percept) -> Self::Observation;

    /// The side's team, and what its controllers have left with a block.
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, Self::Genes>, &mut NetworkState<S>);

    fn act(&mut self, block: usize, percept: &Self::Percept, control: Control<S, Self::Action>);
}

/// Has a side decide by its own policies.
#[inline(always)]
pub fn decide<S: Simd, Whose, W: Decides<S, Whose>>(
    _: Whose,
    simulation: &mut W,
    recorder: &mut Recorder<'_>,
) {
    for block in 0..simulation.blocks() {
        if W::KEEPS_EMPTY_BLOCKS && !simulation.agents(block).0.any() {
            continue;
        }
        let percept = simulation.sense(block, recorder);
        let mut control = Control { action: None, direct: simulation.team_lanes(block).0.direct(block) };
        simulation.follow_genes(block, &percept, control.direct);
        if simulation.team_lanes(block).0.has_controller() {
            let observation = simulation.observe(block, &percept);
            control.action = Some(own_action(simulation, block, &observation));
        }
        simulation.act(block, &percept, control);
    }
}

/// What the networks and rules of a `block` make of its `observation`.
#[inline(always)]
pub fn own_action<S: Simd, Whose, W: Decides<S, Whose>>(
    simulation: &mut W,
    block: usize,
    observation: &W::Observation,
) -> W::Action {
    let (alive, agent) = simulation.agents(block);
    let mut moment = Moment::zero(alive.simd());
    if let Some(id) = simulation.team_lanes(block).0.noise_stream() {
        let (step, key) = simulation.time(id);
        moment = Moment { step, key, agent };
        simulation.team_lanes(block).0.tell_listener(alive, &moment, observation);
    }
    let (team_lanes, state) = simulation.team_lanes(block);
    team_lanes.act(block, observation, &moment, state)
}
