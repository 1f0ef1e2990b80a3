//! How each side steers, and how agents leave.

use super::*;

#[test]
fn a_boid_coheres_and_aligns_with_those_in_sight_and_separates_from_those_within_3() {
    let prey = &[[50.0, 0.0, 0.1, 0.0], [52.0, 0.0, 0.0, 0.2], [50.0, 10.0, 0.0, 0.4], [81.0, 0.0, 1.0, 0.0]];
    let first = |genes| Situation { prey, genes, ..Situation::default() }.after(1).prey[0];
    assert_velocity(first("prey.cohesion=0.1"), 0.2, 0.5);
    assert_velocity(first("prey.alignment=0.5"), 0.05, 0.15);
    assert_velocity(first("prey.separation=0.25"), -0.4, 0.0);
}

#[test]
fn alignment_slows_a_boid_that_has_no_neighbour() {
    let genes = "prey.alignment=0.25 prey.cohesion=0.1";
    let after = Situation { prey: &[[50.0, 0.0, 0.8, 0.0]], genes, ..Situation::default() }.after(1);
    assert_velocity(after.prey[0], 0.6, 0.0);
}

#[test]
fn the_pull_of_the_target_is_cut_to_the_top_speed() {
    let after =
        Situation { prey: &[still(40.0, 65.0)], genes: "prey.target=1", ..Situation::default() }.after(1);
    assert_velocity(after.prey[0], -0.6, -0.8);
}

#[test]
fn evasion_sums_over_the_predators_in_sight() {
    let predators = &[still(60.0, 0.0), still(50.0, 30.0), still(19.0, 0.0)];
    let situation = Situation {
        prey: &[still(50.0, 0.0)],
        predators,
        genes: "prey.evasive=0.01",
        ..Situation::default()
    };
    assert_velocity(situation.after(1).prey[0], -0.1, -0.3);
}

#[test]
fn an_explosion_starts_a_step_after_the_first_sighting_and_happens_once() {
    let situation = Situation {
        prey: &[still(50.0, 0.0), still(54.0, 0.0)],
        predators: &[still(50.0, 10.0)],
        genes: "prey.explode=0.405 prey.explode_steps=1",
        ..Situation::default()
    };
    for (steps, speed) in [(1, 0.0), (2, 0.2), (6, 0.2)] {
        assert_velocity(situation.after(steps).prey[1], speed, 0.0);
    }
}

#[test]
fn a_jump_goes_up_and_right_and_breaks_the_speed_limit_for_one_step() {
    let (prey, predators) = (&[still(50.0, 0.0)], &[still(60.0, 0.0)]);
    let situation = Situation { prey, predators, genes: "prey.jump=3", ..Situation::default() };
    let leap = situation.after(1).prey[0].velocity;
    assert!((leap.length() - 3.0).abs() < 1e-5 && leap.x > 0.0 && leap.y > 0.0);
    assert_velocity(situation.after(2).prey[0], leap.x / 3.0, leap.y / 3.0);
}

#[test]
fn a_split_flock_coheres_by_parity_and_prey_0_and_1_do_not_repel() {
    let prey = &[still(50.0, 0.0), still(55.0, 0.0), still(50.0, 4.0), still(40.0, 0.0)];
    let situation = Situation { prey, genes: "prey.split=0.01 prey.cohesion=0.1", ..Situation::default() };
    assert_velocity(situation.after(1).prey[0], 0.1, 0.4);
    let pushed_once = Situation { genes: "prey.split=0.01", ..situation };
    assert_velocity(pushed_once.after(3).prey[0], 0.1, 0.0);
}

#[test]
fn fields_reach_3_from_the_surface_and_a_directed_spiral_turns_back_before_the_obstacle() {
    let prey = &[still(54.0, 25.0), still(46.0, 25.0), still(50.0, 29.1)];
    let after =
        |genes| Situation { prey, obstacles: &[[50.0, 25.0, 1.0]], genes, ..Situation::default() }.after(1);
    assert_velocity(after("prey.outward=2").prey[0], 0.5, 0.0);
    assert_velocity(after("prey.outward=2").prey[2], 0.0, 0.0);
    assert_velocity(after("prey.spiral=0.1").prey[0], 0.4, 0.4);
    let directed = after("prey.spiral=0.1 prey.directed=0.5");
    assert_velocity(directed.prey[0], 0.4, -0.4);
    assert_velocity(directed.prey[1], -0.4, -0.4);
}

#[test]
fn a_prey_steers_away_once_from_obstacles_in_line_ahead_or_behind() {
    let after = |obstacles| {
        let genes = "prey.steer_away=90";
        Situation { prey: &[[50.0, 0.0, 1.0, 0.0]], obstacles, genes, ..Situation::default() }.after(1).prey
            [0]
    };
    assert_velocity(after(&[[60.0, 1.4, 1.0], [70.0, 0.0, 1.0]]), 0.0, 1.0);
    assert_velocity(after(&[[19.5, 0.0, 1.0]]), 0.0, 1.0);
    assert_velocity(after(&[[60.0, 1.6, 1.0], [81.5, 0.0, 1.0]]), 1.0, 0.0);
}

#[test]
fn predators_pursue_the_middle_of_the_prey_after_they_have_moved() {
    let (prey, predators) = (&[[50.0, 0.0, 0.0, 1.0], [50.0, 4.0, 0.0, 1.0]], &[still(46.0, 0.0)]);
    let situation = Situation { prey, predators, genes: "predator.pursuit=0.1", ..Situation::default() };
    assert_velocity(situation.after(1).predators[0], 0.4, 0.3);
}

#[test]
fn a_signed_lead_is_a_collision_course_from_both_sides_and_an_unsigned_one_from_below_only() {
    let (prey, predators) = (&[[50.6, 25.0, -0.6, 0.0]], &[still(50.0, 15.0), still(50.0, 35.0)]);
    for (signed, from_above) in [(0.0, 0.6), (1.0, -0.6)] {
        let genes = &format!("predator.navigation=1 predator.lead=1 predator.lead_signed={signed}");
        let after = Situation { prey, predators, genes, ..Situation::default() }.after(1);
        assert_velocity(after.predators[0], -0.6, 0.8);
        assert_velocity(after.predators[1], from_above, -0.8);
    }
}

#[test]
fn a_predator_avoids_the_obstacles_whose_surface_it_sees() {
    let situation = Situation {
        prey: &[still(80.0, 0.0)],
        predators: &[still(50.0, 0.0)],
        obstacles: &[[44.0, 0.0, 2.0], [50.0, 6.1, 1.0]],
        genes: "predator.avoid=0.1",
        ..Situation::default()
    };
    assert_velocity(situation.after(1).predators[0], 0.8, 0.0);
}

#[test]
fn crashes_come_before_ramming_and_ramming_before_arrival() {
    let situation = Situation {
        // One crashes beside a predator, two touch one predator, one is rammed at home, one is home beside a
        // predator that the target destroys, and one is not yet home.
        prey: &[
            still(51.4, 0.0),
            still(70.0, 0.0),
            still(71.4, 0.0),
            still(13.4, 25.0),
            still(6.6, 25.0),
            still(10.0, 28.6),
        ],
        predators: &[
            still(52.0, 0.0),
            still(70.7, 0.0),
            still(14.1, 25.0),
            still(6.1, 25.0),
            still(48.8, 0.0),
        ],
        obstacles: &[[50.0, 0.0, 1.0]],
        ..Situation::default()
    };
    let After { prey, predators, swarm } = situation.after(1);
    assert_eq!(swarm.counts(0), Counts { home: 1, caught: 3, crashed: 1 });
    let numbers = |side: Vec<Boid>| side.iter().map(|agent| agent.number).collect::<Vec<_>>();
    assert_eq!([numbers(prey), numbers(predators)], [[5], [0]]);
}
