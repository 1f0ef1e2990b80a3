//! What `compare` prints.

use crate::support::{Desk, column, numbers};

const BRIEF: &str = "compare --world savanna --set steps=300 --episodes 10";

#[test]
fn the_table_agrees_with_a_calculation_from_the_raw_episodes() {
    let desk = Desk::new();
    let result = desk.json(&format!("{BRIEF} --prey unaware,Intention --predator chaser --raw raw.csv"));
    let raw = desk.read("raw.csv");
    let lifespans = numbers(&raw, "lifespan");
    let gains: Vec<f64> = (0..10).map(|episode| lifespans[10 + episode] - lifespans[episode]).collect();
    let cell = &result["cells"][1];
    assert_eq!([&cell["prey"], &cell["predator"]], ["Intention", "chaser"]);
    assert_eq!(cell["agent_steps"].as_f64().unwrap(), numbers(&raw, "agent_steps")[10..].iter().sum::<f64>());
    for (printed, values) in
        [(&cell["metrics"]["lifespan"], &lifespans[10..]), (&result["differences"][0], &gains)]
    {
        let mean = values.iter().sum::<f64>() / 10.0;
        let se = (values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / 90.0).sqrt();
        // 2.26216 is Student's t for nine degrees of freedom.
        for (field, by_hand) in
            [(&printed["mean"], mean), (&printed["se"], se), (&printed["ci95"][1], mean + 2.26216 * se)]
        {
            assert!((field.as_f64().unwrap() - by_hand).abs() < 1e-3, "{printed}");
        }
    }
}

#[test]
fn a_side_left_out_means_all_of_its_presets_and_holm_spans_the_table() {
    let result = Desk::new().json(&format!("{BRIEF} --prey intention,unaware --all-pairs"));
    assert_eq!(result["cells"].as_array().unwrap().len(), 2 * 4);
    // One pair of prey against four predators, and six pairs of predators against two prey.
    let differences = result["differences"].as_array().unwrap();
    let least = |key: &str| differences.iter().map(|row| row[key].as_f64().unwrap()).fold(1.0, f64::min);
    assert_eq!((differences.len(), least("p_holm")), (16, 16.0 * least("p")));
}

#[test]
fn a_policy_file_with_a_presets_genes_plays_as_that_preset() {
    let desk = Desk::new();
    desk.write("=1+1.json", r#"{"format": 1, "base": "intention", "genes": {"distract": 6}}"#);
    let command = format!("{BRIEF} --prey altruistic,=1+1.json --predator chaser");
    let result = desk.json(&command);
    assert_eq!(result["cells"][0]["metrics"], result["cells"][1]["metrics"]);
    assert_eq!([&result["differences"][0]["mean"], &result["differences"][0]["p"]], [0.0, 1.0]);
    assert_eq!(column(&desk.run(&format!("{command} --format csv")), "prey").last().unwrap(), "'=1+1.json");
}
