//! `--for`, on a clock that only episodes move.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::run::Run;
use crate::error::Result;
use crate::eval::Evaluator;
use crate::policy::{Gene, Preset, Species};
use crate::run::evolve::generation_loop::Turn;
use crate::run::experiment::{End, Experiment};
use crate::world::{Episode, Metric, Outcome, Registry, Setting, Spec, World};

static MILLISECONDS: AtomicU64 = AtomicU64::new(0);

fn now() -> Instant {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    *START + Duration::from_millis(MILLISECONDS.load(Ordering::Relaxed))
}

/// Fitter prey live longer, so an episode takes from one second to two as evolution goes on.
struct Slow;

impl World for Slow {
    fn spec(&self) -> &'static Spec {
        const SIDE: Species =
            Species::new(&[Gene::linear("x", 0.0, 0.0, 1.0)], &[Preset::new("zero", &[])], "x");
        const SETTINGS: &[Setting] = &[];
        static SPEC: Spec =
            Spec::new("slow", SETTINGS, SIDE, SIDE, &[Metric::new("x", ""), Metric::new("y", "")]);
        &SPEC
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let x = episode.prey().genes()[0];
        MILLISECONDS.fetch_add(1000 + (1000.0 * x) as u64, Ordering::Relaxed);
        Ok(Outcome::new([Some(x), Some(x * x)], 1))
    }
}

#[test]
fn a_run_uses_most_of_its_time_and_ends_within_it() {
    let registry = Registry::default().with(&Slow).unwrap();
    let mut evaluator = Evaluator::new(Some(1)).unwrap();
    evaluator.now = now;
    for (keys, minutes, is_test_whole) in [
        ("", 480, true),
        ("", 90, true),
        ("", 30, false),
        ("evolve.side = 'both'", 480, true),
        ("search = { algorithm = 'nsga2', population = 64 }\nevolve.fitness = ['x', '-y']", 120, false),
    ] {
        let experiment = Experiment::parse(&format!("world = 'slow'\n{keys}"), &registry).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let limit = Duration::from_secs(60 * minutes);
        let began = now();
        let mut run = Run::create(experiment, folder.path()).unwrap();
        let summary = run
            .play(
                Turn { end: End::default(), deadline: Some(began + limit), is_timed: true },
                &evaluator,
                &|_| (),
            )
            .unwrap();
        let share = (now() - began).div_duration_f64(limit);
        assert!((0.7..=1.0).contains(&share), "{keys} for {minutes} min took {share} of it");
        assert!(summary.generations > 1, "{keys} for {minutes} min");
        assert!(!is_test_whole || summary.fewest_test_episodes() == 400, "{keys} for {minutes} min");
    }
}
