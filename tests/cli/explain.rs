//! What `explain` finds, and what it refuses.

use serde_json::{Value, json};

use crate::support::{Desk, column, numbers};

const BRIEF: &str = "--set steps=400 --episodes 6";

fn write_prey(desk: &Desk, name: &str, genes: Value) {
    desk.write(
        name,
        json!({"world": "savanna", "side": "prey", "base": "intention", "genes": genes}).to_string(),
    );
}

fn assert_close(a: &Value, b: f64) {
    assert!((a.as_f64().unwrap() - b).abs() < 1e-9, "{a} is not {b}");
}

#[test]
fn each_loss_is_the_difference_that_compare_finds() {
    let desk = Desk::new();
    write_prey(&desk, "both.json", json!({"sprint": 0.2, "food": 3}));
    write_prey(&desk, "food.json", json!({"sprint": 0.2}));
    write_prey(&desk, "sprint.json", json!({"food": 3}));
    let found = desk.json(&format!("explain both.json {BRIEF} --out why"));
    let compared = desk.json(&format!(
        "compare --world savanna --prey both.json,food.json,sprint.json,intention --predator chaser {BRIEF}"
    ));
    let [food, sprint] = &found["genes"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(
        [&sprint["gene"], &sprint["evolved"], &sprint["base"]],
        [&json!("sprint"), &json!(0.2), &json!(1.0)]
    );
    for (ours, theirs) in
        [food, sprint, &found["all"]].iter().zip(compared["differences"].as_array().unwrap())
    {
        assert_close(&ours["lost"]["mean"], -theirs["mean"].as_f64().unwrap());
        assert_close(&ours["lost"]["p_holm"], theirs["p_holm"].as_f64().unwrap());
    }
    let table = desk.read("why/explain.csv");
    assert_eq!(column(&table, "gene"), ["food", "sprint", ""]);
    assert!(numbers(&table, "mean")[1] < 0.0, "slow prey live longer: {table}");
    assert!(
        desk.read("why/explain.svg").contains("sprint: 0.2 → 1") && desk.path("why/explain.png").exists()
    );
}

#[test]
fn a_minimised_metric_turns_the_losses_round_and_opponents_are_averaged() {
    let desk = Desk::new();
    desk.write("bare.json", r#"{"genes": {"sprint": 0.2}}"#);
    let lost = |flags: &str| {
        desk.json(&format!("explain bare.json --world savanna --side prey {BRIEF} {flags}"))["all"]["lost"]["mean"].clone()
    };
    let [chaser, png] = ["--against chaser", "--against png"].map(|flags| lost(flags).as_f64().unwrap());
    assert_close(&lost("--against chaser,png --metric -lifespan --threads 3"), -(chaser + png) / 2.0);
}

#[test]
fn a_run_folder_brings_its_own_settings_opponents_and_fitness() {
    let desk = Desk::new();
    desk.write("rival.json", r#"{"genes": {"lead": 0.5}}"#);
    desk.run("evolve small.toml --set evolve.against=png,rival.json --set evolve.fitness=meals --out night");
    write_prey(&desk, "night/champion.json", json!({"food": 9}));
    let found = desk.json("explain night --episodes 2 --set ratio=2");
    assert_eq!(
        [&found["against"], &found["fitness"]],
        [&json!(["png", "policies/rival.json"]), &json!("meals")]
    );
    assert_eq!([&found["settings"]["steps"], &found["settings"]["ratio"]], [300, 2]);
    assert!(desk.path("runs/explain-savanna/explain.csv").exists());
}

#[test]
fn a_coevolved_folder_needs_a_side_and_a_run_across_settings_is_explained_in_all_of_them() {
    let desk = Desk::new();
    let experiment = "world = 'savanna'\n[settings]\nsteps = 50\n[evolve]\nside = \"both\"\nacross = [{ratio = 1}, {ratio = 2}]\n";
    desk.write("race/experiment.toml", experiment);
    desk.write("race/champion-predator.json", r#"{"world": "savanna", "genes": {"lead": 1}}"#);
    desk.refuses("explain race", &["--side"]);
    let explain = "explain race --side predator --against unaware --episodes 2";
    let table = desk.run(explain);
    assert!(table.starts_with("savanna predator") && table.contains("\nlead "), "{table}");
    let intact = |flags: &str| {
        let found = desk.json(&format!("{explain} --metric predator_distance {flags}"));
        found["intact"]["mean"].as_f64().unwrap()
    };
    assert!((intact("") - (intact("--set ratio=1") + intact("--set ratio=2")) / 2.0).abs() < 1e-9);
}

#[test]
fn bad_input_is_refused_before_any_folder_is_made() {
    let desk = Desk::new();
    write_prey(&desk, "a.json", json!({"food": 3}));
    write_prey(&desk, "same.json", json!({}));
    desk.write("bare.json", "{}");
    for (arguments, reason) in [
        ("gone.json", "no such file"),
        (".", "no champion"),
        ("small.toml", "is an experiment"),
        ("bare.json", "--world"),
        ("bare.json --world savanna", "--side"),
        ("same.json", "none can be put back"),
        ("a.json --side predator", "`side` is `prey`"),
        ("a.json --world swarm", "`world` is `savanna`"),
        ("a.json --base intenton", "did you mean `intention`"),
        ("a.json --against chasr", "did you mean `chaser`"),
        ("a.json --against ,", "no predator policy"),
        ("a.json --metric lifspan", "did you mean `lifespan`"),
        ("a.json --set ratio=0", "--set ratio=0"),
        ("a.json --against chaser,png --episodes 1000000", "above the limit"),
        ("a.json --out small.toml", "is a file"),
    ] {
        desk.refuses(&format!("explain {arguments}"), &[reason]);
    }
    assert!(!desk.path("runs").exists());
}

#[cfg(unix)]
#[test]
fn an_interrupt_exits_with_130_and_leaves_no_folder() {
    let desk = Desk::new();
    write_prey(&desk, "a.json", json!({"food": 3}));
    let running =
        crate::overnight::Running::start(desk.command("explain a.json --episodes 100000 --threads 1"));
    crate::overnight::wait_until(|| desk.path("runs/explain-savanna").exists());
    assert_eq!(running.end_with("INT").0, Some(130));
    assert!(!desk.path("runs/explain-savanna").exists());
}
