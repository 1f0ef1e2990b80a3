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
    assert!(desk.read("night/report.html").contains("each observation held at its mean"));
    assert!(desk.run("explain night --episodes 4").contains("each observation held at its mean"));
    assert_eq!(
        desk.json("distil night --search-episodes 200 --episodes 4")["factors"],
        "champion-factors.json"
    );
    desk.run("replay --like night --prey night --out night.html");
    desk.run("evolve staged.toml --set evolve.start=night/champion-factors.json --generations 1 --out again");
}

#[test]
fn a_run_that_is_stopped_around_each_change_of_stage_gives_the_same_bytes() {
    let desk = desk();
    let evolve = |generations, rest| {
        format!("evolve staged.toml --set search.record_genomes=on --generations {generations} {rest}")
    };
    desk.run(&evolve(STAGED_GENERATIONS, "--out unbroken --threads 1"));
    desk.run(&evolve(1, "--out night --threads 3"));
    let changes = stage_ends(&desk, "unbroken").into_iter().flat_map(|end| [end, end + 1]);
    for generations in changes.chain([STAGED_GENERATIONS]) {
        desk.run(&format!("resume night --generations {generations} --threads 3"));
    }
    desk.assert_same_run("night", "unbroken");
}

#[test]
fn the_default_search_gives_the_same_bytes_when_it_is_stopped_around_its_matches() {
    let desk = Desk::new();
    desk.write(
        "plain.toml",
        "world = 'reef'\nsearch = { episodes = 20, test_episodes = 4, validation_episodes = 4 }",
    );
    desk.run("evolve plain.toml --generations 40 --out unbroken --threads 1");
    let genomes = numbers(&desk.read("unbroken/population.csv"), "population");
    let matches = Vec::from_iter((1..).zip(genomes).filter(|(_, genomes)| *genomes <= 3.0).map(|(at, _)| at));
    assert!(matches.len() >= 3, "{matches:?}");
    desk.run("evolve plain.toml --generations 3 --out night --threads 3");
    for generations in [matches[0] - 1, matches[0], matches[2] - 1, matches[2], 40] {
        desk.run(&format!("resume night --generations {generations} --threads 3"));
    }
    desk.assert_same_run("night", "unbroken");
}

#[test]
fn a_file_gets_auto_and_staged_unless_its_other_keys_ask_for_something_else() {
    let desk = Desk::new();
    for (number, (keys, algorithm, controller)) in [
        ("", "auto", "staged"),
        ("evolve.start=evolved-neural", "auto", "staged"),
        ("evolve.controller=factors", "auto", "factors"),
        ("evolve.free=food", "auto", "factors"),
        ("evolve.frozen=food", "auto", "factors"),
        ("evolve.bounds.food=1..3", "auto", "factors"),
        ("search.mutation_rate=0.2", "ga", "factors"),
        ("evolve.selection=individual", "ga", "factors"),
        ("search.algorithm=cmaes", "cmaes", "factors"),
    ]
    .into_iter()
    .enumerate()
    {
        let set = if keys.is_empty() { String::new() } else { format!("--set {keys}") };
        desk.run(&format!("evolve small.toml --set steps=5 --generations 1 {set} --out run-{number}"));
        let written = desk.read(&format!("run-{number}/experiment.toml"));
        assert!(written.contains(&format!("algorithm = \"{algorithm}\"")), "{keys}: {written}");
        assert!(written.contains(&format!("controller = \"{controller}\"")), "{keys}: {written}");
    }
}

#[test]
fn a_plain_run_gives_both_champions_and_a_linear_one_can_go_on_to_hidden_units() {
    let desk = Desk::new();
    desk.write("plain.toml", "world = 'swarm'\nevolve = { side = 'predator', against = 'split-evasive' }");
    let summary = desk.json("evolve plain.toml --generations 80 --out plain");
    assert_eq!(stage_ends(&desk, "plain"), [2]);
    assert_eq!(desk.read_json("plain/champion.json")["network"]["hidden"], serde_json::json!([]));
    let fitness = |name: &str| {
        let row = summary["test"].as_array().unwrap().iter().find(|row| row["policy"] == name).unwrap();
        row["fitness"]["mean"].as_f64().unwrap()
    };
    assert!(
        fitness("champion") > fitness("champion-factors") && fitness("champion-factors") > fitness("png")
    );
    let plot = desk.read("plain/fitness.svg");
    assert!(plot.contains("lower is better") && !plot.contains("-success"));

    let sizes =
        "--set search.algorithm=es --set search.population=3 --set search.curve_episodes=1 --set steps=5";
    let again = format!("evolve plain.toml --set evolve.start=plain --set evolve.controller=staged {sizes}");
    let summary = desk.json(&format!("{again} --generations 101 --out again"));
    let stages = Vec::from_iter(summary["stages"].as_array().unwrap().iter().map(|it| &it["stage"]));
    assert_eq!(stages, ["linear", "network-16"]);
}

#[test]
fn a_run_that_ends_among_its_factors_has_one_champion_under_both_names() {
    let desk = desk();
    let printed = desk.run("evolve staged.toml --generations 2 --out short");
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
        desk.write("night.toml", SMALL.replace("mfi = 200", ""));
        let sets = format!("--set world={world} --set evolve.side={side} --set steps=10");
        let summary = desk.json(&format!("evolve night.toml {sets} --generations 10"));
        assert_eq!(summary["stages"][1]["stage"], "linear", "{world} {side}");
    }
}

#[test]
#[ignore = "slow"]
fn the_default_search_adds_hidden_units_after_a_quarter_of_a_million_episodes_and_keeps_its_factors() {
    let desk = Desk::new();
    desk.write("long.toml", "world = 'reef'\nevolve.side = 'predator'\nsearch.max_episodes = 270000");
    let summary = desk.json("evolve long.toml --out long");
    let last = &summary["stages"][2];
    assert!(
        last["stage"] == "network-16"
            && (250_000..255_000).contains(&last["after_episodes"].as_u64().unwrap())
    );
    let score = |place: usize| summary["test"][place]["fitness"]["mean"].as_f64().unwrap();
    assert!(
        score(0) > 0.9 && summary["test"][4]["policy"] == "champion-factors" && score(4) > 0.7,
        "{summary}"
    );
}

#[test]
fn a_staged_run_is_not_told_to_stop_before_its_network_has_had_a_chance() {
    let desk = Desk::new();
    let keys = "--set steps=5 --set search.algorithm=ga --set evolve.controller=staged --set evolve.hidden=2";
    let flat = desk.run(&format!("evolve small.toml {keys} --generations 98 --out run"));
    let said = |printed: String, words| assert!(printed.replace('\n', " ").contains(words), "{printed}");
    said(flat, "the network is still to come");
    said(desk.run("resume run --generations 130"), "`network-2` began only at episode 1200");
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

#[test]
fn a_change_of_stage_does_not_pass_max_episodes() {
    // Each of the factors' two generations has 16 episodes, and so has the network's first.
    let summary = desk().json("evolve staged.toml --set search.max_episodes=48");
    assert!(summary["generations"] == 3 && summary["training_episodes"] == 48);
}

#[test]
fn a_last_population_is_the_leaders_even_if_a_match_is_next() {
    let desk = Desk::new();
    desk.write("plain.toml", "world = 'reef'\nsearch = { test_episodes = 2, validation_episodes = 2 }");
    // The first round ends after 3,000 episodes.
    desk.run("evolve plain.toml --set search.episodes=20 --generations 5 --out old");
    desk.run("evolve plain.toml --set evolve.start=old:population --generations 1 --out new");
    assert!(desk.read("new/experiment.toml").contains("population-031"));
    desk.run("resume old --generations 6");
    assert_eq!(numbers(&desk.read("old/population.csv"), "population")[5], 2.0);
    desk.refuses("evolve plain.toml --set evolve.start=old --set evolve.hidden=2", &["at least 4 units"]);
}
