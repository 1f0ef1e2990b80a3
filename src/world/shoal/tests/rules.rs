//! Calls for help, steering, eating, births and deaths.

use super::*;

#[test]
fn the_oldest_free_neighbour_of_age_answers() {
    let mut sea = sea("prey.altruism=1 prey.min_age=0.1");
    // The target, one just out of its sight, two that qualify, and one a step too young.
    let ages = [(100.0, 8000), (250.0, 7000), (120.0, 851), (249.0, 5000), (130.0, 849)];
    sea.add_founders(ages.map(|(x, age)| still(x, 0.0, age)));
    (0..3).for_each(|_| sea.add_predator(still(0.0, 0.0, 0), None, HUNGRY));
    assert_eq!(sea.distractors(), [Some(3), Some(2), None]);
    assert_eq!(sea.counts.calls_accepted, 2);
}

#[test]
fn a_target_calls_once_when_first_within_alarm_range() {
    let mut sea = sea("prey.altruism=1");
    sea.add_founders([still(900.0, 0.0, 0), still(950.0, 0.0, 10), still(2000.0, 0.0, 20)]);
    sea.add_predator(still(0.0, 0.0, 0), None, HUNGRY);
    assert_eq!(sea.distractors(), [None]);
    sea.put(0, 899.0, 0.0);
    assert_eq!(sea.distractors(), [Some(1)]);
    sea.put(2, 950.0, 0.0);
    assert_eq!(sea.distractors(), [Some(1)]);
}

#[test]
fn a_kin_altruist_answers_its_parent_half_the_time() {
    let mut sea = sea("prey.altruism=1 prey.kin_weight=1");
    sea.add_founders([still(100.0, 0.0, 0), still(110.0, 0.0, 5000)]);
    sea.add_prey(still(120.0, 0.0, 0), Some(0));
    sea.add_predator(still(0.0, 0.0, 0), None, HUNGRY);
    for _ in 0..400 {
        assert_ne!(sea.distractors(), [Some(1)], "a stranger answered");
        sea.hunters[0].hunt = None;
    }
    assert!((160..240).contains(&sea.counts.calls_accepted));
}

#[test]
fn a_distractor_charges_until_it_turns_for_good() {
    let mut sea = sea("prey.altruism=1 prey.turn_range=50");
    sea.add_founders([still(60.0, 0.0, 0), still(60.0, 80.0, 0)]);
    sea.add_predator(still(0.0, 0.0, 0), None, HUNGRY);
    assert_eq!(sea.distractors(), [Some(1)]);
    assert_close(sea.steering(1), [-0.6, -0.8]);
    for y in [49.0, 100.0] {
        sea.put(1, 0.0, y);
        assert_close(sea.steering(1), [0.0, 0.0]);
    }
}

#[test]
fn prey_flock_with_living_mates_in_sight() {
    let mut sea = sea("prey.cohesion=1 prey.alignment=2 prey.separation=4");
    let unseen = [moving(150.0, 0.0, [2.0, 0.0]), moving(5.0, 5.0, [2.0, 0.0])];
    sea.add_founders([
        moving(0.0, 0.0, [1.0, 1.0]),
        moving(12.0, 0.0, [0.0, -1.0]),
        moving(0.0, 16.0, [0.0, -2.0]),
    ]);
    sea.add_founders(unseen);
    sea.prey.kill(4);
    assert_close(sea.steering(0), [0.6 - 4.0, 0.8 - 2.0]);
}

#[test]
fn prey_flee_all_predators_in_range_alike() {
    let mut sea = sea("prey.flee=3 prey.flee_range=100 prey.alignment=1");
    sea.add_founders([moving(0.0, 0.0, [1.0, 0.0])]);
    for (x, y) in [(10.0, 0.0), (0.0, 99.0), (-100.0, 0.0)] {
        sea.add_predator(still(x, y, 0), None, FED);
    }
    assert_close(sea.steering(0), [-2.1213, -2.1213]);
}

#[test]
fn a_hunter_leads_its_target_and_a_fed_predator_stalks() {
    let mut sea = sea("predator.lead=1.25 predator.stalk=2");
    // The aim is (100, 0) + (0, 1.5) × 1.25 × 100 / 2.5 = (100, 75), so it wants a velocity of (2, 1.5).
    sea.add_founders([moving(100.0, 0.0, [0.0, 1.5])]);
    sea.add_predator(moving(0.0, 0.0, [2.0, 0.0]), None, HUNGRY);
    sea.add_predator(moving(100.0, 50.0, [-2.0, 0.0]), None, FED);
    sea.choose_targets();
    let_decide(OfPredators, &mut sea);
    let steering = sea.predators[0].body.steering;
    assert_close(steering.get(0), [0.0, 1.0]);
    let wander = steering.get(1) - Point::new(0.0, -2.0);
    assert!((wander.length() - 1.0).abs() < 1e-4 && wander.x < -libm::cosf(0.3), "{wander:?}");
}

#[test]
fn pace_scales_speed_and_by_its_square_the_forces() {
    let mut sea = sea("pace=2 prey.alignment=4");
    sea.add_founders([
        still(-100.0, 50.0, 0),
        moving(-100.0, 90.0, [0.0, 1.0]),
        moving(900.0, 900.0, [6.0, 8.0]),
    ]);
    play_steps(&mut sea, 1);
    for (number, expected) in [(0, [-99.2, 50.8]), (2, [902.4, 903.2])] {
        let (body, lane) = sea.prey.find(number).unwrap();
        assert_close(body.position.get(lane), expected);
    }
}

#[test]
fn only_the_target_is_eaten_and_only_once() {
    let mut sea = sea("hunger_steps=100");
    sea.add_founders([still(10.0, 0.0, 0), still(50.0, 0.0, 0)]);
    (0..2).for_each(|_| sea.add_predator(still(0.0, 0.0, 0), None, HUNGRY));
    sea.choose_targets();
    sea.put(1, 1.0, 0.0);
    sea.eat();
    assert_eq!(sea.prey.count(), 2);
    sea.put(0, 9.9, 0.0);
    sea.eat();
    sea.end_hunts();
    assert_eq!([0, 1].map(|number| sea.prey.is_alive(number)), [false, true]);
    assert_close(Point::new(sea.hunters[0].food as f32, sea.hunters[1].food as f32), [0.78, 0.28]);
    assert!(sea.hunters.iter().all(|hunter| hunter.hunt.is_none()));
}

#[test]
fn a_child_appears_beside_its_parent_and_the_old_and_starved_die() {
    let mut sea = sea("");
    sea.add_founders([NewFish { age: 5599, ..moving(99.0, 50.0, [1.0, 0.0]) }, still(900.0, 0.0, 8499)]);
    for (age, food) in [(19_999, FED), (9799, FED), (9799, 1e-4)] {
        sea.add_predator(still(2000.0, 2000.0, age), None, food);
    }
    play_steps(&mut sea, 1);
    let (child, lane) = sea.prey.find(2).unwrap();
    assert!(((child.position.get(lane) - Point::new(100.0, 50.0)).length() - 5.0).abs() < 1e-4);
    assert_eq!((child.velocity.get(lane), child.age.get(lane)), (Point::new(1.0, 0.0), 0));
    assert!(!sea.prey.is_alive(1));
    assert_eq!(Vec::from_iter(sea.hunters.iter().map(|hunter| hunter.food)), [FED - 1.0 / 3700.0, 1.0]);
}

#[test]
fn famine_takes_a_tenth_rounded_up_at_twice_the_founders() {
    let mut sea = sea("prey=6");
    sea.add_founders([still(0.0, 0.0, 0); 11]);
    sea.famine();
    assert_eq!(sea.prey.count(), 11);
    sea.add_founders([still(0.0, 0.0, 0)]);
    sea.famine();
    assert_eq!(sea.prey.count(), 10);
}

#[test]
fn metrics_of_a_short_history_match_a_hand_calculation() {
    let mut sea = sea("prey=2 steps=10 prey_maturity=2 prey_lifespan=3");
    // The founder breeds in step 2 and dies in step 3. Its child breeds in step 4, when the predator dies.
    sea.add_founders([still(0.0, 0.0, 0)]);
    sea.add_predator(still(2000.0, 2000.0, 19_996), None, FED);
    while !sea.is_over() {
        play_steps(&mut sea, 1);
    }
    let metrics = sea.finish();
    assert_eq!([metrics.prey_total, metrics.prey_children, metrics.prey_descendants], [3.0, 2.0 / 3.0, 1.0]);
    assert_eq!([metrics.prey_age, metrics.predator_age, metrics.episode_steps], [5.0 / 3.0, 20_000.0, 4.0]);
    assert_eq!(metrics.prey_fitness, (1.0 + 1.0 + 2.0 + 1.0 + 6.0 * 2.0) / (10.0 * 4.0));
    assert_eq!([metrics.distractor_death_rate, metrics.juvenile_kill_share], [None, None]);
}
