//! What a network can and cannot sense.

use super::*;

/// The inputs of the networks of a prey at the origin and of a predator, with a second prey on the same axis.
fn observed(mate: f32, predator: f32, food: f64) -> [Vec<f32>; 2] {
    let mut sea =
        Simulation::new(TestCase::new(&Shoal).zero_genes().set("predator.stalk", 1).with_networks().setup());
    sea.add_founders([still(0.0, 0.0, 0), still(mate, 0.0, 0)]);
    sea.add_predator(still(predator, 0.0, 0), None, food);
    sea.choose_targets();
    let_decide(OfPrey, &mut sea);
    let_decide(OfPredators, &mut sea);
    [sea.prey_team.observed(), sea.predator_team.observed()]
}

#[test]
fn a_preys_network_notices_just_what_is_within_vision_and_never_a_lock() {
    assert_ne!(observed(-500.0, 140.0, FED)[0], observed(-500.0, 149.0, FED)[0]);
    assert_eq!(observed(-500.0, 151.0, FED)[0], observed(-500.0, 160.0, FED)[0]);
    assert_ne!(observed(149.0, 500.0, FED)[0], observed(-149.0, 500.0, FED)[0]);
    assert_eq!(observed(151.0, 500.0, FED)[0], observed(-151.0, 500.0, FED)[0]);
    assert_eq!(observed(-500.0, 50.0, FED)[0], observed(-500.0, 50.0, HUNGRY)[0]);
}

#[test]
fn a_predators_network_notices_no_prey_but_its_target() {
    assert_ne!(observed(80.0, 100.0, HUNGRY)[1], observed(70.0, 100.0, HUNGRY)[1]);
    assert_eq!(observed(-10.0, 100.0, HUNGRY)[1], observed(-20.0, 100.0, HUNGRY)[1]);
    assert_eq!(observed(80.0, 100.0, FED)[1], observed(70.0, 100.0, FED)[1]);
}
