//! The speed of a linear layer, a network of 16 hidden units and rules of twelve terms, beside that of the factors alone.
//!
//! `cargo bench --bench controllers`. All have weights of zero, so all play the same episodes. They take turns, and each
//! figure is the best of its rounds.

use std::time::Instant;

use redqueen::{Comparison, Evaluator, Registry, Settings, Side};
use serde_json::{Map, Value, json};

const ROUNDS: usize = 5;
const SIDES: [Side; 2] = [Side::Prey, Side::Predator];
const TERMS: usize = 12;
/// Each world with the episodes of a timing.
const WORLDS: [(&str, usize); 5] =
    [("savanna", 6), ("swarm", 1500), ("shoal", 1), ("reef", 1500), ("pack", 300)];

/// The first preset alone, and then with each silent controller. They have the signals of the built-in champion.
fn policy_files(world: &str, side: Side) -> [Value; 4] {
    let path = format!("{}/results/champions/{world}/{side}/evolved-neural.json", env!("CARGO_MANIFEST_DIR"));
    let champion: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let [observations, actions] =
        ["observations", "actions"].map(|key| champion["network"][key].as_array().unwrap());
    let network = |hidden: &[usize], weights: usize| json!({"network": {"observations": observations, "hidden": hidden, "actions": actions, "weights": vec![0; weights]}});
    let linear = network(&[], (observations.len() + 1) * actions.len());
    let network = network(&[16], 16 * (observations.len() + 1) + 17 * actions.len());
    let rule = |(place, action): (usize, &Value)| {
        let term =
            |term: usize| format!(" + zero * {}", observations[term % observations.len()].as_str().unwrap());
        let terms = String::from_iter((place..TERMS).step_by(actions.len()).map(term));
        (action.as_str().unwrap().to_owned(), json!(format!("zero{terms}")))
    };
    let rules = Map::from_iter(actions.iter().enumerate().map(rule));
    [json!({"genes": {}}), linear, network, json!({"rules": rules, "constants": {"zero": 0}})]
}

fn main() {
    let (evaluator, folder) = (Evaluator::new(Some(1)).unwrap(), tempfile::tempdir().unwrap());
    println!("| side | linear | network | rules |\n|---|---|---|---|");
    for (name, episodes) in WORLDS {
        let world = Registry::default().find(name).unwrap();
        for side in SIDES {
            let comparisons = policy_files(name, side).map(|file| {
                std::fs::write(folder.path().join("own.json"), file.to_string()).unwrap();
                let [prey, predator] = SIDES.map(|each| {
                    let role = world.spec().role(each);
                    if each == side {
                        role.find("own.json", folder.path()).ok()
                    } else {
                        role.presets().next()
                    }
                });
                Comparison::new(Settings::new(world), Vec::from_iter(prey), Vec::from_iter(predator))
                    .episodes(episodes)
            });
            let mut best = [f64::INFINITY; 4];
            for _ in 0..ROUNDS {
                for (seconds, comparison) in best.iter_mut().zip(&comparisons) {
                    let began = Instant::now();
                    comparison.run(&evaluator).unwrap();
                    *seconds = seconds.min(began.elapsed().as_secs_f64());
                }
            }
            let [_, linear, network, rules] = best.map(|seconds| best[0] / seconds);
            println!("| {name} {side} | {linear:.2} | {network:.2} | {rules:.2} |");
        }
    }
}
