//! What a replay shows.

use super::body::{Boid, Exit, PREDATOR_RADIUS, PREY_RADIUS, TOP_SPEED};
use super::obstacles::{TARGET, TARGET_RADIUS};
use super::simulation::Simulation;
use super::start::FIELD;
use crate::policy::Side;
use crate::simd::Simd;
use crate::world::scene::{
    Agent, AgentSpec, Effect, Fate, Region, Scene, SceneSpec, Sense, Visible, on_floor,
};

impl<S: Simd> Visible for Simulation<S> {
    fn scene_spec(&self) -> SceneSpec {
        let obstacles = self.obstacles.iter();
        let obstacles = obstacles.map(|one| Region::disc("obstacle", Effect::Blocks, one.centre, one.radius));
        SceneSpec {
            unit: "prey diameters",
            extent: FIELD.map(on_floor),
            stride: TOP_SPEED,
            regions: obstacles
                .chain([Region::disc("target", Effect::Attracts, TARGET, TARGET_RADIUS)])
                .collect(),
            prey: AgentSpec::new(PREY_RADIUS, &["flying", "alarmed"], [Sense::all_round(self.prey.sight)]),
            predators: AgentSpec::new(
                PREDATOR_RADIUS,
                &["hunting"],
                [Sense::all_round(self.predators.sight)],
            ),
        }
    }

    fn describe(&self, scene: &mut Scene) {
        let agent = |side, boid: Boid| Agent::flat(side, boid.number, boid.position, boid.velocity);
        for boid in self.prey.bodies.boids() {
            scene.agents.push(agent(Side::Prey, boid).in_state([self.prey.is_alarmed(boid.number)]));
        }
        scene.agents.extend(self.predators.bodies.boids().map(|boid| agent(Side::Predator, boid)));
    }

    fn fate(&self, side: Side, id: u32) -> Fate {
        match (side, side.arrange(&self.prey.bodies, &self.predators.bodies).0.exit(id)) {
            (_, Exit::Crashed) => Fate::Died("crashed"),
            (Side::Prey, Exit::Collided) => Fate::Killed("caught"),
            (Side::Predator, Exit::Collided) => Fate::Died("rammed"),
            (_, Exit::Home) => Fate::Left("home"),
        }
    }
}
