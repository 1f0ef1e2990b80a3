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
    fn controller(&mut self, block: usize) -> (&mut Controller<S, PredatorGenes>, &mut NetworkState<S>) {
        (&mut self.predator_controller, &mut self.predators[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, _: usize, _: &mut Recorder<'_>) {}

    #[inline(always)]
    fn observe(&mut self, block: usize, (): &()) -> PredatorObservation<S> {
        self.predators[block].observe(self.simd, &self.config)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, (): &(), control: Control<PredatorAction<S>>) {
        let (predator, config) = (&mut self.predators[block], &self.config);
        let genes = self.predator_controller.genes_of(block);
        let intent = match control {
            Control::Genes => predator.decide(genes, config, self.key, &mut self.counts),
            Control::Corrected(action) | Control::Direct(action) => {
                let genes = genes.scale_ranges(gain(action.reach).get(0));
                let mut intent = predator.decide(&genes, config, self.key, &mut self.counts);
                if let Control::Direct(_) = control {
                    intent = Intent::Swim(Point3::zeros());
                }
                predator.correct(self.simd, intent, action, config)
            }
        };
        predator.update_stamina(config);
        predator.carry_out(intent, config);
        self.counts.predator_speeds += f64::from(predator.body.velocity.norm());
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
        (self.prey[block].alive, places(self.simd, block))
    }

    #[inline(always)]
    fn controller(&mut self, block: usize) -> (&mut Controller<S, PreyGenes>, &mut NetworkState<S>) {
        (&mut self.prey_controller, &mut self.prey[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, _: &mut Recorder<'_>) -> Intents<S> {
        self.prey[block].decide(self.simd, self.prey_controller.genes(block), &self.config)
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, intents: &Intents<S>) -> PreyObservation<S> {
        self.prey[block].observe(self.simd, intents.fleeing, &self.config)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, intents: &Intents<S>, control: Control<PreyAction<S>>) {
        let velocity = match control {
            Control::Genes => intents.velocity,
            Control::Corrected(action) => self.prey[block].correct(intents.velocity, action),
            Control::Direct(action) => self.prey[block].correct(Vec3::zero(self.simd), action),
        };
        self.move_prey(block, Intents { velocity, ..*intents });
    }
}
