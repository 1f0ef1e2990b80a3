//! The swarm.
//!
//! Published figures are means over 1,000 trials, from the result logs that Catalin-Petru Lupau gives in
//! `catalinlup/SwarmResearchSimulator` on GitHub.

use redqueen::Side;

use crate::plain;
use crate::support::{
    Case, Draws, GeneRow, MANY_EPISODES, assert_bounds, assert_outcomes_of_version, assert_presets, mean,
};

const WORLD: &str = "swarm";

const PREY_GENES: &[GeneRow] = &[
    ("cohesion", 0.0, 0.1, 0.005),
    ("separation", 0.0, 1.0, 0.05),
    ("alignment", 0.0, 1.0, 0.05),
    ("target", 0.0, 1.0, 0.1),
    ("outward", 0.0, 100.0, 10.0),
    ("spiral", 0.0, 5.0, 1.0),
    ("directed", 0.0, 1.0, 1.0),
    ("steer_away", 0.0, 90.0, 27.0),
    ("evasive", 0.0, 0.2, 0.0),
    ("explode", 0.0, 200.0, 0.0),
    ("explode_steps", 0.0, 250.0, 50.0),
    ("jump", 0.0, 3.0, 0.0),
    ("split", 0.0, 400.0, 0.0),
    ("split_steps", 0.0, 100.0, 30.0),
];

const PREDATOR_GENES: &[GeneRow] = &[
    ("cohesion", 0.0, 0.1, 0.005),
    ("separation", 0.0, 1.0, 0.05),
    ("alignment", 0.0, 1.0, 0.05),
    ("pursuit", 0.0, 1.0, 0.1),
    ("navigation", 0.0, 2.0, 0.0),
    ("lead", 0.0, 3.0, 1.0),
    ("lead_signed", 0.0, 1.0, 0.0),
    ("avoid", 0.0, 2.0, 0.3),
    ("clusters", 1.0, 5.0, 1.0),
];

fn case(prey: &str, predator: &str) -> Case {
    Case::new(WORLD, prey, predator)
}

/// Every rule is in play, and some prey meet each fate.
fn every_rule() -> Case {
    let prey = "evasive=0.003 explode=30 jump=2 split=5";
    case("baseline", "cluster").genes(prey, "pursuit=0.01 navigation=0.5 lead_signed=1").set("obstacles", 12)
}

fn assert_agrees(case: &Case, episodes: usize) {
    case.assert_agrees_with(&plain::Swarm, episodes, None);
}

#[test]
#[ignore = "slow"]
fn random_genomes_and_settings_agree_with_the_plain_version() {
    let mut draws = Draws::new(1);
    for _ in 0..16 {
        let mut case = case("baseline", "center")
            .set("prey", draws.whole(1, 8))
            .set("predators", draws.whole(0, 12))
            .set("obstacles", draws.whole(0, 20))
            .set("steps", draws.whole(100, 200))
            .set("prey_sight", draws.real(1.0, 40.0))
            .set("predator_sight", draws.real(1.0, 12.0));
        case.prey = draws.genome(case.prey, PREY_GENES);
        case.predator = draws.genome(case.predator, PREDATOR_GENES);
        assert_agrees(&case, 200);
    }
}

#[test]
#[ignore = "slow"]
fn presets_agree_with_the_plain_version() {
    for (prey, predator, settings) in [
        ("baseline", "png-signed", ""),
        ("jump", "center", "obstacles=10"),
        ("explode-evasive", "png", "obstacles=10"),
        ("avoid-spiral", "center", "obstacles=30 predators=0"),
        ("explode", "center", "obstacles=30 prey=1"),
    ] {
        assert_agrees(&case(prey, predator).set_all(settings), 500);
    }
}

#[test]
#[ignore = "slow"]
fn clustering_agrees_with_the_plain_version() {
    for case in [case("explode", "cluster"), case("split", "cluster").genes("", "clusters=3"), every_rule()] {
        assert_agrees(&case, 400);
    }
}

#[test]
#[ignore = "slow"]
fn every_metric_is_within_a_tenth_of_a_standard_deviation_of_the_plain_version() {
    for case in [case("baseline", "center"), every_rule().set_all("predators=8 obstacles=6")] {
        case.assert_agrees_with(&plain::Swarm, MANY_EPISODES, None);
    }
}

#[test]
fn crowds_of_several_vectors_agree_with_the_plain_version() {
    assert_agrees(&case("split", "png").set_all("prey=35 predators=20 obstacles=5"), 60);
    assert_agrees(&case("explode", "cluster").set_all("prey=18 predators=35"), 60);
}

#[test]
fn prey_presets_have_the_described_genes() {
    let presets: &[(&str, &[(&str, f64)])] = &[
        ("baseline", &[]),
        ("evasive", &[("evasive", 0.01)]),
        ("explode", &[("explode", 20.0)]),
        ("explode-evasive", &[("evasive", 0.01), ("explode", 20.0)]),
        ("jump", &[("jump", 3.0)]),
        ("split", &[("split", 200.0)]),
        ("split-evasive", &[("evasive", 0.01), ("split", 200.0)]),
        ("avoid-none", &[("outward", 0.0), ("spiral", 0.0), ("steer_away", 0.0)]),
        ("avoid-outward", &[("spiral", 0.0), ("steer_away", 0.0)]),
        ("avoid-spiral", &[("directed", 0.0), ("steer_away", 0.0)]),
        ("avoid-directed", &[("steer_away", 0.0)]),
        ("avoid-steer", &[("outward", 0.0), ("spiral", 0.0)]),
    ];
    assert_presets(WORLD, Side::Prey, PREY_GENES, presets);
}

#[test]
fn predator_presets_have_the_described_genes() {
    let presets: &[(&str, &[(&str, f64)])] = &[
        ("center", &[]),
        ("png", &[("pursuit", 0.0), ("navigation", 0.1)]),
        ("png-signed", &[("pursuit", 0.0), ("navigation", 0.1), ("lead_signed", 1.0)]),
        ("cluster", &[("clusters", 5.0)]),
    ];
    assert_presets(WORLD, Side::Predator, PREDATOR_GENES, presets);
}

#[test]
fn genes_have_the_described_bounds() {
    assert_bounds(&case("baseline", "center").prey, PREY_GENES);
    assert_bounds(&case("baseline", "center").predator, PREDATOR_GENES);
}

#[test]
fn success_and_duration_are_the_published_ones() {
    let obstacle_course = "obstacles=30 predators=0 steps=150 prey_sight=5";
    for (prey, predator, settings, success, duration) in [
        ("baseline", "center", "", 0.5407, 71.63),
        ("evasive", "center", "", 0.8948, 93.98),
        ("split-evasive", "center", "", 0.9443, 137.47),
        ("baseline", "png", "", 0.1328, 61.24),
        ("explode", "png", "", 0.7943, 90.52),
        ("jump", "png", "", 0.132, 65.08),
        ("split", "png", "", 0.644, 112.64),
        ("baseline", "png", "obstacles=10", 0.3697, 92.78),
        ("explode", "png", "obstacles=10", 0.585, 118.32),
        ("avoid-none", "center", obstacle_course, 0.0972, 48.62),
        ("avoid-outward", "center", obstacle_course, 0.6048, 92.13),
        ("avoid-directed", "center", obstacle_course, 0.5488, 128.29),
        ("avoid-steer", "center", obstacle_course, 0.3535, 67.98),
    ] {
        let case = case(prey, predator).set_all(settings);
        let cell = case.play(2000);
        for (metric, published, tolerance) in [("success", success, 0.06), ("duration", duration, 8.0)] {
            let ours = mean(&cell, metric);
            assert!(
                (ours - published).abs() <= tolerance,
                "{case}: `{metric}` is {ours}, published {published}"
            );
        }
    }
}

#[test]
fn with_nothing_in_the_way_every_prey_gets_home() {
    for prey in [1, 6, 40] {
        assert_eq!(
            mean(&case("baseline", "cluster").set("predators", 0).set("prey", prey).play(20), "success"),
            1.0
        );
    }
}

#[test]
fn the_largest_population_plays() {
    let cell = every_rule().set_all("prey=10000 predators=10000 obstacles=1000 steps=1").play(1);
    assert_eq!(cell.agent_steps, 20_000);
}

#[test]
fn outcomes_are_those_of_results_version_1() {
    let cases = [
        case("baseline", "center"),
        case("explode-evasive", "png").set("obstacles", 10),
        every_rule(),
        every_rule().set_all("prey=37 predators=19"),
    ];
    assert_outcomes_of_version(1, 3_517_716_699, &cases, 20);
}
