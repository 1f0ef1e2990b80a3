//! Each key takes values of its own kind, and a run's folder keeps them in format 1.

use std::fs;
use std::path::Path;

use redqueen::{Experiment, Registry, Settings, Side};

use crate::support::{Desk, files_in};

#[test]
fn a_value_of_another_kind_is_refused_at_its_line() {
    for (line, words) in [
        (r#"seed = [[["7"]]]"#, "takes one value"),
        ("seed = [[7]]", "takes one value"),
        ("seed = { value = 7 }", "unknown section `seed`"),
        ("seed = true", "use a whole number"),
        ("seed = 1979-05-27", "use a whole number"),
        ("seed = 9223372036854775808", "use a whole number"),
        ("settings.steps = [[7]]", "takes one value"),
        ("settings.steps = { a = 1 }", "takes one value"),
        ("settings.prey_sight = 1e999", "use a number"),
        ("search.population = [[8]]", "takes one value"),
        ("search.algorithm = [['ga']]", "is not a name"),
        ("evolve.start = 1.10", "is not a name"),
        ("evolve.against = [['png']]", "a list within a list"),
        ("evolve.hidden = [[8]]", "a list within a list"),
        ("evolve.across = [[{ prey = 2 }]]", "a list within a list"),
        ("evolve.across = [2]", "as { KEY = VALUE }"),
        ("evolve.across = [{ prey = '2 steps=9' }]", "use a whole number"),
        ("evolve.across = [{ steps = 10.000 }]", "decimals or thousands"),
        ("evolve = ['prey']", "write [evolve] once"),
        ("[[settings]]", "as `across = "),
    ] {
        let text = format!("world = 'swarm'\n{line}");
        let error = Experiment::parse(&text, &Registry::default()).expect_err(line).to_string();
        assert!(error.starts_with("experiment:2: ") && error.contains(words), "{line}: {error}");
    }
}

#[test]
fn a_list_in_a_flag_needs_no_quotes_and_may_hold_a_windows_path() {
    let desk = Desk::new();
    desk.write("runs/new.json", r#"{"genes": {"lead": 0.5}}"#);
    desk.run(r#"evolve small.toml --generations 1 --out run --set evolve.start=[unaware] --set evolve.against=["runs\new.json"]"#);
    let experiment: toml::Table = desk.read("run/experiment.toml").parse().unwrap();
    assert_eq!(experiment["evolve"]["start"], "unaware".into());
    assert_eq!(experiment["evolve"]["against"], vec!["policies/runs-new.json"].into());
}

#[test]
fn a_bound_in_single_precision_is_on_the_bound_wherever_it_is_given() {
    // NumPy's float32 of 0.1, which is the most `cohesion`, and of 0.01, which is the least `wolf_speed`.
    let (most, least) = (0.10000000149011612, 0.009999999776482582);
    let (desk, registry) = (Desk::new(), Registry::default());
    let prey = registry.find("swarm").unwrap().spec().role(Side::Prey);
    desk.write("p.json", format!(r#"{{"genes": {{"cohesion": {most}}}}}"#));
    assert_eq!(prey.find("p.json", &desk.path("")).unwrap().gene("cohesion"), Some(0.1));
    let changed = |value| prey.preset("jump").unwrap().with_gene("cohesion", value);
    assert_eq!(changed(most).unwrap().gene("cohesion"), Some(0.1));
    assert!(changed(0.1000001).is_err() && changed(f64::NAN).is_err());

    let settings = Settings::new(registry.find("pack").unwrap()).with("wolf_speed", least).unwrap();
    assert_eq!(settings.get("wolf_speed"), Some(0.01));
    let experiment = |speed: f64| {
        format!(
            "{:?}",
            Experiment::parse(&format!("world = 'pack'\nsettings.wolf_speed = {speed}"), &registry).unwrap()
        )
    };
    assert_eq!(experiment(least), experiment(0.01));
}

#[test]
fn a_resumed_run_keeps_the_fingerprint_and_the_keys_of_format_1() {
    for kind in ["policy-file", "map-elites"] {
        let desk = Desk::new();
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(kind);
        for name in files_in(&fixture) {
            desk.write(&format!("kept/{name}"), fs::read(fixture.join(&name)).unwrap());
        }
        let stored = || {
            let fingerprint = desk.read_json("kept/checkpoint.json")["state"]["fingerprint"].to_string();
            (fingerprint, desk.read("kept/experiment.toml").parse::<toml::Table>().unwrap())
        };
        let (fingerprint, mut experiment) = stored();
        desk.run("resume kept --generations 4");
        experiment["search"]["generations"] = 4.into();
        assert_eq!(stored(), (fingerprint, experiment), "{kind}");
    }
}

#[test]
fn a_list_within_the_values_of_vary_is_one_value() {
    let desk = Desk::new();
    let values = |flags: &str| {
        let command = format!("evolve small.toml --generations 1 --set steps=5 {flags}");
        let cells = desk.json(&command)["cells"].as_array().unwrap().clone();
        Vec::from_iter(cells.iter().map(|cell| cell["name"].as_str().unwrap().to_owned()))
    };
    for lists in ["[4],[4,4]", "[[4],[4,4]]", "4,[4,4]"] {
        let flags = format!("--set evolve.controller=neural --vary evolve.hidden={lists}");
        assert_eq!(values(&flags), ["hidden-4", "hidden-4-4"], "{lists}");
    }
    for lists in ["[png,chaser],[png]", "[[png,chaser],[png]]", "['png','chaser'],png", "['png,chaser',png]"]
    {
        assert_eq!(
            values(&format!("--vary evolve.against={lists}")),
            ["against-png-chaser", "against-png"],
            "{lists}"
        );
    }
    desk.refuses("evolve small.toml --vary evolve.against=[png,[chaser", &["[png"]);
}
