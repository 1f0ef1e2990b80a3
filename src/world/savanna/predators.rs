//! How predators eat and steer.

use super::body::{Body, BodySpec, Embodied, GRIP, HOME_RADIUS, any_within, first_within};
use super::genes::PredatorGenes;
use super::network::{PredatorAction, PredatorObservation};
use super::simulation::Simulation;
use super::targeting::{Aim, Lock};
use crate::world::prelude::*;

/// † A predator eats a prey this near.
const REACH: f32 = 1.42;
/// The chasing speed, as a share of the top speed.
const CHASE: f32 = 2.0 / 3.0;
/// Ours. The sine of the widest angle by which a predator leads its target.
const MAX_LEAD: f32 = 0.7;

block! {
    pub struct Predator<S> {
        pub body: Body<S>,
        pub lock: Lock<S>,
        pub network_state: NetworkState<S>,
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

impl<S: Simd> Decides<S, OfPredators> for Simulation<S> {
    type Genes = PredatorGenes;
    type Percept = Aim<S>;
    type Observation = PredatorObservation<S>;
    type Action = PredatorAction<S>;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.predators.len()
    }

    #[inline(always)]
    fn agents(&self, block: usize) -> (Mask<S>, U32<S>) {
        (self.predators[block].body.alive, Layout::Agents.numbers(self.simd, block))
    }

    #[inline(always)]
    fn team_lanes(&mut self, block: usize) -> (&mut TeamLanes<S, PredatorGenes>, &mut NetworkState<S>) {
        (&mut self.predator_team, &mut self.predators[block].network_state)
    }

    #[inline(always)]
    fn sense(&mut self, block: usize, recorder: &mut Recorder<'_>) -> Aim<S> {
        self.choose_targets(block, recorder)
    }

    #[inline(always)]
    fn follow_genes(&mut self, block: usize, &aim: &Aim<S>, direct: Mask<S>) {
        self.wander(block, !direct);
        self.chase(block, aim, !direct);
    }

    #[inline(always)]
    fn observe(&mut self, block: usize, &aim: &Aim<S>) -> PredatorObservation<S> {
        self.observe_as_predator(block, aim)
    }

    #[inline(always)]
    fn act(&mut self, block: usize, _: &Aim<S>, control: Control<S, PredatorAction<S>>) {
        if let Some(action) = control.action {
            let body = &mut self.predators[block].body;
            body.speed = body.speed.only(!control.direct);
            self.correct_predators(block, action);
        }
    }
}

impl<S: Simd> Simulation<S> {
    #[inline(always)]
    pub fn predators_commit(&mut self) {
        let top_speed = self.predator_spec.top_speed;
        for predator in self.predators.iter_mut() {
            // † A chase tires it from a lower speed.
            predator.body.update_stamina(
                self.predator_spec,
                predator.lock.exists.pick(top_speed / 3.0, top_speed / 2.0),
            );
            predator.body.commit(self.predator_spec);
        }
    }

    #[inline(always)]
    pub fn eat(&mut self) {
        let positions = (0..self.predators.count()).map(|number| self.eye(number).position);
        if !any_within(self.simd, &self.prey, REACH, positions) {
            return;
        }
        for number in 0..self.predators.count() {
            let position = self.eye(number).position;
            while let Some(place) = first_within(&self.prey, REACH, position) {
                let (prey, lane) = self.prey.at(place);
                self.counts.eaten(prey.number.get(lane), self.now.step);
                self.catches.join(number);
                self.catches.share();
                self.remove_prey(place);
            }
        }
    }

    #[inline(always)]
    pub fn end_alarms(&mut self) {
        for prey in self.prey.iter_mut() {
            prey.alarmed = Mask::zero(self.simd);
        }
    }

    #[inline(always)]
    fn wander(&mut self, index: usize, lanes: Mask<S>) {
        let Predator { body, lock, .. } = &mut self.predators[index];
        let (lanes, genes) = (lanes & body.alive & !lock.exists, self.predator_team.genes(index));
        if !lanes.any() {
            return;
        }

        self.stimuli.pull(lanes, -body.position, body.center_pull() * genes.center);
        self.stimuli.add(lanes, body.heading, genes.heading);
        let choice = self.stimuli.choose(self.simd, body.rng, self.now);
        let speed = body.ordinary_speed(self.predator_spec, choice.share.max(genes.cruise), self.now);
        body.speed = lanes.select(speed, body.speed);
        body.heading = lanes.select(choice.heading, body.heading);
    }

    /// Steers each locked predator in these `lanes` at its aim, or ahead of it.
    #[inline(always)]
    fn chase(&mut self, index: usize, aim: Aim<S>, lanes: Mask<S>) {
        let genes = self.predator_team.genes(index);
        let Predator { body, lock, .. } = &mut self.predators[index];
        let speed = body.speed_share().min(genes.chase) * (CHASE * self.predator_spec.top_speed);
        let offset = aim.point - body.position;
        let distance = offset.length();
        let toward = offset * (1.0 / distance.max(TINY));
        let (leads, mut heading) = (genes.lead.gt(0.0), toward);
        if leads.any() {
            let sin = (toward.cross(aim.drift) * (genes.lead / (speed * GRIP))).clamp(-MAX_LEAD, MAX_LEAD);
            heading = leads.select(toward.turned((1.0 - sin * sin).sqrt(), sin), toward);
        }
        body.speed = (lanes & lock.exists).select(speed, body.speed);
        body.heading = (lanes & lock.exists & distance.ge(TINY)).select(heading, body.heading);
    }

    #[inline(always)]
    fn observe_as_predator(&self, index: usize, aim: Aim<S>) -> PredatorObservation<S> {
        let Predator { body, lock, .. } = &self.predators[index];
        let (axes, offset) = (body.axes(), aim.point - body.position);
        let distance = offset.length().max(TINY);
        PredatorObservation {
            stamina: body.stamina_signal(self.predator_spec),
            tired: body.tired.pick(1.0, 0.0),
            locked: lock.exists.pick(1.0, 0.0),
            center: axes.local(body.position * (-1.0 / HOME_RADIUS)),
            aim: (1.0 - distance * (1.0 / (self.config.predator_sight + BodySpec::PREY.radius)))
                .only(lock.exists),
            to_aim: axes.local((offset * (1.0 / distance)).only(lock.exists)),
            drift: axes.local(aim.drift * (1.0 / BodySpec::PREY.top_speed)),
        }
    }

    /// Corrects the course that a block of predators has just set.
    #[inline(always)]
    fn correct_predators(&mut self, index: usize, PredatorAction { turn, pace }: PredatorAction<S>) {
        let (Predator { body, lock, .. }, top_speed) =
            (&mut self.predators[index], self.predator_spec.top_speed);
        let limit = body.speed_share() * lock.exists.pick(CHASE * top_speed, top_speed);
        body.heading = body.heading.turned((1.0 - turn * turn).sqrt(), turn);
        body.speed = (body.speed + pace * top_speed).max(0.0).min(limit);
    }
}
