//! What a network can sense, and how fast it can make a predator swim.

use super::{ABOVE, EAST, STILL, Triple, fish, scene};
use crate::policy::{Inference, Side};
use crate::simd::{F32, Lanes, Point3};
use crate::world::reef::network::{PREDATOR_NETWORK, PREY_NETWORK, PredatorAction};
use crate::world::reef::predators::Intent;

const NORTH: Triple = [0.0, 1.0, 0.0];

/// The inputs of one side's network, whose opponent is this far `ahead` of it.
fn inputs(side: Side, changes: &str, ahead: f32, velocity: Triple) -> Vec<f32> {
    let mut reef = scene(changes);
    let (own, other) = (fish(ABOVE, STILL), fish([ahead, 0.0, ABOVE[2]], velocity));
    let (prey, predator) = if side == Side::Prey { (own, other) } else { (other, own) };
    reef.put_prey(0, prey);
    reef.predators[0].body = predator;
    reef.prey_network = Some(Inference::probe(reef.simd, PREY_NETWORK));
    reef.predator_network = Some(Inference::probe(reef.simd, PREDATOR_NETWORK));
    reef.play(1);
    if side == Side::Prey { reef.prey_network } else { reef.predator_network }.unwrap().inputs(0)
}

#[test]
fn a_network_knows_only_what_its_tracks_hold() {
    for side in Side::BOTH {
        let inputs = |ahead, velocity| inputs(side, "", ahead, velocity);
        // From 15 m behind, a fish is felt only while it moves, and too vaguely to tell which way.
        assert_eq!(inputs(-15.0, STILL), inputs(-16.0, STILL));
        assert_ne!(inputs(-15.0, EAST), inputs(-16.0, EAST));
        assert_eq!(inputs(-15.0, EAST), inputs(-15.0, NORTH));
        assert_ne!(inputs(5.0, EAST), inputs(5.0, NORTH));
    }
}

#[test]
fn a_predators_network_is_told_the_misjudged_distance() {
    let inputs = |changes| inputs(Side::Predator, changes, 5.0, STILL);
    assert_ne!(inputs("estimate_sd=0"), inputs("estimate_sd=1"));
}

#[test]
fn a_network_sprints_only_in_a_chase_and_with_stamina() {
    let mut reef = scene("");
    let full = F32::splat(reef.simd, 1.0);
    let action = PredatorAction { pace: full, ahead: full, up: full, ..PredatorAction::zero(reef.simd) };
    for (chasing, stamina, top) in [(true, 1.0, 8.0), (true, 0.0, 4.0), (false, 1.0, 4.0)] {
        let predator = &mut reef.predators[0];
        (predator.chasing, predator.stamina) = (chasing, stamina);
        let intent = action.correct(reef.simd, predator, Intent::Swim(Point3::x() * 3.0), &reef.config);
        assert!(
            matches!(intent, Intent::Swim(velocity) if (velocity.norm() - top).abs() < 1e-4),
            "{intent:?}"
        );
    }
}
