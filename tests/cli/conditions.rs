//! Every result names the conditions that it was measured in, and `--like` takes them from a run.

use serde_json::json;

use crate::support::{Desk, column};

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

/// The same, in other settings.
fn fake_run_with(desk: &Desk, name: &str, settings: &str) {
    fake_run(desk, name, "");
    desk.write(&format!("{name}/experiment.toml"), FAST_WOLVES.replace("wolf_speed = 0.6", settings));
}

#[test]
fn a_named_run_plays_in_its_own_settings_wherever_flags_do_not_say_otherwise() {
    let desk = desk();
    fake_run(&desk, "run", "");
    let conditions =
        |command: &str| desk.json(&format!("{command} --world pack --episodes 1"))["conditions"].clone();
    for command in [
        "compare --prey paper,run",
        "compare --prey run/champion.json,run/front/001.json",
        "compare --prey paper+run --label run=mine",
        "sweep --prey run --vary prey=2,3",
        "invade --mutant run --counts 1",
    ] {
        assert_eq!(conditions(command), "steps=20 wolf_speed=0.6", "{command}");
    }
    assert_eq!(conditions("compare --prey run --set wolf_speed=0.5"), "steps=20");
    assert_eq!(conditions("sweep --prey run --vary wolf_speed=0.4,0.5"), "steps=20");
    // A copy of a run's start did not evolve there.
    assert_eq!(conditions("compare --prey run/policies/start.json --set steps=9"), "steps=9");
    desk.run("replay --world pack --prey run/front/001.json --out r.csv");
    assert_eq!(column(&desk.read("r.csv"), "conditions")[0], "steps=20 wolf_speed=0.6");
}

#[test]
fn named_runs_that_disagree_are_refused_with_the_flags_that_settle_it() {
    let desk = desk();
    fake_run(&desk, "fast", "");
    fake_run_with(&desk, "slow", "wolf_speed = 0.4");
    let offer = "`--set wolf_speed=0.6` or `--set wolf_speed=0.4`";
    for command in [
        "compare --prey fast,slow",
        "compare --prey fast --predator slow",
        "replay --prey fast+slow",
        "sweep --prey fast,slow --vary prey=2",
        "invade --resident fast --mutant slow",
        "explain fast --side prey --against slow",
    ] {
        desk.refuses(&format!("{command} --world pack"), &["`fast`", "`slow`", offer]);
    }
    let play = "--world pack --prey fast,slow --predator paper --episodes 1";
    for (command, conditions) in [
        ("compare --set wolf_speed=0.4", "steps=20 wolf_speed=0.4"),
        ("compare --like fast", "steps=20 wolf_speed=0.6"),
        ("sweep --vary wolf_speed=0.4,0.6", "steps=20"),
    ] {
        assert_eq!(desk.json(&format!("{command} {play}"))["conditions"], conditions);
    }
}

#[test]
fn a_default_of_a_named_run_follows_a_choice_that_a_flag_changes() {
    let desk = desk();
    fake_run(&desk, "run", "");
    let settings = |flags: &str| {
        desk.json(&format!("compare --world pack --episodes 1 --set scenario=formation {flags}"))["settings"]
            .clone()
    };
    assert_eq!(settings("--prey run"), settings(RUNS_FLAGS));
}

#[test]
fn like_gives_the_side_and_the_fitness_of_the_run() {
    let desk = desk();
    fake_run(&desk, "run", "side = 'predator'\nfitness = 'net = 2 - survival'");
    let play = "--like run --predator paper,run --episodes 2";
    let compared = desk.json(&format!("compare {play} --raw raw.csv"));
    assert_eq!(compared["differences"][0]["metric"], "net");
    let mean = |metric: &str| compared["cells"][0]["metrics"][metric]["mean"].as_f64().unwrap();
    assert!((mean("net") + mean("survival") - 2.0).abs() < 1e-12);
    assert_eq!(column(&desk.read("raw.csv"), "net").len(), 2 * compared["cells"].as_array().unwrap().len());
    assert!(desk.run(&format!("sweep {play} --vary prey=2,3")).contains("net"));
}

#[test]
fn a_folder_of_replicates_says_which_one_stands_for_it() {
    let desk = desk();
    desk.run("evolve fast.toml --replicates 3 --out run");
    for (replicate, score) in [("01", 0.9), ("02", 0.1), ("03", 0.5)] {
        let name = format!("run/replicate-{replicate}/summary.json");
        let mut summary = desk.read_json(&name);
        summary["test"][0]["fitness"]["mean"] = json!(score);
        desk.write(&name, summary.to_string());
    }
    let words = "is replicate-03, the median of 3";
    for command in [
        "compare --world pack --prey run --out out",
        "compare --world pack --prey paper+run --format csv",
        "sweep --world pack --prey run --vary prey=2 --format json",
        "invade --world pack --mutant run --counts 1",
    ] {
        assert!(
            desk.run(&format!("{command} --episodes 2")).contains(&format!("[run {words}]")),
            "{command}"
        );
    }
    assert!(desk.read("out/compare.svg").contains("replicate-03"));
    assert!(
        desk.run("compare --like run --prey run --label run=ours --episodes 1")
            .contains(&format!("[ours {words}]"))
    );
    desk.run("replay --world pack --prey run");
    assert!(desk.read("replay.html").contains(words));
    assert!(
        desk.notes("evolve fast.toml --set evolve.start=run --out next").contains(&format!("`run` {words}"))
    );
    assert!(!desk.run("compare --world pack --prey run/replicate-01 --episodes 1").contains("median"));
}

#[test]
fn presets_that_cannot_differ_count_once_unless_they_are_named() {
    let desk = desk();
    let prey = |command: &str| {
        let found = desk.json(&format!("{command} --world swarm --predator png --set steps=2 --episodes 1"));
        let mut names =
            Vec::from_iter(found["cells"].as_array().unwrap().iter().map(|cell| cell["prey"].clone()));
        names.dedup();
        names.len()
    };
    for (command, count) in [
        ("compare", 7),
        ("compare --set obstacles=3", 12),
        ("compare --set prey.outward=1", 7),
        ("compare --prey baseline,avoid-none", 2),
        ("compare --metric success-outward", 8),
        ("compare --metric success-outward --set prey.outward=1", 7),
        ("sweep --vary prey=2,3", 7),
        ("sweep --vary obstacles=0,3", 12),
        // With one value of `jump` for all, the preset `jump` is `baseline`.
        ("sweep --vary prey.jump=0,1", 6),
    ] {
        assert_eq!(prey(command), count, "{command}");
    }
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
fn a_run_across_several_sets_is_compared_in_all_of_them_and_other_studies_ask_for_one() {
    let desk = desk();
    fake_run(&desk, "run", "across = [{wolf_speed = 0.7}, {wolf_speed = 0.8}]");
    let play = "--prey run --predator paper";
    let compare =
        |flags: &str| desk.json(&format!("compare {play} --episodes 2 --metric wolf_speed*2 {flags}"));
    let mean = |found: &serde_json::Value, metric: &str| {
        found["cells"][0]["metrics"][metric]["mean"].as_f64().unwrap()
    };
    let sets = ["0.7", "0.8"].map(|speed| compare(&format!("--like run --set wolf_speed={speed}")));
    for flags in ["--like run", "--world pack"] {
        let both = compare(flags);
        assert_eq!(both["conditions"], "steps=20 across {wolf_speed=0.7} {wolf_speed=0.8}");
        assert!(both["settings"]["wolf_speed"].is_null());
        for metric in ["predator_distance", "wolf_speed*2"] {
            let by_hand = (mean(&sets[0], metric) + mean(&sets[1], metric)) / 2.0;
            assert!((mean(&both, metric) - by_hand).abs() < 1e-9, "{metric}");
        }
    }
    for command in ["replay --like run", "sweep --like run --vary prey=2", "invade --like run --mutant run"] {
        desk.refuses(command, &["`--set wolf_speed=0.7` or `--set wolf_speed=0.8`"]);
    }
    assert_eq!(
        desk.json(&format!("sweep --like run {play} --episodes 1 --vary wolf_speed=0.7,0.8"))["conditions"],
        "steps=20"
    );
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
fn the_raw_episodes_have_an_empty_column_of_conditions_at_the_defaults() {
    let desk = desk();
    desk.run(
        "compare --world pack --set wolf_speed=0.5 --prey paper --predator paper --episodes 1 --raw raw.csv",
    );
    assert_eq!(column(&desk.read("raw.csv"), "conditions"), [""]);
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
