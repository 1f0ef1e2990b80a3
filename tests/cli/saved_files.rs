//! Files and flags as people type and save them give the clean result, or else a message that names the cause.

use std::fs;

use redqueen::{Experiment, Policy, Registry, Result, Side};
use serde_json::json;

use crate::support::{Desk, SMALL, succeeded, texts};

/// No value is the default, so none can be dropped unseen.
const EXPERIMENT: &str = r#"world = "swarm"
seed = 7

[settings]
steps = 10000
prey_sight = 4.0

[evolve]
start = "split-evasive"
against = ["png", "png-signed"]
across = [{ obstacles = 2 }, { obstacles = 3, predators = 4 }]
fitness = "-duration"
frozen = ["steer_away"]

[search]
algorithm = "cmaes"
test_episodes = 4
"#;

/// Each way to save any text.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{text}");
    let texts = [
        marked.clone(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace(' ', "\t"),
        text.replace('\n', " \n\n\t\n  "),
        text.replace(", ", ",   "),
        text.replace(", ", ","),
        text.trim_end().to_owned(),
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes]
        .into_iter()
        .map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    texts.into_iter().map(String::into_bytes).chain(wide).collect()
}

fn respelled(text: &str, clean: &str, typed: &str) -> Vec<u8> {
    assert!(text.contains(clean), "no {clean}");
    text.replacen(clean, typed, 1).into_bytes()
}

/// All that the program has read from it.
fn experiment(desk: &Desk, bytes: &[u8]) -> Result<String> {
    desk.write("e.toml", bytes);
    let read = format!("{:?}", Experiment::read(&desk.path("e.toml"), &Registry::default())?);
    // A policy is called as it was typed.
    Ok(read.to_lowercase().replace('-', "_"))
}

fn policy(desk: &Desk, bytes: &[u8]) -> Result<Policy> {
    desk.write("p.json", bytes);
    Registry::default().find("swarm")?.spec().role(Side::Prey).find("p.json", &desk.path(""))
}

/// A neural policy for the swarm's prey, with a key on each line.
fn policy_text(desk: &Desk) -> String {
    let prey = &desk.json("list swarm")["prey"];
    let [observations, actions] = ["observations", "actions"]
        .map(|key| Vec::from_iter(prey[key].as_array().unwrap().iter().map(|signal| &signal["name"])));
    let weights = vec![-0.5; 2 * (observations.len() + 1) + 3 * actions.len()];
    let [observations, actions, weights] = [json!(observations), json!(actions), json!(weights)];
    format!(
        r#"{{"format": 1, "world": "swarm", "side": "prey",
"controller": "neural",
"base": "split-evasive",
"genes": {{"steer_away": 4.0, "jump": 1.5}},
"network": {{"observations": {observations},
"hidden": [2],
"actions": {actions},
"weights": {weights}}}}}
"#
    )
}

fn assert_refused<T>(read: Result<T>, place: &str, words: &str) {
    let error = read.err().unwrap_or_else(|| panic!("accepted, in place of: {words}")).to_string();
    assert!(error.contains(place) && error.contains(words), "no `{place}` or no `{words}` in: {error}");
}

#[test]
fn each_form_of_an_experiment_reads_as_the_clean_one() {
    let desk = Desk::new();
    let clean = experiment(&desk, EXPERIMENT.as_bytes()).unwrap();
    let spellings = [
        ("10000", "10000.0"),
        ("10000", "1e4"),
        ("10000", "10_000"),
        ("10000", "\"10000\""),
        ("4.0", "4"),
        ("seed = 7", "Seed = 7.0 # déjà vu, “again”"),
        ("swarm", " Swarm "),
        ("[search]", "[SEARCH]"),
        ("cmaes", "CMAES"),
        ("test_episodes", "Test-Episodes"),
        ("split-evasive", "Split_Evasive"),
        ("\"split-evasive\"", "['split-evasive']"),
        ("-duration", "−Duration"),
        ("[\"steer_away\"]", "'steer-away'"),
        ("[\"png\", \"png-signed\"]", "'png, png-signed'"),
        ("[\"png\", \"png-signed\"]", "[\n\"png\",\n\"png-signed\",\n]"),
        ("{ obstacles = 3, predators = 4 }", "{ Obstacles = 3.0, predators = 4e0 }"),
        ("{ obstacles = 3, predators = 4 }", "'obstacles = 3, predators=4'"),
    ];
    let spellings = spellings.map(|(clean, typed)| respelled(EXPERIMENT, clean, typed));
    for form in savings(EXPERIMENT).iter().chain(&spellings) {
        let text = String::from_utf8_lossy(form);
        assert!(experiment(&desk, form).unwrap_or_else(|error| panic!("{error}")) == clean, "{text}");
    }
    assert_ne!(experiment(&desk, &respelled(EXPERIMENT, "predators = 4", "predators = 5")).unwrap(), clean);
}

#[test]
fn each_form_of_a_policy_reads_as_the_clean_one() {
    let desk = Desk::new();
    let text = policy_text(&desk);
    let clean = policy(&desk, text.as_bytes()).unwrap();
    assert_eq!(["steer_away", "split"].map(|gene| clean.gene(gene)), [Some(4.0), Some(200.0)]);
    let spellings = [
        ("\"format\": 1", "\"Format\": 1.0"),
        ("swarm", "Swarm"),
        ("neural", "NEURAL"),
        ("\"split-evasive\"", "[\"Split_Evasive\"]"),
        ("steer_away", "Steer-Away"),
        ("4.0", "4"),
        ("4.0", "\"4\""),
        ("hidden", "Hidden"),
        ("[2]", "[2.0]"),
        ("[2]", "2e0"),
        ("target_ahead", "Target-Ahead"),
        ("-0.5", "\"−5e-1\""),
    ];
    let spellings = spellings.map(|(clean, typed)| respelled(&text, clean, typed));
    for form in savings(&text).iter().chain(&spellings) {
        let read = policy(&desk, form).unwrap_or_else(|error| panic!("{error}"));
        assert!(read == clean, "{}", String::from_utf8_lossy(form));
    }
    assert!(policy(&desk, &respelled(&text, "-0.5", "0.5")).unwrap() != clean);
}

#[test]
fn an_ambiguous_experiment_is_refused_with_its_line_and_cause() {
    let desk = Desk::new();
    for (clean, typed, line, words) in [
        ("4.0", "4,5", 6, "a point for decimals"),
        ("4.0", "'4,5'", 6, "a point for decimals"),
        ("4.0", "4,5 # it’s far", 6, "a point for decimals"),
        ("obstacles = 2", "prey_sight = 2,5", 11, "a point for decimals"),
        ("10000", "10,000", 5, "between the thousands"),
        ("10000", "10 000", 5, "between the thousands"),
        ("10000", "10'000", 5, "between the thousands"),
        ("10000", "1.000.000", 5, "between the thousands"),
        ("10000", "10.000", 5, "decimals or thousands"),
        ("\"swarm\"", "“swarm”", 1, "curly quotes"),
        ("swarm", "swarm\u{200B}", 1, "invisible character"),
        ("swarm", "ｓｗａｒｍ", 1, "full-width"),
        ("seed = ", "seed =\u{A0}", 2, "no-break space"),
        ("-duration", "–duration", 12, "typeset dash"),
        ("split-evasive", r"C:\Users\me\p.json", 9, "write a path with /"),
        ("png-signed", r"runs\night\best.json", 10, "write a path with /"),
        ("seed = 7", "seed = 7\nSEED = 8", 3, "also set at"),
        ("seed = 7", "seed = 7\nseed = 8", 3, "keep one"),
        ("predators = 4", "Obstacles = 4", 11, "given twice"),
        ("world", "```toml\nworld", 1, "Markdown"),
        ("seed", "// mine\nseed", 2, "a comment with #"),
    ] {
        assert_refused(
            experiment(&desk, &respelled(EXPERIMENT, clean, typed)),
            &format!("e.toml:{line}: "),
            words,
        );
    }
    assert_refused(experiment(&desk, b"world = 'swarm'\n# d\xE9j\xE0\n"), "e.toml:2: ", "Latin-1");
}

#[test]
fn an_ambiguous_policy_is_refused_with_its_line_and_cause() {
    let desk = Desk::new();
    let text = policy_text(&desk);
    for (clean, typed, line, words) in [
        ("1.5", "1,5", 4, "a point for decimals"),
        ("1.5", "\"1,5\"", 4, "a point for decimals"),
        ("1.5", "1 000", 4, "between the thousands"),
        ("1.5", "1.5,", 4, "delete the comma"),
        ("\"neural\",", "\"neural\", // mine", 2, "delete the comment"),
        ("\"neural\"", "“neural”", 2, "curly quotes"),
        ("\"neural\"", "'neural'", 2, "double quotes"),
        ("jump", "Steer-Away", 4, "given twice"),
        ("[2],", "[2], \"HIDDEN\": [3],", 6, "given twice"),
        ("[2]", "[2.000]", 6, "decimals or thousands"),
        ("{", "```json\n{", 1, "Markdown"),
    ] {
        assert_refused(policy(&desk, &respelled(&text, clean, typed)), &format!("p.json:{line}: "), words);
    }
    assert_refused(policy(&desk, b"{\n\"base\": \"\xE9\"}"), "p.json:2: ", "Latin-1");
    assert_refused(policy(&desk, b"\n"), "p.json: ", "is empty");
}

#[test]
fn each_form_of_a_flag_gives_the_clean_result() {
    let desk = Desk::new();
    // A bar parts two arguments.
    let run = |line: &str| succeeded(desk.command("").args(line.split('|'))).0;
    let clean = "compare|--world|swarm|--prey|jump,split-evasive|--predator|png|--set|prey_sight=4.0|--set|steps=40|\
                 --episodes|2|--seed|1000|--format|json";
    let figures = |line: &str| run(line).to_lowercase().replace("split_", "split-");
    let expected = figures(clean);
    for (word, typed) in [
        ("swarm", "Swarm"),
        ("jump,split-evasive", "Jump, Split_Evasive,"),
        ("jump,", "jump,|"),
        ("jump,split-evasive", "[\"jump\", 'split-evasive']"),
        ("prey_sight=4.0", "Prey-Sight = 4"),
        ("prey_sight=4.0", "Settings.prey_sight=\"4\""),
        ("=40", "=4e1"),
        ("|2|", "|2.0|"),
        ("1000", "1_000"),
        ("json", "JSON"),
    ] {
        assert_eq!(figures(&clean.replace(word, typed)), expected, "{typed}");
    }

    let sweep =
        "sweep|--world|swarm|--prey|jump|--predator|png|--episodes|1|--out|sweep|--format|csv|--vary|";
    let expected = run(&format!("{sweep}prey_sight=2,4,6"));
    for typed in ["Prey-Sight = [2, 4.0, 6e0]", "prey_sight=2, 4, 6", "prey_sight=2 .. 6.0 : 2"] {
        assert_eq!(run(&format!("{sweep}{typed}")), expected, "{typed}");
    }
}

#[test]
fn what_a_file_can_say_set_can_say_in_the_same_words() {
    let desk = Desk::new();
    let brief =
        "population = 3\ngenerations = 1\nepisodes = 1\ncurve_episodes = 1\nvalidation_episodes = 1\n";
    desk.write("whole.toml", format!("{EXPERIMENT}{brief}"));
    desk.write("part.toml", format!("[search]\n{brief}"));
    let (mut command, mut section) = (desk.command("evolve part.toml --out part"), String::new());
    for line in EXPERIMENT.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix('[') {
            Some(name) => section = name.replace(']', "."),
            None => drop(command.arg("--set").arg(format!("{section}{line}"))),
        }
    }
    succeeded(&mut command);
    desk.run("evolve whole.toml --out whole");
    assert_eq!(desk.read("part/experiment.toml"), desk.read("whole/experiment.toml"));
}

#[test]
fn an_ambiguous_flag_is_refused_with_its_cause() {
    let desk = Desk::new();
    for (flag, value, words) in [
        ("--set", "prey_sight=4,5", "a point for decimals"),
        ("--set", "steps=10,000", "between the thousands"),
        ("--episodes", "1.000", "decimals or thousands"),
        ("--prey", "“jump”", "curly quotes"),
        ("--vary", "4,", "put it in quotes"),
        ("--vary", "obstacles=1,000", "between the thousands"),
        ("--vary", "prey_sight=0,5, 1,25", "a point for decimals"),
        ("--vary", "prey_sight=0,5;1,5", "a point for decimals"),
        ("--vary", "prey_sight=0,1..0,9:0,2", "a point for decimals"),
    ] {
        let output =
            desk.command("sweep --world swarm --vary prey=1,2").args([flag, value]).output().unwrap();
        let message = texts(&output).1;
        assert!(output.status.code() == Some(2) && message.contains(words), "{value}: {message}");
    }
    desk.refuses("evolve small.toml --for 1,5h", &["--for", "a point for decimals"]);
}

#[test]
#[ignore = "slow"]
fn a_policy_path_starts_from_the_experiment_and_the_run_outlives_the_file() {
    let desk = Desk::new();
    let hunter = |lead| format!(r#"{{"genes": {{"lead": {lead}}}}}"#);
    desk.write("mes essais/été/loup, vif.json", hunter(0.5));
    desk.write("été/loup, vif.json", hunter(1.5));
    desk.write("mes essais/à voir.toml", format!("{SMALL}[evolve]\nagainst = 'été\\loup, vif.json'"));
    succeeded(desk.command("evolve --generations 2 --out").args(["la nuit", "mes essais/à voir.toml"]));
    assert_eq!(desk.read_json("la nuit/policies/été-loup--vif.json")["genes"]["lead"], 0.5);

    fs::remove_dir_all(desk.path("mes essais/été")).unwrap();
    let output = desk.command("evolve").arg("mes essais/à voir.toml").output().unwrap();
    assert!(texts(&output).1.contains("no such file"));
    succeeded(desk.command("resume --generations 4").arg("la nuit"));
    succeeded(desk.command("evolve --out again").arg("la nuit/experiment.toml"));
    assert_eq!(desk.results("again"), desk.results("la nuit"));

    desk.write("here.json", "{}");
    desk.write("far/e.toml", format!("{SMALL}[evolve]\nstart = 'here.json'"));
    desk.refuses("evolve far/e.toml", &["far/e.toml:", "not from the working one"]);
}
