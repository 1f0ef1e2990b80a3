//! Each side's decision, from what it senses of the other side and of the obstacles.

use super::genes::{PredatorGenes, PreyGenes};
use super::network::{PredatorAction, PredatorObservation, PreyAction, PreyObservation};
use super::simulation::Simulation;
use super::{predators, prey};
use crate::world::prelude::*;

impl<S: Simd> Decides<S, OfPrey> for Simulation<S> {
    const KEEPS_EMPTY_BLOCKS: bool = true;

    type Genes = PreyGenes;
    type Percept = prey::Percept<S>;
    type Observation = PreyObservation<S>;
    type Action = PreyAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.prey.bodies.blocks.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (self.prey.bodies.blocks[block].alive, self.layout.numbers(self.simd, block))
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PreyGenes>, &mut NetworkState<S>) {
        (&mut self.prey.team_lanes, &mut self.prey.bodies.blocks[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, _: &mut Recorder<'_>) -> Self::Percept {
        self.prey.sense(block, &self.predators.bodies, &self.obstacles, self.clocks.steps)
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, percept: &Self::Percept) -> PreyObservation<S> {
        self.prey.observe(&self.prey.bodies.blocks[block], percept, &self.predators.bodies)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, percept: &Self::Percept, control: Control<S, PreyAction<S>>) {
        self.prey.set_course(block, percept, control, &self.obstacles, &self.clocks);
    }
}

impl<S: Simd> Decides<S, OfPredators> for Simulation<S> {
    const KEEPS_EMPTY_BLOCKS: bool = true;

    type Genes = PredatorGenes;
    type Percept = predators::Percept<S>;
    type Observation = PredatorObservation<S>;
    type Action = PredatorAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.predators.bodies.blocks.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (self.predators.bodies.blocks[block].alive, self.layout.numbers(self.simd, block))
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PredatorGenes>, &mut NetworkState<S>) {
        (&mut self.predators.team_lanes, &mut self.predators.bodies.blocks[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, _: &mut Recorder<'_>) -> Self::Percept {
        self.predators.sense(block, &self.obstacles)
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, percept: &Self::Percept) -> PredatorObservation<S> {
        self.predators.observe(&self.predators.bodies.blocks[block], percept, &self.prey.bodies)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, percept: &Self::Percept, control: Control<S, PredatorAction<S>>) {
        self.predators.set_course(block, percept, control);
    }
}
