//! What a network can and cannot sense.

use super::*;

#[test]
fn a_network_notices_just_what_its_senses_allow() {
    let after = |prey: &[_], predators: &[_]| {
        Situation { prey, predators, has_networks: true, ..Situation::default() }.after(1).swarm
    };
    let (me, at) = (still(50.0, 0.0), |gap: f32| still(50.0 + gap, 0.0));
    let prey_sees_predator = |gap| after(&[me], &[at(gap)]).prey.team_lanes.observed();
    let prey_sees_mate = |gap| after(&[me, at(gap)], &[]).prey.team_lanes.observed();
    let predator_sees_mate = |gap| after(&[at(-20.0)], &[me, at(gap)]).predators.team_lanes.observed();
    let predator_sees_prey = |gap| after(&[at(gap)], &[me]).predators.team_lanes.observed();
    assert_ne!(prey_sees_predator(28.0), prey_sees_predator(29.0));
    assert_eq!(prey_sees_predator(31.0), prey_sees_predator(32.0));
    assert_ne!(prey_sees_mate(28.0), prey_sees_mate(29.0));
    assert_eq!(prey_sees_mate(31.0), prey_sees_mate(32.0));
    assert_ne!(predator_sees_mate(3.0), predator_sees_mate(4.0));
    assert_eq!(predator_sees_mate(6.0), predator_sees_mate(7.0));
    assert_ne!(predator_sees_prey(100.0), predator_sees_prey(101.0));
}
