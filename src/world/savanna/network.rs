//! What a network observes in the savanna, and how its actions correct the genes' rules.
//!
//! Directions are in the agent's own frame, ahead and to the left. Actions of zero change nothing.

use super::body::{Body, BodySpec, HOME_RADIUS};
use super::food;
use super::genes::Senses;
use super::predators::CHASE;
use super::prey::PREDATOR_MARGIN;
use super::simulation::Simulation;
use crate::policy::{LocalAxes, Nearby, NetworkSpec, signals};
use crate::simd::{F32, Lanes, Mask, Simd, TINY, Vec2};

pub const PREY_NETWORK: NetworkSpec = NetworkSpec { observations: PREY_OBSERVATIONS, actions: PREY_ACTIONS };
pub const PREDATOR_NETWORK: NetworkSpec =
    NetworkSpec { observations: PREDATOR_OBSERVATIONS, actions: PREDATOR_ACTIONS };

signals! {
    pub struct PreyObservation<S> in PREY_OBSERVATIONS {
        /// Steps since its last meal, from −1 at none to 1 at `mfi` or more
        fast,
        /// 1 once it has fasted too long
        starved,
        /// From −1 when empty to 1 when full
        stamina,
        /// 1 while it is tired
        tired,
        /// 1 while it is alarmed, if its senses can be
        alarmed,
        /// Offset to the centre, in home radii
        center_ahead,
        /// Its leftward part
        center_left,
        /// How near the nearest predator in sight is, from 0 at the edge of sight to 1
        threat,
        /// Directions to the predators in sight, weighted by nearness
        threat_ahead,
        /// Their leftward part
        threat_left,
        /// The same for those that it knows to have picked it
        hunter_ahead,
        /// Their leftward part
        hunter_left,
        /// How near the nearest food in sight is
        food,
        /// Directions to the food in sight, weighted by nearness
        food_ahead,
        /// Their leftward part
        food_left,
        /// Mean offset to the mates in sight, in ranges of sight
        mates_ahead,
        /// Its leftward part
        mates_left,
    }
}

signals! {
    pub struct PreyAction<S> in PREY_ACTIONS {
        /// Scales the stimuli from predators
        flight,
        /// Scales the stimuli from food
        food,
        /// Added to `appetite`, twice over
        appetite,
        /// Above 0, pushes it away from food that it does not seek
        shun,
        /// Scales the pull of the centre
        center,
        /// A stimulus of its own, as strong at 1 as `heading`
        ahead,
        /// Its leftward part
        left,
        /// Added to its speed, in top speeds, within its limit
        pace,
    }
}

signals! {
    pub struct PredatorObservation<S> in PREDATOR_OBSERVATIONS {
        /// From −1 when empty to 1 when full
        stamina,
        /// 1 while it is tired
        tired,
        /// 1 while it has a target
        locked,
        /// Offset to the centre, in home radii
        center_ahead,
        /// Its leftward part
        center_left,
        /// How near its aim is, from 0 at the edge of sight to 1
        aim,
        /// Direction to its aim
        aim_ahead,
        /// Its leftward part
        aim_left,
        /// Its target's movement, in the prey's top speeds
        drift_ahead,
        /// Its leftward part
        drift_left,
    }
}

signals! {
    pub struct PredatorAction<S> in PREDATOR_ACTIONS {
        /// The sine of an anticlockwise turn of its heading
        turn,
        /// Added to its speed, in top speeds, within its limit
        pace,
    }
}

impl<S: Simd> Body<S> {
    /// The parts of a vector that lie ahead and to the left.
    #[inline(always)]
    fn axes(&self, vector: Vec2<S>) -> (F32<S>, F32<S>) {
        LocalAxes::facing(self.heading).parts(vector)
    }

    #[inline(always)]
    fn stamina_signal(&self, spec: BodySpec) -> F32<S> {
        self.stamina * (2.0 / spec.full_stamina) - 1.0
    }
}

impl<S: Simd> Simulation<S> {
    /// `imagining` marks the prey that imagine a lock.
    #[inline(always)]
    pub fn observe_as_prey(&mut self, index: usize, imagining: Mask<S>) -> PreyObservation<S> {
        let (prey, senses, sight) = (&self.prey[index], self.prey_rules.senses, self.config.prey_sight);
        let (body, knows_locks) = (&prey.body, senses == Senses::Intention);
        let (mut threats, mut hunters, mut foods) =
            (Nearby::new(self.simd), Nearby::new(self.simd), Nearby::new(self.simd));
        for ((predator, lane), lock) in self.predators.agents().zip(&self.locks) {
            let (position, range) = (predator.body.position.get(lane), sight + PREDATOR_MARGIN);
            let sees = body.within(range, position) & (senses != Senses::Unaware);
            threats.add(sees, body.position.to(position), range);
            if let Some(lock) = lock.filter(|_| knows_locks) {
                hunters.add(sees & prey.number.eq(lock.prey), body.position.to(position), range);
            }
        }
        self.food_seen.clear();
        for &item in &self.food {
            let sees = self.sees_food(body, body.alive, item);
            foods.add(sees, body.position.to(item), sight + food::RADIUS);
            self.food_seen.push(sees);
        }
        let (center_ahead, center_left) = body.axes(body.position * (-1.0 / HOME_RADIUS));
        let (threat_ahead, threat_left) = body.axes(threats.directions);
        let (hunter_ahead, hunter_left) = body.axes(hunters.directions);
        let (food_ahead, food_left) = body.axes(foods.directions);
        let (mates_ahead, mates_left) = body.axes(self.mean_offset_to_mates(body) * (1.0 / sight.max(TINY)));
        let fast = (self.now.step as f32 - prey.last_meal.to_real()) * (2.0 / self.config.mfi as f32) - 1.0;
        PreyObservation {
            fast: fast.min(1.0),
            starved: prey.starved.pick(1.0, 0.0),
            stamina: body.stamina_signal(BodySpec::PREY),
            tired: body.tired.pick(1.0, 0.0),
            alarmed: (imagining | (prey.alarmed & knows_locks)).pick(1.0, 0.0),
            center_ahead,
            center_left,
            threat: threats.nearest,
            threat_ahead,
            threat_left,
            hunter_ahead,
            hunter_left,
            food: foods.nearest,
            food_ahead,
            food_left,
            mates_ahead,
            mates_left,
        }
    }

    #[inline(always)]
    fn mean_offset_to_mates(&self, body: &Body<S>) -> Vec2<S> {
        // The count starts below zero because each prey finds itself.
        let (mut offsets, mut count) = (Vec2::zero(self.simd), F32::splat(self.simd, -1.0));
        for (mate, lane) in self.prey.agents() {
            let position = mate.body.position.get(lane);
            let sees = body.within(self.config.prey_sight, position);
            offsets.add_where(sees, body.position.to(position));
            count += sees.pick(1.0, 0.0);
        }
        offsets * (1.0 / count.max(1.0))
    }

    /// Corrects the course that a block of predators has just set. Whom they lock on is never the network's choice.
    #[inline(always)]
    pub fn correct_predators(&mut self, index: usize, aim: Vec2<S>, drift: Vec2<S>) {
        let Some(network) = &mut self.predator_network else { return };
        let (locked, spec) = (self.predators[index].locked, self.predator_spec);
        let body = &mut self.predators[index].body;
        let offset = aim - body.position;
        let distance = offset.length().max(TINY);
        let (center_ahead, center_left) = body.axes(body.position * (-1.0 / HOME_RADIUS));
        let (aim_ahead, aim_left) = body.axes((offset * (1.0 / distance)).only(locked));
        let (drift_ahead, drift_left) = body.axes(drift * (1.0 / BodySpec::PREY.top_speed));
        let observation = PredatorObservation {
            stamina: body.stamina_signal(spec),
            tired: body.tired.pick(1.0, 0.0),
            locked: locked.pick(1.0, 0.0),
            center_ahead,
            center_left,
            aim: (1.0 - distance * (1.0 / (self.config.predator_sight + BodySpec::PREY.radius))).only(locked),
            aim_ahead,
            aim_left,
            drift_ahead,
            drift_left,
        };
        let PredatorAction { turn, pace } = network.run(self.simd, &observation);
        let limit = body.speed_share() * locked.pick(CHASE * spec.top_speed, spec.top_speed);
        body.heading = body.heading.turned((1.0 - turn * turn).sqrt(), turn);
        body.speed = (body.speed + pace * spec.top_speed).max(0.0).min(limit);
    }
}
