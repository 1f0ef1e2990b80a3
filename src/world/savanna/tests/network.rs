//! What a network can and cannot sense, and how it steers.

use crate::policy::{Network, Policy, Shape};
use crate::world::kernel::testing::{TestCase, assert_at, baseline, let_decide};
use crate::world::prelude::*;
use crate::world::savanna::Savanna;
use crate::world::savanna::simulation::Simulation;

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

/// What a prey at the origin observes, with a mate and a predator in sight and another predator out of it.
fn observed(senses: &str, change: Change) -> Vec<f32> {
    let mut case = TestCase::new(&Savanna).set_all("predators=2 ratio=1");
    case.prey = case.prey.role().preset(senses).unwrap();
    let mut savanna = Simulation::begin(case.with_networks().setup()).unwrap();
    let shift = |moved| f32::from(change == moved);
    savanna.prey[0].body.position.set(0, Point::ZERO);
    savanna.prey[0].body.position.set(1, Point::new(0.0, 3.0));
    savanna.predators[0].body.position.set(0, Point::new(5.0 + shift(Change::MoveNearPredator), 0.0));
    savanna.predators[0].body.position.set(1, Point::new(-11.0 - shift(Change::MoveFarPredator), 0.0));
    savanna.prey[0].alarmed.set(0, change == Change::Lock);
    savanna.predators[0].lock.exists.set(0, change == Change::Lock);
    savanna.food.extend((change == Change::HiddenFood).then_some(Point::new(0.0, 6.0)));
    savanna.food.extend((change == Change::OpenFood).then_some(Point::new(0.0, -6.0)));
    let_decide(OfPrey, &mut savanna);
    savanna.prey_team.observed()
}

#[test]
fn a_network_notices_just_what_its_senses_allow() {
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
        let before = observed(senses, Change::Nothing);
        assert_eq!(changes.map(|change| observed(senses, change) != before), noticed, "{senses}");
    }
}

/// The paper's prey, with a network whose only action is a push to the left.
fn pushing_left(push: f64, steering: bool) -> Policy {
    let prey = TestCase::new(&Savanna).prey;
    let spec = prey.role().network_spec().unwrap();
    let row = spec.observations.len() + 1;
    let mut weights = vec![0.0; row * spec.actions.len()];
    weights[row * spec.actions.iter().position(|action| action.name == "left").unwrap()] = push;
    prey.with_network(Network::from_weights(spec, Shape { steering, ..Shape::default() }, weights).unwrap())
}

/// The headings that two prey choose, when both have faced along the x axis.
fn headings(team: [Policy; 2]) -> [Point; 2] {
    let mut setup = TestCase::new(&Savanna).set_all("predators=2 ratio=1").setup();
    setup.prey_team = TeamLanes::new(baseline(), &team, &[0, 1]);
    let mut savanna = Simulation::begin(setup).unwrap();
    savanna.prey[0].body.heading = Vec2::splat(baseline(), Point::new(1.0, 0.0));
    let_decide(OfPrey, &mut savanna);
    [0, 1].map(|lane| savanna.prey[0].body.heading.get(lane))
}

#[test]
fn steering_turns_the_drawn_heading_of_just_those_prey_that_have_it() {
    let drawn = headings([pushing_left(0.0, false), pushing_left(0.0, false)]);
    assert_eq!(headings([pushing_left(0.0, true), pushing_left(0.0, true)]), drawn);

    let [steered, pushed] = headings([pushing_left(0.5, true), pushing_left(0.5, false)]);
    let (x, y) = (drawn[0].x, drawn[0].y + 0.5 * 1.2);
    let length = (x * x + y * y).sqrt();
    assert_at(steered, (x / length, y / length));
    assert_eq!(pushed, headings([pushing_left(0.5, false), pushing_left(0.5, false)])[1]);
}
