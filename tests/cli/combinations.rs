//! Any combination of features is refused with its reason, or survives a stop.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::support::{Desk, texts};

const BASE: &str = "world = 'savanna'
settings = { steps = 40, mfi = 30, ratio = 2, predators = 2 }
search = { population = 8, episodes = 1, shortlist = 2, curve_episodes = 2, validation_episodes = 2, test_episodes = 3 }";
const GENERATIONS: u64 = 8;

const SIDES: [&str; 3] = ["prey", "predator", "both"];
const CONTROLLERS: [&str; 3] = ["factors", "neural", "staged"];
const ALGORITHMS: [&str; 7] = ["ga", "auto", "es", "cmaes", "random", "nsga2", "map-elites"];
const SCORINGS: [&str; 3] =
    ["evolve.aggregate=mean", "evolve.aggregate=worst-lead", "evolve.selection=individual"];
const STOP_RULES: [&str; 4] =
    ["search.patience=100", "search.patience=2", "search.max_episodes=24", "search.target=0"];

struct Draw {
    flags: String,
    /// Words of each reason for which it may be refused. It must run if there are none.
    reasons: Vec<&'static str>,
}

fn draw(seed: u64) -> Draw {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut pick = |choices: &[&'static str]| *choices.choose(&mut chance).unwrap();
    let side = pick(&SIDES);
    let controller = pick(&CONTROLLERS);
    let predator_controller = if side == "both" { pick(&CONTROLLERS) } else { controller };
    let algorithm = pick(&ALGORITHMS);
    let scoring = pick(&SCORINGS);
    let rule = pick(&STOP_RULES);
    let replicates = pick(&["1", "2"]);
    let grid = pick(&["", "--vary ratio=1,2"]);

    let side_key = format!("evolve.side={side}");
    let controller_key = format!("evolve.controller={controller}");
    let predator_key = format!("evolve.predator_controller={predator_controller}");
    let algorithm_key = format!("search.algorithm={algorithm}");
    let mut keys = vec![&*side_key, &controller_key, &algorithm_key, scoring, rule];
    keys.extend((side == "both").then_some(&*predator_key));
    keys.extend((controller != "factors" || predator_controller != "factors").then_some("evolve.hidden=1"));
    keys.extend((algorithm == "nsga2" && side != "both").then_some("evolve.fitness=kills,meals"));
    keys.extend((algorithm == "map-elites").then_some("search.descriptors=meals,kills"));
    let flags = format!("--set {} --seed {seed} --replicates {replicates} {grid}", keys.join(" --set "));

    let keeps_many = ["nsga2", "map-elites"].contains(&algorithm);
    let reasons = [
        (keeps_many && side == "both", "cannot coevolve"),
        (keeps_many && controller == "staged", "a stage goes on from one champion"),
        (
            (keeps_many || ["random", "es"].contains(&algorithm)) && scoring == SCORINGS[2],
            "the population that it was bred in",
        ),
    ];
    Draw { flags, reasons: reasons.into_iter().filter_map(|(holds, why)| holds.then_some(why)).collect() }
}

/// Gives whether it ran.
fn check(seed: u64) -> bool {
    let Draw { flags, reasons } = draw(seed);
    let desk = Desk::new();
    desk.write("base.toml", BASE);
    let evolve = format!("evolve base.toml {flags}");
    let unbroken = format!("{evolve} --generations {GENERATIONS} --threads 2 --out unbroken");
    if !reasons.is_empty() {
        let output = desk.command(&unbroken).output().unwrap();
        let message = texts(&output).1;
        assert_eq!(output.status.code(), Some(2), "{flags}: {message}");
        assert!(reasons.iter().any(|why| message.contains(why)), "{flags}: {message}");
        return false;
    }
    println!("{flags}");
    desk.run(&unbroken);
    let stop = Xoshiro256PlusPlus::seed_from_u64(!seed).random_range(1..GENERATIONS);
    desk.run(&format!("{evolve} --generations {stop} --threads 1 --out night"));
    desk.run(&format!("resume night --generations {GENERATIONS} --threads 1"));
    desk.assert_same_run("night", "unbroken");
    desk.run("report night --out night.html");
    assert!(desk.read("night.html").contains("champion"), "{flags}");
    assert_eq!(desk.json("status night")["folders"][0]["state"], "done", "{flags}");
    true
}

fn check_all(seeds: std::ops::Range<u64>) {
    let ran = Vec::from_iter(seeds.map(check));
    assert!(ran.contains(&true) && ran.contains(&false));
}

#[test]
fn a_drawn_experiment_is_refused_with_its_reason_or_resumes_to_the_same_bytes() {
    check_all(0..16);
}

#[test]
#[ignore = "slow"]
fn so_are_many_more() {
    check_all(16..120);
}
