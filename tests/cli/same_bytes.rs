//! Same seed, same bytes.

use crate::support::{Desk, SMALL, sides, succeeded, texts};

#[test]
fn every_world_gives_the_same_bytes_on_any_threads_and_instruction_set() {
    for (world, side) in sides() {
        let desk = Desk::new();
        let settings = if world == "shoal" { "prey = 40\npredators = 4\nside = 1300\npace = 4" } else { "" };
        desk.write("any.toml", SMALL.replace("savanna", world).replace("mfi = 200", settings));
        let evolve =
            |out: &str| desk.command(&format!("evolve any.toml --set evolve.side={side} --out {out}"));
        let outcome =
            |out: &str| (desk.results(out), desk.read_json(&format!("{out}/summary.json"))["test"].take());
        succeeded(evolve("1").args(["--threads", "1"]));
        succeeded(evolve("2").args(["--threads", "2"]));
        assert_eq!(outcome("2"), outcome("1"), "{world} {side} on 2 threads");
        for set in ["baseline", "avx2", "avx512"] {
            let output = evolve(set).args(["--threads", "5"]).env("REDQUEEN_SIMD", set).output().unwrap();
            if set == "baseline" || !texts(&output).1.contains("this CPU lacks") {
                assert_eq!(desk.read_json(&format!("{set}/summary.json"))["timings"]["instruction_set"], set);
                assert_eq!(outcome(set), outcome("1"), "{world} {side} on {set}");
            }
        }
    }
}

#[test]
fn another_seed_gives_other_bytes() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out a");
    desk.run("evolve small.toml --out b --seed 2");
    assert_ne!(desk.read("a/generations.csv"), desk.read("b/generations.csv"));
}

#[test]
fn ten_generations_extended_to_twenty_match_twenty_at_once() {
    let desk = Desk::new();
    let at_once = desk.json("evolve small.toml --generations 20 --out at-once");
    desk.run("evolve small.toml --generations 10 --out extended");
    let extended = desk.json("resume extended --generations 20");
    assert_eq!(desk.results("extended"), desk.results("at-once"));
    for file in ["checkpoint.json", "experiment.toml"] {
        assert_eq!(desk.read(&format!("extended/{file}")), desk.read(&format!("at-once/{file}")));
    }
    assert_eq!(extended["test"], at_once["test"]);
    assert_eq!([&at_once["tests"], &extended["tests"]], [1, 2]);
}

#[test]
fn a_runs_own_experiment_file_plays_it_again_without_the_files_it_named() {
    let desk = Desk::new();
    desk.write("in/start.json", r#"{"base": "proximity", "genes": {"food": 3}}"#);
    desk.write("in/foe.json", r#"{"genes": {"lead": 0.5}}"#);
    desk.write("in/e.toml", format!("{SMALL}[evolve]\nstart = 'start.json'\nagainst = ['foe.json', 'png']"));
    desk.run("evolve in/e.toml --out first --seed 7 --generations 3 --set ratio=2 --set search.elites=1");
    std::fs::remove_dir_all(desk.path("in")).unwrap();
    desk.run("evolve first/experiment.toml --out second");
    assert_eq!(desk.results("second"), desk.results("first"));
    assert_eq!(desk.read_json("second/champion.json")["base"], "proximity");
}

#[test]
fn a_timed_run_matches_one_of_as_many_generations() {
    let desk = Desk::new();
    let summary = desk.json("evolve small.toml --for 2s --set search.generations=1000000 --out timed");
    assert!(summary["generations"].as_u64().unwrap() < 1_000_000);
    desk.run("evolve timed/experiment.toml --out counted");
    assert_eq!(desk.results("counted"), desk.results("timed"));
}
