//! What a network can and cannot sense.

use super::{Situation, Spot, Wander, situation};

/// The inputs of the alpha's network and of the prey's.
fn observed(wolves: &[Spot], prey: Spot, obstacles: &[Spot]) -> [Vec<f32>; 2] {
    let wolves = Vec::from_iter(wolves.iter().map(|&spot| (spot, Wander)));
    let situation = Situation {
        obstacles: obstacles.to_vec(),
        has_networks: true,
        ..situation(&wolves, &[(prey, Wander)])
    };
    let mut pack = situation.play().pack;
    [pack.predator_team.observed(), pack.prey_team.observed()]
}

/// Asserts that moving a thing along the x axis is noticed, but not beyond `sight` or behind an obstacle.
#[track_caller]
fn assert_sees_only_in_view(sight: f32, observed: impl Fn(Spot, &[Spot]) -> Vec<f32>) {
    let noticed =
        |x: f32, obstacles: &[Spot]| observed((x, 0.0), obstacles) != observed((x + 0.02, 0.0), obstacles);
    assert!(noticed(sight - 0.05, &[(-0.46, 0.0)]));
    assert!(!noticed(sight - 0.05, &[(0.46, 0.0)]));
    assert!(!noticed(sight + 0.05, &[]));
}

#[test]
fn a_network_notices_just_what_is_in_sight_and_not_hidden() {
    let origin = (0.0, 0.0);
    assert_sees_only_in_view(1.0, |wolf, obstacles| observed(&[wolf], origin, obstacles)[1].clone());
    assert_sees_only_in_view(2.5, |prey, obstacles| observed(&[origin], prey, obstacles)[0].clone());
    assert_sees_only_in_view(2.5, |beta, obstacles| {
        observed(&[origin, beta], (0.0, 4.0), obstacles)[0].clone()
    });
}
