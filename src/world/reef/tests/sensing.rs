//! The senses' thresholds, and the life of a track.

use super::*;
use crate::world::reef::senses::{Detection, Senses};
use crate::world::reef::tracks::Tracks;

/// The level, from 0 to 2, at which a fish at `from` that faces east senses a target at its height.
fn level(senses: &Senses, from: Triple, degrees: f32, distance: f32, speed: f32) -> u8 {
    let (simd, offset) = (baseline(), Point::at_radians(degrees.to_radians()) * distance);
    let target = fish([from[0] + offset.x, from[1] + offset.y, from[2]], [0.0, speed, 0.0]);
    let observer = fish(from, STILL);
    let percept = senses.perceive(Mask::splat(simd, true), &observer, &target, &scene("").config);
    percept.map_or(0, |it| u8::from(it.stimulus.noticed.get(0)) + u8::from(it.stimulus.identified.get(0)))
}

fn predator(changes: &str) -> Senses {
    Senses::of_predator(&scene(changes).config)
}

fn prey(changes: &str) -> Senses {
    Senses::of_prey(&scene(changes).config)
}

/// Asserts that the level falls from 2 to 1 at the first distance, and to 0 at the second.
#[track_caller]
fn assert_thresholds(level: impl Fn(f32) -> u8, clear: f32, vague: f32) {
    assert_eq!([clear - 0.01, clear + 0.01, vague - 0.01, vague + 0.01].map(level), [2, 1, 1, 0]);
}

#[test]
fn each_cone_has_its_own_angle_and_range() {
    let (predator, prey) = (predator("predator_line=false"), prey("prey_line=false"));
    for (senses, degrees, range) in [
        (&predator, 29.0, 20.0),
        (&predator, 31.0, 12.0),
        (&predator, 74.0, 12.0),
        (&prey, 49.0, 18.0),
        (&prey, 51.0, 14.0),
        (&prey, 149.0, 14.0),
    ] {
        assert_thresholds(|distance| level(senses, ABOVE, degrees, distance, 3.0), 0.6 * range, range);
    }
    assert_eq!([level(&predator, ABOVE, 76.0, 1.0, 3.0), level(&prey, ABOVE, 151.0, 1.0, 3.0)], [0, 0]);
}

#[test]
fn a_slow_fish_is_seen_only_from_nearer() {
    let eyes = predator("predator_line=false");
    assert_thresholds(|distance| level(&eyes, ABOVE, 0.0, distance, 0.0), 7.2, 12.0);
    assert_thresholds(|distance| level(&eyes, ABOVE, 0.0, distance, 1.0), 9.6, 16.0);
}

#[test]
fn seaweed_hides_the_fish_in_it_but_does_not_blind_them() {
    let eyes = predator("predator_line=false");
    assert_thresholds(|distance| level(&eyes, [-16.0, 0.0, 10.0], 0.0, distance, 2.0), 3.0, 5.0);
    assert_thresholds(|distance| level(&eyes, [14.0, 0.0, 10.0], 0.0, distance, 2.0), 12.0, 20.0);
}

#[test]
fn the_lateral_line_feels_a_moving_fish_from_further_off() {
    for (line, [inner, middle, outer]) in [
        (predator("predator_vision=false"), [3.0, 10.0, 24.0]),
        (prey("prey_vision=false"), [2.0, 6.0, 20.0]),
    ] {
        assert_thresholds(|distance| level(&line, ABOVE, 180.0, distance, 0.79), inner, middle);
        assert_thresholds(|distance| level(&line, ABOVE, 180.0, distance, 0.81), middle, outer);
    }
}

#[test]
fn two_vague_cues_identify_a_fish() {
    let levels = ["predator_line=false", "predator_vision=false", ""]
        .map(|changes| level(&predator(changes), ABOVE, 0.0, 15.0, 2.0));
    assert_eq!(levels, [1, 1, 2]);
}

/// Gives lane 0 one step's stimulus from a fish that swims east at 3 m/s.
fn sense(tracks: &mut Tracks<Baseline>, level: u8, step: u32) {
    let simd = tracks.exists.simd();
    let stimulus =
        Detection { noticed: Mask::splat(simd, level > 0), identified: Mask::splat(simd, level > 1) };
    tracks.refresh(stimulus, &fish(ABOVE, [3.0, 0.0, 0.0]), key(step));
    tracks.fade(stimulus.noticed, real(2.5), 0.1);
}

#[test]
fn a_lost_track_drifts_until_it_is_forgotten_and_a_new_one_starts_blank() {
    let mut tracks = Tracks::zero(baseline());
    sense(&mut tracks, 2, 0);
    // Uncertainty grows by (0.5 + 0.5 × 3) × 0.1 in a step, so it passes 2.5 in the thirteenth.
    (1..=12).for_each(|step| sense(&mut tracks, 0, step));
    assert_near(tracks.position, [3.6, 0.0, 12.0]);
    assert!(tracks.identified.get(0));
    sense(&mut tracks, 0, 13);
    assert!(!tracks.exists.get(0));

    sense(&mut tracks, 1, 14);
    assert!(tracks.exists.get(0) && !tracks.identified.get(0));
    assert_near(tracks.velocity, STILL);
    sense(&mut tracks, 0, 15);
    assert_eq!(tracks.uncertainty.get(0), 2.05);
}

#[test]
fn a_vague_stimulus_blurs_the_position_and_keeps_the_identity_and_velocity() {
    let mut tracks = Tracks::zero(baseline());
    tracks.enter(0, &mut Stream::new(1));
    sense(&mut tracks, 2, 0);
    let (mut least, mut most) = (Point3::zeros(), Point3::zeros());
    for step in 1..1000 {
        sense(&mut tracks, 1, step);
        let error = tracks.position.get(0) - Point3::from(ABOVE);
        (least, most) = (least.inf(&error), most.sup(&error));
    }
    assert!((-least).iter().chain(&most).all(|extreme| (0.98..=1.0).contains(extreme)), "{least} {most}");
    assert!(tracks.identified.get(0));
    assert_near(tracks.velocity, [3.0, 0.0, 0.0]);
}

#[test]
fn a_misjudgement_lasts_as_long_as_its_track() {
    let mut reef = scene("predator.forget=0");
    let mut factor_at = |distance| {
        reef.predators[0].body = fish(ABOVE, STILL);
        reef.put_prey(0, fish([distance, 0.0, 12.0], STILL));
        play_steps(&mut reef, 1);
        reef.predators[0].misjudgements[0].get(0)
    };
    let first = factor_at(5.0);
    assert_eq!(factor_at(9.0), first);
    factor_at(30.0);
    assert_ne!(factor_at(5.0), first);
}
