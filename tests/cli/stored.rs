//! Files that an earlier version wrote still open, and their runs still resume.

use std::fs;
use std::path::Path;

use crate::support::{Desk, SMALL, files_in, numbers};

/// Copies a folder of `tests/fixtures/format-1` to `kept`.
fn desk_with(fixture: &str) -> Desk {
    let (desk, folder) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(fixture));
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
            // What these runs found must stay the same. How a later version lays out its files need not.
            assert_eq!(
                curves(),
                desk.read(&format!("{}/generations.csv", run.replace("kept", "unbroken"))),
                "{kind}"
            );
            for name in files_in(&desk.path("unbroken")).iter().filter(|name| name.contains("champion")) {
                assert_eq!(
                    desk.read(&format!("kept/{name}")),
                    desk.read(&format!("unbroken/{name}")),
                    "{kind}"
                );
            }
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
