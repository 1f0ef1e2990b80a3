//! The rules one by one, on small scenes whose outcomes are worked out by hand.

mod decisions;
mod movement;
mod network;

use super::Pack;
use super::body::State::{self, Collect, Eat, Escape, Formation, Hunt, Stalk, Store, Wander};
use super::metrics::Metrics;
use super::simulation::Simulation;
use super::start::Start;
use crate::world::kernel::testing::{Baseline, TestCase, assert_at, play_steps};
use crate::world::prelude::*;

type Spot = (f32, f32);

/// A wolf that is out of everyone's sight.
const AFAR: Spot = (-4.0, 0.0);

/// Agents at rest that wander along the x axis and never turn. The nest is at (0, 3).
#[derive(Clone, Default)]
struct Situation {
    wolves: Vec<(Spot, State)>,
    prey: Vec<(Spot, State)>,
    obstacles: Vec<Spot>,
    food: Vec<Spot>,
    /// Settings and genes, by name.
    changes: Vec<(&'static str, f64)>,
    steps: u32,
    has_networks: bool,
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
    metrics: Metrics,
    pack: Simulation<Baseline>,
}

fn situation(wolves: &[(Spot, State)], prey: &[(Spot, State)]) -> Situation {
    Situation { wolves: wolves.to_vec(), prey: prey.to_vec(), steps: 1, ..Situation::default() }
}

fn points(spots: impl IntoIterator<Item = Spot>) -> Vec<Point> {
    spots.into_iter().map(|(x, y)| Point::new(x, y)).collect()
}

impl Situation {
    fn with(mut self, name: &'static str, value: f64) -> Self {
        self.changes.push((name, value));
        self
    }

    fn play(self) -> After {
        let case = TestCase::new(&Pack).set("betas", self.wolves.len() - 1).set("prey", self.prey.len());
        let case = case.set("obstacles", self.obstacles.len()).set("food", self.food.len());
        let case = case.set("steps", self.steps).set("turn_chance", 0);
        let case = self.changes.iter().fold(case, |case, (name, value)| case.set(name, value));
        let case = if self.has_networks { case.with_networks() } else { case };
        let [wolves, prey] =
            [&self.wolves, &self.prey].map(|agents| points(agents.iter().map(|agent| agent.0)));
        let (obstacles, food) = (points(self.obstacles), points(self.food));
        let mut pack = Simulation::empty(case.setup(), Layout::Agents);
        pack.lay_out(0, 1, Start { obstacles, nest: Point::new(0.0, 3.0), food, wolves, prey });
        for (crowd, agents) in [(&mut pack.predators, self.wolves), (&mut pack.prey, self.prey)] {
            for (place, (_, state)) in agents.into_iter().enumerate() {
                let (block, lane) = Layout::Agents.place::<Baseline>(0, place);
                let agent = &mut crowd.blocks[block];
                agent.enter(Mask::only(pack.simd, lane), state);
                agent.wander.set(lane, Point::new(1.0, 0.0));
            }
        }
        while !pack.is_over() {
            play_steps(&mut pack, 1);
        }
        let [wolves, prey] = [&pack.predators, &pack.prey].map(|crowd| {
            let states = [Wander, Formation, Stalk, Hunt, Eat, Collect, Store, Escape];
            let living =
                crowd.blocks.iter().flat_map(|agent| agent.alive.lanes().map(move |lane| (agent, lane)));
            let snapshots = living.map(|(agent, lane)| Snapshot {
                state: states.into_iter().find(|&state| agent.is(state).get(lane)).unwrap(),
                position: agent.position.get(lane),
                command: agent.command.get(lane),
                wander: agent.wander.get(lane),
            });
            snapshots.collect()
        });
        After {
            wolves,
            prey,
            metrics: pack.counts.metrics(0, &pack.config, pack.clocks.now(0).step, [0.0; 2]),
            pack,
        }
    }
}
