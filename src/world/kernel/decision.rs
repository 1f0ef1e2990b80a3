//! A side's decision, in two halves: it observes, and then it acts. An episode can pause between them.

use super::team_lanes::TeamLanes;
use crate::policy::{NetworkState, Signals};
use crate::simd::{Lanes, Mask, Simd, U32};
use crate::world::Recorder;
use crate::world::spec::declare::Genes;

/// Marks the [`Decides`] of the prey.
pub struct OfPrey;
/// Marks that of the predators.
pub struct OfPredators;

/// What steers a block of agents in one step.
#[derive(Clone, Copy)]
pub enum Control<A> {
    /// The rules of their genes.
    Genes,
    /// Those rules, as an action corrects them. An action of zero changes nothing.
    Corrected(A),
    /// An action alone.
    #[cfg_attr(not(feature = "python"), expect(dead_code, reason = "only a stepped episode has it"))]
    Direct(A),
}

/// How one side of a simulation decides, a block of agents at a time. Mark every method `#[inline(always)]`.
///
/// What a block senses and observes must not depend on how another block has acted in the same step. So it makes no
/// difference whether each block acts at once, or all wait until all have observed.
pub trait Decides<S: Simd, Whose> {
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

    /// Sets the genes' course, on a side whose observation is relative to that. Direct control leaves it out.
    #[inline(always)]
    fn follow_genes(&mut self, _block: usize, _percept: &Self::Percept) {}

    fn observe(&mut self, block: usize, percept: &Self::Percept) -> Self::Observation;

    /// The side's team, and what its networks have left with a block.
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, Self::Genes>, &mut NetworkState<S>);

    fn act(&mut self, block: usize, percept: &Self::Percept, control: Control<Self::Action>);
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
        simulation.follow_genes(block, &percept);
        let mut control = Control::Genes;
        if simulation.team_lanes(block).0.has_network() {
            let observation = simulation.observe(block, &percept);
            let (team_lanes, state) = simulation.team_lanes(block);
            control = Control::Corrected(team_lanes.act(block, &observation, state));
        }
        simulation.act(block, &percept, control);
    }
}
