//! Wide training.

use serde_json::{Value, json};

use crate::support::Desk;

const WIDE: &str = "world = 'reef'
[evolve]
side = 'predator'
against = 'all'
across = 'wide'
[search]
validation_episodes = 16
test_episodes = 20
";

#[test]
fn a_generation_costs_four_cases_however_many_there_are_and_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    desk.write("wide.toml", WIDE);
    let summary =
        desk.json("evolve wide.toml --set search.algorithm=ga --generations 6 --threads 1 --out whole");
    assert_eq!([&summary["wide_cases"], &summary["training_episodes"]], [3 * 11, 6 * 32 * 4 * 4]);
    // The folder's own experiment has the sets written out, and is the same run.
    assert!(desk.read("whole/experiment.toml").contains("\"boundary=closed\""));
    desk.run("evolve whole/experiment.toml --generations 3 --threads 3 --out resumed");
    desk.run("resume resumed --generations 6");
    desk.assert_same_run("whole", "resumed");
    let audit = desk.json("audit whole --episodes 2");
    assert_eq!(
        audit["cases"].as_array().unwrap().iter().filter(|case| case["trained_on"] == true).count(),
        33
    );
    // Its own settings stay one set, so every study can take them.
    desk.run("sweep --like whole --predator whole --vary prey=3 --episodes 2");
}

#[test]
#[ignore = "slow"]
fn a_wide_predator_trails_in_few_cases_where_a_narrow_one_trails_in_many() {
    let desk = Desk::new();
    desk.write("wide.toml", format!("{WIDE}max_episodes = 200000"));
    desk.run("evolve wide.toml --out wide");
    let audit = desk.json("audit wide evolved-staged --world reef --side predator");
    let trails = |policy: &str| {
        let is_loss =
            |case: &&Value| case["policy"] == policy && case["lead"]["ci95"][1].as_f64() < Some(0.0);
        let losses = audit["cases"].as_array().unwrap().iter().filter(is_loss);
        losses.filter(|case| !case["against"].as_str().unwrap().starts_with("evolved")).count()
    };
    // Of the 33 cases with presets.
    assert!(trails("wide") <= 1 && trails("evolved-staged") >= 10, "{}", audit["policies"]);
}

#[test]
fn a_worst_lead_is_over_the_papers_best_whatever_the_start() {
    let desk = Desk::new();
    let evolve = "{ start = 'evolved', against = ['center', 'png'], aggregate = 'worst-lead' }";
    let search =
        "{ algorithm = 'ga', population = 4, generations = 1, validation_episodes = 2, test_episodes = 30 }";
    desk.write("run.toml", format!("world = 'swarm'\nevolve = {evolve}\nsearch = {search}"));
    let summary = desk.json("evolve run.toml --out run");
    let rows = summary["test"].as_array().unwrap().iter();
    let is_listed = |against| [json!(["center"]), json!(["png"])].contains(against);
    let papers = rows.filter(|row| row["paper_best"] == true && is_listed(&row["against"]));
    let lead = |row: &&Value| row["champion_lead"]["mean"].as_f64().unwrap();
    let least = papers.min_by(|a, b| lead(a).total_cmp(&lead(b))).unwrap();
    let worst = &summary["worst_lead"];
    assert_eq!([&worst["over"], &worst["lead"]["mean"]], [&least["policy"], &least["champion_lead"]["mean"]]);
    // Four genomes and the paper's seven prey, against two opponents, in four episodes.
    assert_eq!(summary["training_episodes"], (4 + 7) * 2 * 4);
    // The start's own level is its lead over the paper's best, and no longer zero.
    assert!(desk.read_json("run/references.json")["policies"][0]["fitness"].as_f64().unwrap() != 0.0);
}

#[test]
fn training_that_does_not_fit_the_other_keys_is_refused() {
    let desk = Desk::new();
    desk.write("wide.toml", WIDE);
    for (change, words) in [
        ("evolve.training=league", "use `fixed` or `wide`"),
        ("evolve.training=fixed", "list the sets, or remove `training`"),
        ("evolve.across=wdie", "across = \"wide\""),
        ("evolve.wide_sets=wings=2", "in `wide_sets`"),
        ("search.algorithm=nsga2", "cannot train widely"),
        ("evolve.side=both --set search.hall_of_fame=4", "remove `hall_of_fame`"),
    ] {
        desk.refuses(&format!("evolve wide.toml --set {change}"), &[words]);
    }
}
