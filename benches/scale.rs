//! Whether a run's cost stays flat over 10,000 generations, and grows in step with its size.
//!
//! `cargo bench --bench scale [FILTER]` runs the rows whose names contain FILTER. It drives the program under `taskset`,
//! and reads its CPU time and memory from Linux's /proc. It exits with 1 if a ratio is above its bound.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitCode, Stdio};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Each kind of run, and its changes to [`EXPERIMENT`].
const KINDS: [(&str, &str); 6] = [
    ("ga", "search.algorithm=ga"),
    ("cmaes", "search.algorithm=cmaes"),
    ("nsga2", "search.algorithm=nsga2 evolve.fitness=lifespan,-meals"),
    ("map-elites", "search.algorithm=map-elites search.descriptors=meals,lock_rate"),
    ("random", "search.algorithm=random"),
    ("hall of fame", "search.algorithm=ga evolve.side=both search.opponents=2"),
];

/// Episodes are short, so that the search and the files weigh far more than in real use. Predators are slow, so that
/// episodes cost about the same whatever evolves.
const EXPERIMENT: &str = "world = 'savanna'
settings = { steps = 40, speed_fraction = 0.01 }
search = { generations = 1e9, curve_episodes = 1 }";

/// Each world's usual `steps`, a number of episodes, and a contest in which episodes last all of their steps.
const LASTING: [(&str, u32, u32, &str); 5] = [
    (
        "savanna",
        10_000,
        4,
        "--prey fasting.json --predator chaser --set speed_fraction=0.01 --set predator_sight=0",
    ),
    ("swarm", 250, 1000, "--prey aimless.json --predator center --set predators=0"),
    (
        "shoal",
        40_000,
        1,
        "--set prey=20 --set predators=2 --set side=1e5 --set prey_births=0 --set predator_births=0 \
         --set prey_lifespan=1e7 --set predator_lifespan=1e7 --set hunger_steps=1e7",
    ),
    ("reef", 1200, 200, "--set goal_radius=0 --set bite_radius=0 --set boundary=closed"),
    ("pack", 1200, 200, "--set scenario=formation"),
];

const FLAT: f64 = 1.2;
const TENFOLD: f64 = 11.0;
const ROUNDS: usize = 3;
/// Long enough to hold a checkpoint or two.
const ROUND: Duration = Duration::from_secs(2);

/// All runs share one core, so that whatever slows it slows them alike.
fn program(folder: &TempDir, arguments: &str) -> Command {
    let status = fs::read_to_string("/proc/self/status").expect("this benchmark needs Linux");
    let cores = status.split_once("Cpus_allowed_list:").unwrap().1;
    let first = cores.trim().split(|c: char| !c.is_ascii_digit()).next().unwrap();
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", first, env!("CARGO_BIN_EXE_redqueen")]);
    command.args(arguments.split_whitespace()).args(["--threads", "1"]);
    command.current_dir(folder).stderr(Stdio::null());
    command
}

/// A run that goes on until it is dropped.
struct Watched {
    child: Child,
    log: BufReader<File>,
    /// Lines of the log so far, of which the first is its header.
    lines: u64,
    _folder: TempDir,
}

impl Watched {
    fn start(changes: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("e.toml"), EXPERIMENT).unwrap();
        let arguments = format!("evolve e.toml --out run --set {}", changes.replace(' ', " --set "));
        let mut child = program(&folder, &arguments).stdout(Stdio::null()).spawn().unwrap();
        loop {
            if let Ok(log) = File::open(folder.path().join("run/generations.csv")) {
                return Self { child, log: BufReader::new(log), lines: 0, _folder: folder };
            }
            assert!(child.try_wait().unwrap().is_none(), "this failed: redqueen {arguments}");
            sleep(Duration::from_millis(1));
        }
    }

    /// Waits for a generation to end, and returns the latest that has.
    fn reach(&mut self, generation: u64) -> u64 {
        loop {
            let mut line = Vec::new();
            if self.log.read_until(b'\n', &mut line).unwrap() > 0 {
                self.lines += u64::from(line.ends_with(b"\n"));
            } else if self.lines > generation {
                return self.lines - 1;
            } else {
                assert!(self.child.try_wait().unwrap().is_none(), "the run has failed");
                sleep(Duration::from_micros(500));
            }
        }
    }

    /// CPU seconds for each generation, from the end of `first` until `is_done` with the latest.
    fn pace(&mut self, first: u64, is_done: impl Fn(u64) -> bool) -> f64 {
        let first = self.reach(first);
        let (before, mut latest) = (self.cpu_seconds(), first);
        while latest == first || !is_done(latest) {
            latest = self.reach(latest + 1);
        }
        (self.cpu_seconds() - before) / (latest - first) as f64
    }

    fn cpu_seconds(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap().map(Result::unwrap);
        threads
            .map(|thread| word(&fs::read_to_string(thread.path().join("schedstat")).unwrap(), 0) / 1e9)
            .sum()
    }

    /// Waits for the run to end. Linux forgets the peak as it does, so this keeps the last that it could read.
    fn peak_megabytes(self) -> f64 {
        let read = || {
            sleep(Duration::from_millis(1));
            let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
            Some(word(status.split_once("VmHWM:")?.1, 0) / 1024.0)
        };
        std::iter::from_fn(read).last().expect("the run has failed")
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn word(text: &str, place: usize) -> f64 {
    text.split_whitespace().nth(place).unwrap().parse().unwrap()
}

/// Does both at once, so that a busy spell of the machine falls on both.
fn together<T: Send>(first: impl FnOnce() -> T + Send, second: impl FnOnce() -> T) -> [T; 2] {
    scope(|threads| {
        let (first, second) = (threads.spawn(first), second());
        [first.join().unwrap(), second]
    })
}

/// The pair whose ratio is the median of the rounds'.
fn median_round(mut round: impl FnMut() -> [f64; 2]) -> [f64; 2] {
    let mut rounds = [(); ROUNDS].map(|()| round());
    rounds.sort_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    rounds[ROUNDS / 2]
}

/// Seconds for a generation in a run's second thousand and in its tenth, and the peak memory of runs that end after those.
fn ageing(kind: &str) -> [[f64; 2]; 2] {
    let changes = format!("{kind} search.episodes=1 steps=20");
    // A run ends a little after its timed generations, so that the timing leaves out its last pictures.
    let start = |first: u64| Watched::start(&format!("{changes} search.generations={}", first + 1300));
    let thousand =
        |mut run: Watched, first| (run.pace(first, |latest| latest >= first + 1000), run.peak_megabytes());
    let mut old = start(9000);
    old.reach(8000);
    let [young, old] = together(|| thousand(start(1000), 1000), || thousand(old, 9000));
    [[young.0, old.0], [young.1, old.1]]
}

/// Seconds for a generation, with `key` at `usual` and at ten times that.
fn growth(kind: &str, key: &str, usual: u32) -> [f64; 2] {
    median_round(|| {
        let end = Instant::now() + ROUND;
        let pace = |size: u32| {
            Watched::start(&format!("{kind} search.{key}={size}")).pace(1, |_| Instant::now() > end)
        };
        together(|| pace(usual), || pace(10 * usual))
    })
}

/// Seconds for an episode of the usual `steps`, and of ten times as many.
fn lengthening(world: &str, steps: u32, episodes: u32, contest: &str) -> [f64; 2] {
    /// Of the children that have ended, in the kernel's hundredths.
    fn cpu_seconds() -> f64 {
        let stat = fs::read_to_string("/proc/self/stat").unwrap();
        let fields = stat.rsplit_once(')').unwrap().1;
        (word(fields, 13) + word(fields, 14)) / 100.0
    }
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("fasting.json"), r#"{"genes": {"food": 0}}"#).unwrap();
    fs::write(folder.path().join("aimless.json"), r#"{"genes": {"target": 0}}"#).unwrap();
    let play = |steps: u32, episodes: u32| {
        let arguments = format!(
            "compare --world {world} {contest} --set steps={steps} --episodes {episodes} --format json"
        );
        let (before, output) = (cpu_seconds(), program(&folder, &arguments).output().unwrap());
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).expect(&arguments);
        (cpu_seconds() - before, result["cells"][0]["agent_steps"].as_f64().unwrap())
    };
    median_round(|| {
        // Short turns, so that both meet the same machine.
        let turns = [(); 4].map(|()| [play(steps, 10 * episodes), play(10 * steps, episodes)]);
        let [(_, short), (_, long)] = turns[0];
        assert!(
            long > 0.98 * short,
            "the long episodes of {world} end early: {long} agent-steps against {short}"
        );
        let seconds = |side: usize| turns.iter().map(|turn| turn[side].0).sum::<f64>() / turns.len() as f64;
        [seconds(0) / f64::from(10 * episodes), seconds(1) / f64::from(episodes)]
    })
}

fn main() -> ExitCode {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let wanted = |name: String| name.contains(&filter).then_some(name);
    let mut is_within = true;
    let mut show = |name: &str, [from, to]: [f64; 2], unit: &str, bound: f64| {
        let verdict = if to / from <= bound { "" } else { "  ABOVE THE BOUND" };
        println!("{name:<32} {from:>9.3} {to:>9.3} {unit}  × {:.2}{verdict}", to / from);
        is_within &= verdict.is_empty();
    };
    let milliseconds = |seconds: [f64; 2]| seconds.map(|seconds| 1000.0 * seconds);
    for (kind, changes) in KINDS {
        if let Some(name) = wanted(format!("generations/{kind}")) {
            let [seconds, memory] = ageing(changes);
            show(&name, milliseconds(seconds), "ms", FLAT);
            show(&name, memory, "MB", FLAT);
        }
        for (key, usual) in [("population", 32), ("population", 320), ("episodes", 4)] {
            if let Some(name) = wanted(format!("{key}-{usual}/{kind}")) {
                show(&name, milliseconds(growth(changes, key, usual)), "ms", TENFOLD);
            }
        }
    }
    for (world, steps, episodes, contest) in LASTING {
        if let Some(name) = wanted(format!("steps-{steps}/{world}")) {
            show(&name, milliseconds(lengthening(world, steps, episodes, contest)), "ms", TENFOLD);
        }
    }
    if is_within { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
