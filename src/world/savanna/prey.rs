//! What prey sense, and how they steer.

use super::body::{Body, BodySpec, Embodied, HOME_RADIUS};
use super::food;
use super::genes::PreyGenes;
use super::network::{PreyAction, PreyObservation};
use super::simulation::Simulation;
use super::stimuli::Bearing;
use crate::world::prelude::*;

/// † A prey sees a predator whose centre is this far beyond its sight.
const PREDATOR_MARGIN: f32 = 0.66;
/// Ours. With `steering`, the length of a push of 1 beside the drawn heading. Above 1, it can overrule any draw.
const STEERING: f32 = 1.2;

block! {
    pub struct Prey<S> {
        pub body: Body<S>,
        /// Its place at the start.
        pub number: U32<S>,
        pub satiety: F32<S>,
        pub last_meal: U32<S>,
        pub starved: Mask<S>,
        /// Whether a predator raised its alarm in the last step.
        pub alarmed: Mask<S>,
        pub saw_predator: Mask<S>,
        /// Steps left of a burst.
        pub burst: F32<S>,
        pub imagining: Mask<S>,
        pub imagined_hunter: U32<S>,
        /// Steps left of the imagined lock.
        pub imagined_for: F32<S>,
        pub network_state: NetworkState<S>,
    }
}

impl<S: Simd> Embodied<S> for Prey<S> {
    #[inline(always)]
    fn body(&self) -> &Body<S> {
        &self.body
    }

    #[inline(always)]
    fn body_mut(&mut self) -> &mut Body<S> {
        &mut self.body
    }
}

/// Away from something in the unit direction `toward`, turned by `sidestep` to the side on which the centre lies.
#[inline(always)]
fn flight<S: Simd>(sidestep: Vec2<S>, position: Vec2<S>, toward: Vec2<S>) -> Vec2<S> {
    let sin = toward.cross(position).gt(0.0).pick(sidestep.y, -sidestep.y);
    (-toward).turned(sidestep.x, sin)
}

/// Which prey see a predator, and which have cause to sprint.
struct Danger<S: Simd> {
    seen: Mask<S>,
    urgent: Mask<S>,
}

impl<S: Simd> Decides<S, OfPrey> for Simulation<S> {
    type Genes = PreyGenes;
    /// The prey that imagine a lock.
    type Percept = Mask<S>;
    type Observation = PreyObservation<S>;
    type Action = PreyAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.prey.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (self.prey[block].body.alive, self.prey[block].number)
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PreyGenes>, &mut NetworkState<S>) {
        (&mut self.prey_team, &mut self.prey[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, _: &mut Recorder<'_>) -> Mask<S> {
        self.imagine(block)
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, &imagining: &Mask<S>) -> PreyObservation<S> {
        self.observe_as_prey(block, imagining)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, &imagining: &Mask<S>, control: Control<S, PreyAction<S>>) {
        let heading = self.prey[block].body.heading;
        if !control.direct.all() {
            self.weigh_stimuli(block, imagining, control.action);
        }
        if let Some(action) = control.direct_action() {
            steer_directly(&mut self.prey[block].body, control.direct, heading, &action);
        }
    }
}

/// A prey in these `lanes` turns from its old `heading` to face its push, if it has one, and moves at its pace.
#[inline(always)]
fn steer_directly<S: Simd>(body: &mut Body<S>, lanes: Mask<S>, heading: Vec2<S>, action: &PreyAction<S>) {
    let push = LocalAxes::facing(heading).world(action.push);
    body.heading = lanes.select(push.length_squared().gt(TINY).select(push.unit(), heading), body.heading);
    body.speed =
        lanes.select(action.pace.max(0.0).min(body.speed_share()) * BodySpec::PREY.top_speed, body.speed);
}

impl<S: Simd> Simulation<S> {
    /// The rules of the genes, as an `action` may correct them.
    #[inline(always)]
    fn weigh_stimuli(&mut self, block: usize, imagining: Mask<S>, action: Option<PreyAction<S>>) {
        let (action, push) = match action {
            None => (PreyAction::zero(self.simd), None),
            Some(action) => (action, Some(action.push)),
        };
        let danger = self.watch_predators(block, gain(action.flight));
        self.flee_imagined_locks(block, gain(action.flight));
        self.seek_center(block, danger.seen, gain(action.center));
        self.seek_food(block, &action);
        if self.prey_team.genes(block).heeds_mates.any() {
            self.follow_mates(block, danger.seen);
        }
        self.set_course(block, danger.urgent | imagining, push, action.pace);
    }

    #[inline(always)]
    pub fn prey_commit(&mut self) {
        self.food_in_sight.clear();
        for prey in self.prey.iter_mut() {
            prey.body.update_stamina(BodySpec::PREY, F32::splat(self.simd, BodySpec::PREY.top_speed / 2.0));
            prey.body.commit(BodySpec::PREY);
        }
    }

    /// Returns the prey that imagine a lock.
    #[inline(always)]
    fn imagine(&mut self, index: usize) -> Mask<S> {
        if let Some(imagined_locks) = &self.imagined_locks {
            let lanes = self.prey_team.genes(index).imagines_locks;
            imagined_locks.update(&mut self.prey[index], lanes, self.predators.count(), self.now);
        }
        self.prey[index].imagining
    }

    /// What a block of prey tells its network. `imagining` marks those that imagine a lock.
    #[inline(always)]
    fn observe_as_prey(&mut self, index: usize, imagining: Mask<S>) -> PreyObservation<S> {
        self.look_for_food(index, self.prey[index].body.alive);
        let (prey, sight, genes) = (&self.prey[index], self.config.prey_sight, self.prey_team.genes(index));
        let (body, axes) = (&prey.body, prey.body.axes());
        let (mut threats, mut hunters, mut foods) =
            (Nearby::new(self.simd), Nearby::new(self.simd), Nearby::new(self.simd));
        for (predator, lane) in self.predators.agents() {
            let (position, range) = (predator.body.position.get(lane), sight + PREDATOR_MARGIN);
            let sees = body.within(range, position) & genes.sees_predators;
            threats.add(sees, body.position.to(position), range);
            if let Some(target) = predator.lock.target(lane) {
                hunters.add(
                    sees & genes.knows_locks & prey.number.eq(target),
                    body.position.to(position),
                    range,
                );
            }
        }
        for item in self.food_in_sight.of(index) {
            foods.add(item.lanes, item.offset, sight + food::RADIUS);
        }
        let fast = (self.now.step as f32 - prey.last_meal.to_real()) * (2.0 / self.config.mfi as f32) - 1.0;
        PreyObservation {
            fast: fast.min(1.0),
            starved: prey.starved.pick(1.0, 0.0),
            stamina: body.stamina_signal(BodySpec::PREY),
            tired: body.tired.pick(1.0, 0.0),
            alarmed: (imagining | (prey.alarmed & genes.knows_locks)).pick(1.0, 0.0),
            center: axes.local(body.position * (-1.0 / HOME_RADIUS)),
            threat: threats.nearest,
            to_threat: axes.local(threats.directions),
            hunter: axes.local(hunters.directions),
            food: foods.nearest,
            to_food: axes.local(foods.directions),
            mates: axes.local(self.mean_offset_to_mates(body) * (1.0 / sight.max(TINY))),
        }
    }

    #[inline(always)]
    fn watch_predators(&mut self, index: usize, gain: F32<S>) -> Danger<S> {
        let (prey, genes) = (&self.prey[index], self.prey_team.genes(index));
        let mut danger = Danger { seen: Mask::zero(self.simd), urgent: prey.alarmed & genes.knows_locks };
        if !genes.sees_predators.any() {
            return danger;
        }
        for (predator, lane) in self.predators.agents() {
            let position = predator.body.position.get(lane);
            let sees =
                prey.body.within(self.config.prey_sight + PREDATOR_MARGIN, position) & genes.sees_predators;
            if !sees.any() {
                continue;
            }
            let Bearing { toward, distance, nearness } =
                Bearing::new(prey.body.position.to(position), self.config.prey_sight);
            danger.seen |= sees;
            danger.urgent |= sees & distance.lt(genes.panic_distance);
            let mut direction = flight(genes.sidestep_turn, prey.body.position, toward);
            let mut strength = genes.predator;
            if let Some(target) = predator.lock.target(lane) {
                let hunted = genes.knows_locks & prey.number.eq(target);
                let is_willing = genes.knows_locks & genes.distract.gt(0.0);
                let distracts = is_willing & !hunted & !prey.body.tired & distance.gt(genes.turn_back);
                direction = distracts.select(toward, direction);
                strength = hunted.pick(genes.targeting, distracts.pick(genes.distract, strength));
            }
            self.stimuli.add(sees, direction, strength * nearness * gain);
        }
        danger
    }

    #[inline(always)]
    fn flee_imagined_locks(&mut self, index: usize, gain: F32<S>) {
        let (prey, genes) = (&self.prey[index], self.prey_team.genes(index));
        if !prey.imagining.any() {
            return;
        }
        for (number, (predator, lane)) in self.predators.agents().enumerate() {
            let (fears, position) =
                (prey.imagining & prey.imagined_hunter.eq(number as u32), prey.body.position);
            if fears.any() {
                let bearing =
                    Bearing::new(position.to(predator.body.position.get(lane)), self.config.prey_sight);
                let strength = bearing.nearness * genes.targeting * gain;
                self.stimuli.add(fears, flight(genes.sidestep_turn, position, bearing.toward), strength);
            }
        }
    }

    #[inline(always)]
    fn seek_center(&mut self, index: usize, sees_predator: Mask<S>, gain: F32<S>) {
        let body = &self.prey[index].body;
        let strength = body.center_pull() * self.prey_team.genes(index).center * gain;
        self.stimuli.pull(body.alive & !sees_predator, -body.position, strength);
    }

    #[inline(always)]
    fn set_course(&mut self, index: usize, sprints: Mask<S>, push: Option<Vec2<S>>, pace: F32<S>) {
        let (body, genes) = (&mut self.prey[index].body, self.prey_team.genes(index));
        self.stimuli.add(body.alive, body.heading, genes.heading);
        let (mut steers, mut steer) = (Mask::zero(self.simd), Vec2::zero(self.simd));
        if let Some(push) = push {
            let push = body.axes().world(push);
            steers = self.prey_team.steering(index) & push.length_squared().gt(0.0);
            steer = push * STEERING;
            self.stimuli.pull(body.alive & !steers, push, push.length() * genes.heading);
        }
        let choice = self.stimuli.choose(self.simd, body.rng, self.now);
        let (top_speed, speed_share) = (BodySpec::PREY.top_speed, body.speed_share());
        let ordinary = body.ordinary_speed(BodySpec::PREY, choice.share.max(genes.cruise), self.now);
        let speed = sprints.select(speed_share.min(genes.sprint) * top_speed, ordinary);
        body.speed = (speed + pace * top_speed).max(0.0).min(speed_share * top_speed);
        body.heading = choice.heading;
        if steers.any() {
            let sum = choice.heading + steer;
            body.heading = (steers & sum.length_squared().gt(TINY)).select(sum.unit(), choice.heading);
        }
    }
}
