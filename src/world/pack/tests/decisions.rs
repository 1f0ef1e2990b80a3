//! What wolves and prey see and decide.

use std::f32::consts::FRAC_1_SQRT_2;

use super::*;

#[test]
fn a_beta_makes_the_one_transition_that_its_senses_call_for() {
    // The beta is at the centre. It sees 2.5, and `near` is 1.2.
    let (led, lost, none, far, near) = (-1.0, -2.6, 2.6, 1.3, 1.1);
    for (from, alpha, prey, solo, to) in [
        (Wander, lost, near, 0.0, Wander),
        (Wander, led, near, 0.0, Formation),
        (Formation, led, none, 0.0, Formation),
        (Formation, led, near, 0.0, Stalk),
        (Formation, lost, near, 0.0, Wander),
        (Stalk, led, none, 0.0, Formation),
        (Stalk, led, far, 0.0, Stalk),
        (Stalk, led, near, 0.0, Hunt),
        (Stalk, lost, near, 0.0, Wander),
        (Hunt, lost, near, 0.0, Hunt),
        (Hunt, lost, far, 0.0, Stalk),
        (Hunt, led, none, 0.0, Stalk),
        (Wander, lost, far, 1.4, Hunt),
        (Hunt, lost, far, 1.4, Hunt),
        (Eat, led, near, 1.4, Wander),
    ] {
        let situation = situation(&[((alpha, 0.0), Wander), ((0.0, 0.0), from)], &[((prey, 0.0), Wander)]);
        assert_eq!(
            situation.with("predator.solo", solo).play().wolves[1].state,
            to,
            "{from:?} {alpha} {prey} {solo}"
        );
    }
}

#[test]
fn the_alpha_hunts_what_is_in_range_and_not_hidden() {
    for (prey, obstacle, state) in [
        (2.49, (1.0, 0.36), Hunt),
        (2.51, (1.0, 0.36), Wander),
        (2.0, (1.0, 0.34), Wander),
        (2.0, (-0.5, 0.0), Hunt),
        (2.0, (2.5, 0.0), Hunt),
    ] {
        let situation = situation(&[((0.0, 0.0), Wander)], &[((prey, 0.0), Wander)]);
        assert_eq!(
            Situation { obstacles: vec![obstacle], ..situation }.play().wolves[0].state,
            state,
            "{obstacle:?}"
        );
    }
}

#[test]
fn the_target_is_the_nearest_prey_in_sight() {
    let prey = [(-2.2, 0.0), (0.0, 2.0), (1.8, 0.0)].map(|spot| (spot, Wander));
    let situation = Situation { obstacles: vec![(1.0, 0.0)], ..situation(&[((0.0, 0.0), Wander)], &prey) };
    assert_at(situation.play().wolves[0].command, (0.0, 1.0));
}

#[test]
fn the_chase_slows_within_control_and_has_far_gain_beyond() {
    for (distance, pull) in [(0.27, 0.875), (0.31, 0.5)] {
        let situation = situation(&[((0.0, 0.0), Wander)], &[((distance, 0.0), Wander)]);
        assert_at(situation.with("predator.far_gain", 0.5).play().wolves[0].command, (pull, 0.0));
    }
}

#[test]
fn a_wolf_leads_a_moving_target() {
    // After one step the gap is (0, 2), and the prey moves at (0.5, 0): it aims at (2, 2).
    let situation = Situation { steps: 2, ..situation(&[((0.0, -0.05), Wander)], &[((-0.05, 2.0), Wander)]) };
    let command = situation.with("prey_speed", 0.5).with("predator.lead", 1.0).play().wolves[0].command;
    assert!((command.x - FRAC_1_SQRT_2).abs() < 1e-3, "{command:?}");
}

#[test]
fn a_flanking_beta_swings_away_from_the_alpha() {
    // Halfway through its range of sight, a `flank` of 2 turns it by 45°.
    let situation = situation(&[((0.0, 1.5), Wander), ((0.0, 0.0), Stalk)], &[((1.25, 0.0), Wander)]);
    let after = situation
        .with("predator.flank", 2.0)
        .with("predator.stalk_ring", 0.0)
        .with("predator.stalk_prey", 1.0)
        .play();
    assert_at(after.wolves[1].command, (FRAC_1_SQRT_2, -FRAC_1_SQRT_2));
}

#[test]
fn a_beta_is_drawn_to_the_ring_and_pushed_from_other_wolves() {
    // At 0.95 the ring pulls by 0.15 / 0.3 and the alpha pushes by 1 − 0.75 / 0.8. At 0.4 both push.
    for (distance, command) in [(2.0, -1.0), (0.95, -0.5 + 0.0625), (0.4, 1.0 + 0.75)] {
        let after = situation(&[((0.0, 0.0), Wander), ((0.0, distance), Formation)], &[]).play();
        assert_at(after.wolves[1].command, (0.0, command));
        assert_at(after.wolves[1].position, (0.0, distance + 0.05 * command.min(1.0)));
        assert_at(after.wolves[0].command, (1.0, 0.0));
    }
}

#[test]
fn a_prey_makes_the_one_transition_that_its_senses_call_for() {
    // The prey is at the centre and sees 1.
    for (from, wolf, food, to) in [
        (Wander, 0.51, 1.1, Wander),
        (Wander, 0.49, 0.1, Escape),
        (Wander, 0.51, 0.1, Collect),
        (Collect, 0.51, 0.21, Collect),
        (Collect, 0.51, 0.19, Store),
        (Collect, 0.51, 1.1, Wander),
        (Store, 0.41, 0.1, Store),
        (Store, 0.39, 0.1, Escape),
        (Escape, 0.69, 0.1, Escape),
        (Escape, 0.71, 0.1, Wander),
    ] {
        let situation = Situation {
            food: vec![(food, 0.0)],
            ..situation(&[((-wolf, 0.0), Wander)], &[((0.0, 0.0), from)])
        };
        let bold = situation.with("prey.alarm", 0.5).with("prey.carry_alarm", 0.4).with("prey.calm", 0.7);
        assert_eq!(bold.play().prey[0].state, to, "{from:?} {wolf} {food}");
    }
}

#[test]
fn of_two_prey_at_one_item_the_first_takes_it_and_it_moves_at_once() {
    let prey = [((0.0, 0.1), Collect), ((0.0, -0.05), Collect)];
    let after =
        Situation { food: vec![(0.0, 0.0), (0.5, -0.05)], ..situation(&[(AFAR, Wander)], &prey) }.play();
    assert_eq!([after.prey[0].state, after.prey[1].state], [Store, Collect]);
    assert_at(after.prey[0].command, (0.0, 1.0));
    assert_at(after.prey[1].command, (1.0, 0.0));
    assert_ne!(after.pack.food[0].get(0), Point::ZERO);
}

#[test]
fn food_is_stored_only_at_the_nest_and_only_by_a_prey_that_is_not_alarmed() {
    for (wolf, y, stored) in [(AFAR, 2.71, 1.0), (AFAR, 2.69, 0.0), ((0.6, 2.71), 2.71, 0.0)] {
        assert_eq!(
            situation(&[(wolf, Wander)], &[((0.0, y), Store)]).play().metrics.food_stored,
            Some(stored)
        );
    }
}

#[test]
fn an_escaping_prey_weighs_wolves_by_distance_and_keeps_that_direction() {
    // With a `falloff` of 1 the pushes are 1 / 0.6 and 1 / 0.8, as 4 is to 3.
    let situation = situation(&[((-0.6, 0.0), Wander), ((0.0, -0.8), Wander)], &[((0.0, 0.0), Wander)]);
    let after = situation.with("prey.falloff", 1.0).with("prey.dodge", 0.75).play();
    assert_at(after.prey[0].wander, (0.8, 0.6));
    // (0.8, 0.6) + 0.75 × (−0.6, 0.8), over its length of 1.25.
    assert_at(after.prey[0].command, (0.28, 0.96));
}
