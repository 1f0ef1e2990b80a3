//! Files that an earlier version wrote still open, and their runs still resume.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Desk, SMALL, column, files_in, numbers};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

/// Copies a folder of `tests/fixtures/format-1` to `kept`.
fn desk_with(name: &str) -> Desk {
    let desk = Desk::new();
    let folder = fixture(name);
    for name in files_in(&folder) {
        desk.write(&format!("kept/{name}"), fs::read(folder.join(&name)).unwrap());
    }
    desk
}

fn assert_plays(desk: &Desk, policy: &str) {
    let file = desk.read_json(policy);
    let [world, side] = ["world", "side"].map(|key| file[key].as_str().unwrap());
    let played = desk.json(&format!("compare --world {world} --{side} {policy} --episodes 1 --set steps=20"));
    assert_eq!(played["cells"][0][side], policy);
}

#[test]
fn a_stored_run_of_each_kind_opens_and_resumes_as_if_it_had_never_stopped() {
    for kind in [
        "ga",
        "cmaes",
        "nsga2",
        "map-elites",
        "random",
        "coevolution",
        "neural",
        "replicates",
        "policy-file",
        "interrupted",
    ] {
        let desk = desk_with(kind);
        let run = if kind == "replicates" { "kept/replicate-02" } else { "kept" };
        desk.run("report kept");
        for name in files_in(&desk.path("kept")).iter().filter(|name| name.contains("champion")) {
            assert_plays(&desk, &format!("kept/{name}"));
        }
        let curves = || desk.read(&format!("{run}/generations.csv"));
        let before = curves();
        let notes = desk.notes("resume kept --generations 5");
        assert!(!notes.contains("damaged") && !notes.contains("changed"), "{kind}: {notes}");
        assert!(curves().starts_with(&before), "{kind}");
        assert_eq!(numbers(&curves(), "generation"), [1.0, 2.0, 3.0, 4.0, 5.0], "{kind}");
        if !notes.contains("results version") {
            desk.run("evolve kept/experiment.toml --out unbroken");
            // What these runs found must stay the same. Their validation was on other seeds.
            let unbroken = desk.read(&format!("{}/generations.csv", run.replace("kept", "unbroken")));
            for name in training_columns(&unbroken) {
                assert_eq!(column(&curves(), name), column(&unbroken, name), "{kind}: {name}");
            }
        }
    }
}

fn training_columns(curves: &str) -> impl Iterator<Item = &str> {
    let is_training =
        |name: &&str| ["episodes", "best", "mean", "sd"].contains(&name.trim_start_matches("predator_"));
    curves.lines().next().unwrap().split(',').filter(is_training)
}

/// The run must end with the three rows that the release went on to play, which `continued/` keeps.
fn assert_continued(desk: &Desk, run: &str, rows: &str) {
    let curves = desk.read(&format!("{run}/generations.csv"));
    let header = curves.lines().next().unwrap();
    let stored = fs::read_to_string(fixture(&format!("continued/{rows}.csv"))).unwrap();
    let expected = format!("{header}\n{stored}");
    for name in training_columns(&curves) {
        assert!(column(&curves, name).ends_with(&column(&expected, name)), "{rows}: {name}");
    }
}

/// The first generation of today's search must begin where the release's last one ended, give or take one of its steps.
fn assert_keeps_its_winner(desk: &Desk, generation: usize) {
    let log = desk.read("kept/best.jsonl");
    let [old, new] = [generation - 2, generation - 1].map(|line| {
        serde_json::from_str::<serde_json::Value>(log.lines().nth(line).unwrap()).unwrap()["policy"].take()
    });
    match [&old, &new].map(|policy| policy["network"]["weights"].as_array()) {
        [Some(old), Some(new)] => {
            let gaps =
                old.iter().zip(new).map(|(old, new)| (old.as_f64().unwrap() - new.as_f64().unwrap()).abs());
            assert!(old.len() == new.len() && gaps.fold(0.0, f64::max) < 0.3);
        }
        _ => assert_eq!(old["genes"], new["genes"]),
    }
}

#[test]
fn a_stored_run_goes_on_as_its_release_would_have_unless_it_says_otherwise() {
    for file in files_in(&fixture("continued")).iter().filter(|file| !file.starts_with("grid")) {
        let kind = file.trim_end_matches(".csv");
        let desk = desk_with(kind);
        desk.run("report kept");
        desk.run("status kept");
        let before = desk.read("kept/generations.csv");
        let notes = desk.notes(&format!("resume kept --generations {}", before.lines().count() + 2));
        assert!(!notes.contains("damaged") && !notes.contains("changed"), "{kind}: {notes}");
        assert!(desk.read("kept/generations.csv").starts_with(&before), "{kind}");
        let is_staged = kind.starts_with("staged");
        let said = format!("search applies from generation {}", before.lines().count());
        assert_eq!(
            notes.contains(&said),
            is_staged || ["auto", "worst-lead"].contains(&kind),
            "{kind}: {notes}"
        );
        if is_staged {
            assert_eq!(desk.read_json("kept/summary.json")["new_search_from"], before.lines().count());
            assert_keeps_its_winner(&desk, before.lines().count());
        } else if kind == "worst-lead" {
            // Each of the paper's policies is now at or below the best of them.
            let references = desk.read_json("kept/references.json");
            let is_behind = |policy: &serde_json::Value| policy["fitness"].as_f64().unwrap() <= 0.0;
            assert!(
                references["fresh_seeds"].is_u64()
                    && references["policies"].as_array().unwrap().iter().all(is_behind)
            );
        } else if !notes.contains("results version") {
            assert_continued(&desk, "kept", kind);
        }
    }
}

#[test]
fn a_stored_grid_that_was_stopped_halfway_comes_to_its_end() {
    let desk = desk_with("grid");
    let states = || column(&desk.run("status kept --format csv"), "state");
    assert_eq!(states(), ["done", "stopped", "done", "waiting"]);
    desk.run("report kept");
    desk.run("resume kept");
    assert_eq!(states(), ["done"; 4]);
    assert_eq!(column(&desk.read("kept/grid.csv"), "case"), ["1.10"; 4]);
    for cell in ["1.10_prey-2", "1.10_prey-3"] {
        for run in ["replicate-01", "replicate-02"] {
            assert_continued(&desk, &format!("kept/cells/{cell}/{run}"), &format!("grid-{cell}-{run}"));
        }
    }
}

#[test]
#[ignore = "slow"]
fn stored_runs_that_only_time_ends_use_what_was_left_of_it() {
    for kind in ["timed-replicates", "timed-grid"] {
        let desk = desk_with(kind);
        desk.run("resume kept");
        assert_eq!(column(&desk.run("status kept --format csv"), "state"), ["done"; 2], "{kind}");
        for name in files_in(&desk.path("kept")).iter().filter(|name| name.ends_with("/summary.json")) {
            assert_eq!(desk.read_json(&format!("kept/{name}"))["stopped_by"], "time", "{kind}");
        }
    }
}

#[test]
fn a_stored_policy_of_each_controller_plays_and_keeps_its_numbers() {
    let desk = desk_with("policies");
    for controller in ["factors", "neural"] {
        let (policy, stored) =
            (format!("kept/{controller}.json"), desk.read_json(&format!("kept/{controller}.json")));
        let world = stored["world"].as_str().unwrap();
        desk.write("from.toml", SMALL.replace("savanna", world).replace("mfi = 200", ""));
        desk.run(&format!("evolve from.toml --set steps=20 --set evolve.start={policy} --out {controller}"));
        let copy = desk.read_json(&format!("{controller}/policies/{controller}.json"));
        assert_eq!((&copy["controller"], &copy["network"]), (&controller.into(), &stored["network"]));
        for (gene, value) in stored["genes"].as_object().unwrap() {
            assert_eq!(copy["genes"][gene], *value, "{gene}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_stored_run_resumes_with_options_that_a_new_run_is_refused() {
    let network = "[evolve]\ncontroller = 'neural'\nhidden = [32, 32]\n";
    for (rest, misfit, nearest) in [
        ("", "elites = 9", "elites = 5"),
        (network, "algorithm = 'cmaes'\ncovariance = 'full'", "algorithm = 'cmaes'\ncovariance = 'diagonal'"),
    ] {
        let (desk, experiment) =
            (Desk::new(), |option| format!("{}{option}\n{rest}", SMALL.replace("300", "20")));
        desk.write("kept/experiment.toml", experiment(misfit));
        desk.write("kept/lock", "");
        desk.refuses("evolve kept/experiment.toml", &["kept/experiment.toml:1"]);
        assert!(!desk.notes("resume kept").contains("no new report"));
        desk.write("nearest.toml", experiment(nearest));
        desk.run("evolve nearest.toml --out nearest");
        assert_eq!(desk.results("kept"), desk.results("nearest"));
    }
}

#[test]
fn an_edit_to_a_stored_grids_cell_can_be_undone() {
    let desk = desk_with("grid");
    let files = files_in(&desk.path("kept")).into_iter().filter(|name| name.ends_with("experiment.toml"));
    let files = Vec::from_iter(
        files.filter(|name| name.starts_with("cells/1.10_prey-2/")).map(|name| format!("kept/{name}")),
    );
    let edit = |from: &str, to: &str| {
        files.iter().for_each(|file| desk.write(file, desk.read(file).replace(from, to)))
    };
    edit("\nsteps = ", "\nsteps = 1");
    desk.refuses("resume kept --generations 13", &["`settings.steps` was", "change it back"]);
    edit("\nsteps = 1", "\nsteps = ");
    desk.run("resume kept --generations 13");
}
