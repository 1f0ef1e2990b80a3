//! Swimming, the walls, and the three ways to leave.

use super::*;
use crate::world::reef::body::{PREDATOR_ACCELERATION, PREY_ACCELERATION};

#[test]
fn each_side_has_its_own_acceleration_and_the_ceiling_stops_both() {
    let reef = scene("");
    let (mut predator, desired) = (fish([0.0, 0.0, 15.9], [0.0, 0.0, 2.0]), vector([8.0, 0.0, 2.0]));
    let mut prey = predator;
    predator.swim(desired, PREDATOR_ACCELERATION, &reef.config);
    prey.swim(desired, PREY_ACCELERATION, &reef.config);
    assert_near(predator.position, [0.1, 0.0, 16.0]);
    assert_near(predator.velocity, EAST);
    assert_near(prey.position, [0.04, 0.0, 16.0]);
    assert_near(prey.velocity, [0.4, 0.0, 0.0]);
}

#[test]
fn the_wall_slows_a_predator_and_mirrors_its_course() {
    let mut reef = scene("");
    let predator = &mut reef.predators[0];
    (predator.body, predator.course) = (fish([39.9, -0.1, 8.0], [2.0, 1.0, 0.0]), vector([0.6, 0.8, 0.0]));
    predator.carry_out(swim([2.0, 1.0, 0.0]), &reef.config);
    assert_near(predator.body.position, [40.0, 0.0, 8.0]);
    assert_near(predator.body.velocity, [0.0, 0.8, 0.0]);
    assert_near(predator.body.heading, [0.0, 1.0, 0.0]);
    assert_near(predator.course, [-0.6, 0.8, 0.0]);
}

#[test]
fn a_watching_predator_turns_at_once_and_a_crawling_one_not_at_all() {
    let mut reef = scene("");
    let predator = &mut reef.predators[0];
    predator.body = fish(ABOVE, [1.5, 0.0, 0.0]);
    predator.carry_out(Intent { gaze: vector(NORTH), ..swim(STILL) }, &reef.config);
    predator.carry_out(swim([0.04, 0.0, 0.0]), &reef.config);
    assert_near(predator.body.heading, [0.0, 1.0, 0.0]);
}

#[test]
fn a_sprint_lasts_25_steps_and_stamina_returns_at_a_quarter_of_the_rate() {
    let mut reef = scene("");
    let mut stamina_after = |steps, chasing| {
        reef.predators[0].chasing = Mask::splat(baseline(), chasing);
        (0..steps).for_each(|_| reef.predators[0].update_stamina(&reef.config));
        (reef.predators[0].stamina.get(0) * 100.0).round()
    };
    let spells = [(24, true), (5, true), (40, false), (100, false)];
    assert_eq!(spells.map(|(steps, chasing)| stamina_after(steps, chasing)), [10.0, 0.0, 100.0, 250.0]);
}

/// One step of a prey that swims east from `x`, with its goal at `goal_x` and a predator `behind` it.
fn one_step(changes: &str, x: f32, goal_x: f32, behind: f32) -> Simulation<Baseline> {
    let mut reef = scene(changes);
    reef.put_prey(0, fish([x, 0.0, 12.0], [2.0, 0.0, 0.0]));
    reef.prey[0].goal.set(0, Point3::new(goal_x, 0.0, 12.0));
    reef.predators[0].body = fish([x - behind, 0.0, 12.0], STILL);
    play_steps(&mut reef, 1);
    reef
}

#[test]
fn only_a_fleeing_prey_escapes_and_only_through_an_open_wall() {
    let end = |changes, behind| {
        let reef = one_step(changes, 39.9, 100.0, behind);
        (reef.metrics(0).escape_rate, reef.prey[0].body.position.get(0).x > 40.01)
    };
    assert_eq!(end("", 1.9).0, 1.0);
    assert_eq!([end("", 50.0), end("boundary=closed", 1.9)], [(0.0, false); 2]);
    assert_eq!(end("boundary=none", 1.9), (0.0, true));
}

#[test]
fn a_prey_at_its_goal_crosses_unless_it_is_walled_in_or_flees_in_the_open_sea() {
    let crossed = |changes, behind| one_step(changes, 35.0, 40.0, behind).metrics(0).crossing_rate;
    assert_eq!([crossed("", 50.0), crossed("", 1.9), crossed("boundary=none", 50.0)], [1.0; 3]);
    assert_eq!([crossed("goal_radius=4", 50.0), crossed("boundary=none", 1.9)], [0.0; 2]);
    let closed = one_step("boundary=closed", 35.0, 40.0, 50.0);
    assert_eq!(closed.metrics(0).remain_rate, 1.0);
    assert_near(closed.prey[0].goal, [-40.0, 0.0, 12.0]);
}

#[test]
fn a_bite_ends_the_chase_and_deletes_the_track() {
    // The prey gains 0.24 m and the predator 0.1 m.
    let (missed, bitten) = (one_step("", 0.0, 100.0, 0.87), one_step("", 0.0, 100.0, 0.85));
    for (reef, eaten) in [(missed, false), (bitten, true)] {
        let (metrics, predator) = (reef.metrics(0), &reef.predators[0]);
        assert_eq!([predator.chasing.get(0), predator.tracks[0].exists.get(0)], [!eaten; 2]);
        assert_eq!([metrics.chase_success, metrics.fled_caught], [Some(eaten.into()); 2]);
    }
}

#[test]
fn a_prey_that_leaves_is_counted_once_and_is_not_eaten() {
    let metrics = one_step("", 39.9, 40.0, 0.5).metrics(0);
    assert_eq!([metrics.crossing_rate, metrics.escape_rate, metrics.capture_rate], [1.0, 0.0, 0.0]);
}

#[test]
fn metrics_of_four_prey_match_a_hand_calculation() {
    let mut reef = scene("prey=4");
    let empty = reef.metrics(0);
    assert_eq!([empty.chase_success, empty.fled_caught, empty.line_first, empty.edge_share], [None; 4]);
    let history = &mut reef.prey[0].history;
    history.crossed.set(0, true);
    history.escaped.set(1, true);
    history.eaten.set(2, true);
    history.fled = history.escaped | history.eaten;
    (history.noticed, history.felt_first) = (history.fled, history.eaten);
    let record = &mut reef.predators[0].record;
    record.chases += 5;
    for height in [1.5, 1.7, 8.0, 14.3] {
        record.wandered(reef.clocks.playing, vector([0.0, 0.0, height]), &reef.config);
    }
    let metrics = reef.metrics(0);
    assert_eq!([metrics.prey_fitness, metrics.remain_rate], [1.75 / 4.0, 0.25]);
    assert_eq!([metrics.fled_caught, metrics.line_first], [Some(0.5); 2]);
    assert_eq!([metrics.chase_success, metrics.edge_share], [Some(0.2), Some(0.25)]);
}
