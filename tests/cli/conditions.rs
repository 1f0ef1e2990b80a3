//! Every result names the conditions that it was measured in, and `--like` takes them from a run.

use serde_json::json;

use crate::support::{Desk, column, succeeded};

/// A run of the pack that takes a moment. Its wolves are faster than the default of 0.5.
const FAST_WOLVES: &str = r#"world = "pack"
[settings]
steps = 20
wolf_speed = 0.6
[search]
population = 4
generations = 1
episodes = 1
shortlist = 1
curve_episodes = 1
validation_episodes = 1
test_episodes = 2
"#;
const RUNS_FLAGS: &str = "--set steps=20 --set wolf_speed=0.6";

/// Holds [`FAST_WOLVES`] as `fast.toml`.
pub fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("fast.toml", FAST_WOLVES);
    desk
}

/// As much of a run's folder as names its conditions and its champion.
fn fake_run(desk: &Desk, name: &str, evolve: &str) {
    desk.write(&format!("{name}/experiment.toml"), format!("{FAST_WOLVES}[evolve]\n{evolve}"));
    desk.write(&format!("{name}/generations.csv"), "");
    for file in ["champion.json", "front/001.json", "policies/start.json"] {
        desk.write(&format!("{name}/{file}"), "{}");
    }
}

#[test]
fn a_policy_that_evolved_in_other_settings_gets_a_note_with_the_flag_that_matches_them() {
    let desk = desk();
    fake_run(&desk, "run", "");
    let play = "--world pack --set steps=20 --predator paper";
    let note = "evolved with wolf_speed=0.6, but plays here with wolf_speed=0.5. To match it, add `--set wolf_speed=0.6`.";
    for command in [
        "compare --episodes 1 --prey paper,run",
        "compare --episodes 1 --prey run/champion.json,run/front/001.json",
        "replay --out r.csv --prey run/front/001.json",
    ] {
        let notes = desk.notes(&format!("{command} {play}"));
        assert_eq!(notes.matches(note).count(), 1, "{command}: {notes}");
    }
    for command in [
        "compare --episodes 1 --prey run --set wolf_speed=0.6",
        "compare --episodes 1 --prey run/policies/start.json",
        "sweep --episodes 1 --prey run --vary wolf_speed=0.4,0.5",
    ] {
        let notes = desk.notes(&format!("{command} {play}"));
        assert!(!notes.contains("evolved with"), "{command}: {notes}");
    }
    assert_eq!(desk.json(&format!("compare --episodes 1 --prey run {play}"))["settings"]["wolf_speed"], 0.5);
}

#[test]
fn like_plays_as_the_flags_of_the_run_would_and_other_flags_win() {
    let desk = desk();
    desk.write("run/rival.json", r#"{"world": "pack", "side": "predator"}"#);
    fake_run(&desk, "run", "against = 'rival.json'");
    let compare = |flags: &str| desk.json(&format!("compare --episodes 2 --prey paper {flags}"));
    let (like, spelled) =
        (compare("--like run"), compare(&format!("--world pack {RUNS_FLAGS} --predator paper")));
    assert_eq!(
        [&like["settings"], &like["cells"][0]["metrics"]],
        [&spelled["settings"], &spelled["cells"][0]["metrics"]]
    );
    assert_eq!(
        (like["cells"].as_array().unwrap().len(), &like["cells"][0]["predator"]),
        (1, &json!("rival.json"))
    );

    let changed = compare("--like run/front/001.json --world pack --predator paper --set wolf_speed=0.7");
    assert_eq!(
        [&changed["conditions"], &changed["cells"][0]["predator"]],
        ["steps=20 wolf_speed=0.7", "paper"]
    );
    desk.refuses("compare --like run --world reef", &["--world", "`pack`", "`reef`"]);
    desk.refuses("compare --like gone", &["--like", "gone", "redqueen evolve"]);
    desk.refuses("compare --like fast.toml", &["--like", "fast.toml", "redqueen evolve"]);
}

#[test]
fn like_plays_the_first_set_of_a_run_across_several_and_any_of_them_matches_the_run() {
    let desk = desk();
    fake_run(&desk, "run", "across = [{wolf_speed = 0.7}, {wolf_speed = 0.8}]");
    let compare = |flags: &str| {
        succeeded(&mut desk.command(&format!("compare --episodes 1 --like run --prey run {flags}")))
    };
    let (table, notes) = compare("");
    assert!(table.starts_with("pack (steps=20 wolf_speed=0.7), seed 1"), "{table}");
    assert!(notes.contains("pack (steps=20 across {wolf_speed=0.7} {wolf_speed=0.8})"), "{notes}");
    assert!(!compare("--set wolf_speed=0.8").1.contains("To match"));
    assert!(compare("--set wolf_speed=0.9").1.contains("To match"));
}

#[test]
fn every_form_of_a_comparison_names_the_changed_settings() {
    let desk = desk();
    let compare = format!("compare --world pack {RUNS_FLAGS} --episodes 2");
    for format in ["table", "csv", "json", "markdown", "latex", "html"] {
        let printed = desk.run(&format!("{compare} --format {format}")).replace('\\', "");
        assert!(printed.contains("steps=20 wolf_speed=0.6"), "{printed}");
    }
    desk.run(&format!("{compare} --prey paper --predator paper --out out --raw raw.csv"));
    for picture in ["out/compare.svg", "out/compare-prey.svg"] {
        assert!(desk.read(picture).contains("pack (steps=20 wolf_speed=0.6)"), "{picture}");
    }
    assert_eq!(column(&desk.read("raw.csv"), "conditions"), ["steps=20 wolf_speed=0.6"; 2]);
}

#[test]
fn the_raw_episodes_have_no_column_of_conditions_at_the_defaults() {
    let desk = desk();
    desk.run(
        "compare --world pack --set wolf_speed=0.5 --prey paper --predator paper --episodes 1 --raw raw.csv",
    );
    assert!(!desk.read("raw.csv").contains("conditions"));
}

#[test]
fn set_changes_a_gene_as_vary_does_and_the_views_name_it() {
    let desk = desk();
    let play = "--world savanna --set steps=50 --prey intention --predator chaser";
    let set = desk.json(&format!("compare {play} --episodes 2 --set prey.sprint=0.9 --set Sprint=0.2"));
    let varied = desk.json(&format!("sweep {play} --episodes 2 --vary prey.sprint=0.2 --out sweep"));
    assert_eq!(set["cells"][0]["metrics"], varied["cells"][0]["metrics"]);
    assert_ne!(set["cells"], desk.json(&format!("compare {play} --episodes 2"))["cells"]);
    assert_eq!([&set["conditions"], &varied["conditions"]], ["steps=50 prey.sprint=0.2", "steps=50"]);

    desk.run(&format!("replay {play} --set prey.sprint=0.2"));
    assert!(desk.read("replay.html").contains("savanna (steps=50 prey.sprint=0.2)"));
    desk.run(&format!("replay {play} --set prey.sprint=0.2 --to 0 --out rows.csv"));
    assert_eq!(column(&desk.read("rows.csv"), "conditions")[0], "steps=50 prey.sprint=0.2");
    desk.refuses(
        &format!("sweep {play} --set food=3 --vary prey.food=1,2"),
        &["`prey.food` is also given to --set"],
    );
    desk.refuses(&format!("compare {play} --set prey.fod=3"), &["--set prey.fod=3", "did you mean `food`"]);
}

#[test]
fn explain_holds_a_gene_that_is_set_in_every_variant() {
    let desk = desk();
    desk.write("a.json", r#"{"world": "savanna", "side": "prey", "genes": {"food": 3, "sprint": 0.2}}"#);
    let found = desk.json("explain a.json --episodes 2 --set steps=50 --set prey.food=5 --out why");
    assert_eq!((found["genes"].as_array().unwrap().len(), &found["genes"][0]["gene"]), (1, &json!("sprint")));
    assert_eq!(column(&desk.read("why/explain.csv"), "conditions"), ["steps=50 prey.food=5"; 2]);
    assert!(desk.read("why/explain.svg").contains("savanna (steps=50 prey.food=5)"));
}

#[test]
fn a_stored_result_from_before_conditions_were_written_gets_them_from_its_experiment() {
    let desk = desk();
    assert!(desk.run("evolve fast.toml --out run").starts_with("pack prey (steps=20 wolf_speed=0.6)"));
    let mut stored = desk.read_json("run/summary.json");
    stored.as_object_mut().unwrap().retain(|key, _| key != "conditions" && key != "seed_text");
    desk.write("run/summary.json", stored.to_string());
    let printed = desk.json("resume run");
    assert_eq!([&printed["conditions"], &printed["seed_text"]], ["steps=20 wolf_speed=0.6", "1"]);
}

#[test]
fn a_seed_too_large_for_a_double_is_also_given_as_text() {
    let desk = desk();
    let replicate = &desk.json("evolve fast.toml --replicates 2 --out run")["replicates"][1];
    let seed = replicate["seed"].as_u64().unwrap();
    assert!(seed > 1 << 53);
    assert_eq!(replicate["seed_text"], seed.to_string());
    assert_eq!(
        desk.json(&format!("compare --like run --episodes 1 --seed {seed}"))["seed_text"],
        seed.to_string()
    );
}
