//! A step allocates nothing.
//!
//! The counts are those of the whole process, so this binary holds one test.

use std::alloc::System;

use redqueen::{Comparison, Evaluator, Registry, Settings, Side};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The allocations and reallocations of a comparison. It takes the least of a few runs, because the first
/// fills caches and the pool's queue allocates now and then.
fn count(comparison: &Comparison, evaluator: &Evaluator) -> (usize, usize) {
    let once = |_| {
        let region = Region::new(ALLOCATOR);
        comparison.run(evaluator).unwrap();
        let change = region.change();
        (change.allocations, change.reallocations)
    };
    (0..3).map(once).min().unwrap()
}

#[test]
fn a_long_episode_allocates_as_often_as_one_of_a_single_step() {
    let evaluator = Evaluator::new(Some(1)).unwrap();
    assert_steps_allocate_nothing("savanna", &[("mfi", 1000)], 2, &evaluator);
    assert_steps_allocate_nothing("swarm", &[("obstacles", 10)], 2, &evaluator);
    let brisk = [("prey", 40), ("hunger_steps", 1000), ("prey_maturity", 600), ("predator_maturity", 1500)];
    assert_steps_allocate_nothing("shoal", &brisk, 2, &evaluator);
    assert_steps_allocate_nothing("pack", &[("betas", 8)], 2, &evaluator);
    assert_steps_allocate_nothing("reef", &[("predators", 2), ("prey", 20)], 2, &evaluator);
    // So many play side by side.
    assert_steps_allocate_nothing("swarm", &[("obstacles", 10)], 20, &evaluator);
    assert_steps_allocate_nothing("pack", &[], 20, &evaluator);
    assert_steps_allocate_nothing("reef", &[], 20, &evaluator);
}

fn assert_steps_allocate_nothing(
    world: &str,
    changes: &[(&str, u32)],
    episodes: usize,
    evaluator: &Evaluator,
) {
    let world = Registry::default().find(world).unwrap();
    let settings =
        changes.iter().fold(Settings::new(world), |all, (name, value)| all.with(name, value).unwrap());
    let predators: Vec<_> = world.spec().role(Side::Predator).presets().collect();
    let role = world.spec().role(Side::Prey);
    let neural =
        (world.spec().name() == "savanna").then(|| role.find("evolved-neural", "".as_ref()).unwrap());
    let rules = (world.spec().name() == "swarm")
        .then(|| role.find("examples/rules/swerve.toml", "".as_ref()).unwrap());
    for (prey, predator) in role.presets().chain(neural).chain(rules).zip(predators.iter().cycle()) {
        let [short, long] = [1, 2000].map(|steps| {
            let settings = settings.clone().with("steps", steps).unwrap();
            count(
                &Comparison::new(settings, vec![prey.clone()], vec![predator.clone()]).episodes(episodes),
                evaluator,
            )
        });
        assert!(short.0 > 0, "the allocator is not counting");
        if prey.senses() == "cautious" {
            // Before the first step it lists the recorded lock lengths, of which long episodes have more.
            assert!(long.0 <= short.0 + 2 && long.1 <= short.1 + 20, "cautious: {short:?} and {long:?}");
        } else {
            assert_eq!(short, long, "{} against {}", prey.name(), predator.name());
        }
    }
}
