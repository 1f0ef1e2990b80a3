//! What the unit tests of the built-in worlds share.

use std::fmt::Display;

use super::decision::{Decides, decide};
use super::play::{Setup, Stepped};
use super::team_lanes::TeamLanes;
use crate::policy::{Network, Policy, Shape, Side};
use crate::random::Now;
use crate::simd::Point;
pub use crate::simd::{Baseline, baseline};
use crate::world::spec::declare::Parameters;
use crate::world::{Recorder, Settings, World};

/// The settings and the two policies of an episode whose seed is 1.
pub struct TestCase {
    pub settings: Settings,
    pub prey: Policy,
    pub predator: Policy,
}

impl TestCase {
    /// The world's defaults.
    pub fn new(world: &'static dyn World) -> Self {
        let [prey, predator] = Side::BOTH.map(|side| world.spec().role(side).first_preset());
        Self { settings: Settings::new(world), prey, predator }
    }

    /// With every gene at zero, so that a test can switch on one rule at a time.
    pub fn zero_genes(self) -> Self {
        self.map_policies(|policy| policy.clone().with_traits(&vec![0.0; policy.genes().len()]))
    }

    /// Gives both sides a network that corrects nothing, so that a test can read what they observe.
    pub fn with_networks(self) -> Self {
        self.map_policies(|policy| {
            let network =
                Network::silent(policy.role().network_spec().unwrap(), Shape::default(), 1).unwrap();
            policy.with_network(network)
        })
    }

    /// Changes a setting such as `cover`, or a gene such as `prey.dodge`.
    pub fn set(self, name: &str, value: impl Display) -> Self {
        let change =
            |policy: Policy, gene| policy.with_gene(gene, value.to_string().parse().unwrap()).unwrap();
        match name.split_once('.') {
            Some(("prey", gene)) => Self { prey: change(self.prey, gene), ..self },
            Some((_, gene)) => Self { predator: change(self.predator, gene), ..self },
            None => Self { settings: self.settings.with(name, value).unwrap(), ..self },
        }
    }

    /// Takes changes as `cover=1 prey.dodge=1`.
    pub fn set_all(self, changes: &str) -> Self {
        let changes = changes.split_whitespace().map(|word| word.split_once('=').unwrap());
        changes.fold(self, |case, (name, value)| case.set(name, value))
    }

    pub fn setup<W: Stepped<Baseline>>(&self) -> Setup<'static, Baseline, W> {
        let [prey, predator] = [&self.prey, &self.predator].map(std::slice::from_ref);
        Setup {
            simd: baseline(),
            now: Now { seed: 1, step: 0 },
            config: W::Config::from_values(self.settings.values()),
            prey_team: TeamLanes::new(baseline(), prey, &[]),
            predator_team: TeamLanes::new(baseline(), predator, &[]),
            calibration_result: None,
        }
    }

    fn map_policies(self, change: impl Fn(Policy) -> Policy) -> Self {
        Self { prey: change(self.prey), predator: change(self.predator), ..self }
    }
}

/// Not inlined, so that the tests compile each world's step only once.
#[inline(never)]
pub fn play_steps(simulation: &mut impl Stepped<Baseline>, steps: u32) {
    (0..steps).for_each(|_| simulation.step(&mut Recorder(None)).unwrap());
}

/// Has one side decide, apart from the rest of a step.
pub fn let_decide<Whose>(whose: Whose, simulation: &mut impl Decides<Baseline, Whose>) {
    decide(whose, simulation, &mut Recorder(None));
}

#[track_caller]
pub fn assert_at(point: Point, (x, y): (f32, f32)) {
    assert!((point - Point::new(x, y)).length() < 1e-4, "{point:?} is not ({x}, {y})");
}
