//! `staged` and `auto`: a run that moves on by itself.

use crate::support::{Desk, SMALL, STAGED, STAGED_GENERATIONS, column, numbers, sides};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("staged.toml", STAGED);
    desk
}

/// The generations before each stage after the first.
fn stage_ends(desk: &Desk, run: &str) -> Vec<u64> {
    let stages = column(&desk.read(&format!("{run}/generations.csv")), "stage");
    (1..)
        .zip(stages.windows(2))
        .filter(|(_, pair)| pair[0] != pair[1])
        .map(|(generation, _)| generation)
        .collect()
}

#[test]
fn a_staged_run_goes_from_factors_to_a_growing_network_and_keeps_both_champions() {
    let desk = desk();
    let summary = desk.json(&format!("evolve staged.toml --generations {STAGED_GENERATIONS} --out night"));
    let stages = summary["stages"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(stages.iter().take(3).map(|it| &it["stage"])),
        ["factors", "network-2", "network-4"]
    );
    let (episodes, end) =
        (numbers(&desk.read("night/generations.csv"), "episodes"), stage_ends(&desk, "night")[0]);
    assert!(episodes.is_sorted() && summary["training_episodes"] == episodes[episodes.len() - 1]);
    assert!(
        stages[1]["from_generation"] == end + 1 && stages[1]["after_episodes"] == episodes[end as usize - 1]
    );

    let controller = |file: &str| desk.read_json(&format!("night/{file}.json"))["controller"].take();
    assert_eq!([controller("champion"), controller("champion-factors")], ["neural", "factors"]);
    let test = summary["test"].as_array().unwrap();
    let factors = test.iter().find(|row| row["policy"] == "champion-factors").unwrap();
    assert_eq!(
        [&test[0]["policy"], &test[1]["policy"], &factors["origin"]],
        ["champion", "baseline", "evolved"]
    );
    assert!(factors["champion_lead"]["ci95"][0].as_f64() > Some(0.0), "{factors}");

    let plot = desk.read("night/fitness.svg");
    assert!(plot.contains("network-2") && plot.contains("log scale") && !plot.contains("best so far"));
    assert!(desk.read("night/report.html").contains("In the last half of the run"));
    assert!(desk.run("explain night --episodes 4").contains("champion-factors.json"));
    desk.run("replay --like night --prey night --out night.html");
    desk.run("evolve staged.toml --set evolve.start=night --set evolve.hidden=4 --generations 1 --out again");
}

#[test]
fn a_run_that_is_stopped_around_each_change_of_stage_gives_the_same_bytes() {
    let desk = desk();
    let evolve = |generations, rest| {
        format!("evolve staged.toml --set search.record_genomes=on --generations {generations} {rest}")
    };
    desk.run(&evolve(STAGED_GENERATIONS, "--out unbroken --threads 1"));
    // `auto` hands over to CMA-ES after generation 40.
    desk.run(&evolve(39, "--out night --threads 3"));
    let changes = [40].into_iter().chain(stage_ends(&desk, "unbroken")).flat_map(|end| [end, end + 1]);
    for generations in changes.chain([STAGED_GENERATIONS]) {
        desk.run(&format!("resume night --generations {generations} --threads 3"));
    }
    desk.assert_same_run("night", "unbroken");
    assert!(
        numbers(&desk.read("night/population.csv"), "episodes_each").iter().any(|&episodes| episodes > 2.0)
    );
}

#[test]
fn a_run_that_ends_among_its_factors_has_one_champion_under_both_names() {
    let desk = desk();
    let printed = desk.run("evolve staged.toml --generations 3 --out short");
    assert!(
        printed.contains("stayed in its first stage") && printed.contains("too short to tell"),
        "{printed}"
    );
    assert_eq!(desk.read("short/champion.json"), desk.read("short/champion-factors.json"));
}

#[test]
#[ignore = "slow"]
fn one_file_takes_every_side_of_every_world_to_a_network() {
    for (world, side) in sides() {
        let desk = Desk::new();
        desk.write(
            "night.toml",
            format!("{SMALL}algorithm = 'auto'\n[evolve]\ncontroller = 'staged'").replace("mfi = 200", ""),
        );
        let sets = format!("--set world={world} --set evolve.side={side} --set steps=10");
        let summary = desk.json(&format!("evolve night.toml {sets} --generations 130"));
        assert_eq!(summary["stages"][1]["stage"], "network-16", "{world} {side}");
    }
}

#[test]
fn a_run_that_has_stalled_on_the_defaults_names_the_two_keys() {
    let desk = Desk::new();
    let advice = |arguments: &str| {
        let printed = desk.run(&format!("evolve small.toml --set steps=5 {arguments}"));
        printed.contains("staged") && printed.contains("auto")
    };
    assert!(advice("--generations 24 --out stalled"));
    assert!(desk.read("stalled/report.html").contains("seems to have stalled"));
    assert!(!advice("--generations 4") && !advice("--generations 24 --set search.algorithm=cmaes"));
    assert!(desk.read("stalled/fitness.svg").contains("a running maximum"));
}

#[test]
fn a_staged_run_is_not_told_to_stop_before_its_network_has_had_a_chance() {
    let desk = Desk::new();
    let flat =
        desk.run("evolve small.toml --set steps=5 --set evolve.controller=staged --generations 98 --out run");
    let said = |printed: String, words| assert!(printed.replace('\n', " ").contains(words), "{printed}");
    said(flat, "the network is still to come");
    said(desk.run("resume run --generations 130"), "`network-16` began only at episode 1200");
    said(desk.run("resume run --generations 200"), "no gain on its level of 5.000 is shown");
}

#[test]
fn stages_are_refused_where_there_is_no_one_best_genome() {
    let desk = desk();
    let front = "--set search.algorithm=nsga2 --set evolve.fitness=success,-caught";
    desk.refuses(&format!("evolve staged.toml {front}"), &["staged.toml:5", "one best genome"]);
    desk.refuses(
        &format!("evolve staged.toml {front} --set evolve.controller=neural --set evolve.evolve_genes=on"),
        &["staged.toml:7", "`grow`"],
    );
}
