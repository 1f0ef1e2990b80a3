//! Same seed, same bytes.

use std::io::Write;

use crate::support::{Desk, SMALL, sides, succeeded, texts, worlds};

/// Each instruction set, and whether this CPU has it. The program is not asked, so it cannot hide one.
fn instruction_sets() -> [(&'static str, bool); 3] {
    #[cfg(target_arch = "x86_64")]
    let (avx2, avx512) =
        (fearless_simd::Level::new().as_avx2().is_some(), fearless_simd::Level::new().as_avx512().is_some());
    #[cfg(not(target_arch = "x86_64"))]
    let (avx2, avx512) = (false, false);
    [("baseline", true), ("avx2", avx2), ("avx512", avx512)]
}

fn sets_of_this_cpu() -> impl Iterator<Item = &'static str> {
    instruction_sets().into_iter().filter_map(|(set, is_there)| is_there.then_some(set))
}

#[test]
fn an_instruction_set_is_refused_only_if_the_cpu_lacks_it() {
    for (set, is_there) in instruction_sets() {
        let desk = Desk::new();
        let mut compare =
            desk.command("compare --world swarm --prey baseline --predator center --episodes 1");
        let output = compare.env("REDQUEEN_SIMD", set).output().unwrap();
        let is_refused = texts(&output).1.contains(&format!("this CPU lacks `{set}`"));
        assert_eq!((output.status.success(), is_refused), (is_there, !is_there), "{set}");
        if !is_there {
            // Not `eprintln!`, which the test harness hides when a test passes.
            writeln!(std::io::stderr(), "warning: this CPU lacks {set}, so no test checks its bytes")
                .unwrap();
        }
    }
}

/// Asserts that `compare` with these arguments writes the same episodes on every instruction set of this CPU.
pub fn assert_same_episodes(desk: &Desk, arguments: &str) {
    for set in sets_of_this_cpu() {
        succeeded(desk.command(&format!("compare {arguments} --raw {set}.csv")).env("REDQUEEN_SIMD", set));
        assert_eq!(desk.read(&format!("{set}.csv")), desk.read("baseline.csv"), "{arguments} on {set}");
    }
}

#[test]
fn networks_give_the_same_bytes_on_every_instruction_set() {
    for world in worlds() {
        assert_same_episodes(
            &Desk::new(),
            &format!(
                "--world {world} --prey evolved-neural --predator evolved-neural --episodes 2 --set steps=300"
            ),
        );
    }
}

/// The episodes of the other tests are too short for a birth.
#[test]
fn births_famines_and_hunts_give_the_same_bytes_on_every_instruction_set() {
    let desk = Desk::new();
    desk.write("stalker.json", r#"{"genes": {"stalk": 0.5}}"#);
    assert_same_episodes(
        &desk,
        "--world shoal --prey kin-altruistic --predator stalker.json --episodes 1 --set prey=40 --set predators=18 \
         --set pace=4 --set prey_births=3 --set prey_maturity=1000 --set prey_interval=500",
    );
}

#[test]
#[ignore = "slow"]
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
        for set in sets_of_this_cpu() {
            succeeded(evolve(set).args(["--threads", "5"]).env("REDQUEEN_SIMD", set));
            assert_eq!(desk.read_json(&format!("{set}/summary.json"))["timings"]["instruction_set"], set);
            assert_eq!(outcome(set), outcome("1"), "{world} {side} on {set}");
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
#[ignore = "slow"]
fn a_timed_run_matches_one_of_as_many_generations() {
    let desk = Desk::new();
    let summary = desk.json("evolve small.toml --for 2s --set search.generations=1000000 --out timed");
    assert!(summary["generations"].as_u64().unwrap() < 1_000_000);
    desk.run("evolve timed/experiment.toml --out counted");
    assert_eq!(desk.results("counted"), desk.results("timed"));
}
