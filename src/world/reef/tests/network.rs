//! What a network can sense, and how fast it can make a predator swim.

use super::*;
use crate::world::reef::network::PredatorAction;

/// The inputs of one side's network, whose opponent is this far `ahead` of it.
fn observed(side: Side, changes: &str, ahead: f32, velocity: Triple) -> Vec<f32> {
    let mut reef = begin(&case(changes).with_networks());
    let (own, other) = (fish(ABOVE, STILL), fish([ahead, 0.0, ABOVE[2]], velocity));
    let (prey, predator) = if side == Side::Prey { (own, other) } else { (other, own) };
    reef.put_prey(0, prey);
    reef.predators[0].body = predator;

    play_steps(&mut reef, 1);
    if side == Side::Prey { reef.prey_team.observed() } else { reef.predator_team.observed() }
}

#[test]
fn a_network_knows_only_what_its_tracks_hold() {
    for side in Side::BOTH {
        let observed = |ahead, velocity| observed(side, "", ahead, velocity);
        // From 15 m behind, a fish is felt only while it moves, and too vaguely to tell which way.
        assert_eq!(observed(-15.0, STILL), observed(-16.0, STILL));
        assert_ne!(observed(-15.0, EAST), observed(-16.0, EAST));
        assert_eq!(observed(-15.0, EAST), observed(-15.0, NORTH));
        assert_ne!(observed(5.0, EAST), observed(5.0, NORTH));
    }
}

#[test]
fn a_predators_network_is_told_the_misjudged_distance() {
    let observed = |changes| observed(Side::Predator, changes, 5.0, STILL);
    assert_ne!(observed("estimate_sd=0"), observed("estimate_sd=1"));
}

#[test]
fn a_network_sprints_only_in_a_chase_and_with_stamina() {
    let mut reef = scene("");
    let (pace, push) = (F32::splat(reef.simd, 1.0), Vec3::splat(reef.simd, Point3::new(1.0, 0.0, 1.0)));
    let action = PredatorAction { pace, push, ..PredatorAction::zero(reef.simd) };
    for (chasing, stamina, top) in [(true, 1.0, 8.0), (true, 0.0, 4.0), (false, 1.0, 4.0)] {
        let predator = &mut reef.predators[0];
        (predator.chasing, predator.stamina) = (Mask::splat(reef.simd, chasing), real(stamina));
        let speed = predator.correct(swim([3.0, 0.0, 0.0]), action, &reef.config).velocity.length().get(0);
        assert!((speed - top).abs() < 1e-4, "{speed}");
    }
}
