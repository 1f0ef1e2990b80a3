//! The fronts and archives that runs leave, and the files that users keep beside them.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, files_in};

const SEARCH: &str = "population = 12\ngenerations = 3\nvalidation_episodes = 16\ntest_episodes = 2\n";

/// A finished run in `run`, and its index.
fn evolved(kind: &str, more: &str) -> (Desk, Value) {
    let (desk, keys) = match kind {
        "front" => (Desk::new(), "algorithm = 'nsga2'\n[evolve]\nfitness = ['success', '-duration']"),
        _ => (Desk::new(), "algorithm = 'map-elites'\ndescriptors = ['duration', 'caught']"),
    };
    desk.write("small.toml", format!("world = 'swarm'\n[search]\n{SEARCH}{keys}"));
    desk.run(&format!("evolve small.toml --out run {more}"));
    let index = desk.read_json(&format!("run/{kind}.json"));
    (desk, index)
}

fn listed(index: &Value) -> Vec<String> {
    let members = index["members"].as_array().or(index["cells"].as_array()).unwrap();
    members.iter().map(|member| member["policy"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn extending_a_run_replaces_its_own_members_and_no_other_file() {
    for kind in ["front", "archive"] {
        let (desk, before) = evolved(kind, "");
        // One of the run's own files that the user has edited, a file of the user's, and a folder.
        let mine =
            [listed(&before)[0].clone(), format!("{kind}/my-pick.json"), format!("{kind}/other-run/lock")];
        mine.iter().for_each(|name| desk.write(&format!("run/{name}"), "mine"));
        desk.run("resume run --generations 5");
        assert!(mine.iter().all(|name| desk.read(&format!("run/{name}")) == "mine"), "{kind}");

        let mut expected = [listed(&desk.read_json(&format!("run/{kind}.json"))), mine.to_vec()].concat();
        expected.sort();
        let found = files_in(&desk.path(&format!("run/{kind}")));
        assert_eq!(Vec::from_iter(found.iter().map(|name| format!("{kind}/{name}"))), expected);
    }
}

#[test]
fn the_champion_is_the_first_of_the_front_and_a_lost_member_is_written_again() {
    let (desk, front) = evolved("front", "--seed 3 --set obstacles=2");
    let champion = desk.read("run/champion.json");
    assert_eq!((&front["champion"], &champion), (&"front/001.json".into(), &desk.read("run/front/001.json")));
    assert!(desk.read("run/front.svg").contains("001 (champion)"));
    assert!(
        ["svg", "csv"].iter().all(|form| desk.read(&format!("run/front.{form}")).contains("obstacles=2"))
    );
    assert!(listed(&front).iter().all(|name| desk.read("run/report.html").contains(name)));

    fs::write(desk.path("run/front/001.json"), "").unwrap();
    desk.run("resume run");
    assert_eq!(desk.read("run/front/001.json"), champion);
}

#[test]
fn a_cell_is_placed_and_scored_by_the_same_episodes() {
    // Without obstacles, a prey that neither got home nor ran out of time was caught.
    let (_, archive) = evolved("archive", "");
    for cell in archive["cells"].as_array().unwrap() {
        let number = |value: &Value| value.as_f64().unwrap();
        assert!(number(&cell["objective"]) + number(&cell["descriptors"][1]) <= 1.0 + 1e-12, "{cell}");
        for axis in 0..2 {
            let edge =
                |above: usize| number(&archive["edges"][axis][number(&cell["cell"][axis]) as usize + above]);
            assert!((edge(0)..=edge(1)).contains(&number(&cell["descriptors"][axis])), "{cell}");
        }
    }
}

#[test]
fn a_descriptor_that_never_varies_gets_one_row_and_a_note() {
    let (desk, archive) = evolved("archive", "--set search.descriptors=duration,crashed");
    assert_eq!(archive["edges"][1], serde_json::json!([0.0, 0.0]));
    let svg = desk.read("run/archive.svg");
    assert!(svg.contains("every") && !svg.contains("0.00000"), "{svg}");
}
