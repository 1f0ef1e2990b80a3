//! What evolves and within which bounds, the settings that a policy carries, and the worst lead.

use crate::support::{Desk, SMALL, numbers};

const SIGHT: &str = "[evolve]\nfitness = 'lifespan - 1000 * prey_sight'\nfree = ['food', 'settings.prey_sight']\n\
                     [evolve.bounds]\nfood = [1, 3]\n'settings.prey_sight' = [2, 5]";

#[test]
fn only_what_is_free_evolves_and_it_keeps_to_its_bounds() {
    let desk = Desk::new();
    desk.write("sight.toml", format!("{SMALL}record_genomes = true\n{SIGHT}"));
    assert!(!desk.notes("evolve sight.toml --out run").contains("warning"));
    let genomes = desk.read("run/genomes.csv");
    for (name, bounds) in [("food", 1.0..=3.0), ("prey_sight", 2.0..=5.0)] {
        let values = numbers(&genomes, name);
        assert!(
            values.iter().all(|value| bounds.contains(value))
                && values.iter().any(|&value| value != values[0]),
            "{name}"
        );
    }
    assert!(numbers(&genomes, "center").windows(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(
        desk.read_json("run/summary.json")["champion_settings"],
        desk.read_json("run/champion.json")["settings"]
    );

    desk.run("resume run --generations 6");
    desk.run("evolve run/experiment.toml --out again");
    assert_eq!(desk.results("run"), desk.results("again"));
    desk.write("run/experiment.toml", desk.read("run/experiment.toml").replace("3.0]", "4.0]"));
    desk.refuses("resume run", &["`evolve.bounds` was"]);
}

#[test]
fn a_policys_own_settings_hold_wherever_it_plays_and_the_result_says_so() {
    let desk = Desk::new();
    desk.write("blind.json", r#"{"settings": {"prey_sight": 3}}"#);
    let compare = |rest: &str| {
        desk.json(&format!("compare --world savanna --predator chaser --episodes 3 --set steps=300 {rest}"))
    };
    let (own, set) = (compare("--prey blind.json,intention"), compare("--prey intention --set prey_sight=3"));
    assert_eq!(own["cells"][0]["metrics"], set["cells"][0]["metrics"]);
    assert_ne!(own["cells"][0]["metrics"], own["cells"][1]["metrics"]);
    assert_eq!(own["conditions"], "steps=300 [blind.json has prey_sight=3]");
    desk.refuses(
        "compare --world savanna --prey blind.json+intention",
        &["differ in `prey_sight`", "one body"],
    );
    desk.write("big.json", r#"{"settings": {"ratio": 3}}"#);
    desk.refuses("compare --world savanna --prey big.json", &["big.json:1", "`prey_sight` or `mfi`"]);
}

#[test]
fn explain_puts_an_evolved_setting_back_and_knows_the_runs_constants() {
    let desk = Desk::new();
    desk.write("sight.toml", format!("{SMALL}[evolve]\nfitness = 'net = 0 - price * prey_sight'\nconstants.price = 2\nfree = 'prey_sight'\nbounds.prey_sight = [2, 5]"));
    desk.run("evolve sight.toml --out run");
    let sight = desk.read_json("run/champion.json")["settings"]["prey_sight"].as_f64().unwrap();
    let gene = &desk.json("explain run --episodes 2")["genes"][0];
    assert_eq!((&gene["gene"], gene["base"].as_f64()), (&"prey_sight".into(), Some(10.0)));
    assert!((gene["lost"]["mean"].as_f64().unwrap() - 2.0 * (10.0 - sight)).abs() < 1e-9);
    for metric in ["net", "0-price*prey_sight"] {
        let compared =
            desk.json(&format!("compare --like run --prey intention --episodes 1 --metric {metric}"));
        assert_eq!(compared["cells"][0]["metrics"][metric]["mean"], -20.0);
    }
    let notes = desk.notes("compare --like run --prey run --episodes 1 --set prey_sight=3");
    assert!(notes.contains("carries its own `prey_sight`") && !notes.contains("evolved with"), "{notes}");
}

#[test]
fn a_setting_without_a_cost_gets_a_warning() {
    let notes =
        Desk::new().notes("evolve small.toml --dry-run --set evolve.bounds.settings.prey_sight=[1,30]");
    assert!(notes.contains("warning: `prey_sight` evolves") && notes.contains("no cost"), "{notes}");
}

#[test]
fn a_faulty_search_space_is_refused_with_its_fix() {
    let desk = Desk::new();
    for (lines, words) in [
        ("free = ['fod']", "did you mean `food`?"),
        ("free = ['settings.ratio']", "`ratio` cannot evolve"),
        ("free = ['predator_sight']", "`predator_sight` cannot evolve"),
        ("free = []", "nothing can evolve"),
        ("free = ['food']\nfrozen = ['food']", "both free and frozen"),
        ("free = ['food']\nbounds.center = [1, 2]", "does not evolve"),
        ("bounds.food = [3, 1]", "a lower one first"),
        ("bounds.food = 3", "give two numbers"),
        ("bounds.appetite = [0, 9]", "use a number from"),
        ("bounds.settings.mfi = [1.5, 9]", "a whole number"),
        ("free = ['prey_sight']\nselection = 'individual'", "one body"),
        ("free = ['prey_sight']\nacross = [{ prey_sight = 2 }, {}]", "choose one"),
    ] {
        desk.write("bad.toml", format!("world = 'savanna'\n[evolve]\n{lines}"));
        desk.refuses("evolve bad.toml", &["bad.toml", words]);
    }
}

#[test]
fn a_whole_gene_is_shown_as_the_number_that_is_played() {
    let desk = Desk::new();
    desk.write("start.json", r#"{"genes": {"clusters": 2.6}}"#);
    desk.write(
        "swarm.toml",
        SMALL.replace("savanna", "swarm").replace("mfi = 200", "")
            + "[evolve]\nside = 'predator'\nstart = 'start.json'\nfrozen = 'clusters'",
    );
    desk.run("evolve swarm.toml --out run");
    assert_eq!(desk.read_json("run/champion.json")["genes"]["clusters"], 3.0);
    assert_eq!(
        desk.json("explain start.json --world swarm --side predator --episodes 2")["genes"][0]["evolved"],
        3.0
    );
}
