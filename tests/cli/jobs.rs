//! A job can be enlarged and mended, and never mixes experiments.

use std::fs;

use crate::support::{Desk, SMALL, column, succeeded, texts};

const EVOLVE: &str = "evolve small.toml --set steps=60 --generations 2";

#[test]
fn a_job_that_gains_replicates_and_cells_has_the_bytes_of_a_fresh_one() {
    let desk = Desk::new();
    desk.run(&format!("{EVOLVE} --vary ratio=1,2 --replicates 2 --out night"));
    desk.run("resume night --replicates 3");
    desk.run("resume night --vary ratio=4");
    desk.run(&format!("{EVOLVE} --vary ratio=1,2,4 --replicates 3 --out fresh"));
    desk.assert_same_run("night/cells", "fresh/cells");
    assert_eq!(desk.read("night/grid.csv"), desk.read("fresh/grid.csv"));
    desk.refuses("resume night --replicates 2", &["has 3 replicates"]);
    desk.refuses("resume night --vary mfi=30,40", &["does not vary `mfi`"]);
}

#[test]
fn a_lone_run_that_gains_replicates_is_kept_beside_them() {
    let desk = Desk::new();
    desk.run(&format!("{EVOLVE} --out night"));
    let alone = desk.results("night");
    desk.refuses("resume night --vary ratio=1,2", &["this is no grid"]);
    assert!(desk.notes("resume night --replicates 2").contains("is now in night/first-run"));
    desk.refuses("resume night/replicate-01 --replicates 2", &["this is one replicate"]);
    desk.run(&format!("{EVOLVE} --replicates 2 --out fresh"));
    for run in ["replicate-01", "replicate-02"] {
        desk.assert_same_run(&format!("night/{run}"), &format!("fresh/{run}"));
    }
    assert_eq!(desk.results("night/first-run"), alone);
}

#[test]
fn a_deleted_cell_is_made_again_from_the_grids_own_source() {
    let desk = Desk::new();
    desk.write("start.json", r#"{"genes": {"food": 3}}"#);
    desk.run(&format!("{EVOLVE} --set evolve.start=start.json --vary ratio=1,2 --out grid"));
    let before = desk.results("grid/cells/ratio-2");
    fs::remove_dir_all(desk.path("grid/cells/ratio-2")).unwrap();
    fs::remove_file(desk.path("start.json")).unwrap();
    // A user's copy of the experiment does not turn the grid into a run.
    fs::rename(desk.path("small.toml"), desk.path("grid/experiment.toml")).unwrap();
    desk.run("resume grid");
    assert_eq!(desk.results("grid/cells/ratio-2"), before);
    assert_eq!(desk.read("grid/experiment.toml"), SMALL);
    assert!(!desk.path("grid/champion.json").exists());

    desk.run("evolve grid/grid.toml --out again");
    fs::remove_dir_all(desk.path("grid")).unwrap();
    fs::remove_dir_all(desk.path("again/cells/ratio-2")).unwrap();
    desk.run("resume again");
    assert_eq!(desk.results("again/cells/ratio-2"), before);
}

#[test]
fn an_edited_cell_fails_and_is_left_out_of_the_result() {
    let desk = Desk::new();
    desk.run(&format!("{EVOLVE} --vary ratio=3,4 --replicates 2 --out grid"));
    let file = "grid/cells/ratio-3/experiment.toml";
    desk.write(file, desk.read(file).replace("\nratio = 3", "\nratio = 9"));
    let output = desk.command("resume grid").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(texts(&output).0.contains("the experiment has changed since the run began: `settings.ratio`"));
    assert_eq!(column(&desk.read("grid/grid.csv"), "state"), ["failed", "failed", "done", "done"]);

    // It would miss a change, so none is made until the edit is undone.
    desk.refuses("resume grid --replicates 3", &[file, "change it back"]);
    desk.write(file, desk.read(file).replace("\nratio = 9", "\nratio = 3"));
    desk.run("resume grid --replicates 3");
    assert_eq!(column(&desk.read("grid/grid.csv"), "state"), ["done"; 6]);
}

#[test]
fn resume_does_not_replace_the_different_budgets_of_cases_by_one() {
    let desk = Desk::new();
    let cases = "[[cases]]\nname = 'short'\nsearch.max_episodes = 12\n[[cases]]\nname = 'long'\nsearch.max_episodes = 24";
    desk.write("small.toml", format!("{SMALL}{cases}"));
    desk.run(&format!("{EVOLVE} --out grid"));
    desk.refuses("resume grid --set search.max_episodes=48", &["differ in `search.max_episodes`"]);
}

#[test]
fn a_new_rule_leaves_cells_their_different_generations() {
    let desk = Desk::new();
    desk.run("evolve small.toml --set steps=60 --vary search.generations=2,3 --out grid");
    desk.run("resume grid --set search.patience=50");
    assert_eq!(column(&desk.run("status grid --format csv"), "generations"), ["2", "3"]);
}

#[test]
fn a_new_rule_that_holds_already_leaves_the_run_done() {
    let desk = Desk::new();
    desk.run(&format!("{EVOLVE} --out night"));
    desk.run("resume night --set search.max_episodes=20");
    assert_eq!(desk.json("status night")["folders"][0]["state"], "done");
    assert_eq!(desk.read_json("night/summary.json")["stopped_by"], "max_episodes");
}

#[test]
fn a_timed_job_grows_only_with_more_time() {
    let desk = Desk::new();
    desk.write("open.toml", SMALL.replace("generations = 4", "").replace("300", "60"));
    desk.run("evolve open.toml --for 1s --out night");
    desk.run("resume night --replicates 2 --for 1s");
    assert_eq!(desk.json("status night")["folders"][0]["counts"]["done"], 2);

    desk.run("evolve open.toml --vary ratio=1,2 --for 1s --out grid");
    let before = desk.read("grid/grid.json");
    desk.run("resume grid");
    desk.refuses("resume grid --vary ratio=3", &["add --for"]);
    assert_eq!(desk.read("grid/grid.json"), before);
}

#[test]
fn the_copy_of_a_folder_of_replicates_names_the_one_that_stood_for_it() {
    let desk = Desk::new();
    desk.run(&format!("{EVOLVE} --replicates 3 --out several"));
    let (table, notes) =
        succeeded(&mut desk.command(&format!("{EVOLVE} --set evolve.start=several --out next")));
    let replicate = notes.split_once("`several` is ").unwrap().1.split(',').next().unwrap();
    assert!(table.contains(&format!("policies/several-{replicate}.json")), "{table}");
}
