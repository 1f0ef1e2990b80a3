//! Whatever is done to a file or a flag, the program works or refuses. It never panics.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::Command;

use redqueen::{Comparison, ErrorKind, Evaluator, Experiment, Registry, Result, Run, Settings, Side};
use serde_json::{Value, json};

use crate::mangler::manglers;
use crate::support::{Desk, texts};

const TINY: &str = "world = 'swarm'
settings = { steps = 40, obstacles = 3 }
search.population = 4
search.generations = 2
search.episodes = 1
search.shortlist = 2
search.curve_episodes = 2
search.validation_episodes = 2
search.test_episodes = 2
";

/// What each kind of run adds to [`TINY`].
const KINDS: [&str; 7] = [
    "search.algorithm = 'ga'",
    "search.algorithm = 'random'",
    "search.algorithm = 'cmaes'",
    "search.algorithm = 'cmaes'\nsearch.covariance = 'diagonal'\nevolve = { controller = 'neural', hidden = [1] }",
    "search.algorithm = 'nsga2'\nevolve.fitness = ['success', '-duration']",
    "search.algorithm = 'map-elites'\nsearch.descriptors = ['duration', 'caught']",
    "evolve.side = 'both'\nevolve.across = [{ prey = 2 }, { prey = 3 }]\nsearch.hall_of_fame = 2",
];

/// What came of a test's cases.
#[derive(Default)]
struct Tally {
    accepted: usize,
    refused: usize,
    faults: Vec<String>,
}

impl Tally {
    fn call(&mut self, case: &[u8], work: impl FnOnce() -> Result<()>) {
        let case = String::from_utf8_lossy(case);
        match catch_unwind(AssertUnwindSafe(work)) {
            Ok(Ok(())) => self.accepted += 1,
            Ok(Err(error)) if error.kind() == ErrorKind::Input => self.refused += 1,
            Ok(Err(error)) => self.faults.push(format!("{error} on {case}")),
            Err(_) => self.faults.push(format!("a panic on {case}")),
        }
    }

    fn spawn(&mut self, case: &[u8], command: &mut Command) {
        let output = command.output().unwrap();
        match (output.status.code(), texts(&output).1) {
            (Some(0), _) => self.accepted += 1,
            (Some(1 | 2), told) if told.contains("error: ") => self.refused += 1,
            (_, told) => {
                self.faults.push(format!("{command:?}: {told} on {}", String::from_utf8_lossy(case)))
            }
        }
    }

    /// Damage that is always refused, or never, tests little.
    fn assert_sound(self) {
        assert!(self.faults.is_empty(), "{} faults:\n{}", self.faults.len(), self.faults.join("\n"));
        assert!(
            self.accepted > 0 && self.refused > 0,
            "{} accepted, {} refused",
            self.accepted,
            self.refused
        );
    }
}

fn evolve(desk: &Desk, kind: usize) -> String {
    let experiment = Experiment::parse(&format!("{TINY}{}", KINDS[kind]), &Registry::default()).unwrap();
    let name = format!("kind-{kind}");
    Run::create(experiment, &desk.path(&name)).unwrap().finish(&Evaluator::new(Some(1)).unwrap()).unwrap();
    name
}

/// Copies a run's files, with one more generation left to play.
fn reopen(desk: &Desk, run: &str, copy: &str) {
    let _ = fs::remove_dir_all(desk.path(copy));
    for file in fs::read_dir(desk.path(run)).unwrap().flatten().filter(|file| file.path().is_file()) {
        desk.write(&format!("{copy}/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    let experiment = format!("{copy}/experiment.toml");
    desk.write(&experiment, desk.read(&experiment).replace("generations = 2", "generations = 3"));
}

#[test]
#[ignore = "slow"]
fn a_mangled_experiment_is_read_or_refused() {
    let (desk, mut tally) = (Desk::new(), Tally::default());
    let clean = KINDS.map(|kind| format!("{TINY}{kind}"));
    for mut mangler in manglers(1000) {
        let text = mangler.pick(&clean);
        let bytes = mangler.text(text);
        desk.write("e.toml", &bytes);
        tally.call(&bytes, || Experiment::read(&desk.path("e.toml"), &Registry::default()).map(drop));
    }
    tally.assert_sound();
}

#[test]
fn a_mangled_policy_is_played_or_refused() {
    let (desk, mut tally) = (Desk::new(), Tally::default());
    let clean = [0, 3].map(|kind| desk.read_json(&format!("{}/champion.json", evolve(&desk, kind))));
    let (world, evaluator) = (Registry::default().find("swarm").unwrap(), Evaluator::new(Some(1)).unwrap());
    for mut mangler in manglers(500) {
        let mut policy = mangler.pick(&clean).clone();
        let text = mangler.text(&format!("{policy:#}"));
        mangler.json(&mut policy);
        for bytes in [text, policy.to_string().into_bytes()] {
            desk.write("p.json", &bytes);
            tally.call(&bytes, || {
                let prey = world.spec().role(Side::Prey).find("p.json", &desk.path(""))?;
                let predator = world.spec().role(Side::Predator).preset("png")?;
                let settings = Settings::new(world).with("steps", 20)?;
                Comparison::new(settings, vec![prey], vec![predator]).episodes(1).run(&evaluator).map(drop)
            });
        }
    }
    tally.assert_sound();
}

#[test]
#[ignore = "slow"]
fn a_mangled_checkpoint_is_resumed_or_refused_even_under_a_true_checksum() {
    let (desk, mut tally) = (Desk::new(), Tally::default());
    let (runs, evaluator) =
        (Vec::from_iter((0..KINDS.len()).map(|kind| evolve(&desk, kind))), Evaluator::new(Some(1)).unwrap());
    for mut mangler in manglers(120) {
        reopen(&desk, mangler.pick(&runs).as_str(), "copy");
        let mut state = desk.read_json("copy/checkpoint.json")["state"].take();
        let part =
            *mangler.pick(&["", "/sides", "/sides/0/state", "/sides/0/optimiser", "/sides/0/optimiser"]);
        mangler.json(state.pointer_mut(part).unwrap());
        let file =
            json!({"format": 2, "crc32": crc32fast::hash(state.to_string().as_bytes()), "state": state});
        let bytes = if part.is_empty() && *mangler.pick(&[true, false]) {
            mangler.text(&file.to_string())
        } else {
            file.to_string().into_bytes()
        };
        desk.write("copy/checkpoint.json", &bytes);
        let _ = fs::remove_file(desk.path("copy/checkpoint.previous.json"));
        tally.call(&bytes, || {
            Run::open(&desk.path("copy"), &Registry::default())?.finish(&evaluator).map(drop)
        });
    }
    tally.assert_sound();
}

#[test]
#[ignore = "slow"]
fn a_run_with_any_other_file_mangled_is_shown_and_resumed_or_refused() {
    let (desk, mut tally) = (Desk::new(), Tally::default());
    let runs = [3, 4, 5, 6].map(|kind| evolve(&desk, kind));
    for mut mangler in manglers(10) {
        reopen(&desk, mangler.pick(&runs).as_str(), "copy");
        let is_read = |path: &Path| {
            path.extension().is_some_and(|kind| ["json", "jsonl", "csv"].iter().any(|read| kind == *read))
        };
        let mut files: Vec<_> =
            fs::read_dir(desk.path("copy")).unwrap().flatten().map(|file| file.path()).collect();
        files.retain(|path| is_read(path) && !path.to_string_lossy().contains("checkpoint."));
        files.sort();
        let path = mangler.pick(&files);
        let text = fs::read_to_string(path).unwrap();
        let bytes = match serde_json::from_str::<Value>(&text) {
            Ok(mut value) => {
                mangler.json(&mut value);
                value.to_string().into_bytes()
            }
            Err(_) => mangler.text(&text),
        };
        fs::write(path, &bytes).unwrap();
        let command = *mangler.pick(&[
            "report copy",
            "report copy",
            "plot copy",
            "resume copy",
            "resume copy --generations 2",
        ]);
        tally.spawn(
            &[path.as_os_str().as_encoded_bytes(), b": ", &bytes].concat(),
            &mut desk.command(command),
        );
    }
    tally.assert_sound();
}

#[test]
#[ignore = "slow"]
fn a_mangled_duration_range_or_assignment_is_read_or_refused() {
    let desk = Desk::new();
    // Each command has a later fault, so that none goes on to play.
    let flags = [
        (
            "resume gone",
            "--for",
            "no such folder",
            &["1h30m", "1.5 hours", "9s 1000ms", "18446744073709551615s 1000ms"][..],
        ),
        (
            "sweep --world swarm --out small.toml",
            "--vary",
            "is a file",
            &["prey_sight=0.1..2:0.1", "prey.jump=[1, 2..=3]"],
        ),
        (
            "evolve small.toml --out small.toml",
            "--set",
            "is a file",
            &["evolve.across=[{ratio=2, mfi=9}]", "evolve.against='png', \"center\"", "seed=1"],
        ),
    ];
    for (command, flag, later_fault, clean) in flags {
        let mut read = 0;
        for mut mangler in manglers(50) {
            let value = *mangler.pick(clean);
            let value = String::from_utf8_lossy(&mangler.text(value)).replace('\0', "");
            let output = desk.command(command).arg(format!("{flag}={value}")).output().unwrap();
            assert_eq!(output.status.code(), Some(2), "{flag} {value:?}: {}", texts(&output).1);
            read += usize::from(texts(&output).1.contains(later_fault));
        }
        assert!(read > 0, "{flag} took none");
    }
}
