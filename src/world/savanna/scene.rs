//! What a replay shows.

use super::body::{Body, BodySpec, GRIP, HOME_RADIUS};
use super::simulation::Simulation;
use super::targeting::RANGE;
use crate::policy::Side;
use crate::simd::{Point, Simd};
use crate::world::scene::{
    Agent, AgentSpec, Effect, Fate, Region, Scene, SceneSpec, Sense, Visible, around_centre,
};

impl<S: Simd> Visible for Simulation<S> {
    fn scene_spec(&self) -> SceneSpec {
        let prey_sight = Sense::all_round(self.config.prey_sight);
        let cone = Sense { range: self.config.predator_sight, degrees: self.config.predator_angle };
        SceneSpec {
            unit: "prey diameters",
            extent: around_centre(RANGE),
            stride: BodySpec::PREY.top_speed * GRIP,
            regions: vec![Region::disc("where food grows", Effect::Encloses, Point::ZERO, HOME_RADIUS)],
            prey: AgentSpec::new(BodySpec::PREY.radius, &["calm", "alarmed", "tired", "starved"], [prey_sight]),
            predators: AgentSpec::new(self.predator_spec.radius, &["roaming", "chasing", "tired"], [cone]),
        }
    }

    fn describe(&self, scene: &mut Scene) {
        let agent = |side, id, body: &Body<S>, lane| {
            Agent::flat(side, id, body.position.get(lane), body.heading.get(lane))
        };
        for (prey, lane) in self.prey.agents() {
            let knows = prey.alarmed.get(lane) && self.knows_locks();
            let states =
                [knows || prey.imagining.get(lane), prey.body.tired.get(lane), prey.starved.get(lane)];
            scene.agents.push(agent(Side::Prey, prey.number.get(lane), &prey.body, lane).in_state(states));
        }
        for (id, ((predator, lane), lock)) in (0..).zip(self.predators.agents().zip(&self.locks)) {
            let hunter = agent(Side::Predator, id, &predator.body, lane).after(lock.map(|lock| lock.prey));
            scene.agents.push(hunter.in_state([lock.is_some(), predator.body.tired.get(lane)]));
        }
        scene.food.extend(&self.food);
    }

    fn fate(&self, _: Side, id: u32) -> Fate {
        if self.counts.was_eaten(id) { Fate::EATEN } else { Fate::STARVED }
    }
}
