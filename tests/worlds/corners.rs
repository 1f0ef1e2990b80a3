//! Any genomes and settings within bounds give finite metrics or a clear refusal, in every world.
//!
//! The evaluator fails on a metric that is not finite. All bounds come from `redqueen list`.

use std::path::Path;
use std::process::{Command, Output};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Generator;
use redqueen::{Comparison, ErrorKind, Evaluator, Registry, Result, Settings, Side, World};
use serde_json::{Map, Value, json};

/// For each world, besides those with one setting at an end. `REDQUEEN_TEST_EFFORT` multiplies them.
const RANDOM_CASES: usize = 60;
/// The settings that count bodies.
const CROWDS: [&str; 5] = ["prey", "predators", "betas", "obstacles", "food"];
/// The most steps × bodies in a case, unless one step is more.
const MOST_WORK: f64 = 10_000.0;
/// Episodes that `cautious` prey watch before they play.
const CALIBRATION_EPISODES: f64 = 100.0;
const WEIGHT_BOUND: f64 = 4.0;

/// Settings, and the files of two policies.
struct Case {
    settings: Map<String, Value>,
    policies: [Value; 2],
}

fn program(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_redqueen"));
    command.args(arguments.split_whitespace()).current_dir(folder).output().unwrap()
}

fn items<'a>(parent: &'a Value, key: &str) -> &'a [Value] {
    parent[key].as_array().unwrap()
}

fn text<'a>(item: &'a Value, key: &str) -> &'a str {
    item[key].as_str().unwrap()
}

/// The least and the greatest value of a setting or a gene, or else all of its words.
fn ends(item: &Value) -> Vec<Value> {
    match item.get("min") {
        Some(min) => vec![min.clone(), item["max"].clone()],
        None => text(item, "detail").split(", ").map(Value::from).collect(),
    }
}

/// An end, with the chance `daring`. Otherwise the default, or a value that may be very near the least.
fn draw(item: &Value, daring: f64, generator: &mut Generator) -> Value {
    let (ends, is_daring) = (ends(item), generator.random_bool(daring));
    let (Some(min), Some(max), false) = (ends[0].as_f64(), ends[1].as_f64(), is_daring) else {
        return ends.choose(generator).unwrap().clone();
    };
    let scale = *[1.0, 1.0, 0.03, 1e-3, 1e-20, 1e-40].choose(generator).unwrap();
    let inside = min + (max - min) * scale * generator.random::<f64>();
    match generator.random() {
        true => item["default"].clone(),
        false => json!(if item["detail"] == "whole" { inside.round() } else { inside }),
    }
}

fn policy(side: &Value, generator: &mut Generator) -> Value {
    let daring = *[1.0, 1.0, 0.5, 0.1].choose(generator).unwrap();
    let genes = items(side, "genes")
        .iter()
        .map(|gene| (text(gene, "name").to_owned(), draw(gene, daring, generator)));
    let genes = Map::from_iter(genes);
    let mut policy =
        json!({ "base": items(side, "policies").choose(generator).unwrap()["name"], "genes": genes });
    if generator.random() {
        let [observations, actions] = ["observations", "actions"]
            .map(|key| Vec::from_iter(items(side, key).iter().map(|signal| &signal["name"])));
        let hidden = *[&[][..], &[1], &[9], &[3, 8, 2, 5]].choose(generator).unwrap();
        let sizes = [&[observations.len()], hidden, &[actions.len()]].concat();
        let weight = json!({ "min": -WEIGHT_BOUND, "max": WEIGHT_BOUND, "default": 0 });
        let count: usize = sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]).sum();
        let weights = Vec::from_iter((0..count).map(|_| draw(&weight, daring, generator)));
        policy["network"] =
            json!({ "observations": observations, "hidden": hidden, "actions": actions, "weights": weights });
    }
    policy
}

/// Each setting at each end alone, all at their least, all at their greatest, and then random mixtures.
fn cases(catalogue: &Value, generator: &mut Generator) -> Vec<Case> {
    let effort = std::env::var("REDQUEEN_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let all = |value: &mut dyn FnMut(&Value) -> Value| {
        Map::from_iter(
            items(catalogue, "settings").iter().map(|item| (text(item, "name").to_owned(), value(item))),
        )
    };
    let mut sets = vec![all(&mut |item| ends(item).remove(0)), all(&mut |item| ends(item).pop().unwrap())];
    for setting in items(catalogue, "settings") {
        let alone =
            |end: Value| all(&mut |item| if item == setting { &end } else { &item["default"] }.clone());
        sets.extend(ends(setting).into_iter().map(alone));
    }
    for daring in [1.0, 0.5, 0.1].into_iter().cycle().take(RANDOM_CASES * effort) {
        sets.push(all(&mut |item| draw(item, daring, generator)));
    }
    let case = |settings| Case {
        settings,
        policies: ["prey", "predator"].map(|side| policy(&catalogue[side], generator)),
    };
    sets.into_iter().map(case).collect()
}

impl Case {
    /// The settings as they are typed, with no more steps than [`MOST_WORK`] allows.
    fn typed(&self) -> Vec<(&str, String)> {
        let number = |name: &str| self.settings.get(name).and_then(Value::as_f64);
        let bodies = CROWDS.into_iter().filter_map(number).sum::<f64>()
            * number("ratio").map_or(1.0, |ratio| ratio + 1.0);
        let episodes = if self.policies[0]["base"] == "cautious" { CALIBRATION_EPISODES } else { 1.0 };
        let most = ((MOST_WORK / episodes / bodies.max(1.0)).max(1.0) * number("pace").unwrap_or(1.0)).ceil();
        let word = |name: &str, value: &Value| match value.as_f64() {
            Some(steps) if name == "steps" => steps.min(most).to_string(),
            _ => value.to_string().replace('"', ""),
        };
        self.settings.iter().map(|(name, value)| (&**name, word(name, value))).collect()
    }

    /// The mean of each metric. It leaves the policies in `folder`.
    fn play(
        &self,
        world: &'static dyn World,
        folder: &Path,
        seed: u64,
        evaluator: &Evaluator,
    ) -> Result<Value> {
        let settings = self
            .typed()
            .into_iter()
            .fold(Settings::new(world), |all, (name, word)| all.with(name, word).unwrap());
        let [prey, predator] =
            [(Side::Prey, &self.policies[0]), (Side::Predator, &self.policies[1])].map(|(side, policy)| {
                std::fs::write(folder.join(format!("{side}.json")), policy.to_string()).unwrap();
                vec![world.spec().role(side).find(&format!("{side}.json"), folder).unwrap()]
            });
        let tournament = Comparison::new(settings, prey, predator).episodes(1).seed(seed).run(evaluator)?;
        Ok(serde_json::to_value(&tournament.cells[0]).unwrap()["metrics"].take())
    }

    /// Moves each setting that a refusal names halfway to its default, which leads to the edge of what is allowed.
    /// Tells whether any moved.
    fn give_way(&mut self, refusal: &str, catalogue: &Value) -> bool {
        let before = self.settings.clone();
        let is_named = |item: &&Value| refusal.contains(&format!("`{}`", text(item, "name")));
        assert!(
            items(catalogue, "settings").iter().any(|item| is_named(&item)),
            "no setting is named in: {refusal}"
        );
        for item in items(catalogue, "settings").iter().filter(is_named) {
            let value = &mut self.settings[text(item, "name")];
            let (now, default) = (value.as_f64().unwrap(), item["default"].as_f64().unwrap());
            *value = json!(default + ((now - default) / 2.0).trunc());
        }
        self.settings != before
    }

    fn assert_replays(&self, world: &str, folder: &Path, seed: usize, format: &str) {
        let settings: String =
            self.typed().iter().map(|(name, word)| format!(" --set {name}={word}")).collect();
        let command = format!(
            "replay --world {world} --prey prey.json --predator predator.json --seed {seed} --to 3 --out a.{format}{settings}"
        );
        let output = program(folder, &command);
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        if format == "csv" {
            let rows = std::fs::read_to_string(folder.join("a.csv")).unwrap();
            assert!(
                !rows.split([',', '\n']).any(|field| ["NaN", "inf", "-inf"].contains(&field)),
                "{command}"
            );
        }
    }
}

fn assert_sound(world: &'static dyn World) {
    let (name, folder, evaluator) =
        (world.spec().name(), tempfile::tempdir().unwrap(), Evaluator::new(Some(1)).unwrap());
    let listed = program(folder.path(), &format!("list {name} --format json"));
    let catalogue: Value = serde_json::from_slice(&listed.stdout).unwrap();
    let (mut measured, mut formats) = (0, ["csv", "html", "gif"].into_iter().cycle());
    let cases = cases(&catalogue, &mut Generator::seed_from_u64(1));
    let possible = cases.len() * items(&catalogue, "metrics").len();
    for (seed, mut case) in cases.into_iter().enumerate() {
        let metrics = loop {
            match case.play(world, folder.path(), seed as u64, &evaluator) {
                Ok(metrics) => break Some(metrics),
                Err(error) if error.kind() != ErrorKind::Input => panic!("{error}, with {:?}", case.policies),
                Err(refusal) if case.give_way(&refusal.to_string(), &catalogue) => {}
                Err(_) => break None,
            }
        };
        let Some(metrics) = metrics else { continue };
        for metric in items(&catalogue, "metrics") {
            let Some(mean) = metrics[text(metric, "name")]["mean"].as_f64() else { continue };
            let most = if text(metric, "about").starts_with("Share") { 1.0 } else { f64::MAX };
            assert!((0.0..=most).contains(&mean), "{name} {:?}: {} is {mean}", case.typed(), metric["name"]);
            measured += 1;
        }
        if seed % 25 == 0 {
            case.assert_replays(name, folder.path(), seed, formats.next().unwrap());
        }
    }
    assert!(2 * measured > possible, "{name} refused or left out all but {measured} of {possible} metrics");
}

#[test]
#[ignore = "slow"]
fn any_genomes_and_settings_within_bounds_give_finite_metrics_or_a_refusal() {
    std::thread::scope(|scope| {
        for world in Registry::default().worlds() {
            scope.spawn(move || assert_sound(world));
        }
    });
}
