//! Which prey a predator locks on.

use super::*;

#[test]
fn a_predator_locks_only_below_the_hunger_threshold() {
    let mut sea = sea("");
    sea.add_founders([still(200.0, 0.0, 0), still(100.0, 0.0, 0)]);
    sea.add_predator(still(0.0, 0.0, 0), None, 0.4);
    assert_eq!(sea.target(), None);
    sea.hunters[0].food = 0.399;
    assert_eq!(sea.target(), Some(1));
}

#[test]
fn youth_bias_scales_distance_by_age() {
    let mut sea = sea("predator.youth_bias=2");
    // At half of its lifespan the first scores 100 × 2.
    sea.add_founders([still(100.0, 0.0, 4250), still(201.0, 0.0, 0)]);
    sea.add_predator(still(0.0, 0.0, 0), None, HUNGRY);
    assert_eq!(sea.target(), Some(0));
    sea.hunters[0].hunt = None;
    sea.put(1, 199.0, 0.0);
    assert_eq!(sea.target(), Some(1));
}

#[test]
fn a_new_target_must_beat_the_lock_and_not_the_present_distance() {
    let mut sea = sea("predator.retarget=0.5");
    sea.add_founders([still(100.0, 0.0, 0), still(200.0, 0.0, 0)]);
    sea.add_predator(still(0.0, 0.0, 0), None, HUNGRY);
    assert_eq!(sea.target(), Some(0));
    sea.put(0, 500.0, 0.0);
    sea.put(1, 51.0, 0.0);
    assert_eq!(sea.target(), Some(0));
    sea.put(1, 49.0, 0.0);
    assert_eq!(sea.target(), Some(1));
    sea.put(0, 25.0, 0.0);
    assert_eq!(sea.target(), Some(1));
}
