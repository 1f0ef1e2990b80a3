//! How busy a generation of 256 genomes × 32 episodes would keep 64 cores.
//!
//! `cargo bench --bench cores [WORLD]` times every episode of such a generation on one thread, and then deals them out
//! to 64 imagined cores by the rule in `src/eval/work.rs`. While the main thread breeds and logs, no core counts as
//! busy. It is a model: it leaves out waking the threads, and their contention for memory. It needs Linux.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use redqueen::{Comparison, Episode, Evaluator, Experiment, Outcome, Policy, Registry, Result, Run};
use redqueen::{Settings, Side, Spec, World};

const CORES: usize = 64;
const GENOMES: usize = 256;
const EPISODES: usize = 32;
/// Those of `src/eval/work.rs`.
const JOB_FRACTION: usize = 8;
const LONGEST_JOB: usize = 64;
/// In these worlds a job is the episodes of one genome, which play side by side.
const SIDE_BY_SIDE: [&str; 2] = ["reef", "pack"];
const SMALL_SHOAL: &[(&str, u32)] = &[("prey", 50), ("predators", 5), ("side", 1500), ("pace", 4)];

/// A world that notes how many seconds each of its episodes takes.
struct Timed(&'static dyn World, Mutex<Vec<f64>>);

impl World for Timed {
    fn spec(&self) -> &'static Spec {
        self.0.spec()
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let began = Instant::now();
        self.0.play(episode).inspect(|_| self.1.lock().unwrap().push(began.elapsed().as_secs_f64()))
    }
}

/// Evolves with episodes of one step, and returns the seconds of CPU that this thread spent. It plays none of them.
fn evolve(world: &str, search: &str, folder: &Path, evaluator: &Evaluator) -> Result<f64> {
    let busy = || {
        let counters =
            fs::read_to_string("/proc/thread-self/schedstat").expect("Linux counts a thread's time");
        counters
            .split(' ')
            .next()
            .and_then(|first| first.parse::<f64>().ok())
            .expect("nanoseconds come first")
            / 1e9
    };
    let text = format!("world = '{world}'\n[settings]\nsteps = 1\n[search]\ntest_episodes = 2\n{search}");
    let (run, before) = (Run::create(Experiment::parse(&text, &Registry::default())?, folder)?, busy());
    run.finish(evaluator)?;
    Ok(busy() - before)
}

/// Genomes from all over the space, whose episodes differ in length as much as a first generation's do.
fn scattered(world: &'static dyn World, desk: &Path, evaluator: &Evaluator) -> Result<Vec<Policy>> {
    let search = format!("algorithm = 'random'\npopulation = 2\nepisodes = 1\ngenerations = {GENOMES}");
    evolve(world.spec().name(), &search, &desk.join("random"), evaluator)?;
    let policy = |line: &str| {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        fs::write(desk.join("genome.json"), line["policy"].to_string()).unwrap();
        world.spec().role(Side::Prey).find("genome.json", desk)
    };
    fs::read_to_string(desk.join("random/best.jsonl")).unwrap().lines().map(policy).collect()
}

/// The time at which the last core finishes.
fn makespan(mut waiting: &[f64]) -> f64 {
    let mut free_at = [0.0_f64; CORES];
    while !waiting.is_empty() {
        let job;
        (job, waiting) = waiting.split_at((waiting.len() / (CORES * JOB_FRACTION)).clamp(1, LONGEST_JOB));
        *free_at.iter_mut().min_by(|a, b| a.total_cmp(b)).unwrap() += job.iter().sum::<f64>();
    }
    free_at.into_iter().fold(0.0, f64::max)
}

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let evaluator = Evaluator::new(Some(1))?;
    println!("world     mean ms  longest ms  serial ms  busy in the batch  busy in the generation");
    for world in Registry::default().worlds().filter(|world| world.spec().name().contains(&filter)) {
        let (name, desk) = (world.spec().name(), tempfile::tempdir().unwrap());
        let cpu = |generations: u32| {
            let search =
                format!("population = {GENOMES}\nepisodes = {EPISODES}\ngenerations = {generations}");
            evolve(name, &search, &desk.path().join(generations.to_string()), &evaluator)
        };
        let serial = (cpu(55)? - cpu(5)?) / 50.0;

        let timed: &Timed = Box::leak(Box::new(Timed(world, Mutex::default())));
        let mut changes = SMALL_SHOAL.iter().filter(|_| name == "shoal");
        let settings = changes.try_fold(Settings::new(timed), |all, (name, value)| all.with(name, value))?;
        let genomes = scattered(world, desk.path(), &evaluator)?;
        let play = |settings: Settings, genomes: &[Policy]| {
            let (opponent, began) = (
                vec![world.spec().role(Side::Predator).presets().next().expect("every side has one")],
                Instant::now(),
            );
            Comparison::new(settings, genomes.to_vec(), opponent).episodes(EPISODES).run(&evaluator)?;
            Ok(began.elapsed().as_secs_f64())
        };
        play(settings, &genomes)?;

        let times = timed.1.lock().unwrap();
        let (mut share, mut batch) = (times.iter().sum::<f64>() / CORES as f64, makespan(&times));
        if SIDE_BY_SIDE.contains(&name) {
            let jobs = genomes.chunks(1).map(|genomes| play(Settings::new(world), genomes));
            let jobs = jobs.collect::<Result<Vec<f64>>>()?;
            (share, batch) = (jobs.iter().sum::<f64>() / CORES as f64, makespan(&jobs));
        }
        let (mean, longest) =
            (share * CORES as f64 / times.len() as f64, times.iter().copied().fold(0.0, f64::max));
        // The winner's episodes for the validation curve follow, all at once.
        let generation = batch + longest + serial;
        let [mean, longest, serial] = [mean, longest, serial].map(|seconds| seconds * 1e3);
        let [in_batch, in_generation] = [batch, generation].map(|seconds| 100.0 * share / seconds);
        println!("{name:8}{mean:9.3}{longest:12.3}{serial:11.3}{in_batch:18.1}%{in_generation:23.1}%");
    }
    Ok(())
}
