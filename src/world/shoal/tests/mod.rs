//! The rules one by one, on small scenes whose outcomes are worked out by hand.

use std::sync::atomic::AtomicBool;

use fearless_simd::Level;

use super::Shoal;
use super::body::NewFish;
use super::family::PreyNumber;
use super::genes::{PredatorGenes, PreyGenes};
use super::network::{PREDATOR_NETWORK, PREY_NETWORK};
use super::settings::Config;
use super::simulation::Simulation;
use crate::policy::{Gene, Inference, Side};
use crate::simd::{InstructionSet, Point, Simd};
use crate::world::play::Stepped;
use crate::world::{Episode, Settings, World};

const HUNGRY: f64 = 0.3;
const FED: f64 = 0.9;

/// An empty sea. `changes` are the settings that differ from the defaults, and the genes that are not zero. Prey
/// are named 0, 1, 2 and so on as they are added.
fn sea(changes: &[(&str, f64)]) -> Simulation<impl Simd + use<>> {
    #[cfg(target_arch = "x86_64")]
    let simd = Level::baseline().as_sse2();
    #[cfg(target_arch = "aarch64")]
    let simd = Level::baseline().as_neon();
    let settings = changes.iter().fold(Settings::new(&Shoal), |all, (name, value)| {
        if all.get(name).is_some() { all.with(name, value).unwrap() } else { all }
    });
    let value =
        |gene: &Gene| changes.iter().find(|change| change.0 == gene.name).map_or(0.0, |change| change.1);
    let [prey, predator] =
        [PreyGenes::TABLE, PredatorGenes::TABLE].map(|genes| Vec::from_iter(genes.iter().map(value)));
    Simulation::new(
        simd.unwrap(),
        Config::read(settings.values()),
        PreyGenes::read(&prey),
        PredatorGenes::read(&predator),
        1,
    )
}

fn still(x: f32, y: f32, age: u32) -> NewFish {
    NewFish { position: Point::new(x, y), velocity: Point::ZERO, age, ancestors: 0 }
}

fn moving(x: f32, y: f32, velocity: [f32; 2]) -> NewFish {
    NewFish { velocity: Point::new(velocity[0], velocity[1]), ..still(x, y, 0) }
}

#[track_caller]
fn assert_close(point: Point, [x, y]: [f32; 2]) {
    assert!((point - Point::new(x, y)).length() < 1e-3, "{point:?} is not ({x}, {y})");
}

impl<S: Simd> Simulation<S> {
    fn add_founders(&mut self, prey: impl IntoIterator<Item = NewFish>) {
        prey.into_iter().for_each(|fish| self.add_prey(fish, None));
    }

    fn put(&mut self, name: PreyNumber, x: f32, y: f32) {
        let (body, lane) = self.prey.find_mut(name).unwrap();
        body.position.set(lane, Point::new(x, y));
    }

    /// The first predator's target, after the rule of locks.
    fn target(&mut self) -> Option<PreyNumber> {
        self.lock();
        Some(self.hunters[0].hunt?.target)
    }

    /// Each predator's distractor, after the rules of locks and calls.
    fn distractors(&mut self) -> Vec<Option<PreyNumber>> {
        self.lock();
        self.call();
        self.hunters.iter().map(|hunter| Some(hunter.hunt?.distractor?.number)).collect()
    }

    fn steering(&mut self, name: PreyNumber) -> Point {
        self.prey_steer();
        self.distract();
        let (body, lane) = self.prey.find(name).unwrap();
        body.steering.get(lane)
    }
}

#[test]
fn a_predator_locks_only_below_the_hunger_threshold() {
    let mut sea = sea(&[]);
    sea.add_founders([still(200.0, 0.0, 0), still(100.0, 0.0, 0)]);
    sea.add_predator(still(0.0, 0.0, 0), 0.4);
    assert_eq!(sea.target(), None);
    sea.hunters[0].food = 0.399;
    assert_eq!(sea.target(), Some(1));
}

#[test]
fn youth_bias_scales_distance_by_age() {
    let mut sea = sea(&[("youth_bias", 2.0)]);
    // At half of its lifespan the first scores 100 × 2.
    sea.add_founders([still(100.0, 0.0, 4250), still(201.0, 0.0, 0)]);
    sea.add_predator(still(0.0, 0.0, 0), HUNGRY);
    assert_eq!(sea.target(), Some(0));
    sea.hunters[0].hunt = None;
    sea.put(1, 199.0, 0.0);
    assert_eq!(sea.target(), Some(1));
}

#[test]
fn a_new_target_must_beat_the_lock_and_not_the_present_distance() {
    let mut sea = sea(&[("retarget", 0.5)]);
    sea.add_founders([still(100.0, 0.0, 0), still(200.0, 0.0, 0)]);
    sea.add_predator(still(0.0, 0.0, 0), HUNGRY);
    assert_eq!(sea.target(), Some(0));
    sea.put(0, 500.0, 0.0);
    sea.put(1, 51.0, 0.0);
    assert_eq!(sea.target(), Some(0));
    sea.put(1, 49.0, 0.0);
    assert_eq!(sea.target(), Some(1));
    sea.put(0, 25.0, 0.0);
    assert_eq!(sea.target(), Some(1));
}

#[test]
fn the_oldest_free_neighbour_of_age_answers() {
    let mut sea = sea(&[("altruism", 1.0), ("min_age", 0.1)]);
    // The target, one just out of its sight, two that qualify, and one a step too young.
    let ages = [(100.0, 8000), (250.0, 7000), (120.0, 851), (249.0, 5000), (130.0, 849)];
    sea.add_founders(ages.map(|(x, age)| still(x, 0.0, age)));
    (0..3).for_each(|_| sea.add_predator(still(0.0, 0.0, 0), HUNGRY));
    assert_eq!(sea.distractors(), [Some(3), Some(2), None]);
    assert_eq!(sea.counts.calls_accepted, 2);
}

#[test]
fn a_target_calls_once_when_first_within_alarm_range() {
    let mut sea = sea(&[("altruism", 1.0)]);
    sea.add_founders([still(900.0, 0.0, 0), still(950.0, 0.0, 10), still(2000.0, 0.0, 20)]);
    sea.add_predator(still(0.0, 0.0, 0), HUNGRY);
    assert_eq!(sea.distractors(), [None]);
    sea.put(0, 899.0, 0.0);
    assert_eq!(sea.distractors(), [Some(1)]);
    sea.put(2, 950.0, 0.0);
    assert_eq!(sea.distractors(), [Some(1)]);
}

#[test]
fn a_kin_altruist_answers_its_parent_half_the_time() {
    let mut sea = sea(&[("altruism", 1.0), ("kin_weight", 1.0)]);
    sea.add_founders([still(100.0, 0.0, 0), still(110.0, 0.0, 5000)]);
    sea.add_prey(still(120.0, 0.0, 0), Some(0));
    sea.add_predator(still(0.0, 0.0, 0), HUNGRY);
    for _ in 0..400 {
        assert_ne!(sea.distractors(), [Some(1)], "a stranger answered");
        sea.hunters[0].hunt = None;
    }
    assert!((160..240).contains(&sea.counts.calls_accepted));
}

#[test]
fn a_distractor_charges_until_it_turns_for_good() {
    let mut sea = sea(&[("altruism", 1.0), ("turn_range", 50.0)]);
    sea.add_founders([still(60.0, 0.0, 0), still(60.0, 80.0, 0)]);
    sea.add_predator(still(0.0, 0.0, 0), HUNGRY);
    assert_eq!(sea.distractors(), [Some(1)]);
    assert_close(sea.steering(1), [-0.6, -0.8]);
    for y in [49.0, 100.0] {
        sea.put(1, 0.0, y);
        assert_close(sea.steering(1), [0.0, 0.0]);
    }
}

#[test]
fn prey_flock_with_living_mates_in_sight() {
    let mut sea = sea(&[("cohesion", 1.0), ("alignment", 2.0), ("separation", 4.0)]);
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
    let mut sea = sea(&[("flee", 3.0), ("flee_range", 100.0), ("alignment", 1.0)]);
    sea.add_founders([moving(0.0, 0.0, [1.0, 0.0])]);
    for (x, y) in [(10.0, 0.0), (0.0, 99.0), (-100.0, 0.0)] {
        sea.add_predator(still(x, y, 0), FED);
    }
    assert_close(sea.steering(0), [-2.1213, -2.1213]);
}

#[test]
fn a_hunter_leads_its_target_and_a_fed_predator_stalks() {
    let mut sea = sea(&[("lead", 1.25), ("stalk", 2.0)]);
    // The aim is (100, 0) + (0, 1.5) × 1.25 × 100 / 2.5 = (100, 75), so it wants a velocity of (2, 1.5).
    sea.add_founders([moving(100.0, 0.0, [0.0, 1.5])]);
    sea.add_predator(moving(0.0, 0.0, [2.0, 0.0]), HUNGRY);
    sea.add_predator(moving(100.0, 50.0, [-2.0, 0.0]), FED);
    sea.lock();
    sea.predators_steer();
    let steering = sea.predators[0].body.steering;
    assert_close(steering.get(0), [0.0, 1.0]);
    let wander = steering.get(1) - Point::new(0.0, -2.0);
    assert!((wander.length() - 1.0).abs() < 1e-4 && wander.x < -libm::cosf(0.3), "{wander:?}");
}

#[test]
fn pace_scales_speed_and_by_its_square_the_forces() {
    let mut sea = sea(&[("pace", 2.0), ("alignment", 4.0)]);
    sea.add_founders([
        still(-100.0, 50.0, 0),
        moving(-100.0, 90.0, [0.0, 1.0]),
        moving(900.0, 900.0, [6.0, 8.0]),
    ]);
    sea.step().unwrap();
    for (name, expected) in [(0, [-99.2, 50.8]), (2, [902.4, 903.2])] {
        let (body, lane) = sea.prey.find(name).unwrap();
        assert_close(body.position.get(lane), expected);
    }
}

#[test]
fn only_the_target_is_eaten_and_only_once() {
    let mut sea = sea(&[("hunger_steps", 100.0)]);
    sea.add_founders([still(10.0, 0.0, 0), still(50.0, 0.0, 0)]);
    (0..2).for_each(|_| sea.add_predator(still(0.0, 0.0, 0), HUNGRY));
    sea.lock();
    sea.put(1, 1.0, 0.0);
    sea.eat();
    assert_eq!(sea.prey.count(), 2);
    sea.put(0, 9.9, 0.0);
    sea.eat();
    sea.end_hunts();
    assert_eq!([0, 1].map(|name| sea.prey.is_alive(name)), [false, true]);
    assert_close(Point::new(sea.hunters[0].food as f32, sea.hunters[1].food as f32), [0.78, 0.28]);
    assert!(sea.hunters.iter().all(|hunter| hunter.hunt.is_none()));
}

#[test]
fn a_child_appears_beside_its_parent_and_the_old_and_starved_die() {
    let mut sea = sea(&[]);
    sea.add_founders([NewFish { age: 5599, ..moving(99.0, 50.0, [1.0, 0.0]) }, still(900.0, 0.0, 8499)]);
    for (age, food) in [(19_999, FED), (9799, FED), (9799, 1e-4)] {
        sea.add_predator(still(2000.0, 2000.0, age), food);
    }
    sea.step().unwrap();
    let (child, lane) = sea.prey.find(2).unwrap();
    assert!(((child.position.get(lane) - Point::new(100.0, 50.0)).length() - 5.0).abs() < 1e-4);
    assert_eq!((child.velocity.get(lane), child.age.get(lane)), (Point::new(1.0, 0.0), 0));
    assert!(!sea.prey.is_alive(1));
    assert_eq!(Vec::from_iter(sea.hunters.iter().map(|hunter| hunter.food)), [FED - 1.0 / 3700.0, 1.0]);
}

#[test]
fn famine_takes_a_tenth_rounded_up_at_twice_the_founders() {
    let mut sea = sea(&[("prey", 6.0)]);
    sea.add_founders([still(0.0, 0.0, 0); 11]);
    sea.famine();
    assert_eq!(sea.prey.count(), 11);
    sea.add_founders([still(0.0, 0.0, 0)]);
    sea.famine();
    assert_eq!(sea.prey.count(), 10);
}

#[test]
fn metrics_of_a_short_history_match_a_hand_calculation() {
    let mut sea = sea(&[("prey", 2.0), ("steps", 10.0), ("prey_maturity", 2.0), ("prey_lifespan", 3.0)]);
    // The founder breeds in step 2 and dies in step 3. Its child breeds in step 4, when the predator dies.
    sea.add_founders([still(0.0, 0.0, 0)]);
    sea.add_predator(still(2000.0, 2000.0, 19_996), FED);
    while !sea.is_over() {
        sea.step().unwrap();
    }
    let metrics = sea.finish();
    assert_eq!([metrics.prey_total, metrics.prey_children, metrics.prey_descendants], [3.0, 2.0 / 3.0, 1.0]);
    assert_eq!([metrics.prey_age, metrics.predator_age, metrics.episode_steps], [5.0 / 3.0, 20_000.0, 4.0]);
    assert_eq!(metrics.prey_fitness, (1.0 + 1.0 + 2.0 + 1.0 + 6.0 * 2.0) / (10.0 * 4.0));
    assert_eq!([metrics.distractor_death_rate, metrics.juvenile_kill_share], [None, None]);
}

/// The episodes of the test that runs over all worlds are too short for a birth.
#[test]
fn births_famines_and_hunts_give_the_same_bits_on_every_instruction_set() {
    let changes = [("prey", 40), ("predators", 18), ("pace", 4), ("prey_births", 3), ("prey_maturity", 1000)];
    let settings =
        changes.iter().fold(Settings::new(&Shoal), |all, (name, value)| all.with(name, value).unwrap());
    let settings = &settings.with("prey_interval", 500).unwrap();
    let prey = &Shoal.spec().role(Side::Prey).preset("kin-altruistic").unwrap();
    let predator = Shoal.spec().role(Side::Predator).preset("nearest-hunter").unwrap();
    let (predator, stop) = (&predator.with_gene("stalk", 0.5).unwrap(), &AtomicBool::new(false));
    let play = |instruction_set| {
        let (calibration_result, recorder) = (None, None);
        Shoal
            .play(&mut Episode {
                settings,
                prey,
                predator,
                seed: 1,
                viewer: None,
                instruction_set,
                calibration_result,
                recorder,
                stop,
            })
            .unwrap()
    };
    let outcomes: Vec<_> = InstructionSet::available().into_iter().map(play).collect();
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:?}");
}

/// The inputs of the networks of a prey at the origin and of a predator, with a second prey on the same axis.
fn inputs(mate: f32, predator: f32, food: f64) -> [Vec<f32>; 2] {
    let mut sea = sea(&[("stalk", 1.0)]);
    sea.prey_network = Some(Inference::probe(sea.simd, PREY_NETWORK));
    sea.predator_network = Some(Inference::probe(sea.simd, PREDATOR_NETWORK));
    sea.add_founders([still(0.0, 0.0, 0), still(mate, 0.0, 0)]);
    sea.add_predator(still(predator, 0.0, 0), food);
    sea.lock();
    sea.prey_steer();
    sea.predators_steer();
    [sea.prey_network, sea.predator_network].map(|network| network.unwrap().inputs(0))
}

#[test]
fn a_preys_network_notices_just_what_is_within_vision_and_never_a_lock() {
    assert_ne!(inputs(-500.0, 140.0, FED)[0], inputs(-500.0, 149.0, FED)[0]);
    assert_eq!(inputs(-500.0, 151.0, FED)[0], inputs(-500.0, 160.0, FED)[0]);
    assert_ne!(inputs(149.0, 500.0, FED)[0], inputs(-149.0, 500.0, FED)[0]);
    assert_eq!(inputs(151.0, 500.0, FED)[0], inputs(-151.0, 500.0, FED)[0]);
    assert_eq!(inputs(-500.0, 50.0, FED)[0], inputs(-500.0, 50.0, HUNGRY)[0]);
}

#[test]
fn a_predators_network_notices_no_prey_but_its_target() {
    assert_ne!(inputs(80.0, 100.0, HUNGRY)[1], inputs(70.0, 100.0, HUNGRY)[1]);
    assert_eq!(inputs(-10.0, 100.0, HUNGRY)[1], inputs(-20.0, 100.0, HUNGRY)[1]);
    assert_eq!(inputs(80.0, 100.0, FED)[1], inputs(70.0, 100.0, FED)[1]);
}
