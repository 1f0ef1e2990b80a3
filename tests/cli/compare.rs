//! What `compare` prints and draws.

use std::collections::BTreeMap;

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

/// The colour of each marker of a forest plot, by the label of its row.
fn marker_colours(svg: &str) -> BTreeMap<&str, &str> {
    let lines: Vec<_> = svg.lines().collect();
    let rows = lines.windows(2).filter(|pair| pair[0].starts_with("<circle"));
    rows.map(|pair| {
        (pair[1].split(['>', '<']).nth(2).unwrap(), &pair[0].split_once("fill=\"").unwrap().1[..7])
    })
    .collect()
}

#[test]
fn a_policy_keeps_its_colour_when_the_order_or_the_command_changes() {
    let desk = Desk::new();
    for name in ["a.json", "b.json"] {
        desk.write(name, r#"{"format": 1, "base": "intention"}"#);
    }
    desk.run(&format!("{BRIEF} --prey intention,a.json,b.json,unaware --predator chaser --out one"));
    desk.run(&format!("{BRIEF} --prey b.json,unaware,a.json,intention --predator chaser --out other"));
    let [one, other] = ["one", "other"].map(|folder| desk.read(&format!("{folder}/compare-prey.svg")));
    let expected =
        [("a.json", "#D55E00"), ("b.json", "#003399"), ("intention", "#0072B2"), ("unaware", "#CC79A7")];
    assert_eq!([marker_colours(&one), marker_colours(&other)], [expected.into(), expected.into()]);

    desk.run("sweep --world savanna --set steps=50 --episodes 2 --prey unaware --predator chaser --vary mfi=9,20 --out s");
    let sweep = desk.read("s/sweep.svg");
    assert!(sweep.contains("#CC79A7") && !sweep.contains("#0072B2") && sweep.contains("mfi (steps)"));
}

#[test]
fn the_folder_holds_what_is_printed_and_a_heat_map_in_the_order_of_the_table() {
    let desk = Desk::new();
    let command = format!("{BRIEF} --prey intention,unaware --predator chaser,png,center --metric eaten");
    let result = desk.json(&command);
    assert!(!desk.path("runs").exists());
    assert_eq!(desk.run(&format!("{command} --out t --format csv")), desk.read("t/compare.csv"));
    assert_eq!(desk.read_json("t/compare.json"), result);
    assert!(
        ["", "-prey", "-predator"].iter().all(|stem| desk.path(&format!("t/compare{stem}.png")).exists())
    );

    // Cells are drawn column by column from the bottom, each with its value after it.
    let svg = desk.read("t/compare.svg");
    let cells = svg.split("stroke=\"none\"/>\n").filter(|rest| rest.starts_with("<text"));
    let shown: Vec<f64> = cells.map(|rest| rest.split(['>', '<']).nth(2).unwrap().parse().unwrap()).collect();
    let means =
        [3, 0, 4, 1, 5, 2].map(|cell| result["cells"][cell]["metrics"]["eaten"]["mean"].as_f64().unwrap());
    assert!(
        shown.len() == 6 && shown.iter().zip(means).all(|(a, b)| (a - b).abs() < 0.006),
        "{shown:?} {means:?}"
    );
}

#[test]
fn a_policys_name_stays_text_in_every_form() {
    let desk = Desk::new();
    desk.write("</script><b>x|_%", r#"{"format": 1, "base": "intention"}"#);
    let command = format!("{BRIEF} --prey </script><b>x|_% --predator chaser");
    assert!(
        desk.run(&format!("{command} --format md --out t"))
            .contains(r"| &lt;/script&gt;&lt;b&gt;x\|\_% | chaser ")
    );
    let latex = r"\textless{}/script\textgreater{}\textless{}b\textgreater{}x\textbar{}\_\% & chaser & ";
    assert!(desk.run(&format!("{command} --format tex")).contains(latex));
    for picture in ["t/compare.svg", "t/compare-prey.svg"] {
        assert!(desk.read(picture).contains(">&lt;/script&gt;&lt;b&gt;x|_%</text>"));
    }
}

#[test]
fn a_folder_that_cannot_be_filled_is_refused_before_the_work() {
    let desk = Desk::new();
    desk.refuses(&format!("{BRIEF} --out small.toml"), &["--out", "is a file"]);
    desk.refuses(
        &format!("{BRIEF} --prey {} --out t", ["unaware"; 40].join(",")),
        &["160 pairs", "name fewer"],
    );
    assert!(!desk.path("t").exists());
}
