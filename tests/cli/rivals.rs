//! What a champion is set beside, and what the verdict says of it.

use serde_json::Value;

use crate::support::{Desk, column};

/// Its champion can only explode, which `center` punishes.
const SPECIALIST: &str = "world = 'swarm'\n[evolve]\nagainst = 'png'\nfree = ['explode']\n\
    [search]\npopulation = 8\ngenerations = 4\ntest_episodes = 100\n";
const TINY: &str = "[search]\nalgorithm = 'ga'\npopulation = 4\ngenerations = 2\nepisodes = 1\ncurve_episodes = 2\n\
    validation_episodes = 2\ntest_episodes = 4\n";

fn rows(summary: &Value) -> &[Value] {
    summary["test"].as_array().unwrap()
}

#[test]
fn against_every_opponent_the_rival_is_the_papers_best_there_and_each_loss_is_named() {
    let desk = Desk::new();
    desk.write("specialist.toml", SPECIALIST);
    let printed =
        desk.run("evolve specialist.toml --out run").split_whitespace().collect::<Vec<_>>().join(" ");
    let summary = desk.read_json("run/summary.json");
    let best = Vec::from_iter(rows(&summary).iter().filter(|row| row["paper_best"] == true));
    assert_eq!(
        Vec::from_iter(best.iter().map(|row| &row["against"][0])),
        ["png", "center", "png-signed", "cluster"]
    );
    // The paper finds the same best prey against `center`.
    assert_eq!(best[1]["policy"], "split-evasive");
    let report = desk.read("run/report.html");
    for row in &best[1..] {
        let [against, policy] = [&row["against"][0], &row["policy"]].map(|name| name.as_str().unwrap());
        let lead = &row["champion_lead"];
        let is_loss = lead["significant"] == true && lead["mean"].as_f64() < Some(0.0);
        let sentence = format!("Against `{against}`, the champion loses to the paper's `{policy}`");
        assert_eq!(printed.contains(&sentence), is_loss, "{printed}");
        assert!(is_loss || against != "center");
    }
    assert!(report.contains("<p class=\"caution\">Against <code>center</code>, the champion loses"));
    let verdict = report.split("class=\"verdicts\"").nth(1).unwrap().split("<section").next().unwrap();
    assert!(!verdict.contains('`'), "{verdict}");

    let [own, papers] = [&rows(&summary)[0], best[0]].map(|row| row["fitness"]["mean"].as_f64().unwrap());
    assert!(
        printed.contains(&format!("a mean `success` of {own:.4} against {papers:.4}, a difference of ")),
        "{printed}"
    );
    assert!(!printed.contains("%."));
}

#[test]
fn each_opponent_in_each_set_of_settings_has_its_own_rival() {
    let desk = Desk::new();
    let evolve = "[evolve]\nagainst = ['png', 'center']\nacross = [{ obstacles = 0 }, { obstacles = 8 }]";
    desk.write("wide.toml", format!("world = 'swarm'\n{evolve}\n{TINY}"));
    let summary = desk.json("evolve wide.toml --out run");
    for against in ["png", "center", "png-signed", "cluster"] {
        for settings in ["obstacles=0", "obstacles=8"] {
            let is_there =
                |row: &&Value| row["against"] == serde_json::json!([against]) && row["settings"] == settings;
            let there = Vec::from_iter(rows(&summary).iter().filter(is_there));
            assert_eq!(
                there.iter().filter(|row| row["paper_best"] == true).count(),
                1,
                "{against} {settings}"
            );
            assert_eq!([&there[0]["policy"], &there[1]["policy"]], ["champion", "baseline"]);
        }
    }
}

#[test]
fn presets_that_cannot_differ_count_once_in_panels_tests_and_curves() {
    let desk = Desk::new();
    desk.write("both.toml", format!("world = 'swarm'\n[evolve]\nside = 'both'\n{TINY}"));
    for (flags, presets) in [("", 7), ("--set obstacles=2", 12)] {
        let out = format!("run-{presets}");
        let summary = desk.json(&format!("evolve both.toml {flags} --out {out}"));
        assert_eq!(summary["predator"]["test"][0]["against"].as_array().unwrap().len(), presets);
        assert_eq!(
            desk.read_json(&format!("{out}/references.json"))["policies"].as_array().unwrap().len(),
            presets
        );
        assert_eq!(desk.read(&format!("{out}/summary.json")).contains("avoid-"), presets == 12);
    }

    let listed = |against: &str, rest: &str, out: &str| {
        desk.run(&format!(
            "evolve both.toml --set evolve.side=predator --set evolve.against={against} {rest} --out {out}"
        ));
        desk.run(&format!("resume {out} --generations 3"));
        desk.read(&format!("{out}/generations.csv"))
    };
    assert_eq!(listed("baseline,avoid-none,jump", "", "twin"), listed("baseline,jump", "", "plain"));
    let kept = listed("baseline,avoid-none,jump", "--set evolve.keep_alike=true", "kept");
    assert_eq!(kept, listed("baseline,baseline,jump", "", "weighted"));
    assert_eq!(column(&kept, "episodes"), ["12", "24", "36"]);
}

#[test]
fn replicates_are_each_set_beside_the_papers_best_and_not_their_start() {
    let desk = Desk::new();
    desk.write("specialist.toml", SPECIALIST);
    let printed = desk.run("evolve specialist.toml --replicates 2 --out run");
    assert!(printed.contains("lead over ") && !printed.contains("lead over baseline"), "{printed}");
}

#[test]
fn a_grid_and_its_replicates_name_each_loss() {
    let desk = Desk::new();
    desk.write("specialist.toml", SPECIALIST);
    let words = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let grid =
        words(desk.run("evolve specialist.toml --vary search.algorithm=ga,cmaes --replicates 2 --out grid"));
    let loss = "the paper's `split-evasive` beats a champion of `algorithm-ga`; `algorithm-cmaes`.";
    assert!(grid.contains(&format!("Against `center`, {loss}")), "{grid}");
    assert!(desk.read("grid/report.html").contains("<p class=\"caution\">Against <code>center</code>"));
    let cell = words(desk.run("resume grid/cells/algorithm-ga"));
    let evidence = cell.split_once("`split-evasive` in 2 of 2 replicates: ").unwrap().1;
    assert!(evidence.split_once(']').unwrap().0.contains("a difference of -0."), "{cell}");
}
