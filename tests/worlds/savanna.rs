//! The savanna.
//!
//! Published figures are means of the raw runs that Maina-Kilaas, Hom, Ginta and Montañez give in
//! `AMISTAD-lab/predators-purpose-source` on GitHub, except where a test says that their paper prints them.

use redqueen::Side;

use crate::plain;
use crate::support::{
    Case, Draws, GeneRow, MANY_EPISODES, assert_bounds, assert_near, assert_outcomes_of_version,
    assert_presets, preset,
};

const WORLD: &str = "savanna";
const SENSES: [&str; 4] = ["unaware", "proximity", "cautious", "intention"];

const PREY_GENES: &[GeneRow] = &[
    ("predator", 0.0, 100.0, 1.5),
    ("targeting", 0.0, 300.0, 6.0),
    ("food", 0.0, 100.0, 1.5),
    ("center", 0.0, 100.0, 5.0),
    ("heading", 0.1, 100.0, 30.0),
    ("sidestep", 0.0, 90.0, 0.0),
    ("sprint", 0.2, 1.0, 1.0),
    ("panic_distance", 0.0, 10.0, 0.0),
    ("appetite", 0.0, 1.0, 1.0),
    ("cruise", 0.0, 1.0, 0.0),
    ("cohesion", 0.0, 30.0, 0.0),
    ("alignment", 0.0, 30.0, 0.0),
    ("separation", 0.0, 30.0, 0.0),
    ("split", 0.0, 30.0, 0.0),
    ("explode", 0.0, 100.0, 0.0),
    ("distract", 0.0, 100.0, 0.0),
    ("turn_back", 1.0, 10.0, 4.0),
];

const PREDATOR_GENES: &[GeneRow] = &[
    ("heading", 0.1, 100.0, 30.0),
    ("center", 0.0, 100.0, 20.0),
    ("cruise", 0.0, 1.0, 0.0),
    ("keep_target", 0.0, 1.0, 0.95),
    ("nearness", 0.0, 8.0, 1.0),
    ("chase", 0.2, 1.0, 1.0),
    ("lead", 0.0, 2.0, 0.0),
    ("herd_aim", 0.0, 1.0, 0.0),
    ("rest", 0.0, 1.0, 0.0),
];

fn case(prey: &str, predator: &str) -> Case {
    Case::new(WORLD, prey, predator)
}

fn random_genomes(senses: &str, draws: &mut Draws) -> Case {
    let mut case = case(senses, "chaser");
    case.prey = draws.genome(case.prey, PREY_GENES);
    case.predator = draws.genome(case.predator, PREDATOR_GENES);
    case
}

fn every_gene(senses: &str) -> Case {
    case(senses, "chaser").every_gene(PREY_GENES, PREDATOR_GENES)
}

fn assert_agrees(case: &Case, episodes: usize) {
    case.assert_agrees_with(&plain::Savanna, episodes, (case.prey.senses() == "cautious").then_some(100));
}

#[test]
#[ignore = "slow"]
fn random_genomes_and_settings_agree_with_the_plain_version() {
    let mut draws = Draws::new(1);
    for number in 0..16 {
        let case = random_genomes(SENSES[number % 4], &mut draws)
            .set("predators", draws.whole(2, 5))
            .set("ratio", draws.whole(1, 4))
            .set("steps", draws.whole(400, 900))
            .set("prey_sight", draws.real(2.0, 30.0))
            .set("predator_sight", draws.real(5.0, 40.0))
            .set("predator_angle", draws.real(20.0, 360.0))
            .set("speed_fraction", draws.real(0.5, 1.6))
            .set("mfi", draws.whole(100, 500))
            .set("remove_starved", number % 3 == 0);
        assert_agrees(&case, 150);
    }
}

#[test]
#[ignore = "slow"]
fn presets_agree_with_the_plain_version() {
    for (prey, predator) in [
        ("intention", "chaser"),
        ("cautious", "chaser"),
        ("proximity", "png"),
        ("unaware", "center"),
        ("flocking", "nearest"),
        ("split", "chaser"),
        ("explode", "center"),
        ("altruistic", "png"),
    ] {
        assert_agrees(&case(prey, predator).set_all("steps=600 mfi=300"), 150);
    }
}

#[test]
fn every_gene_at_once_agrees_with_the_plain_version() {
    assert_agrees(&every_gene("intention").set_all("steps=600 mfi=300 speed_fraction=1.5"), 150);
}

#[test]
#[ignore = "slow"]
fn every_metric_is_within_a_tenth_of_a_standard_deviation_of_the_plain_version() {
    for case in [case("intention", "chaser"), every_gene("proximity")]
        .map(|case| case.set_all("predators=3 ratio=2 steps=350 mfi=200 speed_fraction=1.5"))
    {
        case.assert_agrees_with(&plain::Savanna, MANY_EPISODES, None);
    }
}

#[test]
#[ignore = "slow"]
fn crowds_of_several_vectors_agree_with_the_plain_version() {
    for case in [
        case("split", "center").set_all("predators=4 ratio=9 speed_fraction=1.2 remove_starved=true"),
        case("intention", "chaser").set_all("predators=18 ratio=1"),
        case("cautious", "png").set_all("predators=17 ratio=3"),
    ] {
        assert_agrees(&case.set_all("steps=300 mfi=200"), 80);
    }
}

#[test]
#[ignore = "slow"]
fn the_narrowest_and_widest_cones_agree_with_the_plain_version() {
    for angle in [0, 180, 330, 360] {
        assert_agrees(&case("proximity", "chaser").set("steps", 300).set("predator_angle", angle), 100);
    }
}

/// Prey that run at each other collide all the time, which they seldom do otherwise.
#[test]
#[ignore = "slow"]
fn collisions_agree_with_the_plain_version() {
    let case =
        case("unaware", "chaser").genes("cohesion=30 heading=0.1 cruise=1", "keep_target=1 nearness=8");
    let settings =
        "predators=2 steps=600 prey_sight=80 predator_sight=80 predator_angle=360 speed_fraction=1";
    assert_agrees(&case.set_all(settings), 600);
}

/// In a huddle prey hide each other, and that breaks locks.
#[test]
#[ignore = "slow"]
fn huddles_agree_with_the_plain_version() {
    let case = case("unaware", "chaser").genes("cohesion=30 heading=1", "keep_target=1 nearness=0");
    assert_agrees(&case.set_all("predators=2 ratio=8 steps=600 prey_sight=80 speed_fraction=0.4"), 150);
}

/// Nothing but a burst moves these prey from their course, so its length shows.
#[test]
#[ignore = "slow"]
fn bursts_agree_with_the_plain_version() {
    let case = case("proximity", "chaser").genes("predator=0 food=0 explode=100 cohesion=10 heading=1", "");
    assert_agrees(&case.set_all("predators=3 steps=600 prey_sight=15"), 200);
}

/// Only an imagined lock makes these prey flee, so its rate shows.
#[test]
#[ignore = "slow"]
fn imagined_locks_agree_with_the_plain_version() {
    let case = case("cautious", "chaser")
        .genes("predator=0 targeting=300 center=0 cruise=0.6", "keep_target=0 nearness=0");
    assert_agrees(&case.set_all("predators=2 steps=600 predator_angle=360 speed_fraction=0.4"), 300);
}

/// A predator that aims at the herd often has its target right behind it, where an all-round cone closes.
#[test]
fn targets_behind_a_predator_agree_with_the_plain_version() {
    let case = case("unaware", "center").genes("", "keep_target=1 nearness=0");
    assert_agrees(&case.set_all("predators=2 ratio=2 steps=600 predator_angle=360 predator_sight=100"), 200);
}

#[test]
fn prey_presets_have_the_described_genes() {
    let presets: &[(&str, &[(&str, f64)])] = &[
        ("unaware", &[]),
        ("proximity", &[]),
        ("cautious", &[]),
        ("intention", &[]),
        ("flocking", &[("cohesion", 3.0), ("alignment", 3.0), ("separation", 6.0)]),
        ("split", &[("cohesion", 3.0), ("alignment", 3.0), ("separation", 6.0), ("split", 6.0)]),
        ("explode", &[("cohesion", 3.0), ("alignment", 3.0), ("separation", 6.0), ("explode", 30.0)]),
        ("altruistic", &[("distract", 6.0)]),
    ];
    assert_presets(WORLD, Side::Prey, PREY_GENES, presets);
    for (name, _) in presets {
        let senses = if SENSES.contains(name) { name } else { "intention" };
        assert_eq!(preset(WORLD, Side::Prey, name).senses(), senses);
    }
}

#[test]
fn predator_presets_have_the_described_genes() {
    let presets: &[(&str, &[(&str, f64)])] = &[
        ("chaser", &[]),
        ("nearest", &[("nearness", 8.0), ("keep_target", 0.0)]),
        ("png", &[("lead", 1.0)]),
        ("center", &[("herd_aim", 1.0)]),
    ];
    assert_presets(WORLD, Side::Predator, PREDATOR_GENES, presets);
}

#[test]
fn genes_have_the_described_bounds() {
    let Case { prey, predator, .. } = case("intention", "chaser");
    assert_bounds(&prey, PREY_GENES);
    assert_bounds(&predator, PREDATOR_GENES);
}

#[test]
#[ignore = "slow"]
fn the_defaults_give_the_published_lifespans() {
    for (prey, lifespan, time_uneaten) in [
        ("intention", 4084.0, 7414.0),
        ("cautious", 806.0, 825.8),
        ("proximity", 629.3, 633.0),
        ("unaware", 380.2, 380.2),
    ] {
        let case = case(prey, "chaser");
        let cell = case.play(400);
        assert_near(&case, &cell, "lifespan", lifespan, 0.06);
        assert_near(&case, &cell, "time_uneaten", time_uneaten, 0.06);
    }
}

#[test]
#[ignore = "slow"]
fn sweep_points_give_the_published_lifespans() {
    for (prey, change, lifespan) in [
        ("intention", "prey_sight=6", 2952.0),
        ("cautious", "speed_fraction=1.6", 215.4),
        ("proximity", "ratio=8", 1022.0),
        ("proximity", "predator_sight=36", 778.5),
        ("unaware", "predator_angle=60", 387.9),
    ] {
        let case = case(prey, "chaser").set_all(change);
        assert_near(&case, &case.play(100), "lifespan", lifespan, 0.12);
    }
}

#[test]
fn lock_rates_are_those_that_the_paper_prints() {
    for (speed_fraction, percent) in [(0.4, 0.635), (1.3, 0.179), (1.7, 0.240)] {
        let case = case("intention", "chaser").set("speed_fraction", speed_fraction);
        assert_near(&case, &case.play(60), "lock_rate", percent / 100.0, 0.15);
    }
}

#[test]
fn the_largest_population_finds_room() {
    let cell = case("intention", "chaser").set_all("predators=200 ratio=5 steps=1").play(50);
    assert_eq!(cell.agent_steps, 50 * 1200);
}

#[test]
fn outcomes_are_those_of_results_version_1() {
    let cases = [
        case("intention", "chaser"),
        case("cautious", "png"),
        case("proximity", "nearest").set("predator_angle", 300),
        case("unaware", "center").set_all("predators=17 ratio=2"),
        every_gene("intention").set("remove_starved", true),
    ];
    assert_outcomes_of_version(1, 413_923_990, &cases.map(|case| case.set_all("steps=1000 mfi=400")), 4);
}
