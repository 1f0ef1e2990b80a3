//! A target's call for help, and the neighbour that answers it by distracting the predator.

use std::cmp::Reverse;

use super::family::Name;
use super::simulation::Simulation;
use super::targeting::{Distractor, Hunt, Hunter};
use crate::simd::{Point, Simd};

/// Working memory of a call.
pub struct Roll {
    /// Every target and distractor.
    engaged: Vec<Name>,
    asked: Vec<(Reverse<u32>, Name)>,
}

impl Roll {
    pub fn with_capacity(prey: usize, predators: usize) -> Self {
        Self { engaged: Vec::with_capacity(2 * predators), asked: Vec::with_capacity(prey) }
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn call(&mut self) {
        if self.instincts.altruism == 0.0 {
            return;
        }
        for place in 0..self.hunters.len() {
            if let Some(hunt) = self.hunters[place].hunt
                && !hunt.called
                && let Some(spot) = self.spot_within(self.config.alarm_range, place, hunt.target)
            {
                self.list_neighbours(spot);
                let distractor = self.volunteer(hunt.target).map(|name| Distractor { name, turned: false });
                self.ledger.calls_accepted += u64::from(distractor.is_some());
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
                && let Some((body, own_lane)) = self.school.find_mut(distractor.name)
            {
                let offset = body.position.to(predator.body.position.get(lane));
                distractor.turned = offset.get(own_lane).length() < self.instincts.turn_range;
                if !distractor.turned {
                    body.steering.set(own_lane, offset.unit().get(own_lane));
                }
            }
        }
    }

    /// Lists the prey in sight of `spot` that are old enough to be asked, oldest first.
    #[inline(always)]
    fn list_neighbours(&mut self, spot: Point) {
        let least_age = self.instincts.min_age * self.prey_build.life.lifespan as f32;
        let (vision, asked) = (self.config.vision, &mut self.roll.asked);
        asked.clear();
        for prey in self.school.fish.iter() {
            let in_sight = prey.body.position.to(spot).length_squared().lt(vision * vision);
            for lane in (prey.body.alive & in_sight & prey.body.age.to_real().ge(least_age)).lanes() {
                asked.push((Reverse(prey.body.age.get(lane)), prey.name.get(lane)));
            }
        }
        asked.sort_unstable();
    }

    /// The first of the listed neighbours that is free and accepts.
    fn volunteer(&mut self, caller: Name) -> Option<Name> {
        let (Roll { engaged, asked }, genes) = (&mut self.roll, &self.instincts);
        engaged.clear();
        engaged.extend(self.hunters.iter().filter_map(|hunter| Some(hunter.hunt?.target)));
        engaged.extend(self.hunters.iter().filter_map(Hunter::distractor));
        engaged.sort_unstable();
        let mut free =
            asked.iter().map(|&(_, name)| name).filter(|name| engaged.binary_search(name).is_err());
        free.find(|&name| {
            let kinship = self.school.family.kinship(name, caller);
            self.luck.answers.uniform()
                < genes.altruism * (1.0 - genes.kin_weight + genes.kin_weight * kinship)
        })
    }
}
