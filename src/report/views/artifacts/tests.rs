use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;

fn measure(metric: &str) -> Value {
    json!({"metric": metric, "unit": "steps", "minimise": metric == "eaten"})
}

fn front() -> Value {
    let score = |mean: f64| json!({"mean": mean, "se": 0.5, "ci95": [mean - 1.0, mean + 1.0], "n": 9});
    let scored = |policy: &str, x| json!({"policy": policy, "scores": [score(x), score(2.0), score(3.0)]});
    json!({
        "world": "savanna",
        "objectives": [measure("lifespan"), measure("eaten"), measure("meals")],
        "members": [scored("front/1.json", 9.0)],
        "references": [scored("intention", 4.0), scored("unaware", 4.0)],
    })
}

fn archive() -> Value {
    json!({
        "world": "savanna",
        "objective": measure("lifespan"),
        "descriptors": [measure("eaten"), measure("meals")],
        "edges": [[0, 1, 2], [10, 20]],
        "cells": [{"cell": [1, 0], "policy": "a.json", "objective": 7, "descriptors": [1.5, 12], "episodes": 8}],
    })
}

fn ciao() -> Value {
    json!({
        "world": "savanna", "measure": measure("lifespan"), "generations": [0, 5], "episodes": 4,
        "values": [[1, 2], [3, null]],
    })
}

/// The SVG and the CSV.
fn drawn(name: &str, content: impl ToString) -> Result<[String; 2]> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join(name), content.to_string()).unwrap();
    let paths = draw_artifacts(folder.path(), &Registry::default())?;
    assert!(paths.len() == 3 && std::fs::read(&paths[1]).unwrap().starts_with(b"\x89PNG"));
    Ok([0, 2].map(|place| std::fs::read_to_string(&paths[place]).unwrap()))
}

fn with(mut artifact: Value, pointer: &str, value: Value) -> Value {
    *artifact.pointer_mut(pointer).unwrap() = value;
    artifact
}

#[test]
fn a_front_of_three_objectives_names_each_fixed_policy_in_both_panels() {
    let [svg, csv] = drawn(FRONT, front()).unwrap();
    assert_eq!(["intention", "unaware", "less is better"].map(|words| svg.matches(words).count()), [2, 2, 1]);
    assert_eq!(csv.lines().nth(2), Some("evolved,front/1.json,eaten,true,9,2,0.5,1,3,false,"));
    assert_eq!(csv.lines().count(), 1 + 3 * 3);
}

#[test]
fn the_champion_is_named_on_a_front_too_large_to_name_every_member() {
    let mut large = front();
    let member =
        |number: usize| with(front()["members"][0].take(), "/policy", format!("front/{number}.json").into());
    large["members"] = (0..50).map(member).collect();
    large["champion"] = json!("front/1.json");
    assert!(drawn(FRONT, large).unwrap()[0].contains("1 (champion)"));
}

#[test]
fn an_archives_row_holds_its_cells_edges() {
    let [svg, csv] = drawn(ARCHIVE, archive()).unwrap();
    assert!(svg.contains("1 of 2 cells"));
    assert_eq!(csv.lines().nth(1), Some("a.json,8,lifespan,7,eaten,1,1,2,1.5,meals,0,10,20,12,"));
}

#[test]
fn narrow_bins_get_the_digits_that_tell_them_apart() {
    assert_eq!(archive::middles(&[1.0, 1.002, 1.004]), ["1.001", "1.003"]);
}

#[test]
fn a_ciao_matrix_is_read_by_prey_and_then_by_predator() {
    let [_, csv] = drawn(CIAO, ciao()).unwrap();
    assert!(csv.ends_with("0,5,lifespan,4,2,\n5,0,lifespan,4,3,\n5,5,lifespan,4,,\n"), "{csv}");
}

#[test]
fn an_artifact_with_nothing_in_it_is_an_empty_picture() {
    let bare = with(with(front(), "/members", json!([])), "/references", json!([]));
    assert!(drawn(FRONT, bare).unwrap()[0].contains("no values to draw"));
    assert!(drawn(ARCHIVE, with(archive(), "/cells", json!([]))).unwrap()[0].contains("0 of 2 cells"));
}

#[test]
fn a_damaged_artifact_is_refused_with_its_name_and_flaw() {
    for (name, content, flaw) in [
        (FRONT, String::new(), "EOF"),
        (FRONT, with(front(), "/objectives", json!([])).to_string(), "this has 0"),
        (FRONT, with(front(), "/members/0/scores", json!([])).to_string(), "`front/1.json`"),
        (ARCHIVE, with(archive(), "/edges/0", json!([])).to_string(), "0 × 1"),
        (ARCHIVE, with(archive(), "/edges/1", json!([2, 1])).to_string(), "ascend"),
        (ARCHIVE, with(archive(), "/cells/0/cell", json!([0, 1])).to_string(), "outside"),
        (CIAO, with(ciao(), "/values/1", json!([1])).to_string(), "2 × 2"),
        (CIAO, with(ciao(), "/generations", json!([])).to_string(), "no generation"),
    ] {
        let error = drawn(name, content).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(flaw), "{error}");
    }
}
