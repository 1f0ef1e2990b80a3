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
fn a_bound_in_single_precision_is_on_the_bound_wherever_it_is_given() {
    let (desk, world) = (Desk::new(), Registry::default().find("savanna").unwrap());
    let listed = desk.json("list savanna");
    // The declarations with a bound that single precision moves outwards, each with the bound and what it becomes.
    let moved = |declared: &serde_json::Value| -> Vec<(String, f64, f64)> {
        let bounds = declared.as_array().unwrap().iter().flat_map(|item| {
            [("min", -1.0), ("max", 1.0)].into_iter().filter_map(move |(end, outwards)| {
                let bound = item[end].as_f64()?;
                let single = f64::from(bound as f32);
                ((single - bound) * outwards > 0.0)
                    .then(|| (item["name"].as_str().unwrap().into(), bound, single))
            })
        });
        bounds.collect()
    };
    let (genes, settings) = (moved(&listed["prey"]["genes"]), moved(&listed["settings"]));
    assert!(!genes.is_empty() && !settings.is_empty());
    let prey = world.spec().role(Side::Prey);
    for (name, bound, single) in genes {
        desk.write("p.json", format!(r#"{{"genes": {{"{name}": {single}}}}}"#));
        assert_eq!(prey.find("p.json", &desk.path("")).unwrap().gene(&name), Some(bound));
        assert_eq!(
            prey.preset("intention").unwrap().with_gene(&name, single).unwrap().gene(&name),
            Some(bound)
        );
    }
    for (name, bound, single) in settings {
        assert_eq!(Settings::new(world).with(&name, single).unwrap().get(&name), Some(bound));
    }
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
