//! Each side's decision. It rests on tracks alone, so a fish can move before the next one has decided.

use super::genes::{PredatorGenes, PreyGenes};
use super::network::{PredatorAction, PredatorObservation, PreyAction, PreyObservation};
use super::predators::Intent;
use super::prey::Intents;
use super::simulation::Simulation;
use crate::world::prelude::*;

/// A predator has a block to itself.
impl<S: Simd> Decides<S, OfPredators> for Simulation<S> {
    type Genes = PredatorGenes;
    type Percept = ();
    type Observation = PredatorObservation<S>;
    type Action = PredatorAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.predators.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (Mask::only(self.simd, 0), U32::splat(self.simd, block as u32))
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PredatorGenes>, &mut NetworkState<S>) {
        (&mut self.predator_team, &mut self.predators[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, _: usize, _: &mut Recorder<'_>) {}

    #[inline(always)]
    fn observe(&mut self, block: usize, (): &()) -> PredatorObservation<S> {
        self.predators[block].observe(&self.config)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, (): &(), control: Control<S, PredatorAction<S>>) {
        let (predator, config) = (&mut self.predators[block], &self.config);
        let mut action = control.action;
        if let Some(action) = &mut action {
            // An action from outside is only in the lane that `agents` has named.
            *action = self.layout.turn(0).of(action);
        }
        let reach = match action {
            Some(action) => gain(action.reach),
            None => F32::splat(self.simd, 1.0),
        };
        let mut intent = predator.decide(self.predator_team.genes(block), reach, config, &self.clocks);
        if let Some(action) = action {
            intent = self.layout.turn(0).of(&control.direct).select(Intent::zero(self.simd), intent);
            intent = predator.correct(intent, action, config);
        }
        predator.update_stamina(config);
        predator.carry_out(intent, config);
        for lane in 0..F32::<S>::WIDTH {
            self.predator_speeds[lane] += f64::from(predator.body.speed.get(lane));
        }
    }
}

impl<S: Simd> Decides<S, OfPrey> for Simulation<S> {
    const KEEPS_EMPTY_BLOCKS: bool = true;

    type Genes = PreyGenes;
    type Percept = Intents<S>;
    type Observation = PreyObservation<S>;
    type Action = PreyAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.prey.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (self.prey[block].alive, self.layout.numbers(self.simd, block))
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PreyGenes>, &mut NetworkState<S>) {
        (&mut self.prey_team, &mut self.prey[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, _: &mut Recorder<'_>) -> Intents<S> {
        self.prey[block].decide(self.simd, self.prey_team.genes(block), &self.config)
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, intents: &Intents<S>) -> PreyObservation<S> {
        self.prey[block].observe(self.simd, intents.fleeing, &self.config)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, intents: &Intents<S>, control: Control<S, PreyAction<S>>) {
        let mut velocity = intents.velocity;
        if let Some(action) = control.action {
            velocity = self.prey[block].correct(velocity.only(!control.direct), action);
        }
        self.prey[block].intents = Intents { velocity, ..*intents };
    }
}
