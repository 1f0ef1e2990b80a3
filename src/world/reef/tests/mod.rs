//! Each rule on a small scene, with the expected values worked out by hand.

mod decisions;
mod movement;
mod network;
mod sensing;

use fearless_simd::Level;

use super::Reef;
use super::body::PredatorBody;
use super::genes::{PredatorGenes, PreyGenes};
use super::settings::Config;
use super::simulation::Simulation;
use crate::policy::Side;
use crate::simd::{Point3, Simd};
use crate::world::{Settings, World};

type Triple = [f32; 3];

/// In open water, above the forest.
const ABOVE: Triple = [0.0, 0.0, 12.0];
const EAST: Triple = [1.0, 0.0, 0.0];
const STILL: Triple = [0.0; 3];

fn baseline() -> impl Simd {
    #[cfg(target_arch = "x86_64")]
    return Level::baseline().as_sse2().unwrap();
    #[cfg(target_arch = "aarch64")]
    return Level::baseline().as_neon().unwrap();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return fearless_simd::Fallback::new();
}

/// A reef with one prey, unless `changes` says otherwise. Its words are as in a trial: `prey.dodge=1 cover=1`.
fn scene(changes: &str) -> Simulation<impl Simd> {
    let mut settings = Settings::new(&Reef).with("prey", 1).unwrap();
    let [mut prey, mut predator] = Side::BOTH.map(|side| Reef.spec().role(side).preset("paper").unwrap());
    for (name, value) in changes.split_whitespace().map(|word| word.split_once('=').unwrap()) {
        match name.split_once('.') {
            Some(("prey", gene)) => prey = prey.with_gene(gene, value.parse().unwrap()).unwrap(),
            Some((_, gene)) => predator = predator.with_gene(gene, value.parse().unwrap()).unwrap(),
            None => settings = settings.with(name, value).unwrap(),
        }
    }
    let genes = (PreyGenes::read(prey.genes()), PredatorGenes::read(predator.genes()));
    Simulation::new(baseline(), Config::read(settings.values()), genes, 1)
}

/// A fish that faces east.
fn fish(position: Triple, velocity: Triple) -> PredatorBody {
    let velocity = Point3::from(velocity);
    PredatorBody { position: position.into(), velocity, heading: EAST.into(), speed: velocity.norm() }
}

impl<S: Simd> Simulation<S> {
    /// Its goal is far to the east.
    fn put_prey(&mut self, lane: usize, body: PredatorBody) {
        let prey = &mut self.prey[0];
        prey.body.position.set(lane, body.position);
        prey.body.velocity.set(lane, body.velocity);
        prey.body.heading.set(lane, body.heading);
        prey.body.speed.set(lane, body.speed);
        prey.goal.set(lane, body.position + Point3::new(100.0, 0.0, 0.0));
    }

    #[inline(never)]
    fn play(&mut self, steps: u32) {
        for _ in 0..steps {
            self.step();
        }
    }
}

#[track_caller]
fn assert_near(actual: Point3, expected: Triple) {
    assert!((actual - Point3::from(expected)).norm() < 1e-3, "{actual:?} is not {expected:?}");
}
