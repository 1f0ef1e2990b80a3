//! The champions that are built into the program.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Desk, column, sides, succeeded, worlds};

const RESULTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/results");
const STALE: &str = "results/ is stale; run `python3 results/make.py`";

fn stored(name: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(format!("{RESULTS}/champions/{name}.json")).unwrap())
        .unwrap()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn every_champion_scores_exactly_what_is_stored() {
    let desk = Desk::new();
    for score in items(&stored("scores")) {
        let [world, side, policy, against] =
            ["world", "side", "policy", "against"].map(|key| text(&score[key]));
        let (prey, predator) = if side == "prey" { (policy, against) } else { (against, policy) };
        let settings = score["settings"].as_object().unwrap().iter();
        let settings: Vec<_> = settings.map(|(key, value)| format!("--set {key}={value}")).collect();
        let command = format!(
            "compare --world {world} --prey {prey} --predator {predator} --seed {} --episodes {} {}",
            score["seed"],
            score["episodes"],
            settings.join(" ")
        );
        let cell = &desk.json(&command)["cells"][0];
        assert_eq!(cell["agent_steps"], score["agent_steps"], "{command}: {STALE}");
        for (metric, mean) in score["means"].as_object().unwrap() {
            assert_eq!(&cell["metrics"][metric]["mean"], mean, "{command}: {metric}: {STALE}");
        }
    }
}

#[test]
fn every_listed_champion_has_a_score_of_the_present_results_version() {
    let (desk, mut listed) = (Desk::new(), BTreeSet::new());
    for world in items(&desk.json("list")["worlds"]) {
        for side in ["prey", "predator"] {
            listed.extend(items(&world[side]["champions"]).map(|champion| {
                format!("{} {} \"{side}\" {}", world["name"], world["results_version"], champion["name"])
            }));
        }
    }
    let key =
        |score: &Value| ["world", "results_version", "side", "policy"].map(|key| score[key].to_string());
    let scored: BTreeSet<_> = items(&stored("scores")).map(|score| key(score).join(" ")).collect();
    assert_eq!(listed, scored, "{STALE}");
    assert!(listed.len() >= 4 * worlds().len());
}

#[test]
fn the_champions_that_were_released_keep_their_genomes() {
    let checksums = [
        ("evolved", 2_645_736_390),
        ("evolved-neural", 1_968_345_544),
        ("evolved-staged", 4_175_069_585),
        ("evolved-neural-16", 3_409_839_193),
        ("evolved-proximity", 1_792_238_922),
        ("evolved-individual", 2_128_932_970),
        ("evolved-generalist", 1_370_292_850),
        ("evolved-league", 606_170_579),
        ("evolved-rules", 622_307_266),
    ];
    for (name, checksum) in checksums {
        let files = sides().map(|(world, side)| format!("{RESULTS}/champions/{world}/{side}/{name}.json"));
        let bytes = Vec::from_iter(files.filter_map(|file| std::fs::read(file).ok()).flatten());
        assert_eq!(
            crc32fast::hash(&bytes),
            checksum,
            "scripts rely on `{name}`; give a new champion a new name"
        );
    }
}

#[test]
fn a_champion_plays_only_where_it_is_named() {
    let desk = Desk::new();
    let compared = desk.run("compare --world savanna --episodes 1 --set steps=5 --format csv");
    assert!(compared.contains("altruistic") && !compared.contains("evolved"));
    let test = desk.run("evolve small.toml --generations 1 --format csv");
    for name in [column(&test, "policy"), column(&test, "against")].concat() {
        assert!(!name.contains("evolved"), "{test}");
    }
}

#[test]
fn a_file_or_folder_wins_over_the_champion_of_its_name() {
    let desk = Desk::new();
    let scores = |prey: &str| {
        let command = format!("compare --world swarm --prey {prey} --predator png --episodes 8");
        desk.json(&command)["cells"][0]["metrics"].take()
    };
    assert_ne!(scores("evolved"), scores("split"));
    desk.write("evolved", r#"{"base": "split"}"#);
    desk.write("evolved-neural/champion.json", r#"{"base": "split"}"#);
    assert_eq!([scores("evolved"), scores("evolved-neural")], [scores("split"), scores("split")]);
}

#[test]
fn a_run_keeps_its_own_copy_of_each_champion_that_it_names() {
    let desk = Desk::new();
    let names = "--set evolve.start=evolved --set evolve.against=evolved";
    desk.run(&format!("evolve small.toml --out run --generations 1 {names}"));
    assert_eq!(desk.read_json("run/policies/evolved.json"), stored("savanna/prey/evolved"));
    assert_eq!(desk.read_json("run/policies/evolved-predator.json"), stored("savanna/predator/evolved"));
}

#[test]
fn replay_sweep_and_explain_take_a_champion_by_name() {
    let desk = Desk::new();
    desk.run("replay --world swarm --prey evolved,Evolved_Neural --predator evolved --out replay.csv");
    assert_eq!(column(&desk.read("replay.csv"), "prey")[0], "evolved");
    let swept =
        desk.json("sweep --world swarm --prey evolved --predator png --vary obstacles=0,1 --episodes 2");
    assert_eq!(swept["cells"][0]["prey"], "evolved");

    let explained = desk.json("explain evolved --world swarm --side predator --episodes 2");
    let gene = &explained["genes"][0];
    assert_eq!(gene["evolved"], stored("swarm/predator/evolved")["genes"][text(&gene["gene"])]);
    desk.refuses("explain evolved", &["--world", "--side"]);
}

#[test]
fn a_slip_is_offered_the_champion_but_a_base_must_be_a_preset() {
    let desk = Desk::new();
    desk.refuses("compare --world reef --prey evolved-nueral", &["did you mean `evolved-neural`?"]);
    desk.write("mine.json", r#"{"base": "evolved"}"#);
    desk.refuses(
        "compare --world reef --prey mine.json",
        &["mine.json:1", "use `paper`, `sneaker` or `heedless`"],
    );
}

#[test]
#[ignore = "slow"]
fn every_experiment_behind_the_results_can_be_read() {
    let desk = Desk::new();
    let dry_run = |name: &str| {
        let mut command = desk.command("evolve --dry-run --set steps=20 --format csv");
        succeeded(command.arg(format!("{RESULTS}/../experiments/findings/{name}.toml"))).0
    };
    assert_eq!(column(&dry_run("one-side"), "cell").len(), 2 * sides().count());
    assert_eq!(column(&dry_run("leagues"), "cell").len(), worlds().len());
    for name in ["intention", "exploiter"] {
        assert_eq!(column(&dry_run(name), "episodes").len(), 1);
    }
}

#[test]
fn a_neural_champion_is_a_network_on_the_factors_of_evolved() {
    for (world, side) in sides() {
        let [factors, neural] =
            ["evolved", "evolved-neural"].map(|name| stored(&format!("{world}/{side}/{name}")));
        assert!(factors["genes"].is_object() && neural["network"].is_object(), "{world} {side}: {STALE}");
        assert_eq!(neural["genes"], factors["genes"], "{world} {side}: {STALE}");
    }
}

#[test]
fn explain_takes_a_network_whose_file_names_no_controller() {
    let (desk, mut policy) = (Desk::new(), stored("swarm/prey/evolved-neural"));
    policy.as_object_mut().unwrap().remove("controller");
    desk.write("network.json", policy.to_string());
    assert!(desk.run("explain network.json --episodes 2").contains("each observation held at its mean"));
}
