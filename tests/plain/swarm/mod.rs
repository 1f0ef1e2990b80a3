//! The swarm, one agent at a time. `docs/swarm.md` gives the rules.

mod boid;
mod clusters;
mod predator;
mod prey;

use redqueen::{Episode, Outcome, Result, Side, Spec, World};

use super::chance::Chance;
use super::share_catch;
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
            sky.flown[0] += sky.prey.iter().map(|prey| prey.boid.velocity.length()).sum::<f64>();
            sky.flown[1] += sky.predators.iter().map(|predator| predator.velocity.length()).sum::<f64>();
            sky.collide();
            sky.step += 1.0;
        }
        let metrics = [
            sky.home.iter().sum::<f64>() / prey,
            sky.step,
            sky.caught / prey,
            sky.crashed / prey,
            sky.flown[0] / prey,
        ];
        let of_predator = (!sky.catches.is_empty()).then(|| sky.flown[1] / sky.catches.len() as f64);
        Ok(Outcome::new(metrics.map(Some).into_iter().chain([of_predator]), agent_steps)
            .with_agents(Side::Prey, sky.home)
            .with_agents(Side::Predator, sky.catches))
    }
}

struct Sky {
    /// By number.
    prey_rules: Vec<PreyRules>,
    predator_rules: Vec<PredatorRules>,
    chance: Chance,
    step: f64,
    obstacles: Vec<Obstacle>,
    prey: Vec<Prey>,
    predators: Vec<Boid>,
    /// By number, 1 for a prey that is home.
    home: Vec<f64>,
    catches: Vec<f64>,
    caught: f64,
    crashed: f64,
    /// By all the prey, and by all the predators.
    flown: [f64; 2],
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
            prey_rules: episode
                .agents(Side::Prey)
                .iter()
                .map(|policy| PreyRules::new(policy, setting("prey_sight")))
                .collect(),
            predator_rules: episode
                .agents(Side::Predator)
                .iter()
                .map(|policy| PredatorRules::new(policy, setting("predator_sight")))
                .collect(),
            obstacles: (0..setting("obstacles") as usize).map(obstacle).collect(),
            chance,
            step: 0.0,
            prey,
            predators,
            home: vec![0.0; setting("prey") as usize],
            catches: vec![0.0; setting("predators") as usize],
            caught: 0.0,
            crashed: 0.0,
            flown: [0.0; 2],
        }
    }

    fn flock(&self) -> Vec<Boid> {
        self.prey.iter().map(|prey| prey.boid).collect()
    }

    fn fly(&mut self) {
        let before = self.flock();
        for prey in &mut self.prey {
            let rules = &self.prey_rules[prey.boid.number];
            let velocity = rules.steer(prey, &before, &self.predators, &self.obstacles, self.step);
            let jump = rules.look(prey, &self.predators, self.step, &mut self.chance);
            prey.boid.fly(velocity + jump);
        }
        let most = self.predator_rules.first().map_or(1, |first| first.clusters);
        let (clusters, before) = (clusters::split(&self.flock(), most), self.predators.clone());
        for predator in &mut self.predators {
            predator.fly(self.predator_rules[predator.number].steer(
                predator,
                &before,
                &clusters,
                &self.obstacles,
            ));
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
        for prey in flock.iter().filter(|prey| touches(prey, &self.predators)) {
            let catchers = self.predators.iter().filter(|predator| touches(predator, &[*prey]));
            share_catch(&mut self.catches, &Vec::from_iter(catchers.map(|predator| predator.number)));
        }
        self.caught += remove(&mut self.prey, |prey| touches(&prey.boid, &self.predators));
        remove(&mut self.predators, |predator| touches(predator, &flock));
        for prey in self.prey.extract_if(.., |prey| prey.boid.position.is_within(3.5, TARGET)) {
            self.home[prey.boid.number] = 1.0;
        }
    }
}

/// Returns the number that left.
fn remove<T>(agents: &mut Vec<T>, leaves: impl Fn(&T) -> bool) -> f64 {
    let before = agents.len();
    agents.retain(|agent| !leaves(agent));
    (before - agents.len()) as f64
}
