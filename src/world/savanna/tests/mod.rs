//! The rules on small scenes.

use std::sync::atomic::AtomicBool;

use super::network::*;
use super::simulation::Simulation;
use crate::policy::{Side, Signals};
use crate::simd::{F32, Lanes, Mask, Simd};
use crate::simd::{InstructionSet, Kernel, Point};
use crate::world::savanna::Savanna;
use crate::world::savanna::targeting::Lock;
use crate::world::{Episode, Settings, World};

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Nothing,
    /// The predator in sight picks the prey, and alarms it.
    Lock,
    MoveNearPredator,
    MoveFarPredator,
    /// Food appears straight behind the prey's mate.
    HiddenFood,
    OpenFood,
}

/// The inputs of a prey at the origin, with a mate and a predator in sight and another predator out of it.
struct Inputs(&'static str, Change);

impl Kernel for Inputs {
    type Output = Vec<f32>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Vec<f32> {
        let Self(senses, change) = self;
        let settings = &Settings::new(&Savanna).with("predators", 2).unwrap().with("ratio", 1).unwrap();
        let prey = &Savanna.spec().role(Side::Prey).preset(senses).unwrap();
        let predator = &Savanna.spec().role(Side::Predator).first_preset();
        let (instruction_set, stop) = (InstructionSet::available()[0], &AtomicBool::new(false));
        let episode = Episode {
            settings,
            prey,
            predator,
            seed: 1,
            instruction_set,
            calibration_result: None,
            recorder: None,
            viewer: None,
            stop,
        };
        let mut savanna = Simulation::new(simd, &episode);
        savanna.populate().unwrap();
        let shift = |moved| f32::from(change == moved);
        savanna.prey[0].body.position.set(0, Point::ZERO);
        savanna.prey[0].body.position.set(1, Point::new(0.0, 3.0));
        savanna.predators[0].body.position.set(0, Point::new(5.0 + shift(Change::MoveNearPredator), 0.0));
        savanna.predators[0].body.position.set(1, Point::new(-11.0 - shift(Change::MoveFarPredator), 0.0));
        savanna.prey[0].alarmed.set(0, change == Change::Lock);
        savanna.locks[0] = (change == Change::Lock).then_some(Lock { prey: 0, steps: 1 });
        savanna.food.extend((change == Change::HiddenFood).then_some(Point::new(0.0, 6.0)));
        savanna.food.extend((change == Change::OpenFood).then_some(Point::new(0.0, -6.0)));
        let mut units = vec![F32::zero(simd); PREY_NETWORK.observations.len()];
        savanna.observe_as_prey(0, Mask::zero(simd)).write(&mut units);
        units.iter().map(|unit| unit.get(0)).collect()
    }
}

#[test]
fn a_network_notices_just_what_its_senses_allow() {
    let inputs = |senses, change| InstructionSet::available()[0].run(Inputs(senses, change));
    let changes = [
        Change::Lock,
        Change::MoveNearPredator,
        Change::MoveFarPredator,
        Change::HiddenFood,
        Change::OpenFood,
    ];
    for (senses, noticed) in [
        ("unaware", [false, false, false, false, true]),
        ("proximity", [false, true, false, false, true]),
        ("cautious", [false, true, false, false, true]),
        ("intention", [true, true, false, false, true]),
    ] {
        let before = inputs(senses, Change::Nothing);
        assert_eq!(changes.map(|change| inputs(senses, change) != before), noticed, "{senses}");
    }
}
