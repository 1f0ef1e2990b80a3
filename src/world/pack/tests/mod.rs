//! The rules one by one, on small scenes whose outcomes are worked out by hand.

mod decisions;
mod movement;
mod network;

use super::Pack;
use super::body::State::{self, Collect, Eat, Escape, Formation, Hunt, Stalk, Store, Wander};
use super::genes::{PredatorGenes, PreyGenes};
use super::metrics::Metrics;
use super::network::{PREDATOR_NETWORK, PREY_NETWORK};
use super::settings::Config;
use super::simulation::Simulation;
use super::start::Start;
use crate::policy::{Inference, Side};
use crate::simd::{InstructionSet, Kernel, Mask, Point, Simd};
use crate::world::play::Stepped;
use crate::world::{Settings, World};

type Spot = (f32, f32);

/// A wolf that is out of everyone's sight.
const AFAR: Spot = (-4.0, 0.0);

/// Agents at rest that wander along the x axis and never turn. The nest is at (0, 3).
#[derive(Clone, Default)]
struct Scene {
    wolves: Vec<(Spot, State)>,
    prey: Vec<(Spot, State)>,
    obstacles: Vec<Spot>,
    food: Vec<Spot>,
    /// Settings and genes, by name.
    changes: Vec<(&'static str, f64)>,
    steps: u32,
    /// Whether both sides have a network that corrects nothing.
    probed: bool,
}

#[derive(Debug)]
struct Snapshot {
    state: State,
    position: Point,
    command: Point,
    wander: Point,
}

struct After {
    wolves: Vec<Snapshot>,
    prey: Vec<Snapshot>,
    food: Vec<Point>,
    metrics: Metrics,
    /// The last inputs of the alpha's network, and of the first prey's.
    inputs: [Option<Vec<f32>>; 2],
}

fn scene(wolves: &[(Spot, State)], prey: &[(Spot, State)]) -> Scene {
    Scene { wolves: wolves.to_vec(), prey: prey.to_vec(), steps: 1, ..Scene::default() }
}

fn config(changes: &[(&str, f64)]) -> Config {
    let known = changes.iter().filter(|(name, _)| Settings::new(&Pack).get(name).is_some());
    Config::read(
        known.fold(Settings::new(&Pack), |all, (name, value)| all.with(name, value).unwrap()).values(),
    )
}

fn points(spots: impl IntoIterator<Item = Spot>) -> Vec<Point> {
    spots.into_iter().map(|(x, y)| Point::new(x, y)).collect()
}

#[track_caller]
fn assert_at(point: Point, (x, y): Spot) {
    assert!((point - Point::new(x, y)).length() < 1e-4, "{point:?} is not ({x}, {y})");
}

impl Scene {
    fn with(mut self, name: &'static str, value: f64) -> Self {
        self.changes.push((name, value));
        self
    }

    fn genes(&self, side: Side) -> Vec<f64> {
        let change = |name| self.changes.iter().find(|change| change.0 == name).map(|change| change.1);
        Pack.spec()
            .role(side)
            .species
            .genes
            .iter()
            .map(|gene| change(gene.name).unwrap_or(gene.default))
            .collect()
    }

    fn play(self) -> After {
        InstructionSet::from_environment().unwrap().run(self)
    }
}

impl Kernel for Scene {
    type Output = After;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> After {
        let (betas, prey) = (self.wolves.len() - 1, self.prey.len());
        let config = Config { betas, prey, steps: self.steps, turn_chance: 0.0, ..config(&self.changes) };
        let genes =
            (PreyGenes::read(&self.genes(Side::Prey)), PredatorGenes::read(&self.genes(Side::Predator)));
        let [wolves, prey] =
            [&self.wolves, &self.prey].map(|agents| points(agents.iter().map(|agent| agent.0)));
        let (obstacles, food) = (points(self.obstacles), points(self.food));
        let start = Start { obstacles, nest: Point::new(0.0, 3.0), food, wolves, prey };
        let mut pack = Simulation::new(simd, config, genes, start, 1);
        for (crowd, agents) in [(&mut pack.predators, self.wolves), (&mut pack.prey, self.prey)] {
            for (place, (_, state)) in agents.into_iter().enumerate() {
                let (agent, lane) = crowd.at_mut(place);
                agent.enter(Mask::only(simd, lane), state);
                agent.wander.set(lane, Point::new(1.0, 0.0));
            }
        }
        pack.predator_network = self.probed.then_some(Inference::probe(simd, PREDATOR_NETWORK));
        pack.prey_network = self.probed.then_some(Inference::probe(simd, PREY_NETWORK));
        while !pack.is_over() {
            pack.step();
        }
        let [wolves, prey] = [&pack.predators, &pack.prey].map(|crowd| {
            let states = [Wander, Formation, Stalk, Hunt, Eat, Collect, Store, Escape];
            let snapshots = crowd.agents().map(|(agent, lane)| Snapshot {
                state: states.into_iter().find(|&state| agent.is(state).get(lane)).unwrap(),
                position: agent.position.get(lane),
                command: agent.command.get(lane),
                wander: agent.wander.get(lane),
            });
            snapshots.collect()
        });
        let inputs = [pack.predator_network, pack.prey_network].map(|network| Some(network?.inputs(0)));
        After { wolves, prey, food: pack.food, metrics: pack.counts.metrics(&config), inputs }
    }
}
