//! What `evolve` and `resume` make.

use crate::support::{Desk, column, numbers, succeeded};

#[test]
fn a_run_leaves_its_files_and_a_second_run_takes_the_next_folder() {
    let desk = Desk::new();
    let table = desk.run("evolve small.toml");
    for policy in ["champion", "intention", "cautious", "proximity", "unaware"] {
        assert!(table.lines().any(|line| line.starts_with(policy)), "{table}");
    }
    assert!(desk.read("runs/small/fitness.svg").contains("intention"));
    assert!(std::fs::read(desk.path("runs/small/fitness.png")).unwrap().starts_with(b"\x89PNG"));
    let curves = desk.read("runs/small/generations.csv");
    assert_eq!(numbers(&curves, "generation"), [1.0, 2.0, 3.0, 4.0]);
    assert_eq!(numbers(&curves, "episodes"), [12.0, 24.0, 36.0, 48.0]);
    let peaks = numbers(&curves, "validation").into_iter().scan(f64::MIN, |peak, value| {
        *peak = value.max(*peak);
        Some(*peak)
    });
    assert_eq!(numbers(&curves, "best_so_far"), peaks.collect::<Vec<_>>());
    assert_eq!(desk.run("evolve small.toml"), table);
    assert_eq!(desk.results("runs/small-2"), desk.results("runs/small"));
}

#[test]
#[ignore = "slow"]
fn either_side_beats_its_start_on_test_seeds_and_again_on_fresh_ones() {
    let effort = "--set steps=1000 --set mfi=2000 --set search.population=16 --generations 10 --set search.test_episodes=40";
    for (side, start, other, opponent, metric, sign) in [
        ("prey", "proximity", "predator", "chaser", "lifespan", 1.0),
        ("predator", "chaser", "prey", "proximity", "time_uneaten", -1.0),
    ] {
        let desk = Desk::new();
        let cast =
            format!("--set evolve.side={side} --set evolve.start={start} --set evolve.against={opponent}");
        let summary = desk.json(&format!("evolve small.toml {effort} {cast} --out run"));
        assert_eq!(summary["test"][1]["policy"], start);
        assert!(summary["test"][1]["champion_lead"]["ci95"][0].as_f64().unwrap() > 0.0, "{summary}");
        let fresh = desk.json(&format!(
            "compare --world savanna --{side} {start},run --{other} {opponent} --set steps=1000 --episodes 40"
        ));
        let difference = &fresh["differences"][0];
        assert_eq!((&difference["metric"], &difference["significant"]), (&metric.into(), &true.into()));
        assert!(sign * difference["mean"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn a_panels_fitness_is_the_mean_over_its_opponents_and_the_others_are_marked() {
    let table = Desk::new().run("evolve small.toml --set evolve.against=chaser,png --format csv");
    let (against, trained, means) =
        (column(&table, "against"), column(&table, "trained_against"), numbers(&table, "mean"));
    let champion = |opponents: &str| against.iter().position(|found| found == opponents).unwrap();
    let by_hand = (means[champion("chaser")] + means[champion("png")]) / 2.0;
    assert!((means[champion("chaser png")] - by_hand).abs() < 1e-9);
    assert_eq!(
        ["png", "nearest", "center"].map(|opponent| &*trained[champion(opponent)]),
        ["true", "false", "false"]
    );
}

#[test]
fn frozen_genes_keep_the_starts_values_in_every_generation() {
    let desk = Desk::new();
    desk.run("evolve small.toml --set evolve.start=flocking --set evolve.frozen=food,cohesion --out run");
    for line in desk.read("run/best.jsonl").lines() {
        let genes = &serde_json::from_str::<serde_json::Value>(line).unwrap()["policy"]["genes"];
        assert_eq!([&genes["food"], &genes["cohesion"]], [1.5, 3.0]);
    }
}

#[test]
fn resuming_a_finished_run_makes_no_new_test() {
    let desk = Desk::new();
    let summary = desk.json("evolve small.toml --out run");
    assert_eq!(desk.json("resume run"), summary);
    desk.refuses("resume run --generations 2", &["this run has 4"]);
}

#[test]
fn a_run_with_no_time_still_gives_a_champion_and_resume_completes_its_test() {
    let desk = Desk::new();
    let hurried = desk.json("evolve small.toml --for 1ms --out run");
    assert_eq!([&hurried["generations"], &hurried["test_episodes"]], [1, 2]);
    let completed = desk.json("resume run");
    assert_eq!([&completed["generations"], &completed["test_episodes"], &completed["tests"]], [1, 6, 1]);
    assert_eq!(desk.json("resume run --for 1ms"), completed);
}

#[test]
#[ignore = "slow"]
fn a_dry_run_counts_the_episodes_and_writes_nothing() {
    let desk = Desk::new();
    let forecast = desk.json("evolve small.toml --dry-run");
    // 4 × (6 × 2 + 3) in generations, (3 + 4 + 4) × 4 in choosing both champions, (10 + 5 × 3) × 6 in the test, 6 in a
    // shared team, and in the audit a tenth of 4 × 6 × 2 + 44.
    assert_eq!(forecast["episodes"], 269);
    assert_eq!(forecast["conditions"], "steps=300 mfi=200");
    assert!(!desk.path("runs").exists());
}

#[test]
#[ignore = "slow"]
fn every_shipped_experiment_runs() {
    let desk = Desk::new();
    let brief =
        ["population=2", "episodes=1", "curve_episodes=1", "validation_episodes=1", "test_episodes=1"];
    let brief = brief.map(|change| format!("--set search.{change}")).join(" ");
    let entries = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/experiments")).unwrap();
    for file in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let mut command =
            desk.command(&format!("evolve --generations 1 --set steps=100 {brief} --format csv"));
        let (table, _) = succeeded(command.arg(file));
        match table.starts_with("cell,") {
            true => assert!(column(&table, "state").iter().all(|state| state == "done")),
            false => assert_eq!(column(&table, "policy")[0], "champion"),
        }
    }
}
