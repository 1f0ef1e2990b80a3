//! No figure is approximate in silence, or surer than its data.

use crate::support::{Desk, numbers};

#[test]
fn no_success_in_five_episodes_leaves_room_for_the_true_share() {
    let (desk, command) =
        (Desk::new(), "compare --world swarm --prey baseline --predator png-signed --episodes 5");
    let metrics = &desk.json(command)["cells"][0]["metrics"];
    assert_eq!(metrics["success"]["mean"], 0.0);
    for share in ["success", "caught", "crashed"] {
        let [low, high] = [0, 1].map(|end| metrics[share]["ci95"][end].as_f64().unwrap());
        assert!(0.0 <= low && low + 0.5 < high && high <= 1.0, "{share}: {low} to {high}");
    }
    assert!(desk.run(command).contains("0.00 [0.00, 0.52]"));
}

#[test]
fn evolve_warns_once_when_many_episodes_lack_the_fitness() {
    let desk = Desk::new();
    let search = "population = 8\ngenerations = 3\nvalidation_episodes = 2\ntest_episodes = 2";
    desk.write("rare.toml", format!("world = 'reef'\n[evolve]\nside = 'predator'\n[search]\n{search}"));
    let warnings = |fitness: &str| {
        let notes = desk.notes(&format!("evolve rare.toml --set evolve.fitness={fitness}"));
        notes.matches("episodes of generation").count()
    };
    assert_eq!([warnings("chase_success"), warnings("capture_rate")], [1, 0]);
}

/// `cautious` prey imagine locks like those that their predator really makes. A second run that starts from the first
/// one's winner scores it as a reference, on the same seeds.
#[test]
fn the_curve_calibrates_a_genome_as_a_reference_is_calibrated() {
    let desk = Desk::new();
    desk.write(
        "cautious.toml",
        "world = 'savanna'\nseed = 2\nsettings.steps = 150\nevolve = { side = 'predator', against = 'cautious' }\n\
         [search]\nalgorithm = 'ga'\npopulation = 8\ngenerations = 1\nshortlist = 1\nvalidation_episodes = 1\ntest_episodes = 1",
    );
    desk.run("evolve cautious.toml --out first");
    // The start is the first winner of `es`, so that run scores it with its own calibration in any case.
    let winner: serde_json::Value = serde_json::from_str(&desk.read("first/best.jsonl")).unwrap();
    desk.write("winner.json", winner["policy"].to_string());
    desk.run("evolve cautious.toml --set evolve.start=winner.json --set search.algorithm=es --out second");
    let on_curve = |run: &str| numbers(&desk.read(&format!("{run}/generations.csv")), "validation")[0];
    desk.run("evolve cautious.toml --set search.algorithm=es --out start");
    assert_ne!(on_curve("start"), on_curve("first"), "the start itself won, so this shows nothing");
    assert_eq!(on_curve("second"), on_curve("first"));
    assert!(!desk.read("first/fitness.svg").contains("population"));

    // As a run of format 1 has it.
    assert!(!desk.read("first/fitness.svg").contains("older"));
    desk.write(
        "first/references.json",
        desk.read("first/references.json").replace("\"exact_curve\": true,", ""),
    );
    assert!(desk.notes("resume first").contains("approximately"));
    assert!(desk.read("first/fitness.svg").contains("older"));
}

#[test]
fn two_starts_of_one_name_each_get_their_own_line() {
    let desk = Desk::new();
    desk.write("small.toml", "world = 'swarm'\n[search]\npopulation = 2\ngenerations = 1\ntest_episodes = 2");
    for (run, gene) in [("a", "evasive"), ("b", "target")] {
        desk.write(&format!("{run}-policy/start.json"), format!(r#"{{"genes": {{"{gene}": 0.02}}}}"#));
        desk.run(&format!("evolve small.toml --set evolve.start={run}-policy/start.json --out {run}"));
    }
    desk.run("plot a b --out both.svg");
    assert!(["start of a", "start of b"].iter().all(|label| desk.read("both.svg").contains(label)));
}

/// A reef predator that has met only the paper's prey catches almost no `sneaker`.
#[test]
fn the_verdict_names_an_opponent_against_which_the_champion_loses() {
    let desk = Desk::new();
    let search = "algorithm = 'ga'\npopulation = 48\ngenerations = 30\nepisodes = 8\ntest_episodes = 1000";
    desk.write("hunt.toml", format!("world = 'reef'\n[evolve]\nside = 'predator'\n[search]\n{search}"));
    let verdict = desk.run("evolve hunt.toml --out run").replace('\n', " ");
    assert!(verdict.contains("Against `sneaker`, the champion loses to the paper's `paper`: "), "{verdict}");
    assert!(desk.read("run/report.html").contains("the champion loses to"));
}
