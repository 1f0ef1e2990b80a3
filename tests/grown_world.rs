//! A world gains a gene and an observation between a stop and a resume.
//!
//! This program is the test and, if [`VERSION`] is set, the command line with that version of the world in it.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use redqueen::{Episode, Gene, Metric, Outcome, Preset, Registry, Result, Signal, Spec, Species, World};

const VERSION: &str = "REDQUEEN_TEST_WORLD";

const PACE: Gene = Gene::linear("pace", 0.1, 0.0, 1.0);
const REST: Gene = Gene::linear("rest", 0.9, 0.0, 1.0);
const BOLDNESS: Gene = Gene::linear("boldness", 0.25, 0.0, 1.0);
const SUN: Signal = Signal::new("sun", "");
const RAIN: Signal = Signal::new("rain", "");
const WIND: Signal = Signal::new("wind", "");

const fn pasture(genes: &'static [Gene], observations: &'static [Signal]) -> Spec {
    const PRESETS: &[Preset] = &[Preset::new("plain", &[])];
    const ACTIONS: &[Signal] = &[Signal::new("graze", "")];
    const METRICS: &[Metric] = &[Metric::new("score", "")];
    let prey = Species::new(genes, PRESETS, "score").network(observations, ACTIONS);
    Spec::new("pasture", &[], prey, Species::new(&[], PRESETS, "-score"), METRICS)
}

/// The new names are not the last, so anything that is stored by position moves.
static BEFORE: Pasture = Pasture(pasture(&[PACE, REST], &[SUN, RAIN]));
static AFTER: Pasture = Pasture(pasture(&[BOLDNESS, PACE, REST], &[SUN, WIND, RAIN]));

/// Both versions give the same score, as long as `boldness` has its default and `wind` has no weight.
struct Pasture(Spec);

impl World for Pasture {
    fn spec(&self) -> &'static Spec {
        if std::ptr::eq(self, &BEFORE) { &BEFORE.0 } else { &AFTER.0 }
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let prey = episode.prey();
        let gene = |name| prey.gene(name).unwrap_or(0.25);
        let sun = (episode.seed() % 8) as f32 / 8.0;
        let observation: &[f32] = if std::ptr::eq(self, &BEFORE) { &[sun, 0.5] } else { &[sun, 1.0, 0.5] };
        let grazing = match prey.agent_network() {
            Some(mut network) => network.act(observation)?[0],
            None => 0.0,
        };
        let misses = [gene("pace") - 0.7, gene("rest") - 0.2, f64::from(grazing - sun)];
        let score = gene("boldness") - misses.iter().map(|miss| miss * miss).sum::<f64>();
        Ok(Outcome::new([Some(score)], 1))
    }
}

/// Runs a command that must succeed.
fn run(folder: &Path, version: &str, arguments: &str) {
    let mut command = Command::new(env::current_exe().unwrap());
    let output =
        command.args(arguments.split(' ')).env(VERSION, version).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
}

fn assert_outlives_the_change(keys: &str) {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let search = "search = { population = 8, episodes = 2, test_episodes = 8 }";
    fs::write(folder.join("e.toml"), format!("world = 'pasture'\n{search}")).unwrap();
    run(folder, "before", &format!("evolve e.toml {keys} --generations 6 --out unbroken"));
    run(folder, "before", &format!("evolve e.toml {keys} --generations 3 --out night"));

    run(folder, "after", "report night");
    run(folder, "after", "resume night --generations 6");
    assert_eq!(read("night/generations.csv"), read("unbroken/generations.csv"), "{keys}");
    run(folder, "after", "report night --out night.html");
    assert!(read("night.html").contains("boldness"));

    // The champion that was saved before the change plays as it did, and so does the one that was saved after it.
    let scores = |version, champion| {
        run(
            folder,
            version,
            &format!("compare --world pasture --prey {champion} --episodes 8 --raw raw.csv"),
        );
        Vec::from_iter(read("raw.csv").lines().map(|row| row.rsplit(',').nth(1).unwrap().to_owned()))
    };
    let expected = scores("before", "unbroken");
    assert_eq!((expected.len(), &*expected[0]), (9, "score"));
    assert_eq!(scores("after", "unbroken"), expected, "{keys}");
    assert_eq!(scores("after", "night"), expected, "{keys}");
}

fn main() -> ExitCode {
    if let Ok(version) = env::var(VERSION) {
        let world = if version == "before" { &BEFORE } else { &AFTER };
        return redqueen::command_line(&Registry::default().with(world).unwrap());
    }
    assert_outlives_the_change("--set search.algorithm=ga");
    assert_outlives_the_change(
        "--set search.algorithm=cmaes --set evolve.controller=neural --set evolve.hidden=2 --set evolve.evolve_genes=on",
    );
    println!("test a_run_outlives_a_new_gene_and_a_new_observation ... ok");
    ExitCode::SUCCESS
}
