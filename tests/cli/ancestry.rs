//! Going on from what one has: several starts, a last population, and a parent's whole state.

use std::fs;

use crate::support::{Desk, STAGED, column, numbers};

const RECORD: &str = "--set search.record_genomes=true";

#[test]
fn the_first_generation_of_every_algorithm_holds_each_start() {
    let desk = Desk::new();
    desk.write("a.json", r#"{"genes": {"food": 3}}"#);
    desk.write("b.json", r#"{"genes": {"food": 0.25}}"#);
    for algorithm in ["ga", "es", "cmaes", "random", "auto"] {
        desk.run(&format!("evolve small.toml --set evolve.start=a.json,b.json {RECORD} --set search.algorithm={algorithm} --out {algorithm}"));
        let food = numbers(&desk.read(&format!("{algorithm}/genomes.csv")), "food");
        assert!(food[0] == 3.0 && (food[1] - 0.25).abs() < 1e-12, "{algorithm}: {food:?}");
    }
    fs::remove_file(desk.path("b.json")).unwrap();
    desk.run("evolve ga/experiment.toml --out again");
    assert_eq!(desk.results("again"), desk.results("ga"));
}

#[test]
fn starts_that_no_genome_can_stand_for_are_refused() {
    let desk = Desk::new();
    let start = |names: &str| format!("evolve small.toml --set evolve.start={names}");
    desk.refuses(&start("intention,proximity"), &["`proximity` has other senses"]);
    desk.refuses(&start("evolved,evolved-neural"), &["`evolved-neural`", "network"]);
    desk.refuses(
        &start("intention,evolved --set evolve.controller=neural"),
        &["`evolved`", "evolve_genes = true"],
    );
    desk.refuses(&start(&["evolved"; 7].join(",")), &["7 policies", "`population` is 6"]);
    desk.refuses(&start("nowhere:population"), &["`nowhere` is no folder"]);
}

#[test]
fn a_last_population_follows_its_champion_into_a_new_run() {
    let desk = Desk::new();
    desk.run(&format!("evolve small.toml {RECORD} --out old"));
    desk.run(&format!(
        "evolve small.toml {RECORD} --set evolve.start=old:population --set ratio=2 --out new"
    ));
    let champion = desk.read_json("old/champion.json")["genes"]["food"].as_f64().unwrap();
    desk.run("resume old --generations 5");
    let [old, new] = ["old", "new"].map(|run| numbers(&desk.read(&format!("{run}/genomes.csv")), "food"));
    assert_eq!(new[0], champion);
    assert!(new[1..6].iter().zip(&old[24..]).all(|(new, old)| (new - old).abs() < 1e-9), "{new:?} {old:?}");
}

#[test]
fn a_child_takes_up_its_parents_whole_search_in_other_conditions_and_names_it() {
    let desk = Desk::new();
    desk.write("staged.toml", STAGED);
    desk.run(&format!("evolve staged.toml {RECORD} --generations 110 --out old"));
    let child = "--set evolve.parent=old --set evolve.against=center --set obstacles=3 --generations 2";
    let summary = desk.json(&format!("evolve old/experiment.toml {child} --out new"));
    assert!(summary["parent"]["name"] == "old" && summary["parent"]["generations"] == 110);
    assert_eq!(summary["stages"][0]["stage"], *column(&desk.read("old/generations.csv"), "stage")[109]);
    assert_eq!(desk.read("new/champion-factors.json"), desk.read("old/champion-factors.json"));
    assert!(desk.read("new/report.html").contains("went on from the state of"));

    desk.run("resume old --generations 111");
    let genomes = |run: &str, generation: &str| {
        let table = desk.read(&format!("{run}/genomes.csv"));
        let rows = column(&table, "generation").into_iter().zip(column(&table, "weights"));
        Vec::from_iter(rows.filter(|(own, _)| own == generation).map(|(_, weights)| weights))
    };
    assert!(genomes("new", "1").len() >= 2 && genomes("new", "1") == genomes("old", "111"));

    desk.refuses("evolve small.toml --set evolve.parent=old", &["old", "`world` was \"swarm\""]);
    desk.refuses("evolve small.toml --set evolve.parent=nowhere", &["nowhere", "is no run"]);
    desk.refuses("evolve small.toml --set evolve.parent=old/champion.json", &["is no run"]);
    desk.refuses(
        &format!("evolve old/experiment.toml {child} --set search.episodes=9"),
        &["`search.episodes` was 2"],
    );
    desk.refuses(
        &format!("evolve old/experiment.toml {child} --set evolve.start=baseline,jump"),
        &["its own population"],
    );
    fs::remove_dir_all(desk.path("old")).unwrap();
    desk.run("evolve new/experiment.toml --out again");
    assert_eq!(desk.results("again"), desk.results("new"));
}
