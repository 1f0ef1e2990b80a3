//! `status`, and the report of a run that is going.

use serde_json::json;

use crate::grid::WITH_FAILURE;
use crate::support::Desk;

#[test]
fn a_finished_run_shows_its_test_beside_the_papers_best() {
    let desk = Desk::new();
    let summary = desk.json("evolve small.toml --out run");
    let status = &desk.json("status run")["folders"][0];
    assert_eq!([&status["kind"], &status["state"]], ["run", "done"]);
    let side = &status["runs"][0]["sides"][0];
    assert_eq!([&side["best"], &side["seeds"]], [&summary["test"][0]["fitness"]["mean"], &json!("test")]);
    let papers = summary["test"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["origin"] == "paper" && row["trained_against"] == true);
    assert_eq!(
        side["paper_score"].as_f64(),
        papers.filter_map(|row| row["fitness"]["mean"].as_f64()).reduce(f64::max)
    );
    desk.refuses("status run nowhere", &["nowhere", "no such folder"]);
}

#[test]
fn a_run_that_failed_shows_its_error() {
    let desk = Desk::new();
    desk.write("grid.toml", WITH_FAILURE);
    assert!(!desk.command("evolve grid.toml --out grid").output().unwrap().status.success());
    let status = &desk.json("status grid")["folders"][0];
    assert_eq!([&status["counts"]["done"], &status["counts"]["failed"]], [2, 1]);
    assert!(desk.run("status grid").contains(status["runs"][1]["error"].as_str().unwrap()));
}

#[cfg(unix)]
#[test]
fn replicates_are_going_and_waiting_and_after_a_kill_stopped() {
    use crate::overnight::{Running, wait_until};

    let desk = Desk::new();
    let running =
        Running::start(desk.command("evolve small.toml --replicates 2 --for 1h --threads 1 --out night"));
    wait_until(|| {
        std::fs::read_to_string(desk.path("night/report.html"))
            .is_ok_and(|page| page.contains(r#"http-equiv="refresh""#))
    });
    let states = |status: &serde_json::Value| [0, 1].map(|run| status["runs"][run]["state"].clone());
    let status = &desk.json("status night")["folders"][0];
    assert_eq!(states(status), ["going", "waiting"]);
    assert!((3300.0..3601.0).contains(&status["seconds_left"].as_f64().unwrap()), "{status}");
    assert_eq!(status["runs"][0]["sides"][0]["seeds"], "validation");

    running.kill();
    let status = &desk.json("status night")["folders"][0];
    assert_eq!(
        (states(status), &status["seconds_left"]),
        (["stopped", "waiting"].map(Into::into), &json!(null))
    );
    desk.run("report night");
    assert!(!desk.read("night/report.html").contains(r#"http-equiv="refresh""#));
}
