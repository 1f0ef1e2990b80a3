//! What `report` writes, and what `evolve` leaves.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::{Desk, succeeded};

/// What a reader sees of a page: its text without tags, styles or scripts.
fn text(desk: &Desk, name: &str) -> String {
    let page = desk.read(name);
    let pieces = page.split('<').filter(|piece| !piece.starts_with("style") && !piece.starts_with("script"));
    let text: String = pieces.filter_map(|piece| Some(piece.split_once('>')?.1)).collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in: {}", text.replace('\n', " "));
    }
}

fn download(desk: &Desk, page: &str, name: &str) -> String {
    let page = desk.read(page);
    let link = page.split_once(&format!("download=\"{name}\"")).unwrap().1;
    let encoded = link.split_once("base64,").unwrap().1.split('"').next().unwrap();
    String::from_utf8(BASE64_STANDARD.decode(encoded).unwrap()).unwrap()
}

/// Gives a row of a test this fitness, and the champion this lead over it, give or take 20.
fn rig(row: &mut Value, fitness: f64, lead: f64, significant: bool) {
    row["fitness"]["mean"] = json!(fitness);
    row["champion_lead"] = json!({
        "mean": lead, "se": 8.0, "ci95": [lead - 20.0, lead + 20.0], "n": 6, "p": 0.5, "p_holm": 0.5,
        "significant": significant,
    });
}

#[test]
#[ignore = "slow"]
fn the_verdict_is_against_the_best_of_the_papers_policies_and_reads_a_minimised_metric_rightly() {
    let desk = Desk::new();
    desk.run(
        "evolve small.toml --set evolve.side=both --set search.hall_of_fame=2 --generations 2 --out both",
    );
    let mut summary = desk.read_json("both/summary.json");
    // `flocking` is better still, but is not the paper's.
    assert_eq!([2, 4].map(|row| summary["test"][row + 1]["origin"].clone()), ["paper", "ours"]);
    rig(&mut summary["test"][5], 9000.0, 1.0, true);
    (1..5).for_each(|row| summary["test"][row]["paper_best"] = json!(row == 3));
    for (lead, significant, prey, predators) in [
        (50.0, true, "better than", "lower by 50 steps (95% interval of the difference: −70 to −30)"),
        (-50.0, true, "worse than", "higher by 50 steps (95% interval of the difference: +30 to +70)"),
        (
            5.0,
            false,
            "not shown to differ from",
            "lower by 5 steps (95% interval of the difference: −25 to +15)",
        ),
    ] {
        rig(&mut summary["test"][3], 8000.0, lead, significant);
        rig(&mut summary["predator"]["test"][1], -100.0, lead, significant);
        desk.write("both/summary.json", summary.to_string());
        desk.run("report both");
        let verdicts = [
            format!("The prey champion is {prey} the paper's best, proximity: mean lifespan is"),
            format!("The predator champion is {prey} the paper's best, chaser: mean time_uneaten is"),
            format!("against 100.0, which is {predators} on 6 fresh test seeds."),
        ];
        let [first, second, third] = &verdicts;
        assert_says(&text(&desk, "both/report.html"), &[first, second, third, "coevolution matrix"]);
    }

    // The replays are of the same rivals, and are `compare`'s episodes in the run's settings.
    let compare = "compare --world savanna --prey both,proximity --predator chaser --episodes 1";
    let cells = &desk.json(&format!("{compare} --set steps=300 --set mfi=200"))["cells"];
    let lifespan = |cell: usize| cells[cell]["metrics"]["lifespan"]["mean"].as_f64().unwrap();
    let text = text(&desk, "both/report.html");
    for (cell, prey) in ["champion", "proximity"].into_iter().enumerate() {
        assert_says(&text, &[&format!("{prey} against chaserlifespan {:.1},", lifespan(cell))]);
    }
    assert_says(&text, &["intention against champion"]);
}

#[test]
fn the_files_and_the_command_in_a_report_make_its_champion_again() {
    let (desk, colleague) = (Desk::new(), Desk::new());
    desk.write("hungry.json", r#"{"genes": {"food": 3}}"#);
    let [start, out] = ["hungry.json", "night"].map(|name| desk.path(name).display().to_string());
    succeeded(desk.command("evolve small.toml --seed 7 --set").args([
        &format!("evolve.start={start}"),
        "--out",
        &out,
    ]));
    let page = "night/report.html";
    assert!(!desk.read(page).contains(&*desk.path("").to_string_lossy()));
    colleague.write("experiment.toml", download(&desk, page, "experiment.toml"));
    colleague.write("policies/hungry.json", download(&desk, page, "hungry.json"));
    let command = "evolve experiment.toml --generations 4";
    assert_says(&text(&desk, page), &[command, "policies/hungry.json"]);
    colleague.run(command);
    assert_eq!(colleague.read("runs/experiment/champion.json"), download(&desk, page, "champion.json"));
}

#[cfg(unix)]
#[test]
fn a_run_that_is_being_extended_or_was_interrupted_says_so_and_shows_no_test() {
    use crate::overnight::{Running, wait_until};

    let desk = Desk::new();
    desk.run("evolve small.toml --out night");
    let shows_test = |page| ["Final test", "paper's best,"].map(|words| text(&desk, page).contains(words));
    assert_eq!(shows_test("night/report.html"), [true; 2]);
    let run = Running::start(desk.command("resume night --generations 1000000"));
    wait_until(|| desk.read("night/generations.csv").lines().count() > 6);
    desk.run("report night --out going.html");
    assert_eq!(run.end_with("INT").0, Some(130));
    for (page, state) in [("going.html", "is still going"), ("night/report.html", "was interrupted")] {
        assert_says(&text(&desk, page), &[state, "latest best"]);
        assert_eq!(shows_test(page), [false; 2]);
    }
    assert_says(&text(&desk, "going.html"), &["latest best against chaser", "intention against chaser"]);
    assert_says(&text(&desk, "night/report.html"), &["no time to play a replay"]);
    let last: Value = serde_json::from_str(desk.read("night/best.jsonl").lines().last().unwrap()).unwrap();
    let offered = download(&desk, "night/report.html", "latest-best.json");
    assert_eq!(serde_json::from_str::<Value>(&offered).unwrap(), last["policy"]);
}

#[test]
#[ignore = "slow"]
fn several_folders_are_compared_even_if_some_cannot_share_a_plot() {
    let desk = Desk::new();
    let small = "evolve small.toml --generations 1 --set steps=100 --set mfi=50";
    desk.run(&format!("{small} --set search.algorithm=ga --replicates 2 --out ga"));
    desk.run(&format!("{small} --set search.algorithm=random --out random"));
    desk.run(&format!("{small} --set search.algorithm=ga --set evolve.side=predator --set evolve.controller=neural --out net"));
    desk.run("report ga random net");
    let phrases = [
        "over 2 replicates of 6 fresh test seeds each",
        "Rank tests",
        "search.algorithmgarandomga",
        "The predator champion is",
        "time_uneaten (steps, lower is better)",
        "lifespan (steps)",
        "a hidden layer of 16 units",
    ];
    let text = text(&desk, "report.html");
    assert_says(&text, &phrases);
    assert!(!text.contains("search.population"));

    // A folder whose last replicate lacks its test is unfinished as a whole.
    fs::remove_file(desk.path("ga/replicate-02/summary.json")).unwrap();
    desk.run("report ga random");
    let page = desk.read("report.html");
    assert!(page.contains("was interrupted") && !page.contains("Rank tests"));
}

#[test]
fn the_names_of_runs_and_policies_stay_text() {
    let desk = Desk::new();
    let names = ["</script><b>x", "=1+1"];
    desk.write("own.json", r#"{"genes": {"food": 3}}"#);
    for name in names {
        desk.run(&format!("evolve small.toml --generations 1 --set evolve.start=own.json --out {name}"));
        // A run gives its copy of a policy a plain name, which the user may change.
        let renamed = format!("{name}.json");
        desk.write(&format!("{name}/{renamed}"), desk.read("own.json"));
        for file in ["experiment.toml", "format.json", "summary.json", "references.json"]
            .map(|file| format!("{name}/{file}"))
        {
            desk.write(&file, desk.read(&file).replace("policies/own.json", &renamed));
        }
    }
    desk.run("report </script><b>x =1+1");
    assert!(!desk.read("report.html").contains("<b>x"));
    let phrases = ["</script><b>x and =1+1", "descends from </script><b>x.json", "descends from =1+1.json"];
    assert_says(&text(&desk, "report.html"), &phrases);
}

#[test]
fn a_report_on_ten_thousand_generations_stays_small() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out long");
    let (mut csv, mut log) = (desk.read("long/generations.csv"), desk.read("long/best.jsonl"));
    let line = log.lines().next().unwrap().to_owned();
    for generation in 5..=10_000_u64 {
        let noise = generation * generation % 211;
        csv += &format!("{generation},{generation},{},{noise},9,{noise},211,3,linear\n", noise + 20);
        log += &(line.replacen("\"generation\":1,", &format!("\"generation\":{generation},"), 1) + "\n");
    }
    desk.write("long/generations.csv", csv);
    desk.write("long/best.jsonl", log);
    desk.run("report long");
    let page = desk.read("long/report.html");
    assert!(page.contains("after generation 10000") && page.len() < 2_000_000, "{}", page.len());
}

#[test]
fn a_runs_data_is_never_overwritten_and_a_damaged_file_is_named() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out night");
    desk.refuses("report night --out night/summary.json", &["--out", "summary.json", ".html"]);
    desk.refuses("report nowhere", &["nowhere", "redqueen evolve"]);
    assert!(!desk.path("nowhere").exists());
    for name in ["summary.json", "champion.json", "best.jsonl", "experiment.toml", "references.json"] {
        let path = format!("night/{name}");
        let whole = desk.read(&path);
        desk.write(&path, format!("{{{whole}"));
        desk.refuses("report night", &[name]);
        desk.write(&path, whole);
    }
}

#[test]
fn a_report_that_cannot_be_written_costs_the_run_nothing() {
    let desk = Desk::new();
    desk.run("evolve small.toml --generations 1 --out night");
    fs::remove_file(desk.path("night/report.html")).unwrap();
    fs::create_dir(desk.path("night/report.html")).unwrap();
    let (result, notes) = succeeded(&mut desk.command("resume night --generations 2"));
    assert!(result.contains("of 2") && notes.contains("redqueen report night"), "{notes}");
}

#[test]
fn of_tied_paper_policies_the_terminal_and_the_report_name_the_first() {
    // In one step no prey dies, so all live equally long.
    let desk = Desk::new();
    let printed = desk.run("evolve small.toml --out run --generations 1 --set steps=1");
    assert!(printed.contains("the paper's best (`intention`)"), "{printed}");
    assert!(desk.read("run/report.html").contains("the paper's best, <code>intention</code>"));
}
