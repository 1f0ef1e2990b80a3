//! SIGKILL at any moment of any kind of run changes none of its bytes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{sleep, yield_now};
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value;

use crate::overnight::{Running, generations};
use crate::support::{Desk, SMALL, STAGED, STAGED_GENERATIONS};

const KINDS: [&str; 10] = [
    "[evolve]\nstart = 'start.json'",
    "algorithm = 'cmaes'",
    "algorithm = 'random'",
    "algorithm = 'nsga2'\n[evolve]\nfitness = ['lifespan', '-meals']",
    "algorithm = 'map-elites'\ndescriptors = ['meals', 'kills']",
    "hall_of_fame = 2\nopponents = 2\n[evolve]\nside = 'both'",
    "algorithm = 'cmaes'\n[evolve]\ncontroller = 'neural'\nhidden = [2]",
    "[evolve]\nside = 'both'",
    "[evolve]\nagainst = 'all'\nacross = 'wide'\nwide_sets = ['ratio=2']",
    "replicates = 2",
];
/// On a busy machine a kill can come late, so they go on until each phase has had one.
const MOST_KILLS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Starting,
    Playing,
    /// The last generation is in the logs, and not yet in a checkpoint.
    Saving,
    Testing,
    Drawing,
}

use Phase::*;

const PHASES: [Phase; 5] = [Starting, Playing, Saving, Testing, Drawing];

/// How far an invocation that aims for `total` generations has come, by the files of one run.
fn phase(run: &Path, total: u64) -> Phase {
    let read = |name: &str| fs::read_to_string(run.join(name)).unwrap_or_default();
    let number =
        |name: &str, place: &str| serde_json::from_str::<Value>(&read(name)).ok()?.pointer(place)?.as_u64();
    if !read("experiment.toml").contains(&format!("\ngenerations = {total}\n")) {
        Starting
    } else if (read("best.jsonl").lines().count() as u64) < total {
        Playing
    } else if number("checkpoint.json", "/state/sides/0/state/generation") != Some(total) {
        Saving
    } else if number("summary.json", "/generations") != Some(total) {
        Testing
    } else {
        Drawing
    }
}

/// Kills a run until the kills have fallen in every phase, and returns the generations that it was last asked for.
/// Each invocation asks for more, since one that lives under a second saves only at its end.
fn kill_again_and_again(
    desk: &Desk,
    runs: &[PathBuf],
    least_kills: usize,
    chance: &mut Xoshiro256PlusPlus,
) -> u64 {
    let (mut hits, mut total) = (BTreeMap::new(), 0);
    for kill in 0..MOST_KILLS {
        let missed = PHASES.into_iter().find(|phase| !hits.contains_key(phase));
        let aim = match missed {
            _ if kill < least_kills => PHASES[kill % PHASES.len()],
            Some(phase) => phase,
            None => {
                println!("{hits:?}");
                return total;
            }
        };
        total += chance.random_range(1..=2);
        let run = &runs[chance.random_range(0..runs.len())];
        let begun = desk.path("night/experiment.toml").exists();
        let command = if begun { "resume night" } else { "evolve kind.toml --out night" };
        let mut invocation =
            Running::start(desk.command(&format!("{command} --generations {total} --threads 1")));
        while phase(run, total) < aim && invocation.is_alive() {
            yield_now();
        }
        // Spread evenly over the logarithm, from a microsecond to 8 ms, as the phases differ that much in length.
        sleep(Duration::from_micros(libm::exp2(chance.random_range(0.0..13.0)) as u64));
        match invocation.kill() {
            (None, _) => *hits.entry(phase(run, total)).or_insert(0) += 1,
            (Some(status), errors) => assert_eq!(status, 0, "{errors}"),
        }
    }
    panic!("the kills missed a phase: {hits:?}");
}

fn assert_survives_kills(kind: &str, least_kills: usize, seed: u64) {
    let desk = Desk::new();
    desk.write("start.json", r#"{"genes": {"food": 3}}"#);
    desk.write("kind.toml", format!("{}{kind}", SMALL.replace("steps = 300", "steps = 60")));
    let runs: &[&str] =
        if kind.contains("replicates") { &["night/replicate-01", "night/replicate-02"] } else { &["night"] };
    let runs: Vec<PathBuf> = runs.iter().map(|run| desk.path(run)).collect();
    let total = kill_again_and_again(&desk, &runs, least_kills, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
    let notes = desk.notes(&format!("resume night --generations {total}"));
    assert!(!notes.contains("after generation 0") && !notes.contains("damaged"), "{kind}: {notes}");
    desk.run(&format!("evolve kind.toml --generations {total} --out unbroken"));
    desk.assert_same_run("night", "unbroken");
}

#[test]
fn a_run_killed_once_in_every_phase_resumes_to_the_same_bytes() {
    assert_survives_kills(KINDS[0], PHASES.len(), 100);
}

#[test]
#[ignore = "slow"]
fn every_kind_of_run_killed_in_every_phase_resumes_to_the_same_bytes() {
    for (seed, kind) in (0..).zip(KINDS) {
        assert_survives_kills(kind, 13, seed);
    }
}

#[test]
#[ignore = "slow"]
fn a_staged_run_that_is_killed_or_interrupted_at_each_change_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    desk.write("staged.toml", format!("{STAGED}record_genomes = true"));
    let summary = desk.json(&format!("evolve staged.toml --generations {STAGED_GENERATIONS} --out unbroken"));
    let stages = summary["stages"].as_array().unwrap().iter().skip(1);
    // The last generation of each stage, after which its champion is chosen.
    let changes = stages.map(|stage| stage["from_generation"].as_u64().unwrap() - 1);
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1);
    desk.run("evolve staged.toml --generations 1 --out night");
    for change in changes {
        for signal in ["KILL", "KILL", "KILL", "INT"] {
            desk.run(&format!("resume night --generations {}", change - 1));
            let mut invocation = Running::start(
                desk.command(&format!("resume night --generations {STAGED_GENERATIONS} --threads 1")),
            );
            while (generations(&desk) as u64) < change && invocation.is_alive() {
                yield_now();
            }
            sleep(Duration::from_micros(chance.random_range(0..4000)));
            if signal == "KILL" {
                invocation.kill()
            } else {
                invocation.end_with(signal)
            };
            let saved = desk
                .read_json("night/checkpoint.json")
                .pointer("/state/sides/0/state/generation")
                .unwrap()
                .as_u64();
            if saved >= Some(change) {
                break;
            }
        }
    }
    desk.run(&format!("resume night --generations {STAGED_GENERATIONS}"));
    desk.assert_same_run("night", "unbroken");
}

#[test]
#[ignore = "slow"]
fn a_league_that_is_killed_and_interrupted_over_several_rounds_resumes_to_the_same_bytes() {
    const GENERATIONS: usize = 120;
    let desk = Desk::new();
    desk.write("league.toml", crate::league::LEAGUE);
    desk.run(&format!("evolve league.toml --generations {GENERATIONS} --out unbroken"));
    desk.run("evolve league.toml --generations 1 --out night");
    let resume = format!("resume night --generations {GENERATIONS} --threads 1");
    // The steps are small enough that some stops fall at the end of a round.
    for (reached, signal) in (3..GENERATIONS).step_by(3).zip(["KILL", "INT"].iter().cycle()) {
        let mut invocation = Running::start(desk.command(&resume));
        while generations(&desk) < reached && invocation.is_alive() {
            yield_now();
        }
        if invocation.is_alive() {
            invocation.end_with(signal);
        }
    }
    desk.run(&resume);
    desk.assert_same_run("night", "unbroken");
}
