//! How predators eat and steer.

use super::body::{Body, Embodied, GRIP, first_within};
use super::simulation::Simulation;
use super::streams::Purpose;
use crate::simd::{F32, Lanes, Mask, Simd, TINY, Vec2, block};
use crate::world::Episode;

/// † A predator eats a prey this near.
const REACH: f32 = 1.42;
/// The chasing speed, as a share of the top speed.
pub const CHASE: f32 = 2.0 / 3.0;
/// Ours. The sine of the widest angle by which a predator leads its target.
const MAX_LEAD: f32 = 0.7;

block! {
    pub struct Predator<S> {
        pub body: Body<S>,
        /// Whether it has a [`Lock`].
        pub locked: Mask<S>,
    }
}

impl<S: Simd> Embodied<S> for Predator<S> {
    #[inline(always)]
    fn body(&self) -> &Body<S> {
        &self.body
    }

    #[inline(always)]
    fn body_mut(&mut self) -> &mut Body<S> {
        &mut self.body
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn hunt(&mut self) {
        for prey in self.prey.iter_mut() {
            prey.alarmed = Mask::zero(self.simd);
        }
        let top_speed = self.predator_spec.top_speed;
        for predator in self.predators.iter_mut() {
            // † A chase tires it from a lower speed.
            predator
                .body
                .update_stamina(self.predator_spec, predator.locked.pick(top_speed / 3.0, top_speed / 2.0));
            predator.body.commit(self.predator_spec);
        }
        for number in 0..self.predators.count() {
            let position = self.eye(number).position;
            while let Some(place) = first_within(&self.prey, REACH, position) {
                let (prey, lane) = self.prey.at(place);
                self.counts.eaten(prey.number.get(lane), self.now.step);
                self.remove_prey(place);
            }
        }
    }

    #[inline(always)]
    pub fn predators_decide(&mut self, episode: &mut Episode<'_>) {
        for index in 0..self.predators.len() {
            let looking = self.looking(index);
            let Body { alive, rng, .. } = self.predators[index].body;
            let keeping = rng.uniform(self.now.key(Purpose::KeepTarget)).lt(self.predator_genes.keep_target);
            let keeping = self.targets_in_cone(index, keeping);
            let picks = rng.uniform(self.now.key(Purpose::PickTarget));
            let (mut locked, mut aim, mut drift) =
                (Mask::zero(self.simd), Vec2::zero(self.simd), Vec2::zero(self.simd));
            for lane in alive.lanes() {
                let number = self.predators.place(index, lane);
                let target = if looking.get(lane) {
                    self.target(number, keeping.get(lane), picks.get(lane))
                } else {
                    None
                };
                self.update_lock(number, target, episode);
                let Some(place) = target else { continue };
                let center_of_sightings = self.center_of_sightings();
                let eye = self.eye(number);
                let (prey, prey_lane) = self.prey.at_mut(place);
                let position = prey.body.position.get(prey_lane);
                // † This overwrites the alarm of an earlier predator.
                let sight = self.config.prey_sight;
                prey.alarmed.set(prey_lane, (position - eye.position).length_squared() < sight * sight);
                locked.set(lane, true);
                aim.set(
                    lane,
                    center_of_sightings.map_or(position, |center| {
                        position + (center - position) * self.predator_genes.herd_aim
                    }),
                );
                drift.set(lane, prey.body.stride.get(prey_lane));
            }
            self.predators[index].locked = locked;
            self.wander(index, alive & !locked);
            self.chase(index, aim, drift);
            self.correct_predators(index, aim, drift);
        }
    }

    #[inline(always)]
    fn wander(&mut self, index: usize, lanes: Mask<S>) {
        if !lanes.any() {
            return;
        }
        let body = &mut self.predators[index].body;
        self.stimuli.pull(lanes, -body.position, body.center_pull() * self.predator_genes.center);
        self.stimuli.add(lanes, body.heading, F32::splat(self.simd, self.predator_genes.heading));
        let choice = self.stimuli.choose(self.simd, body.rng, self.now);
        let speed =
            body.ordinary_speed(self.predator_spec, choice.share.max(self.predator_genes.cruise), self.now);
        body.speed = lanes.select(speed, body.speed);
        body.heading = lanes.select(choice.heading, body.heading);
    }

    /// Steers each locked predator at `aim`, leading a target that moves by `drift`.
    #[inline(always)]
    fn chase(&mut self, index: usize, aim: Vec2<S>, drift: Vec2<S>) {
        let Predator { body, locked } = &mut self.predators[index];
        let speed =
            body.speed_share().min(self.predator_genes.chase) * (CHASE * self.predator_spec.top_speed);
        let offset = aim - body.position;
        let distance = offset.length();
        let toward = offset * (1.0 / distance.max(TINY));
        let sin =
            (toward.cross(drift) * (self.predator_genes.lead / (speed * GRIP))).clamp(-MAX_LEAD, MAX_LEAD);
        let heading = toward.turned((1.0 - sin * sin).sqrt(), sin);
        body.speed = locked.select(speed, body.speed);
        body.heading = (*locked & distance.ge(TINY)).select(heading, body.heading);
    }
}
