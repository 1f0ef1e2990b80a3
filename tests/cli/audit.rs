//! `audit`, the brief audit of a run, and the leads of a sweep.

use serde_json::{Value, json};

use crate::support::Desk;

const SPECIALIST: &str = "evolved-staged --world reef --side predator";

fn cases(audit: &Value) -> &[Value] {
    audit["cases"].as_array().unwrap()
}

fn case<'a>(audit: &'a Value, against: &str, settings: &Value) -> &'a Value {
    cases(audit).iter().find(|case| case["against"] == against && case["settings"] == *settings).unwrap()
}

#[test]
fn a_case_has_the_figures_of_a_comparison_and_of_a_sweep() {
    let desk = Desk::new();
    let audit = desk.json(&format!("audit {SPECIALIST} --episodes 60 --out audit"));
    // Three presets and four champions, in the default settings and ten others.
    assert_eq!(cases(&audit).len(), 7 * 11);
    let found = case(&audit, "heedless", &json!({"prey": 8}));
    let lineup = "--world reef --prey heedless --episodes 60";
    let compared = desk.json(&format!("compare {lineup} --predator paper,evolved-staged --set prey=8"));
    let mean = |cell: usize| &compared["cells"][cell]["metrics"]["capture_rate"]["mean"];
    assert_eq!(
        [&found["paper"], &found["paper_score"], &found["score"]],
        [&json!("paper"), mean(0), mean(1)]
    );
    assert_eq!(found["lead"]["ci95"], compared["differences"][0]["ci95"]);
    desk.run("init reef-predator");
    desk.run("evolve reef-predator.toml --generations 1 --set search.validation_episodes=2 --set search.test_episodes=2 --out run");
    let swept = desk
        .json("sweep --like run --prey heedless --episodes 60 --predator paper,evolved-staged --vary prey=8");
    assert_eq!([&swept["cells"][0]["lead"], &swept["cells"][1]["lead"]], [&Value::Null, &found["lead"]]);

    let count = |holds: fn(f64, f64) -> bool| {
        let end = |case: &Value, end: usize| case["lead"]["ci95"][end].as_f64().unwrap();
        cases(&audit).iter().filter(|case| holds(end(case, 0), end(case, 1))).count()
    };
    let [leads, trails] = [count(|low, _| low > 0.0), count(|_, high| high < 0.0)];
    assert_eq!(audit["counts"], json!({"leads": leads, "level": 77 - leads - trails, "trails": trails}));
    assert!(leads >= 5 && trails >= 5, "this champion is known to be a specialist");
    assert!(
        desk.read("audit/audit.svg").contains("against sneaker")
            && desk.read("audit/audit.csv").lines().count() == 78
    );
}

#[test]
fn each_case_has_its_own_rival_and_opponents_count_only_where_they_differ() {
    let audit = Desk::new().json("audit evolved --world swarm --side prey --episodes 12");
    assert!(cases(&audit).iter().any(|case| case["paper"] != cases(&audit)[0]["paper"]));
    let audit = Desk::new().json("audit evolved --world swarm --side predator --episodes 2");
    let avoiding = Vec::from_iter(cases(&audit).iter().filter(|case| case["against"] == "avoid-steer"));
    assert_eq!(Vec::from_iter(avoiding.iter().map(|case| &case["settings"])), [&json!({"obstacles": 10})]);
}

#[test]
fn every_replicate_counts_and_the_cases_that_it_trained_on_are_marked() {
    let desk = Desk::new();
    desk.write("mine.json", r#"{"genes": {"cruise_speed": 0.9}}"#);
    let search = "{ generations = 2, replicates = 2, validation_episodes = 2, test_episodes = 4 }";
    desk.write("run.toml", format!("world = 'reef'\nsettings.prey = 3\nevolve = {{ side = 'predator', against = 'sneaker' }}\nsearch = {search}"));
    desk.run("evolve run.toml --out run");
    let audit = desk.json("audit run --against mine.json --episodes 2");
    assert_eq!((&audit["settings"]["prey"], cases(&audit).len()), (&json!(3), 2 * 8 * 11));
    let trained = cases(&audit).iter().filter(|case| case["trained_on"] == true);
    let trained =
        Vec::from_iter(trained.map(|case| json!([case["policy"], case["against"], case["settings"]])));
    assert_eq!(trained, [1, 2].map(|number| json!([format!("run/replicate-0{number}"), "sneaker", {}])));
    desk.refuses("audit run evolved --world reef --side prey", &["prey"]);
    desk.refuses("audit evolved", &["--world and --side"]);
}

#[test]
fn exploiters_are_runs_that_can_be_named_and_the_worst_is_reported_as_a_bound() {
    let desk = Desk::new();
    let command = "audit evolved --world swarm --side prey --episodes 20 --exploiters 2 --exploiter-episodes 600 --out audit";
    let audit = desk.json(command);
    let [own, papers] = [0, 1].map(|place| &audit["exploiters"][place]);
    assert_eq!(
        [&own["policy"], &own["budget"], &papers["is_paper"]],
        [&json!("evolved"), &json!(600), &json!(true)]
    );
    let scores = [0, 1].map(|run| own["runs"][run]["score"]["mean"].as_f64().unwrap());
    assert_eq!(own["worst"]["mean"], scores[0].min(scores[1]));
    let folder = own["runs"][1]["folder"].as_str().unwrap();
    let compared =
        desk.json(&format!("compare --world swarm --prey evolved --predator audit/{folder} --episodes 20"));
    assert_eq!(compared["cells"][0]["metrics"]["success"]["mean"], scores[1]);
    assert!(desk.run(command).contains("a bound and no guarantee"));
}

#[test]
fn a_brief_audit_stays_within_a_tenth_of_its_run_and_is_in_the_verdict() {
    let desk = Desk::new();
    desk.write(
        "run.toml",
        "world = 'reef'\nevolve.side = 'predator'\nsearch = { max_episodes = 9000, test_episodes = 50 }",
    );
    let printed = desk.run("evolve run.toml --out run").replace('\n', " ");
    let audit = &desk.read_json("run/summary.json")["audit"];
    // The champion and the paper's one predator play each case. The choice of the champion takes 16 × 64 episodes.
    let episodes = 2 * cases(audit).len() as u64 * audit["episodes"].as_u64().unwrap();
    assert!((900..=(9000 + 16 * 64) / 10).contains(&episodes) && audit["all_cases"] == 77, "{episodes}");
    let counts =
        format!("leads the paper's best in {} of {} cases", audit["counts"]["leads"], cases(audit).len());
    assert!(
        printed.contains(&counts) && desk.read("run/report.html").contains("The brief audit"),
        "{printed}"
    );
}
