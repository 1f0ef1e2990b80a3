//! The shoal.
//!
//! The reference figures are those of an independent implementation of Palmer's rules, with the same constants.

use redqueen::{Comparison, ErrorKind, Evaluator, Settings, Side};

use crate::plain::{self, tuned};
use crate::support::{
    Case, Draws, GeneRow, MANY_EPISODES, assert_bounds, assert_outcomes_of_version, assert_presets,
};

const WORLD: &str = "shoal";
const SMALL: &str = "prey=50 predators=5 side=1500 pace=4";
/// Lives so short that 400 steps see grandchildren, famines, and predators that breed and die.
const BRISK: &str = "prey=20 predators=4 side=500 pace=3 steps=1200 hunger_steps=450 prey_maturity=300 \
    prey_interval=150 prey_births=2 prey_lifespan=700 predator_maturity=500 predator_interval=250 \
    predator_lifespan=900 founder_age=0.6";

const PREY_GENES: &[GeneRow] = &[
    ("cohesion", 0.0, 4.0, 1.0),
    ("alignment", 0.0, 4.0, 1.0),
    ("separation", 0.0, 4.0, 2.0),
    ("flee", 0.0, 8.0, 3.0),
    ("flee_range", 0.0, 150.0, 100.0),
    ("altruism", 0.0, 1.0, 0.0),
    ("kin_weight", 0.0, 1.0, 0.0),
    ("min_age", 0.0, 1.0, 0.0),
    ("turn_range", 0.0, 300.0, 50.0),
];

const PREDATOR_GENES: &[GeneRow] = &[
    ("retarget", 0.0, 1.0, 0.5),
    ("hunt_wander", 0.0, 1.0, 0.2),
    ("lead", 0.0, 2.0, 0.0),
    ("youth_bias", -0.9, 4.0, 0.0),
    ("stalk", 0.0, 2.0, 0.0),
];

fn case(prey: &str, settings: &str) -> Case {
    Case::new(WORLD, prey, "nearest-hunter").set_all(settings)
}

fn every_gene() -> Case {
    case("altruistic", BRISK).genes(
        "cohesion=2 alignment=0.5 separation=3 flee=2 flee_range=60 altruism=0.7 kin_weight=0.6 min_age=0.3 \
         turn_range=20",
        "retarget=0.8 hunt_wander=0.5 lead=1 youth_bias=-0.6 stalk=0.7",
    )
}

/// Asserts that playing with these settings is bad input, with a message that has all these words.
fn assert_refused(changes: &[(&str, u32)], words: &[&str]) {
    let settings =
        changes.iter().fold(Settings::new(tuned(WORLD)), |all, (name, value)| all.with(name, value).unwrap());
    let Case { prey, predator, .. } = case("selfish", "");
    let comparison = Comparison::new(settings, vec![prey], vec![predator]).episodes(1);
    let error = comparison.run(&Evaluator::new(Some(1)).unwrap()).err().expect("a refusal");
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{error}");
}

#[test]
#[ignore = "slow"]
fn random_genomes_and_settings_agree_with_the_plain_version() {
    let mut draws = Draws::new(1);
    for number in 0..10 {
        let mut case = case(["altruistic", "selfish"][number / 8], BRISK)
            .set("prey", draws.whole(8, 24))
            .set("predators", draws.whole(2, 6))
            .set("side", draws.real(200.0, 900.0))
            .set("pace", draws.real(2.0, 5.0))
            .set("vision", draws.real(40.0, 250.0))
            .set("alarm_range", draws.real(60.0, 400.0))
            .set("hunger_steps", draws.whole(350, 700))
            .set("prey_births", draws.whole(1, 3));
        let altruism = case.prey.gene("altruism").unwrap() * draws.real(0.3, 1.0);
        case.prey = draws.genome(case.prey, PREY_GENES).with_gene("altruism", altruism).unwrap();
        case.predator = draws.genome(case.predator, PREDATOR_GENES);
        case.assert_agrees_with(&plain::Shoal, 100, None);
    }
}

#[test]
#[ignore = "slow"]
fn presets_and_every_gene_at_once_agree_with_the_plain_version() {
    for case in
        [case("selfish", BRISK), case("altruistic", BRISK), case("kin-altruistic", BRISK), every_gene()]
    {
        case.assert_agrees_with(&plain::Shoal, 150, None);
    }
}

#[test]
#[ignore = "slow"]
fn every_metric_is_within_a_tenth_of_a_standard_deviation_of_the_plain_version() {
    for case in [case("altruistic", BRISK), every_gene()]
        .map(|case| case.set_all("prey=10 predators=2 side=400 steps=800"))
    {
        case.assert_agrees_with(&plain::Shoal, MANY_EPISODES, None);
    }
}

#[test]
fn crowds_of_several_vectors_agree_with_the_plain_version() {
    every_gene().set_all("prey=70 predators=18 side=1200 steps=600").assert_agrees_with(
        &plain::Shoal,
        60,
        None,
    );
}

#[test]
fn presets_and_bounds_are_as_described() {
    let prey: &[(_, &[_])] = &[
        ("selfish", &[]),
        ("altruistic", &[("altruism", 1.0)]),
        ("kin-altruistic", &[("altruism", 1.0), ("kin_weight", 1.0)]),
    ];
    assert_presets(WORLD, Side::Prey, PREY_GENES, prey);
    assert_presets(WORLD, Side::Predator, PREDATOR_GENES, &[("nearest-hunter", &[])]);
    let Case { prey, predator, .. } = case("selfish", "");
    assert_bounds(&prey, PREY_GENES);
    assert_bounds(&predator, PREDATOR_GENES);
}

#[test]
#[ignore = "slow"]
fn the_reference_figures_are_met_within_four_standard_errors() {
    let breeding_twice = "prey_births=2 prey_maturity=4000 prey_interval=4000 hunger_steps=2400";
    let totals = |prey, predators| [("prey_total", prey), ("predator_total", predators)];
    for (case, episodes, figures) in [
        (case("selfish", SMALL), 60, totals((121.4, 0.3), (17.16, 0.10))),
        (case("altruistic", SMALL), 60, totals((139.8, 0.4), (20.00, 0.02))),
        (case("altruistic", SMALL).genes("min_age=0.66", ""), 40, totals((150.6, 0.6), (20.23, 0.05))),
        (case("selfish", SMALL).genes("", "youth_bias=-0.9"), 40, totals((148.1, 0.5), (20.11, 0.03))),
        (case("altruistic", SMALL).set_all(breeding_twice), 20, totals((410.6, 1.6), (35.07, 0.11))),
        (
            case("altruistic", ""),
            8,
            [("prey_age", (6316.0, 11.0)), ("distractor_death_rate", (0.673, 0.006))],
        ),
    ] {
        let cell = case.play(episodes);
        for (metric, (mean, se)) in figures {
            let ours = cell.metric(metric).unwrap();
            let error = libm::hypot(ours.se.unwrap(), se);
            assert!(
                (ours.mean.unwrap() - mean).abs() <= 4.0 * error,
                "{case}: `{metric}` is {:?}",
                ours.mean
            );
        }
    }
}

#[test]
fn a_duration_that_the_pace_rounds_to_nothing_is_refused() {
    let spans = ["maturity", "interval", "lifespan"];
    let names = spans.iter().flat_map(|span| [format!("prey_{span}"), format!("predator_{span}")]);
    for name in names.chain(["steps", "hunger_steps"].map(String::from)) {
        assert_refused(&[("pace", 4), (&name, 3)], &[&format!("`{name}` 3 ÷ `pace` 4"), "lower `pace`"]);
    }
}

#[test]
fn growth_without_bound_is_refused() {
    assert_refused(
        &[("prey_maturity", 1), ("prey_interval", 1), ("prey_births", 1000), ("founder_age", 0)],
        &["faster than famine", "20000", "`prey_births`"],
    );
    assert_refused(
        &[("predator_maturity", 10), ("predator_interval", 10), ("founder_age", 0)],
        &["faster than they starve", "5000", "`predator_maturity`"],
    );
    assert_refused(
        &[
            ("prey_maturity", 1),
            ("prey_lifespan", 2),
            ("founder_age", 0),
            ("prey", 60),
            ("hunger_steps", 1_000_000),
        ],
        &["family tree", "1000000", "`steps`"],
    );
}

#[test]
fn outcomes_are_those_of_results_version_1() {
    let crowded = every_gene().set_all("prey=70 predators=18");
    assert_outcomes_of_version(
        1,
        3_070_496_544,
        &[case("selfish", SMALL), case("kin-altruistic", BRISK), every_gene(), crowded],
        3,
    );
}
