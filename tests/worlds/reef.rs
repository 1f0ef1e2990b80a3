//! The reef.
//!
//! Its paper measures nothing. The figures here are an independent implementation's, over 4000 episodes.

use redqueen::{Comparison, Evaluator, Settings, Side};

use crate::plain;
use crate::support::{
    Case, Draws, GeneRow, MANY_EPISODES, assert_bounds, assert_outcomes_of_version, assert_presets,
};

const WORLD: &str = "reef";
const BOUNDARIES: [&str; 3] = ["open", "closed", "none"];
const SWITCHES: [&str; 4] = ["predator_vision", "predator_line", "prey_vision", "prey_line"];

const PREY_GENES: &[GeneRow] = &[
    ("cruise_speed", 0.0, 5.0, 1.5),
    ("forest_avoid", 0.0, 2.0, 0.0),
    ("aware_range", 0.0, 40.0, 40.0),
    ("aware_speed", 0.0, 5.0, 0.7),
    ("aware_goal", 0.0, 3.0, 0.0),
    ("forget", 0.0, 20.0, 6.0),
    ("panic_range", 0.0, 20.0, 0.0),
    ("flee_range", 0.0, 100.0, 100.0),
    ("flee_speed", 0.0, 5.0, 5.0),
    ("flee_lead", 0.0, 1.0, 0.5),
    ("exit_weight", 0.0, 2.0, 0.5),
    ("dodge", 0.0, 2.0, 0.0),
];

const PREDATOR_GENES: &[GeneRow] = &[
    ("wander_speed", 0.0, 4.0, 1.0),
    ("jitter", 0.0, 0.5, 0.1),
    ("cover_pull", 0.0, 0.2, 0.0),
    ("lurk_time", 0.0, 60.0, 20.0),
    ("stalk_speed", 0.0, 4.0, 0.7),
    ("forget", 0.0, 20.0, 6.0),
    ("strike_distance", 0.0, 40.0, 7.0),
    ("recede_speed", 0.0, 5.0, 0.0),
    ("recede_range", 0.0, 40.0, 40.0),
    ("give_up", 0.0, 100.0, 100.0),
    ("lead", 0.0, 2.0, 1.0),
];

/// Each real setting, with a range in which hunts still happen.
const REAL_SETTINGS: &[(&str, [f64; 2])] = &[
    ("dt", [0.1, 0.25]),
    ("radius", [20.0, 45.0]),
    ("height", [5.0, 25.0]),
    ("wall_drag", [0.2, 1.0]),
    ("goal_radius", [2.0, 8.0]),
    ("bite_radius", [0.6, 2.0]),
    ("run_speed", [2.0, 6.0]),
    ("sprint_speed", [5.0, 12.0]),
    ("sprint_time", [1.0, 5.0]),
    ("recovery", [0.0, 1.0]),
    ("estimate_sd", [0.0, 1.0]),
    ("cover", [0.0, 1.0]),
    ("tau1", [0.3, 1.0]),
    ("tau2", [0.7, 1.6]),
    ("moving_speed", [0.3, 2.0]),
];

fn case(prey: &str, predator: &str) -> Case {
    Case::new(WORLD, prey, predator)
}

fn paper() -> Case {
    case("paper", "paper")
}

fn every_gene() -> Case {
    paper().every_gene(PREY_GENES, PREDATOR_GENES)
}

fn assert_agrees(case: &Case, episodes: usize) {
    case.assert_agrees_with(&plain::Reef, episodes, None);
}

#[test]
#[ignore = "slow"]
fn random_genomes_and_settings_agree_with_the_plain_version() {
    let mut draws = Draws::new(1);
    for number in 0..24 {
        let mut case = paper()
            .set("predators", draws.whole(1, 3))
            .set("prey", draws.whole(1, 6))
            .set("steps", draws.whole(300, 600))
            .set("boundary", BOUNDARIES[number % 3]);
        for &(name, [low, high]) in REAL_SETTINGS {
            case = case.set(name, draws.real(low, high));
        }
        if let Some(switch) = SWITCHES.get(number % 8) {
            case = case.set(switch, false);
        }
        case.prey = draws.genome(case.prey, PREY_GENES);
        case.predator = draws.genome(case.predator, PREDATOR_GENES);
        assert_agrees(&case, 400);
    }
}

#[test]
#[ignore = "slow"]
fn presets_agree_with_the_plain_version() {
    for (prey, predator) in [("paper", "paper"), ("sneaker", "rusher"), ("heedless", "ambusher")] {
        assert_agrees(&case(prey, predator), 1000);
    }
}

#[test]
fn every_gene_at_once_agrees_with_the_plain_version_at_each_boundary() {
    for boundary in BOUNDARIES {
        assert_agrees(&every_gene().set_all("predators=2 steps=500").set("boundary", boundary), 600);
    }
}

#[test]
#[ignore = "slow"]
fn every_metric_is_within_a_tenth_of_a_standard_deviation_of_the_plain_version() {
    for case in [paper(), every_gene().set_all("predators=2 steps=500")] {
        case.assert_agrees_with(&plain::Reef, MANY_EPISODES, None);
    }
}

#[test]
fn crowds_of_several_vectors_agree_with_the_plain_version() {
    assert_agrees(&paper().set_all("predators=3 prey=37 steps=500"), 100);
}

#[test]
fn presets_have_the_described_genes() {
    let ambush = [("cover_pull", 0.05), ("lurk_time", 60.0), ("stalk_speed", 0.0), ("recede_range", 8.0)];
    assert_presets(
        WORLD,
        Side::Prey,
        PREY_GENES,
        &[("paper", &[]), ("sneaker", &[("cruise_speed", 0.75)]), ("heedless", &[("aware_range", 0.0)])],
    );
    assert_presets(
        WORLD,
        Side::Predator,
        PREDATOR_GENES,
        &[("paper", &[]), ("ambusher", &ambush), ("rusher", &[("strike_distance", 40.0)])],
    );
}

#[test]
fn genes_have_the_described_bounds() {
    assert_bounds(&paper().prey, PREY_GENES);
    assert_bounds(&paper().predator, PREDATOR_GENES);
}

#[test]
#[ignore = "slow"]
fn figures_are_within_four_standard_errors_of_the_independent_ones() {
    let alone = |changes| paper().set("prey", 1).set_all(changes);
    for (case, metric, mean, se) in [
        (paper(), "prey_fitness", 0.628, 0.003),
        (alone(""), "capture_rate", 0.447, 0.008),
        (alone(""), "line_first", 0.992, 0.002),
        (alone(""), "edge_share", 0.343, 0.006),
        (alone("prey_vision=false"), "capture_rate", 0.626, 0.008),
        (alone("predator_line=false"), "capture_rate", 0.045, 0.003),
        (alone("cover=1"), "capture_rate", 0.298, 0.007),
        (alone("estimate_sd=1"), "chase_success", 0.528, 0.010),
        (alone("boundary=none steps=6000"), "fled_caught", 0.812, 0.007),
        (alone("").genes("", "forget=0"), "capture_rate", 0.370, 0.008),
        (case("paper", "ambusher").set("prey", 1), "capture_rate", 0.251, 0.007),
        (case("paper", "rusher").set("prey", 1), "chase_success", 0.224, 0.008),
        (case("sneaker", "paper").set("prey", 1), "identified_rate", 0.088, 0.004),
    ] {
        let cell = case.play(4000);
        let ours = cell.metric(metric).unwrap();
        let gap = (ours.mean.unwrap() - mean) / libm::hypot(ours.se.unwrap(), se);
        assert!(gap.abs() <= 4.0, "{case}: `{metric}` is {gap} standard errors from {mean}");
    }
}

#[test]
fn too_many_pairs_and_an_oversized_goal_are_refused() {
    for (changes, fix) in [
        ([("prey", 10_000), ("predators", 11)], "holds 100000; lower one of them"),
        ([("radius", 10), ("goal_radius", 11)], "lower `goal_radius` or raise `radius`"),
    ] {
        let defaults = Settings::new(plain::tuned(WORLD));
        let settings = changes.iter().fold(defaults, |all, (name, value)| all.with(name, value).unwrap());
        let comparison = Comparison::new(settings, vec![paper().prey], vec![paper().predator]);
        let error = comparison.run(&Evaluator::new(Some(1)).unwrap()).err().unwrap().to_string();
        assert!(error.ends_with(fix), "{error}");
    }
    assert_eq!(paper().set_all("prey=10000 predators=10 steps=1").play(2).agent_steps, 2 * 10_010);
}

#[test]
fn outcomes_are_those_of_results_version_1() {
    let cases = [
        paper(),
        case("sneaker", "ambusher").set("boundary", "none"),
        case("heedless", "rusher").set_all("predators=3 prey=37 boundary=closed"),
        every_gene().set_all("predators=2 prey=19"),
    ];
    assert_outcomes_of_version(1, 3_716_590_072, &cases, 8);
}
