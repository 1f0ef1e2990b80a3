//! What a replay shows, and the words of its legend.

use super::body::{Body, BodySpec, GRIP, HOME_RADIUS};
use super::simulation::Simulation;
use super::targeting::RANGE;
use crate::policy::Side;
use crate::simd::{F32, Point, Simd};
use crate::world::scene::{
    Agent, AgentSpec, Effect, Fate, Region, Scene, SceneSpec, Sense, Term, Visible, around_centre, on_floor,
    term,
};

const TIRED: Term = term("tired", "is slow until its stamina returns");
const PREY_STATES: &[Term] = &[
    term("calm", "is not alarmed, tired or starved"),
    term("alarmed", "believes that it is a target"),
    TIRED,
    term("starved", "counts as dead, but plays on"),
];
const EATEN_AFTER_STARVING: Fate = Fate::AlreadyDead("eaten");
const PREY_FATES: &[(Fate, &str)] = &[
    (Fate::EATEN, "killed before it could starve"),
    (EATEN_AFTER_STARVING, "still counts as starved"),
    (Fate::STARVED, "went too long without a meal"),
];
const PREDATOR_STATES: &[Term] =
    &[term("roaming", "has no target"), term("chasing", "runs after its target"), TIRED];
const SIGHT: Term = term("sight", "its field of view");
const HOME: Term = term("where food grows", "animals may leave it");

impl<S: Simd> Visible for Simulation<S> {
    fn scene_spec(&self) -> SceneSpec {
        let prey = AgentSpec::new(BodySpec::PREY.radius, PREY_STATES, PREY_FATES)
            .with_sense(SIGHT, Sense::all_round(self.config.prey_sight));
        let cone = Sense { range: self.config.predator_sight, degrees: self.config.predator_angle };
        SceneSpec {
            unit: "prey diameters",
            extent: around_centre(RANGE),
            speed: BodySpec::PREY.top_speed * GRIP,
            regions: vec![Region::disc(HOME, Effect::Encloses, Point::ZERO, HOME_RADIUS)],
            prey: AgentSpec {
                dead_state: PREY_STATES.iter().position(|state| state.name == "starved"),
                ..prey
            },
            predators: AgentSpec::new(self.predator_spec.radius, PREDATOR_STATES, &[])
                .with_sense(SIGHT, cone),
        }
    }

    fn describe(&self, scene: &mut Scene) {
        let agent = |side, id, body: &Body<S>, lane| {
            Agent::flat(side, id, body.position.get(lane), body.heading.get(lane))
                .moving(on_floor(body.stride.get(lane)))
        };
        for (place, (prey, lane)) in self.prey.agents().enumerate() {
            let knows = (prey.alarmed & self.prey_team.genes(place / F32::<S>::WIDTH).knows_locks).get(lane);
            let states =
                [knows || prey.imagining.get(lane), prey.body.tired.get(lane), prey.starved.get(lane)];
            scene.agents.push(agent(Side::Prey, prey.number.get(lane), &prey.body, lane).in_state(states));
        }
        for (id, (predator, lane)) in (0..).zip(self.predators.agents()) {
            let target = predator.lock.target(lane);
            let hunter = agent(Side::Predator, id, &predator.body, lane).with_target(target);
            scene.agents.push(hunter.in_state([target.is_some(), predator.body.tired.get(lane)]));
        }
        scene.food.extend(&self.food);
    }

    fn fate(&self, _: Side, id: u32) -> Fate {
        match (self.counts.was_eaten(id), self.counts.has_starved(id)) {
            (true, true) => EATEN_AFTER_STARVING,
            (true, false) => Fate::EATEN,
            (false, _) => Fate::STARVED,
        }
    }
}
