//! `max_episodes`, `target` and `patience`.

use serde_json::Value;

use crate::support::{Desk, SMALL, numbers};

/// Every episode lasts its five steps, so every `lifespan` is 5. A generation trains on 12 episodes.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "open.toml",
        SMALL.replace("generations = 4", "algorithm = 'ga'").replace("steps = 300", "steps = 5"),
    );
    desk
}

fn end(summary: &Value) -> (u64, &str) {
    (summary["generations"].as_u64().unwrap(), summary["stopped_by"].as_str().unwrap())
}

#[test]
fn each_rule_ends_a_run_and_lifts_the_default_of_thirty_generations() {
    let desk = desk();
    for (arguments, expected) in [
        ("", (30, "generations")),
        ("--set search.max_episodes=491", (40, "max_episodes")),
        ("--set search.max_episodes=492", (41, "max_episodes")),
        ("--set search.max_episodes=1", (1, "max_episodes")),
        ("--set search.max_episodes=492 --generations 7", (7, "generations")),
        ("--set search.max_episodes=492 --for 1h", (41, "max_episodes")),
        ("--set search.patience=35", (40, "patience")),
        ("--set search.target=5", (5, "target")),
        ("--set search.target=5.5 --set search.patience=33", (38, "patience")),
    ] {
        assert_eq!(end(&desk.json(&format!("evolve open.toml {arguments}"))), expected, "{arguments}");
    }
}

#[test]
fn a_target_waits_for_the_mean_of_five_generations_or_of_twenty_small_ones() {
    let desk = Desk::new();
    desk.write(
        "swarm.toml",
        "world = 'swarm'\nevolve.against = 'png'\nsearch = { target = 0.95, test_episodes = 2 }",
    );
    for (algorithm, window) in [("ga", 5), ("auto", 20)] {
        let summary =
            desk.json(&format!("evolve swarm.toml --set search.algorithm={algorithm} --out {algorithm}"));
        assert_eq!(summary["stopped_by"], "target");
        let scores = numbers(&desk.read(&format!("{algorithm}/generations.csv")), "validation");
        // The first two generations of `auto` are a stage of their own.
        let scores = &scores[if algorithm == "auto" { 2 } else { 0 }..];
        let is_reached = |end: usize| scores[end - window..end].iter().sum::<f64>() / window as f64 >= 0.95;
        assert_eq!((window..=scores.len()).find(|&end| is_reached(end)), Some(scores.len()));
        assert!(scores.len() > window);
    }
}

#[test]
fn patience_does_not_end_a_staged_run_before_its_network() {
    // Flat factors stall after 100 generations, and the network then has 50 before its patience counts.
    let summary = desk().json("evolve open.toml --set evolve.controller=staged --set search.patience=3");
    assert_eq!(end(&summary), (154, "patience"));
}

#[test]
fn resume_keeps_a_rule_until_it_is_changed_and_then_goes_on_to_the_same_bytes() {
    for (replicates, run) in [(1, ""), (2, "/replicate-02")] {
        let desk = desk();
        let evolve = |most: u32, out| {
            format!("evolve open.toml --replicates {replicates} --set search.max_episodes={most} --out {out}")
        };
        desk.run(&evolve(24, "night"));
        desk.run("resume night");
        assert_eq!(end(&desk.read_json(&format!("night{run}/summary.json"))), (2, "max_episodes"));
        desk.run("resume night --set search.max_episodes=400");
        desk.run(&evolve(400, "unbroken"));
        desk.assert_same_run("night", "unbroken");
        let stored = desk.read("night/experiment.toml");
        desk.refuses("resume night --set search.patience=9 --generations 3", &["this run has 33"]);
        assert_eq!(desk.read("night/experiment.toml"), stored);
        desk.run("resume night --set search.max_episodes=none");
        desk.run("resume night --generations 35");
        assert_eq!(end(&desk.read_json(&format!("night{run}/summary.json"))), (35, "generations"));
    }
}

#[test]
fn a_timed_run_that_a_rule_ended_goes_on_when_the_rule_is_edited() {
    let desk = desk();
    desk.run("evolve open.toml --set search.max_episodes=120 --for 1h --out run");
    desk.write("run/experiment.toml", desk.read("run/experiment.toml").replace("= 120", "= 240"));
    assert_eq!(end(&desk.json("resume run")), (20, "max_episodes"));
}

#[test]
fn a_rule_that_cannot_hold_is_refused() {
    let desk = desk();
    let swarm = "evolve swarm.toml --set search.target=0.1";
    desk.write("swarm.toml", "world = 'swarm'\nevolve.side = 'predator'");
    desk.refuses(swarm, &["--set search.target=0.1", "`-success`", "write -0.1"]);
    desk.refuses("evolve swarm.toml --set search.predator_target=-0.1", &["is for `side = \"both\"`"]);
    desk.refuses("evolve open.toml --set search.target=0,9", &["`0,9`", "point for decimals"]);
    desk.refuses("evolve open.toml --set search.patience=0", &["`patience` is `0`", "from 1"]);
    desk.run("evolve open.toml --generations 1 --out run");
    desk.refuses("resume run --set search.population=9", &["--set search.population=9", "search.patience"]);
}
