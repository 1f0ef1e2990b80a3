//! Defaults that follow a choice, and a choice that rules out the fitness. The pack has both.

use serde_json::json;

use crate::support::{Desk, succeeded};

const BRIEF: &str = "--world pack --prey paper --predator paper --set steps=1 --episodes 1";
const SEARCH: &str = "[search]\npopulation = 4\ngenerations = 2\ntest_episodes = 4\n";

#[test]
fn a_given_value_wins_over_the_scenario_in_either_order() {
    for sets in ["--set prey=4 --set scenario=chase", "--set scenario=chase --set prey=4"] {
        let settings = Desk::new().json(&format!("compare {BRIEF} {sets}"))["settings"].take();
        assert_eq!([&settings["prey"], &settings["obstacles"]], [4, 0], "{sets}");
    }
}

#[test]
fn a_swept_scenario_brings_its_defaults_unless_they_are_given() {
    let agents = |sets: &str| {
        let swept = Desk::new().json(&format!("sweep {BRIEF} {sets} --vary scenario=chase,formation,forage"));
        [0, 1, 2].map(|point| swept["cells"][point]["agent_steps"].clone())
    };
    assert_eq!(agents(""), [6, 5, 9]);
    assert_eq!(agents("--set prey=2"), [7, 7, 7]);
}

#[test]
fn a_runs_experiment_file_holds_the_resolved_values() {
    let desk = Desk::new();
    desk.write("e.toml", format!("world = 'pack'\n[settings]\nfood = 8\nsteps = 10\n{SEARCH}"));
    desk.run("evolve e.toml --set scenario=chase --out run");
    assert!(desk.read("run/experiment.toml").contains("prey = 1\nobstacles = 0\nfood = 8\n"));
}

#[test]
fn list_shows_the_default_for_each_scenario() {
    let desk = Desk::new();
    assert!(desk.run("list pack").contains("follows `scenario`: forage 4, formation 0, chase 1"));
    assert_eq!(
        desk.json("list pack")["settings"][2]["follows"],
        json!({"setting": "scenario", "defaults": {"forage": 4, "formation": 0, "chase": 1}})
    );
}

#[test]
fn a_run_whose_fitness_is_always_missing_says_so_at_once_and_claims_no_result() {
    let desk = Desk::new();
    desk.write("e.toml", format!("world = 'pack'\n[settings]\nscenario = 'formation'\nsteps = 10\n{SEARCH}"));
    let (stdout, stderr) = succeeded(&mut desk.command("evolve e.toml --out run"));
    assert!(stderr.contains("no episode of generation 1 had `prey_fitness`"), "{stderr}");
    assert!(stdout.contains("The champion has no result"), "{stdout}");
    assert!(desk.read_json("run/summary.json")["test"][0]["fitness"]["mean"].is_null());
}
