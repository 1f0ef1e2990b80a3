//! The swarm, one agent at a time. `docs/swarm.md` gives the rules.

mod boid;
mod clusters;
mod predator;
mod prey;

use redqueen::{Episode, Outcome, Result, Spec, World};

use super::chance::Chance;
use super::vector::Vector;
use boid::Boid;
use predator::PredatorRules;
use prey::{Prey, PreyRules};

const TARGET: Vector = Vector { x: 10.0, y: 25.0 };

struct Obstacle {
    centre: Vector,
    radius: f64,
}

impl Obstacle {
    /// The distance from its surface.
    fn gap(&self, point: Vector) -> f64 {
        (point - self.centre).length() - self.radius
    }
}

pub struct Swarm;

impl World for Swarm {
    fn spec(&self) -> &'static Spec {
        super::tuned("swarm").spec()
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let mut sky = Sky::new(episode);
        let (steps, prey) = (episode.settings().get("steps").unwrap(), sky.prey.len() as f64);
        let mut agent_steps = 0;
        while sky.step < steps && !sky.prey.is_empty() {
            episode.keep_going()?;
            agent_steps += (sky.prey.len() + sky.predators.len()) as u64;
            sky.fly();
            sky.collide();
            sky.step += 1.0;
        }
        let metrics = [sky.home / prey, sky.step, sky.caught / prey, sky.crashed / prey];
        Ok(Outcome::new(metrics.map(Some), agent_steps))
    }
}

struct Sky {
    prey_rules: PreyRules,
    predator_rules: PredatorRules,
    chance: Chance,
    step: f64,
    obstacles: Vec<Obstacle>,
    prey: Vec<Prey>,
    predators: Vec<Boid>,
    home: f64,
    caught: f64,
    crashed: f64,
}

impl Sky {
    fn new(episode: &Episode<'_>) -> Self {
        let setting = |name| episode.settings().get(name).expect(name);
        let mut chance = Chance::new(episode.seed());
        let mut side = |name, x, y| -> Vec<Boid> {
            (0..setting(name) as usize)
                .map(|number| Boid::near(number, Vector { x, y }, &mut chance))
                .collect()
        };
        let prey = side("prey", 80.0, 30.0).into_iter().map(Prey::new).collect();
        let predators = side("predators", 10.0, -7.5);
        let obstacle = |_| Obstacle {
            centre: Vector { x: 17.5 + 52.5 * chance.uniform(), y: 50.0 * chance.uniform() },
            radius: 1.0 + chance.uniform(),
        };
        Self {
            prey_rules: PreyRules::new(episode.prey(), setting("prey_sight")),
            predator_rules: PredatorRules::new(episode.predator(), setting("predator_sight")),
            obstacles: (0..setting("obstacles") as usize).map(obstacle).collect(),
            chance,
            step: 0.0,
            prey,
            predators,
            home: 0.0,
            caught: 0.0,
            crashed: 0.0,
        }
    }

    fn flock(&self) -> Vec<Boid> {
        self.prey.iter().map(|prey| prey.boid).collect()
    }

    fn fly(&mut self) {
        let before = self.flock();
        for prey in &mut self.prey {
            let velocity = self.prey_rules.steer(prey, &before, &self.predators, &self.obstacles, self.step);
            let jump = self.prey_rules.look(prey, &self.predators, self.step, &mut self.chance);
            prey.boid.fly(velocity + jump);
        }
        let (clusters, before) =
            (clusters::split(&self.flock(), self.predator_rules.clusters), self.predators.clone());
        for predator in &mut self.predators {
            predator.fly(self.predator_rules.steer(predator, &before, &clusters, &self.obstacles));
        }
    }

    fn collide(&mut self) {
        let hits =
            |boid: &Boid, radius| self.obstacles.iter().any(|obstacle| obstacle.gap(boid.position) < radius);
        self.crashed += remove(&mut self.prey, |prey| hits(&prey.boid, 0.5));
        remove(&mut self.predators, |predator| {
            hits(predator, 0.25) || predator.position.is_within(4.0, TARGET)
        });
        let touches = |one: &Boid, others: &[Boid]| {
            others.iter().any(|other| one.position.is_within(0.75, other.position))
        };
        let flock = self.flock();
        self.caught += remove(&mut self.prey, |prey| touches(&prey.boid, &self.predators));
        remove(&mut self.predators, |predator| touches(predator, &flock));
        self.home += remove(&mut self.prey, |prey| prey.boid.position.is_within(3.5, TARGET));
    }
}

/// Returns the number that left.
fn remove<T>(agents: &mut Vec<T>, leaves: impl Fn(&T) -> bool) -> f64 {
    let before = agents.len();
    agents.retain(|agent| !leaves(agent));
    (before - agents.len()) as f64
}
