//! What a replay shows, and the words of its legend.

use super::body::{Boid, Exit, PREDATOR_RADIUS, PREY_RADIUS, TOP_SPEED};
use super::obstacles::{TARGET, TARGET_RADIUS};
use super::simulation::Simulation;
use super::start::FIELD;
use crate::policy::Side;
use crate::simd::Simd;
use crate::world::scene::{
    Agent, AgentSpec, Effect, Fate, Region, Scene, SceneSpec, Sense, Term, Visible, on_floor, term,
};

const CAUGHT: Fate = Fate::Killed("caught");
const RAMMED: Fate = Fate::Killed("rammed");
const CRASHED: Fate = Fate::Died("crashed");
const HOME: Fate = Fate::Left("home");

const PREY_STATES: &[Term] =
    &[term("flying", "makes for the target"), term("alarmed", "reacts to a predator in sight")];
const PREY_FATES: &[(Fate, &str)] = &[
    (CAUGHT, "destroyed by a predator"),
    (CRASHED, "destroyed by an obstacle"),
    (HOME, "reached the target"),
];
const PREDATOR_STATES: &[Term] = &[term("hunting", "tries to ram a prey")];
const PREDATOR_FATES: &[(Fate, &str)] =
    &[(RAMMED, "destroyed along with a prey"), (CRASHED, "hit an obstacle or the target")];
const SIGHT: Term = term("sight", "sees others this far");
const OBSTACLE: Term = term("obstacle", "destroys whoever touches it");
const TARGET_AREA: Term = term("target", "the prey's home, deadly to predators");

impl<S: Simd> Visible for Simulation<S> {
    fn scene_spec(&self) -> SceneSpec {
        let obstacles = self.obstacles.iter();
        let obstacles =
            obstacles.map(|one| Region::disc(OBSTACLE, Effect::Blocks, one.centre.get(0), one.radius.get(0)));
        SceneSpec {
            unit: "prey diameters",
            extent: FIELD.map(on_floor),
            speed: TOP_SPEED,
            regions: obstacles
                .chain([Region::disc(TARGET_AREA, Effect::Attracts, TARGET, TARGET_RADIUS)])
                .collect(),
            prey: AgentSpec::new(PREY_RADIUS, PREY_STATES, PREY_FATES)
                .with_sense(SIGHT, Sense::all_round(self.prey.sight)),
            predators: AgentSpec::new(PREDATOR_RADIUS, PREDATOR_STATES, PREDATOR_FATES)
                .with_sense(SIGHT, Sense::all_round(self.predators.sight)),
        }
    }

    fn describe(&self, scene: &mut Scene) {
        let agent = |side, boid: Boid| {
            Agent::flat(side, boid.number, boid.position, boid.velocity).moving(on_floor(boid.velocity))
        };
        for boid in self.prey.bodies.boids(0) {
            scene.agents.push(agent(Side::Prey, boid).in_state([self.prey.is_alarmed(boid.number)]));
        }
        scene.agents.extend(self.predators.bodies.boids(0).map(|boid| agent(Side::Predator, boid)));
    }

    fn fate(&self, side: Side, id: u32) -> Fate {
        match (side, side.arrange(&self.prey.bodies, &self.predators.bodies).0.exit(0, id as usize)) {
            (_, Some(Exit::Crashed) | None) => CRASHED,
            (Side::Prey, Some(Exit::Collided)) => CAUGHT,
            (Side::Predator, Some(Exit::Collided)) => RAMMED,
            (_, Some(Exit::Home)) => HOME,
        }
    }
}
