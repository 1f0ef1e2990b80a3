//! Memory, targeting, steering and genes that evolve under a network.

use serde_json::{Value, json};

use crate::same_bytes::assert_same_episodes;
use crate::support::{Desk, SMALL, sides, worlds};

fn settings(world: &str) -> &'static str {
    if world == "shoal" {
        "--set prey=40 --set predators=4 --set side=600 --set pace=4 --set steps=900"
    } else {
        "--set steps=400"
    }
}

fn episodes(desk: &Desk, world: &str, policies: &str) -> String {
    desk.run(&format!("compare --world {world} {policies} --episodes 6 {} --raw raw.csv", settings(world)));
    desk.read("raw.csv").replace("evolved-neural", "").replace("changed.json", "")
}

/// A side's built-in network, with the rows of some more outputs at the end, and `inputs` more inputs that have this `weight`.
fn changed(world: &str, side: &str, (inputs, weight): (usize, f64), outputs: &[[f64; 9]]) -> Value {
    let path = format!("{}/results/champions/{world}/{side}/evolved-neural.json", env!("CARGO_MANIFEST_DIR"));
    let mut policy: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let network = &mut policy["network"];
    let row = network["observations"].as_array().unwrap().len() + 1;
    let (hidden, rest) = network["weights"].as_array().unwrap().split_at(8 * row);
    let hidden = hidden.chunks(row).flat_map(|unit| unit.iter().cloned().chain(vec![json!(weight); inputs]));
    network["weights"] = hidden
        .chain(rest.iter().cloned())
        .chain(outputs.as_flattened().iter().map(|&it| json!(it)))
        .collect();
    policy
}

/// Asserts that the policy in `with(false)` plays just as the built-in network does, and that the one in `with(true)`
/// plays otherwise, and alike on every instruction set.
fn assert_matters_only_when_used(world: &str, side: &str, with: impl Fn(bool) -> Value) {
    let (desk, other) = (Desk::new(), if side == "prey" { "--predator evolved" } else { "--prey evolved" });
    let plain = episodes(&desk, world, &format!("--{side} evolved-neural {other}"));
    for is_used in [false, true] {
        desk.write("changed.json", with(is_used).to_string());
        let is_changed = episodes(&desk, world, &format!("--{side} changed.json {other}")) != plain;
        assert_eq!(is_changed, is_used, "{world} {side}");
    }
    assert_same_episodes(
        &desk,
        &format!("--world {world} --{side} changed.json {other} --episodes 3 {}", settings(world)),
    );
}

#[test]
fn memory_matters_on_every_side_just_when_a_unit_listens_to_it() {
    // This side's built-in network is silent, so nothing that its hidden units hear can matter.
    for (world, side) in sides().filter(|&side| side != ("shoal", "predator")) {
        assert_matters_only_when_used(world, side, |is_used| {
            let mut policy = changed(world, side, (2, f64::from(is_used)), &[[0.3; 9], [-0.2; 9]]);
            policy["network"]["memory"] = 2.into();
            policy
        });
    }
}

#[test]
fn targeting_matters_in_every_world_just_when_there_is_a_preference() {
    for world in worlds() {
        assert_matters_only_when_used(world, "predator", |is_used| {
            let mut policy = changed(world, "predator", (0, 0.0), &[[-f64::from(is_used); 9]; 3]);
            policy["network"]["targeting"] = true.into();
            policy
        });
    }
}

#[test]
fn steering_matters_to_the_savannas_prey_and_is_refused_elsewhere() {
    let with = |world, steering: bool| {
        let mut policy = changed(world, "prey", (0, 0.0), &[]);
        policy["network"]["steering"] = steering.into();
        policy
    };
    assert_matters_only_when_used("savanna", "prey", |is_used| with("savanna", is_used));
    let desk = Desk::new();
    desk.write("reef.json", with("reef", true).to_string());
    desk.refuses(
        "compare --world reef --prey reef.json",
        &["reef.json", "`steering` is for a side whose world lets a network steer"],
    );
}

#[test]
fn staged_has_steering_where_it_can_and_a_start_keeps_its_own() {
    let desk = Desk::new();
    desk.write(
        "net.toml",
        "world = 'savanna'\nsettings.steps = 50\nevolve.side = 'prey'\nevolve.controller = 'staged'\n\
         [search]\npopulation = 4\ngenerations = 1\nepisodes = 1\ntest_episodes = 2",
    );
    for (run, flags, written) in [
        ("staged", "", Some("true")),
        ("off", "--set evolve.steering=off", Some("false")),
        ("old", "--set evolve.start=evolved-neural", Some("false")),
        ("neural", "--set evolve.controller=neural", Some("false")),
        ("on", "--set evolve.controller=neural --set evolve.steering=on", Some("true")),
        ("kept", "--set evolve.controller=neural --set evolve.start=on", Some("true")),
        (
            "both",
            "--set evolve.controller=neural --set evolve.steering=on --set evolve.side=both",
            Some("true"),
        ),
        ("predator", "--set evolve.side=predator", None),
    ] {
        desk.run(&format!("evolve net.toml {flags} --out {run}"));
        let file = desk.read(&format!("{run}/experiment.toml"));
        assert_eq!(file.lines().find_map(|line| line.strip_prefix("steering = ")), written, "{run}");
    }
    assert_eq!(desk.read_json("kept/champion.json")["network"]["steering"], true);
    desk.refuses(
        "evolve net.toml --set evolve.start=on --set evolve.steering=off",
        &["must be `true`, as in the start"],
    );
    desk.refuses(
        "evolve net.toml --set evolve.side=predator --set evolve.steering=on",
        &["for a side whose world lets a network steer"],
    );
    desk.refuses(
        "evolve net.toml --set evolve.controller=factors --set evolve.steering=on",
        &["is for a network"],
    );
}

#[test]
fn a_network_takes_each_option_and_genes_move_only_if_asked() {
    let desk = Desk::new();
    desk.write(
        "net.toml",
        format!("{SMALL}record_genomes = true\n[evolve]\nside = 'predator'\ncontroller = 'neural'\nstart = 'evolved-neural'"),
    );
    let leads = |run: &str| crate::support::numbers(&desk.read(&format!("{run}/genomes.csv")), "lead");
    desk.run("evolve net.toml --set evolve.memory=3 --set evolve.targeting=on --out weights");
    let network = desk.read_json("weights/champion.json")["network"].take();
    assert!(network["memory"] == 3 && network["targeting"] == true);
    assert!(leads("weights").iter().all(|&lead| lead == leads("weights")[0]));
    desk.run("evolve net.toml --set evolve.evolve_genes=on --out both");
    assert!(leads("both").iter().any(|&lead| lead != leads("both")[0]));
    desk.run("evolve net.toml --set evolve.evolve_genes=on --set evolve.frozen=lead --out frozen");
    assert_eq!(leads("frozen"), leads("weights"));

    desk.refuses("evolve net.toml --set evolve.start=weights --set evolve.memory=1", &["at least 3"]);
    desk.refuses("evolve net.toml --set evolve.memory=5", &["`memory` is `5`", "0 to 4"]);
    desk.refuses(
        "evolve net.toml --set evolve.side=prey --set evolve.targeting=on",
        &["`targeting` is for predators"],
    );
    desk.refuses(
        "evolve small.toml --set search.algorithm=ga --set evolve.memory=1",
        &["`memory` is for a network"],
    );
}
