//! `selection = "individual"`

use crate::support::{Desk, numbers};

const EVOLVE: &str = "evolve small.toml --set evolve.selection=individual --set search.population=30";

#[test]
fn an_episode_scores_a_whole_team_of_genomes_unless_they_are_clones() {
    let desk = Desk::new();
    // 30 genomes, with 20 or 4 or 1 in a team, are dealt twice.
    for (out, relatedness, episodes) in [("a", 0.0, 2 * 2), ("b", 4.0 / 19.0, 8 * 2), ("c", 1.0, 30 * 2)] {
        desk.run(&format!("{EVOLVE} --set evolve.relatedness={relatedness} --generations 1 --out {out}"));
        assert_eq!(numbers(&desk.read(&format!("{out}/generations.csv")), "episodes"), [f64::from(episodes)]);
    }
    // Teams of clones are what group selection plays.
    desk.run("evolve small.toml --set search.population=30 --generations 1 --out group");
    let [clones, group] =
        ["c", "group"].map(|run| numbers(&desk.read(&format!("{run}/generations.csv")), "mean")[0]);
    assert!((clones - group).abs() < 1e-9, "{clones} and {group}");
}

#[test]
fn factors_and_networks_give_the_same_bytes_on_other_threads_and_after_a_resume() {
    for keys in [
        "evolve.relatedness=0.1 --set evolve.across=ratio=1,ratio=3",
        "evolve.controller=neural --set evolve.against=png,center",
    ] {
        let desk = Desk::new();
        let summary = desk.json(&format!("{EVOLVE} --set {keys} --threads 1 --out at-once"));
        desk.run(&format!("{EVOLVE} --set {keys} --threads 3 --generations 2 --out resumed"));
        assert_eq!(desk.json("resume resumed --generations 4")["shared_team"], summary["shared_team"]);
        desk.assert_same_run("at-once", "resumed");
        assert_eq!(numbers(&desk.read("resumed/generations.csv"), "lead").len(), 4);
        assert!(
            ["the population, among itself", "lead in lifespan"]
                .iter()
                .all(|words| desk.read("resumed/fitness.svg").contains(words))
        );
    }
}

#[test]
fn what_it_cannot_be_combined_with_is_refused() {
    let desk = Desk::new();
    for (keys, words) in [
        ("search.algorithm=random", "`random`"),
        ("evolve.aggregate=worst-lead", "`worst-lead`"),
        ("evolve.fitness=meals", "`lifespan` of its own agents"),
        ("evolve.relatedness=1.5", "1.5"),
        ("evolve.side=predator --set predators=1", "one agent"),
    ] {
        desk.refuses(&format!("{EVOLVE} --set {keys}"), &[words]);
    }
    desk.refuses("evolve small.toml --set evolve.relatedness=0.5", &["`selection = \"individual\"`"]);
}

#[test]
fn a_run_cannot_change_its_selection_when_it_resumes() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out run");
    desk.write(
        "run/experiment.toml",
        desk.read("run/experiment.toml").replace("[evolve]", "[evolve]\nselection = 'individual'"),
    );
    desk.refuses(
        "resume run --generations 5",
        &[r#"`evolve.selection` was "group" and is now "individual""#],
    );
}

#[test]
fn the_champion_is_the_member_of_the_last_generation_that_is_nearest_to_its_median() {
    let desk = Desk::new();
    desk.run(&format!("{EVOLVE} --set search.population=21 --set evolve.free=appetite --out run"));
    let medians = numbers(&desk.read("run/population.csv"), "appetite_median");
    let champion = desk.read_json("run/champion.json")["genes"]["appetite"].as_f64().unwrap();
    assert!((champion - medians[3]).abs() < 1e-6, "{champion} and {medians:?}");
    assert_eq!(desk.read_json("run/summary.json")["champion_generation"], 4);
}

#[test]
fn the_default_population_fills_a_team_without_clones_and_a_smaller_one_says_how_many_it_has() {
    let desk = Desk::new();
    desk.write("open.toml", desk.read("small.toml").replace("population = 6", ""));
    let evolve = "evolve open.toml --set evolve.selection=individual --set ratio=9 --generations 1";
    assert!(desk.json(&format!("{evolve} --out full"))["relatedness_played"].is_null());
    assert_eq!(numbers(&desk.read("full/population.csv"), "population"), [45.0]);
    // Each of 15 genomes has 3 of the 45 agents, so 2 of an agent's 44 team-mates are its clones.
    assert_eq!(
        desk.json(&format!("{evolve} --set search.population=15 --out small"))["relatedness_played"],
        2.0 / 44.0
    );
}
