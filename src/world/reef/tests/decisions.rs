//! What each side decides, given its tracks.

use super::*;
use crate::world::reef::tracks::Tracks;

/// A track's offset from the fish that keeps it, and its velocity if it is identified.
type Track = (Triple, Option<Triple>);

fn remember(tracks: &mut Tracks<Baseline>, lane: usize, from: Triple, (offset, velocity): Track) {
    tracks.exists.set(lane, true);
    tracks.identified.set(lane, velocity.is_some());
    tracks.position.set(lane, Point3::from(from) + Point3::from(offset));
    tracks.velocity.set(lane, velocity.unwrap_or(STILL).into());
}

fn hunter(changes: &str, tracks: &[Track]) -> Simulation<Baseline> {
    let mut reef = scene(changes);
    reef.predators[0].body = fish(ABOVE, STILL);
    for (lane, &track) in tracks.iter().enumerate() {
        remember(&mut reef.predators[0].tracks[0], lane, ABOVE, track);
    }
    reef
}

#[inline(never)]
fn intent(reef: &mut Simulation<Baseline>) -> Intent<Baseline> {
    reef.predators[0].decide(reef.predator_team.genes(0), real(1.0), &reef.config, &reef.clocks)
}

#[track_caller]
fn assert_swims(reef: &mut Simulation<Baseline>, expected: Triple) {
    let intent = intent(reef);
    assert!(!intent.watching.any(), "it holds still");
    assert_near(intent.velocity, expected);
}

#[track_caller]
fn assert_watches(reef: &mut Simulation<Baseline>, direction: Triple) {
    let intent = intent(reef);
    assert!(intent.watching.all(), "it swims");
    assert_near(intent.gaze, direction);
    assert_near(intent.velocity, STILL);
}

#[test]
fn a_predator_watches_a_prey_until_it_is_close_or_recedes() {
    let chases = |changes, distance, speed| {
        let track = ([distance, 0.0, 0.0], Some([speed, 0.0, 0.0]));
        !intent(&mut hunter(changes, &[track])).watching.any()
    };
    assert_eq!([chases("", 7.1, -1.0), chases("", 6.9, -1.0), chases("", 20.0, 0.1)], [false, true, true]);
    for changes in ["predator.recede_range=19", "predator.recede_speed=0.2", "predator.give_up=19"] {
        assert!(!chases(changes, 20.0, 0.1), "{changes}");
    }
    assert_watches(&mut hunter("", &[([0.0, 8.0, 0.0], Some(STILL))]), NORTH);
}

#[test]
fn a_chase_begins_on_the_misjudged_distance_and_goes_on_until_the_predator_gives_up() {
    let mut reef = hunter("predator.give_up=30", &[([10.0, 0.0, 0.0], Some(STILL))]);
    let chasing = [1.0, 0.6, 2.9, 3.1, 2.9].map(|factor| {
        reef.predators[0].misjudgements[0] = real(factor);
        intent(&mut reef);
        reef.predators[0].chasing.get(0)
    });
    assert_eq!((chasing, reef.predators[0].record.chases.get(0)), ([false, true, true, false, false], 1));
}

#[test]
fn a_predator_aims_ahead_by_at_most_two_seconds_and_sprints_while_it_has_stamina() {
    // 4 m is half a second's sprint, in which the prey swims 3 m.
    let mut reef = hunter("", &[([4.0, 0.0, 0.0], Some([0.0, 6.0, 0.0]))]);
    assert_swims(&mut reef, [6.4, 4.8, 0.0]);
    reef.predators[0].stamina = real(0.04);
    assert_swims(&mut reef, [3.2, 2.4, 0.0]);
    let far = ([24.0, 0.0, 0.0], Some([0.0, 9.0, 0.0]));
    assert_swims(&mut hunter("predator.strike_distance=40", &[far]), [6.4, 4.8, 0.0]);
}

#[test]
fn a_predator_stalks_the_nearest_vague_track_only_if_it_has_identified_none() {
    let vague = [([0.0, 5.0, 0.0], None), ([0.0, -4.0, 0.0], None), ([0.0, 6.0, 0.0], None)];
    let mut reef = hunter("prey=4", &vague);
    assert_swims(&mut reef, [0.0, -0.7, 0.0]);
    remember(&mut reef.predators[0].tracks[0], 3, ABOVE, ([16.0, 0.0, 0.0], Some(STILL)));
    assert_watches(&mut reef, EAST);
}

#[test]
fn a_predator_lurks_once_on_entering_the_forest_and_again_after_an_alert() {
    let mut reef = hunter("predator.jitter=0", &[]);
    reef.predators[0].course = vector(EAST);
    assert_swims(&mut reef, EAST);
    reef.predators[0].body.position.z = real(9.0);
    assert_swims(&mut reef, STILL);
    assert!((1..400).contains(&reef.predators[0].lurk.get(0)));
    (0..reef.predators[0].lurk.get(0)).for_each(|_| assert_swims(&mut reef, STILL));
    assert_swims(&mut reef, EAST);

    remember(&mut reef.predators[0].tracks[0], 0, ABOVE, (STILL, None));
    assert_swims(&mut reef, [0.0, 0.0, 0.7]);
    reef.predators[0].tracks[0].exists.set(0, false);
    assert_swims(&mut reef, STILL);
}

#[test]
fn the_forest_pulls_a_wandering_predator() {
    let mut reef = hunter("predator.jitter=0 predator.cover_pull=0.2", &[]);
    reef.predators[0].course = vector(EAST);
    assert_swims(&mut reef, [0.9806, 0.0, -0.1961]);
}

/// Asserts what a prey desires, at `y` north of the axis and facing its goal in the east.
#[track_caller]
fn assert_prey(changes: &str, y: f32, tracks: &[Track], velocity: Triple, fleeing: bool) {
    let mut reef = scene(&format!("predators=3 {changes}"));
    reef.put_prey(0, fish([0.0, y, 12.0], STILL));
    for (predator, &track) in tracks.iter().enumerate() {
        remember(&mut reef.prey[0].tracks[predator], 0, [0.0, y, 12.0], track);
    }
    let intents = reef.prey[0].decide(reef.simd, reef.prey_team.genes(0), &reef.config);
    assert_near(intents.velocity, velocity);
    assert_eq!(intents.fleeing.get(0), fleeing);
}

#[test]
fn a_prey_makes_for_its_goal_and_skirts_the_forest_only_near_it() {
    assert_prey("prey.forest_avoid=0.75", 23.1, &[], [1.5, 0.0, 0.0], false);
    assert_prey("prey.forest_avoid=0.75", 22.9, &[], [1.2, 0.9, 0.0], false);
}

#[test]
fn a_prey_backs_away_from_the_nearest_vague_track_or_panics() {
    let tracks = [([9.0, 0.0, 0.0], None), ([0.0, 8.0, 0.0], None)];
    assert_prey("", 0.0, &tracks, [0.0, -0.7, 0.0], false);
    assert_prey("prey.aware_goal=0.75", 0.0, &tracks, [0.42, -0.56, 0.0], false);
    assert_prey("prey.aware_range=7.9", 0.0, &tracks, [1.5, 0.0, 0.0], false);
    assert_prey("prey.panic_range=8.1", 0.0, &tracks, [0.0, -5.0, 0.0], true);
}

#[test]
fn a_prey_flees_an_identified_predator_before_a_nearer_vague_one() {
    let tracks = [([0.0, 3.0, 0.0], None), ([9.0, 0.0, 0.0], Some(STILL))];
    assert_prey("prey.panic_range=20", 0.0, &tracks, [-5.0, 0.0, 0.0], true);
    assert_prey("prey.flee_range=8.9", 0.0, &tracks, [0.0, -0.7, 0.0], false);
}

#[test]
fn flight_leads_the_predator_seeks_an_open_wall_and_dodges_the_way_the_prey_faces() {
    // Half of a second's sprint moves the predator 6 m.
    assert_prey("", 0.0, &[([8.0, 0.0, 0.0], Some([0.0, 12.0, 0.0]))], [-4.0, -3.0, 0.0], true);
    let east = [([8.0, 0.0, 0.0], Some(STILL))];
    assert_prey("prey.exit_weight=0.75", 30.0, &east, [-4.0, 3.0, 0.0], true);
    assert_prey("prey.exit_weight=0.75 boundary=closed", 30.0, &east, [-5.0, 0.0, 0.0], true);
    assert_prey("prey.dodge=0.75", 0.0, &[([0.0, 8.0, 0.0], Some(STILL))], [3.0, -4.0, 0.0], true);
    assert_prey("prey.dodge=0.75", 0.0, &[([0.0, -8.0, 0.0], Some(STILL))], [3.0, 4.0, 0.0], true);
}
