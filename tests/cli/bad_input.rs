//! Bad input exits with 2 before any work, and names the place and the fix.

use crate::support::{Desk, texts};

#[test]
fn a_faulty_experiment_is_refused_at_its_line() {
    let desk = Desk::new();
    for (section, line, words) in [
        ("[search]", "popluation = 8", "unknown key `popluation` in [search]; did you mean `population`?"),
        ("[search]", "episodes = 0", "`episodes` is `0`; use a whole number from 1 to"),
        ("[search]", "population = 2.5", "`population` is `2.5`"),
        ("[search]", "algorithm = 'hill'", "unknown algorithm `hill`; use `auto`, `ga`, "),
        ("[search]", "ratio = 2", "put `ratio` in [settings]"),
        ("[settings]", "prey_sight = nan", "`prey_sight` is `nan`; use a number from 0 to 400"),
        ("[settings]", "prey_sight = 1,5", "a point for decimals"),
        ("[settings]", "ratio = [1, 2]", "it takes one value"),
        ("[settings]", "ratio = 500", "makes 2500 prey"),
        ("[settings]", "remove_starved = 2", "use `true` or `false`"),
        ("[evolve]", "side = prey", "with text in \"quotes\""),
        ("[evolve]", "start = 'intentoin'", "did you mean `intention`?"),
        ("[evolve]", "start = 'gone.json'", "gone.json: no such file"),
        ("[evolve]", "against = []", "no predator policy is named"),
        ("[evolve]", "frozen = ['fod']", "unknown gene `fod` for the prey of savanna; did you mean `food`?"),
        ("[evolve]", "fitness = '-lifespam'", "did you mean `lifespan`?"),
        ("[evolve]", "fitness = ['lifespan', 'meals']", "`auto` takes one"),
        ("", "[serach]", "did you mean `search`?"),
        ("", "seed = -1", "`seed` is `-1`"),
        ("", "World = 'savanna'", "also set at bad.toml:1"),
    ] {
        desk.write("bad.toml", format!("world = 'savanna'\n{section}\n{line}\n"));
        desk.refuses("evolve bad.toml", &["bad.toml:3: ", words]);
    }
    for (text, words) in [
        ("", "no world is named"),
        ("world = 'savana'", "did you mean `savanna`?"),
        ("wrold = 1", "`world`?"),
    ] {
        desk.write("bad.toml", text);
        desk.refuses("evolve bad.toml", &["bad.toml", words]);
    }
    assert!(!desk.path("runs").exists());
}

#[test]
fn a_faulty_policy_file_is_refused_at_its_line() {
    let desk = Desk::new();
    for (member, words) in [
        (r#""genes": {"fod": 1}"#, "did you mean `food`?"),
        (r#""genes": {"food": 101}"#, "`food` is `101`; use a number from 0 to 100"),
        (r#""genes": {"food": null}"#, "`food` is `null`"),
        (r#""genes": {"food": NaN}"#, "finite numbers"),
        (r#""genes": {"food": 1, "Food": 2}"#, "given twice"),
        (r#""genes": [1, 2]"#, "expected an object"),
        (r#""gene": {}"#, "did you mean `genes`?"),
        (r#""base": "chaser""#, "unknown policy `chaser`"),
        (r#""side": "predator""#, "whose `side` is `prey`"),
        (r#""world": "reef""#, "whose `world` is `savanna`"),
        (r#""controller": "neural""#, "if it has a `network`"),
        (
            r#""network": {"observations": [], "hidden": [], "actions": [], "weights": []}"#,
            "`observations` is []",
        ),
        (r#""format": 2"#, "update redqueen"),
    ] {
        desk.write("bad.json", format!("{{\n{member}\n}}"));
        desk.refuses("compare --world savanna --prey bad.json", &["bad.json:2: ", words]);
    }
}

#[test]
fn a_faulty_flag_is_refused_by_name() {
    let desk = Desk::new();
    for (command, place, words) in [
        ("evolve gone.toml", "gone.toml", "no such file"),
        ("evolve small.toml --set ratio", "--set ratio", "KEY=VALUE"),
        ("evolve small.toml --set ratio=nan", "--set ratio=nan", "from 1 to"),
        ("evolve small.toml --set populaton=8", "--set populaton=8", "search.population"),
        ("evolve small.toml --dry-run --out small.toml/x", "small.toml", "give --out a folder"),
        ("evolve small.toml --set search.episodes=1e6", "small.toml", "lower `population` or `episodes`"),
        ("evolve small.toml --generations 0", "--generations", "from 1 to"),
        ("evolve small.toml --for 8", "--for", "with its unit"),
        ("evolve small.toml --threads 0", "--threads", "from 1 to"),
        ("evolve small.toml --out small.toml", "small.toml", "give --out a folder"),
        ("resume gone", "gone", "no such folder"),
        ("resume .", ".", "not a run's folder"),
        ("compare --world sahara", "--world", "`savanna`"),
        ("compare --world savanna --prey chaser", "--prey", "`intention`"),
        ("compare --world savanna --prey .", "--prey", "no champion.json"),
        ("compare --world savanna --prey ,", "prey", "`intention`"),
        ("compare --world savanna --episodes 0", "--episodes", "from 1 to"),
        ("compare --world savanna --set ratoi=2", "--set ratoi=2", "did you mean `ratio`?"),
        ("compare --world savanna --metric meal", "metric", "did you mean `meals`?"),
        ("compare --world savanna --raw small.toml/raw.csv", "--raw", "cannot write"),
        ("plot gone", "gone", "`redqueen evolve`"),
        ("plot gone --out a.eps", "a.eps", ".svg"),
        ("list sahara", "sahara", "`savanna`"),
    ] {
        desk.refuses(command, &[place, words]);
    }
    let output = desk.command("evolve small.toml").env("REDQUEEN_SIMD", "mmx").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(texts(&output).1.contains("REDQUEEN_SIMD: unknown instruction set `mmx`"));
    assert!(!desk.path("runs").exists());
}

#[test]
fn evolve_writes_over_neither_a_run_nor_a_users_file() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out run");
    let before = desk.results("run");
    desk.refuses("evolve small.toml --out run --seed 2", &["run: ", "redqueen resume"]);
    assert_eq!(desk.results("run"), before);
    desk.write("mine/champion.json", "mine");
    desk.refuses("evolve small.toml --out mine", &["champion.json", "another --out"]);
    assert_eq!(desk.read("mine/champion.json"), "mine");
}
