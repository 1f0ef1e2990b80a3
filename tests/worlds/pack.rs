//! The pack.

use redqueen::{Comparison, Evaluator, Settings, Side};

use crate::plain;
use crate::support::{
    Case, Draws, GeneRow, MANY_EPISODES, assert_bounds, assert_outcomes_of_version, assert_presets,
};

const WORLD: &str = "pack";

const PREY_GENES: &[GeneRow] = &[
    ("forage_speed", 0.0, 1.0, 1.0),
    ("alarm", 0.0, 1.0, 1.0),
    ("carry_alarm", 0.0, 1.0, 0.7),
    ("calm", 0.0, 1.0, 1.0),
    ("falloff", 0.0, 4.0, 2.0),
    ("dodge", 0.0, 2.0, 0.0),
    ("inertia", 0.0, 2.0, 0.0),
    ("wall_range", 0.1, 3.0, 1.0),
    ("wall_gain", 0.0, 3.0, 1.0),
    ("swirl", 0.0, 2.0, 1.0),
];

const PREDATOR_GENES: &[GeneRow] = &[
    ("wander_speed", 0.0, 1.0, 1.0),
    ("ring", 0.3, 2.0, 0.8),
    ("ring_zone", 0.05, 1.0, 0.3),
    ("space", 0.1, 2.0, 0.8),
    ("space_gain", 0.0, 3.0, 1.0),
    ("stalk_ring", 0.0, 2.0, 1.0),
    ("hunt_ring", 0.0, 2.0, 0.3),
    ("solo", 0.0, 2.5, 0.0),
    ("near", 0.0, 2.5, 1.2),
    ("stalk_prey", 0.0, 2.0, 0.7),
    ("control", 0.1, 1.0, 0.3),
    ("far_gain", 0.0, 2.0, 1.0),
    ("lead", 0.0, 2.0, 0.0),
    ("flank", 0.0, 3.0, 0.0),
];

const WITH_PREY: [&str; 7] = [
    "predator_fitness",
    "prey_fitness",
    "capture_rate",
    "first_capture_time",
    "survival",
    "food_stored",
    "split_share",
];
const WITH_BETAS: [&str; 3] = ["formation_error", "lost_share", "v_share"];

fn case(prey: &str, predator: &str) -> Case {
    Case::new(WORLD, prey, predator)
}

fn paper(settings: &str) -> Case {
    case("paper", "paper").set_all(settings)
}

fn every_gene() -> Case {
    paper("").every_gene(PREY_GENES, PREDATOR_GENES)
}

fn assert_agrees(case: &Case, episodes: usize) {
    case.assert_agrees_with(&plain::Pack, episodes, None);
}

#[test]
#[ignore = "slow"]
fn random_genomes_and_settings_agree_with_the_plain_version() {
    let mut draws = Draws::new(1);
    for _ in 0..16 {
        let mut case = paper("steps=300")
            .set("betas", draws.whole(0, 6))
            .set("prey", draws.whole(1, 6))
            .set("obstacles", draws.whole(0, 10))
            .set("food", draws.whole(0, 20))
            .set("dt", draws.real(0.1, 0.3))
            .set("wolf_speed", draws.real(0.3, 0.8))
            .set("prey_speed", draws.real(0.3, 0.8))
            .set("wolf_sight", draws.real(1.0, 5.0))
            .set("prey_sight", draws.real(0.5, 2.0))
            .set("bite", draws.real(0.0, 0.3))
            .set("eat_steps", draws.whole(0, 100))
            .set("turn_chance", draws.real(0.0, 0.2));
        case.prey = draws.genome(case.prey, PREY_GENES);
        case.predator = draws.genome(case.predator, PREDATOR_GENES);
        assert_agrees(&case, 300);
    }
}

#[test]
#[ignore = "slow"]
fn presets_agree_with_the_plain_version() {
    for case in [case("bold", "loners"), case("wary", "flankers"), case("paper", "literal"), every_gene()] {
        assert_agrees(&case.set("steps", 500), 300);
    }
}

#[test]
#[ignore = "slow"]
fn every_metric_is_within_a_tenth_of_a_standard_deviation_of_the_plain_version() {
    for case in [paper("steps=500"), every_gene().set("steps", 500)] {
        case.assert_agrees_with(&plain::Pack, MANY_EPISODES, None);
    }
}

#[test]
#[ignore = "slow"]
fn crowds_of_several_vectors_agree_with_the_plain_version() {
    assert_agrees(&paper("betas=17 prey=20 obstacles=10 food=40 steps=200"), 150);
}

/// With no push between them, wolves block each other all the time, which they seldom do otherwise.
#[test]
fn jostling_wolves_agree_with_the_plain_version() {
    assert_agrees(&paper("betas=9 steps=200").genes("", "space_gain=0 ring=0.3"), 400);
}

/// Each is a mean and its standard error, from 2000 episodes of an independent implementation.
#[test]
#[ignore = "slow"]
fn key_figures_are_those_of_an_independent_implementation() {
    for (case, figures) in [
        (paper("scenario=formation"), &[("formation_error", 0.331, 0.004), ("v_share", 0.273, 0.001)][..]),
        (paper("scenario=chase"), &[("formation_error", 0.173, 0.001), ("capture_rate", 0.243, 0.010)]),
        (paper("scenario=chase betas=11"), &[("capture_rate", 0.867, 0.008)]),
        (
            paper(""),
            &[("capture_rate", 0.485, 0.007), ("food_stored", 1.651, 0.019), ("split_share", 0.495, 0.005)],
        ),
        (case("paper", "flankers"), &[("capture_rate", 0.729, 0.006)]),
        (case("wary", "paper"), &[("prey_fitness", 0.579, 0.003)]),
    ] {
        let cell = case.play(1000);
        for &(metric, mean, se) in figures {
            let ours = cell.metric(metric).unwrap();
            let gap = (ours.mean.unwrap() - mean) / libm::hypot(se, ours.se.unwrap());
            assert!(gap.abs() < 4.0, "{case}: `{metric}` is {gap} standard errors from {mean}");
        }
    }
}

#[test]
fn presets_have_the_described_genes() {
    let prey: &[(&str, &[(&str, f64)])] = &[
        ("paper", &[]),
        ("bold", &[("alarm", 0.5), ("carry_alarm", 0.4), ("calm", 0.7)]),
        ("wary", &[("wall_range", 1.6), ("wall_gain", 0.7), ("swirl", 0.8), ("inertia", 0.2)]),
    ];
    assert_presets(WORLD, Side::Prey, PREY_GENES, prey);
    let wolves: &[(&str, &[(&str, f64)])] = &[
        ("paper", &[]),
        ("loners", &[("solo", 2.5), ("stalk_ring", 0.0), ("hunt_ring", 0.0)]),
        ("flankers", &[("lead", 0.5), ("flank", 1.0)]),
        ("literal", &[("far_gain", 0.0)]),
    ];
    assert_presets(WORLD, Side::Predator, PREDATOR_GENES, wolves);
}

#[test]
fn genes_have_the_described_bounds() {
    let Case { prey, predator, .. } = paper("");
    assert_bounds(&prey, PREY_GENES);
    assert_bounds(&predator, PREDATOR_GENES);
}

#[test]
fn each_scenario_has_its_prey_obstacles_and_food() {
    for (scenario, counts) in
        [("forage", [4.0, 5.0, 8.0]), ("formation", [0.0, 5.0, 0.0]), ("chase", [1.0, 0.0, 0.0])]
    {
        let settings = Settings::new(plain::tuned(WORLD)).with("scenario", scenario).unwrap();
        assert_eq!(["prey", "obstacles", "food"].map(|name| settings.get(name).unwrap()), counts);
    }
}

#[test]
fn metrics_are_missing_just_when_there_is_nothing_to_measure() {
    let [no_prey, no_betas, blind] =
        ["prey=0", "betas=0", "wolf_sight=0"].map(|change| paper(change).play(2));
    for (metrics, present) in [
        (&WITH_PREY[..], [false, true, true]),
        (&WITH_BETAS, [true, false, true]),
        (&["partial_sight"], [false, true, false]),
        (&["bump_rate"], [true, true, true]),
    ] {
        for metric in metrics {
            let found = [&no_prey, &no_betas, &blind].map(|cell| cell.metric(metric).unwrap().mean.is_some());
            assert_eq!(found, present, "`{metric}`");
        }
    }
}

#[test]
fn the_most_bodies_that_are_allowed_find_room_on_every_seed() {
    assert_eq!(paper("betas=24 obstacles=16 prey=100 steps=1").play(500).agent_steps, 500 * 125);
}

#[test]
fn one_body_more_is_refused_by_name() {
    for (name, count) in [("betas", 25), ("obstacles", 17), ("prey", 101)] {
        let (settings, case) = (Settings::new(plain::tuned(WORLD)).with(name, count).unwrap(), paper(""));
        let played = Comparison::new(settings, vec![case.prey], vec![case.predator])
            .run(&Evaluator::new(Some(1)).unwrap());
        let error = played.err().unwrap().to_string();
        assert!(error.contains(&format!("`{name}` is {count}, but only {} ", count - 1)), "{error}");
    }
}

#[test]
fn outcomes_are_those_of_results_version_1() {
    let cases = [
        paper(""),
        paper("scenario=formation"),
        case("wary", "flankers").set("scenario", "chase"),
        case("bold", "loners").set_all("betas=20 prey=40 food=60").genes("", "space_gain=0"),
        every_gene(),
    ];
    assert_outcomes_of_version(1, 1_658_662_936, &cases, 4);
}
