//! A target's call for help, and the neighbour that answers it by distracting the predator.

use std::cmp::Reverse;

use super::family::PreyNumber;
use super::simulation::Simulation;
use super::targeting::{Distractor, Hunt, Hunter};
use crate::world::prelude::*;

/// Working memory of a call.
pub struct CallBuffers {
    /// Every target and distractor.
    engaged: Vec<PreyNumber>,
    /// Each by its age, its number and its founder.
    asked: Vec<(Reverse<u32>, PreyNumber, u32)>,
}

impl CallBuffers {
    pub fn with_capacity(prey: usize, predators: usize) -> Self {
        Self { engaged: Vec::with_capacity(2 * predators), asked: Vec::with_capacity(prey) }
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn call_for_help(&mut self) {
        if !self.has_altruists {
            return;
        }
        for place in 0..self.hunters.len() {
            if let Some(hunt) = self.hunters[place].hunt
                && !hunt.called
                && let Some(spot) = self.spot_within(self.config.alarm_range, place, hunt.target)
            {
                self.list_neighbours(spot);
                let distractor =
                    self.volunteer(hunt.target).map(|number| Distractor { number, turned: false });
                self.counts.calls_accepted += u64::from(distractor.is_some());
                self.hunters[place].hunt = Some(Hunt { called: true, distractor, ..hunt });
            }
        }
    }

    /// Overrides the steering of each distractor that has yet to turn.
    #[inline(always)]
    pub fn distract(&mut self) {
        for (hunter, (predator, lane)) in self.hunters.iter_mut().zip(self.predators.agents()) {
            if let Some(distractor) = hunter.hunt.as_mut().and_then(|hunt| hunt.distractor.as_mut())
                && !distractor.turned
                && let Some((body, own_lane)) = self.prey.find_mut(distractor.number)
            {
                let offset = body.position.to(predator.body.position.get(lane));
                let genes = self.prey_team.genes_of(body.founder.get(own_lane) as usize);
                distractor.turned = offset.get(own_lane).length() < genes.turn_range;
                if !distractor.turned {
                    body.steering.set(own_lane, offset.unit().get(own_lane));
                }
            }
        }
    }

    /// Lists the prey in sight of `spot` that are old enough to be asked, oldest first.
    #[inline(always)]
    fn list_neighbours(&mut self, spot: Point) {
        let (vision, asked) = (self.config.vision, &mut self.call_buffers.asked);
        asked.clear();
        for (index, prey) in self.prey.crowd.iter().enumerate() {
            let least_age = self.prey_team.genes(index).min_age * self.prey_spec.life.lifespan as f32;
            let in_sight = prey.body.position.nearer_than(vision, spot);
            for lane in (prey.body.alive & in_sight & prey.body.age.to_real().ge(least_age)).lanes() {
                asked.push((
                    Reverse(prey.body.age.get(lane)),
                    prey.number.get(lane),
                    prey.body.founder.get(lane),
                ));
            }
        }
        asked.sort_unstable();
    }

    /// The first of the listed neighbours that is free and accepts.
    fn volunteer(&mut self, caller: PreyNumber) -> Option<PreyNumber> {
        let CallBuffers { engaged, asked } = &mut self.call_buffers;
        engaged.clear();
        engaged.extend(self.hunters.iter().filter_map(|hunter| Some(hunter.hunt?.target)));
        engaged.extend(self.hunters.iter().filter_map(Hunter::distractor));
        engaged.sort_unstable();
        let mut free = asked.iter().filter(|(_, number, _)| engaged.binary_search(number).is_err());
        let accepts = |&&(_, number, founder): &&(_, PreyNumber, u32)| {
            let (genes, kinship) =
                (self.prey_team.genes_of(founder as usize), self.prey.family.kinship(number, caller));
            self.streams.answers.uniform()
                < genes.altruism * (1.0 - genes.kin_weight + genes.kin_weight * kinship)
        };
        free.find(accepts).map(|&(_, number, _)| number)
    }
}
