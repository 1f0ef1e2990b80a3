//! Expressions, wherever a metric is named.

use crate::support::{Desk, numbers, succeeded};

const PAIR: &str =
    "--world savanna --prey intention,proximity --predator chaser --episodes 5 --set steps=300";

#[test]
fn compare_works_an_expression_out_in_each_episode() {
    let desk = Desk::new();
    let result = desk.json(&format!(
        "compare {PAIR} --raw raw.csv --metric net=time-uneaten-2*prey_sight*prey.appetite+meals"
    ));
    let raw = desk.read("raw.csv");
    let appetite = desk.json("list savanna")["prey"]["genes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|gene| gene["name"] == "appetite")
        .unwrap()["default"]
        .as_f64()
        .unwrap();
    let expected = Vec::from_iter(
        numbers(&raw, "time_uneaten")
            .iter()
            .zip(numbers(&raw, "meals"))
            .map(|(time, meals)| time - 20.0 * appetite + meals),
    );
    assert_eq!(numbers(&raw, "net"), expected);
    let difference = (expected[5..].iter().sum::<f64>() - expected[..5].iter().sum::<f64>()) / 5.0;
    assert_eq!(result["differences"][0]["metric"], "net");
    assert!((result["differences"][0]["mean"].as_f64().unwrap() - difference).abs() < 1e-9);
}

#[test]
fn a_sweep_reads_the_varied_value_and_a_division_by_zero_is_missing() {
    let desk = Desk::new();
    let result = desk.json(&format!("sweep {PAIR} --vary ratio=1,2,4 --metric 6/(ratio-1) --raw raw.csv"));
    let means = [0, 1, 2].map(|point| result["cells"][point]["metrics"]["6/(ratio-1)"]["mean"].as_f64());
    assert_eq!(means, [None, Some(6.0), Some(2.0)]);
    desk.run(&format!("compare {PAIR} --set ratio=4 --raw compared.csv"));
    let (swept, compared) = (
        numbers(&desk.read("raw.csv"), "prey_distance"),
        numbers(&desk.read("compared.csv"), "prey_distance"),
    );
    assert_eq!([&swept[10..15], &swept[25..]].concat(), compared);
}

#[test]
fn objectives_and_descriptors_take_expressions_and_the_run_resumes() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out front --set search.algorithm=nsga2 --set evolve.fitness=min(lifespan,250),-effort=prey_distance/lifespan");
    let objectives = &desk.read_json("front/front.json")["objectives"];
    assert_eq!([&objectives[0]["metric"], &objectives[1]["metric"]], ["min(lifespan,250)", "effort"]);
    assert_eq!([&objectives[0]["minimise"], &objectives[1]["minimise"]], [false, true]);
    desk.run("resume front --generations 5");
    desk.run("evolve small.toml --out map --set search.algorithm=map-elites --set search.descriptors=prey.food,meals*2");
    assert!(desk.read("map/archive.csv").contains(",prey.food,"));
}

#[test]
fn a_faulty_expression_names_its_line_its_column_and_the_nearest_name() {
    let desk = Desk::new();
    for (lines, words) in [
        (
            "fitness = 'lifespan - 20 * prey_sigt'",
            &["bad.toml:3: column 17", "did you mean `prey_sight`?"][..],
        ),
        ("fitness = 'lifespan - 0,5 * meals'", &["column 13", "a point for decimals"]),
        ("fitness = 'lifespn'", &["unknown metric", "`lifespan`"]),
        ("fitness = 'meals = 2 * kills'", &["a metric or a column has that name"]),
        ("constants.price = 2", &["bad.toml:3", "no expression reads"]),
        ("constants.ratio = 2", &["has that name already"]),
        (&format!("fitness = '{}1'", "1+".repeat(3000)), &["longer than 4000"]),
    ] {
        desk.write("bad.toml", format!("world = 'savanna'\n[evolve]\n{lines}"));
        desk.refuses("evolve bad.toml", words);
    }
}

#[test]
fn the_name_of_an_expression_stays_text() {
    let (desk, name) = (Desk::new(), "@<b>&$x_1");
    let mut evolve = desk.command("evolve small.toml --out run --format csv --set");
    let (table, _) = succeeded(evolve.arg(format!("evolve.fitness={name} = lifespan - meals")));
    assert!(table.contains(&format!(",'{name},")));
    for file in ["run/report.html", "run/fitness.svg"] {
        assert!(desk.read(file).contains("@&lt;b&gt;&amp;$x_1") && !desk.read(file).contains(name), "{file}");
    }
    assert!(desk.run("resume run --format latex").contains(r"@\textless{}b\textgreater{}\&\$x\_1"));
}
