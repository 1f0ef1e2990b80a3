//! How busy the default search and a league would keep 64 cores, in their first generations and through a night.
//!
//! `cargo bench --bench cores [WORLD]` runs each search with episodes of one step. That gives the episodes of a generation,
//! and the time that the main thread takes to breed and log it, during which no core counts as busy. It then times whole
//! episodes on one thread, and deals a generation of them to 64 imagined cores by the rule in `src/eval/work.rs`.
//! It is a model: it leaves out waking the threads, and their contention for memory. It needs Linux.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use redqueen::{Comparison, Episode, Evaluator, Experiment, Outcome, Policy, Registry, Result, Run};
use redqueen::{Settings, Side, Spec, World};

const CORES: usize = 64;
/// Those whose episodes are timed.
const GENOMES: usize = 64;
const EPISODES: usize = 8;
/// Those of `src/eval/work.rs`.
const JOB_FRACTION: usize = 8;
const LONGEST_JOB: usize = 64;
const JOBS_A_CORE: usize = 4;
/// In these worlds a job of so many episodes or more plays them side by side.
const SIDE_BY_SIDE: [&str; 3] = ["swarm", "reef", "pack"];
const LANES: usize = 16;
/// A generation grows up to these limits of `src/run/evolve/cost.rs`, and spends most of a night on 64 cores there.
const MOST_AGENT_STEPS: f64 = 5e8;
const MOST_EPISODES: f64 = 1e5;
/// The cases that a genome of a league plays for each of its episodes.
const DRAWS: usize = 4;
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

/// Evolves with episodes of one step. Gives the seconds of CPU that this thread spent, and the episodes, of which it plays none.
fn evolve(world: &str, keys: &str, folder: &Path, evaluator: &Evaluator) -> Result<[f64; 2]> {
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
    let text = format!("world = '{world}'\nsettings.steps = 1\nsearch.test_episodes = 2\n{keys}");
    let (run, before) = (Run::create(Experiment::parse(&text, &Registry::default())?, folder)?, busy());
    let summary = serde_json::to_value(run.finish(evaluator)?).unwrap();
    let counts =
        [&summary, &summary["predator"]].map(|side| [&side["training_episodes"], &side["curve_episodes"]]);
    Ok([busy() - before, counts.as_flattened().iter().filter_map(|count| count.as_f64()).sum()])
}

/// The same for one generation of a search of a network, as the difference between a longer run and a shorter one.
fn generation(world: &str, keys: &str, generations: [u32; 2], evaluator: &Evaluator) -> Result<[f64; 2]> {
    let run = |generations| {
        let keys = format!(
            "{keys}\nevolve.controller = 'neural'\nevolve.hidden = [16]\nsearch.generations = {generations}"
        );
        evolve(world, &keys, &tempfile::tempdir().unwrap().path().join("run"), evaluator)
    };
    let [short, long] = [run(generations[0])?, run(generations[1])?];
    Ok([0, 1].map(|place| (long[place] - short[place]) / f64::from(generations[1] - generations[0])))
}

/// Genomes from all over the space, whose episodes differ in length as much as a first generation's do.
fn scattered(world: &'static dyn World, desk: &Path, evaluator: &Evaluator) -> Result<Vec<Policy>> {
    let search = format!(
        "search.algorithm = 'random'\nsearch.population = 2\nsearch.episodes = 1\nsearch.generations = {GENOMES}"
    );
    evolve(world.spec().name(), &search, &desk.join("random"), evaluator)?;
    let policy = |line: &str| {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        fs::write(desk.join("genome.json"), line["policy"].to_string()).unwrap();
        world.spec().role(Side::Prey).find("genome.json", desk)
    };
    fs::read_to_string(desk.join("random/best.jsonl")).unwrap().lines().map(policy).collect()
}

/// The seconds of each job, for so many `episodes` that play alone and take these `times` in turn.
fn jobs_alone(times: &[f64], mut episodes: usize) -> Vec<f64> {
    let (mut times, mut jobs) = (times.iter().cycle(), Vec::new());
    while episodes > 0 {
        let size = (episodes / (CORES * JOB_FRACTION)).clamp(1, LONGEST_JOB);
        jobs.push(times.by_ref().take(size).sum());
        episodes -= size;
    }
    jobs
}

/// The time at which the last core finishes.
fn makespan(jobs: &[f64]) -> f64 {
    let mut free_at = [0.0_f64; CORES];
    for job in jobs {
        *free_at.iter_mut().min_by(|a, b| a.total_cmp(b)).unwrap() += job;
    }
    free_at.into_iter().fold(0.0, f64::max)
}

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let evaluator = Evaluator::new(Some(1))?;
    println!("world    search  when    episodes  playing ms  main thread ms  busy");
    for world in Registry::default().worlds().filter(|world| world.spec().name().contains(&filter)) {
        let (name, desk) = (world.spec().name(), tempfile::tempdir().unwrap());
        let genomes = scattered(world, desk.path(), &evaluator)?;
        // Gives the seconds, and the agent-steps of an episode.
        let play = |world: &'static dyn World, genomes: &[Policy], episodes: usize| -> Result<_> {
            let mut changes = SMALL_SHOAL.iter().filter(|_| name == "shoal");
            let settings =
                changes.try_fold(Settings::new(world), |all, (name, value)| all.with(name, value))?;
            let opponent = Vec::from_iter(world.spec().role(Side::Predator).presets().take(1));
            let began = Instant::now();
            let cells = Comparison::new(settings, genomes.to_vec(), opponent)
                .episodes(episodes)
                .run(&evaluator)?
                .cells;
            let agent_steps: u64 = cells.iter().map(|cell| cell.agent_steps).sum();
            Ok((began.elapsed().as_secs_f64(), agent_steps as f64 / (genomes.len() * episodes) as f64))
        };
        let timed: &Timed = Box::leak(Box::new(Timed(world, Mutex::default())));
        let most = (MOST_AGENT_STEPS / play(timed, &genomes, EPISODES)?.1).min(MOST_EPISODES) as usize;
        let times = timed.1.lock().unwrap();

        for (search, side, draws) in [("default", "prey", 1), ("league", "both", DRAWS)] {
            let population = (most / draws / 2).min(1024);
            let night =
                format!("search.population = {population}\nsearch.episodes = {}", most / draws / population);
            for (when, sizes, generations) in [("first", "", [5, 55]), ("night", &night, [3, 9])] {
                let keys = format!("evolve.side = '{side}'\n{sizes}");
                let [serial, episodes] = generation(name, &keys, generations, &evaluator)?;
                let size = episodes as usize / (CORES * JOBS_A_CORE);
                let jobs = if SIDE_BY_SIDE.contains(&name) && size >= LANES {
                    let sample = genomes.chunks(4).map(|genomes| Ok(play(world, genomes, size / 4)?.0));
                    Vec::from_iter(
                        sample.collect::<Result<Vec<f64>>>()?.into_iter().cycle().take(CORES * JOBS_A_CORE),
                    )
                } else {
                    jobs_alone(&times, episodes as usize)
                };
                let busy = 100.0 * jobs.iter().sum::<f64>() / CORES as f64 / (makespan(&jobs) + serial);
                let [playing, serial] = [makespan(&jobs), serial].map(|seconds| seconds * 1e3);
                println!("{name:9}{search:8}{when:6}{episodes:10.0}{playing:12.2}{serial:16.2}{busy:5.0}%");
            }
        }
    }
    Ok(())
}
