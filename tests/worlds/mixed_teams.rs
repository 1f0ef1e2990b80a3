//! Mixed teams, against the plain versions and against an independent implementation's figures.

use std::path::Path;

use redqueen::{Comparison, Evaluator, Policy, Settings, Side, Team, Tournament, World};

use crate::plain::{self, tuned};
use crate::support::{WIDEST_GAP, assert_same_mean, mean, metric_names, pairs};

const SMALL_SHOAL: &str = "prey=50 predators=5 side=1500 pace=4";

/// Reads `NAME GENE=VALUE ... + NAME ...`, in which `share=N` is a member's share.
pub fn team(world: &str, side: Side, text: &str) -> Team {
    let member = |text: &str| {
        let (name, changes) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let policy = tuned(world).spec().role(side).find(name, Path::new("")).unwrap();
        let change = |(policy, share): (Policy, f64), (key, value): (&str, &str)| match key {
            "share" => (policy, value.parse().unwrap()),
            gene => (policy.with_gene(gene, value.parse().unwrap()).unwrap(), share),
        };
        pairs(changes).fold((policy, 1.0), change)
    };
    Team::new(text.split('+').map(member)).unwrap()
}

fn play(world: &'static dyn World, [settings, prey, predators]: [&str; 3], episodes: usize) -> Tournament {
    let settings = pairs(settings)
        .fold(Settings::new(world), |settings, (name, value)| settings.with(name, value).unwrap());
    let [prey, predators] = [(Side::Prey, prey), (Side::Predator, predators)]
        .map(|(side, text)| vec![team(world.spec().name(), side, text)]);
    Comparison::of_teams(settings, prey, predators)
        .episodes(episodes)
        .run(&Evaluator::new(None).unwrap())
        .unwrap()
}

/// For each world, settings and members that differ in every kind of rule, with the episodes of a quick test.
const CASES: [(&dyn World, [&str; 3], usize); 5] = [
    (
        &plain::Savanna,
        [
            "steps=1000 mfi=600 predators=3 ratio=6",
            "evolved + unaware + proximity distract=9 sidestep=50 + altruistic + explode split=4 cruise=1",
            "png + center nearness=5 keep_target=0.3 + chaser chase=0.6 rest=0.8 center=1",
        ],
        40,
    ),
    (
        &plain::Swarm,
        [
            "prey=10 predators=10 obstacles=8",
            "baseline + split-evasive + jump explode=30 + avoid-spiral share=2",
            "cluster + png-signed + png avoid=0 separation=0.5",
        ],
        200,
    ),
    (
        &plain::Shoal,
        [
            "prey=20 predators=4 side=900 pace=8",
            "altruistic min_age=0.3 turn_range=20 + selfish flee_range=20 cohesion=0 + kin-altruistic flee=6",
            "nearest-hunter stalk=1 lead=1 + nearest-hunter youth_bias=3 hunt_wander=0.9 retarget=0.1",
        ],
        40,
    ),
    (
        &plain::Reef,
        [
            "prey=9 predators=3 steps=400",
            "evolved + sneaker forget=1 + heedless dodge=1 forest_avoid=1",
            "rusher + ambusher forget=1",
        ],
        100,
    ),
    (
        &plain::Pack,
        [
            "prey=9 steps=400",
            "evolved + bold forage_speed=0.5 + wary falloff=0",
            "flankers ring=1.6 + loners control=0.1 + literal",
        ],
        100,
    ),
];

fn assert_agrees(plain: &'static dyn World, case: [&str; 3], episodes: usize, gap: f64) {
    let [ours, theirs] = [tuned(plain.spec().name()), plain].map(|world| play(world, case, episodes));
    assert!(!ours.members.is_empty());
    for (ours, theirs) in ours.members.iter().zip(&theirs.members) {
        let what = format!("{case:?}: the outcome of the {} `{}`", ours.side, ours.member);
        assert_same_mean(&what, ours.outcome, theirs.outcome, gap);
        if let Some((ours, theirs)) = ours.lead.zip(theirs.lead) {
            assert_same_mean(&format!("{what} as a lead"), ours.estimate, theirs.estimate, gap);
        }
    }
    for name in metric_names(&ours.cells[0]) {
        let [ours, theirs] = [&ours, &theirs].map(|played| played.cells[0].metric(&name).unwrap());
        assert_same_mean(&format!("{case:?}: `{name}`"), ours, theirs, gap);
    }
}

#[test]
fn members_fare_as_in_the_plain_versions() {
    CASES.iter().for_each(|&(plain, case, episodes)| assert_agrees(plain, case, episodes, WIDEST_GAP));
}

#[test]
#[ignore = "slow"]
fn members_fare_as_in_the_plain_versions_over_many_episodes() {
    CASES.iter().for_each(|&(plain, case, episodes)| assert_agrees(plain, case, 15 * episodes, WIDEST_GAP));
    // Each version's calibration has an error of its own, as large as that of these episodes.
    let cautious = ["steps=1000 predators=3", "cautious + proximity + intention", "chaser"];
    assert_agrees(&plain::Savanna, cautious, 100, WIDEST_GAP * 2.0_f64.sqrt());
}

#[test]
fn a_team_of_twins_has_the_metrics_of_one_policy_and_its_outcomes_add_up() {
    for (plain, [settings, ..], _) in CASES {
        let world = tuned(plain.spec().name());
        let twins = "evolved-neural + evolved-neural";
        // Every number of agents is even, so the halves are equal.
        let settings = format!("{settings} prey=10 predators=4 ratio=3 betas=3");
        let known = pairs(&settings).filter(|(name, _)| Settings::new(world).get(name).is_some());
        let settings = Vec::from_iter(known.map(|(name, value)| format!("{name}={value}"))).join(" ");
        let [alone, mixed] = ["evolved-neural", twins].map(|team| play(world, [&settings, team, team], 8));
        let metrics = |played: &Tournament| serde_json::to_value(&played.cells[0]).unwrap()["metrics"].take();
        assert_eq!(metrics(&mixed), metrics(&alone));

        let [prey, predators] = [0, 2].map(|first| {
            mixed.members[first..][..2].iter().map(|half| half.outcome.mean.unwrap() / 2.0).sum::<f64>()
        });
        let metric = |name| mean(&alone.cells[0], name);
        let expected = match world.spec().name() {
            "savanna" => [metric("lifespan"), metric("kills") * 12.0 / 4.0],
            "swarm" => [metric("success"), metric("caught") * 10.0 / 4.0],
            "shoal" => [metric("prey_total") / 10.0 - 1.0, metric("predator_total") / 4.0 - 1.0],
            _ => [metric("prey_fitness"), metric("capture_rate") * 10.0 / 4.0],
        };
        assert!(
            (prey - expected[0]).abs() < 1e-9 && (predators - expected[1]).abs() < 1e-9,
            "{prey} and {predators}, not {expected:?}"
        );
    }
}

/// From another program, which was written from the same papers. Each outcome is a mean with its standard error.
#[test]
#[ignore = "slow"]
fn outcomes_are_within_four_standard_errors_of_an_independent_implementation() {
    let savanna = ("savanna", "", "chaser", 200);
    let shoal = ("shoal", SMALL_SHOAL, "nearest-hunter", 600);
    for ((world, settings, predators, episodes), prey, figures) in [
        (savanna, "evolved share=4 + evolved appetite=1", [(4677.0, 49.0), (5682.0, 79.0)]),
        (savanna, "intention share=4 + evolved", [(4201.0, 42.0), (4050.0, 96.0)]),
        (savanna, "intention + evolved", [(4562.0, 54.0), (4357.0, 62.0)]),
        (savanna, "evolved share=4 + intention", [(5061.0, 50.0), (5069.0, 97.0)]),
        (savanna, "altruistic share=4 + intention", [(2578.0, 38.0), (4359.0, 97.0)]),
        (savanna, "intention + proximity", [(3933.0, 68.0), (975.0, 21.0)]),
        (shoal, "altruistic share=4 + selfish", [(1.527, 0.008), (2.522, 0.013)]),
        (shoal, "selfish share=4 + altruistic", [(1.705, 0.005), (0.269, 0.009)]),
        (shoal, "evolved share=4 + evolved altruism=0", [(2.659, 0.014), (2.705, 0.021)]),
    ] {
        for (member, (theirs, error)) in
            play(tuned(world), [settings, prey, predators], episodes).members.iter().zip(figures)
        {
            let (ours, error) =
                (member.outcome.mean.unwrap(), libm::hypot(member.outcome.se.unwrap(), error));
            println!("{prey}: {ours:.5} against {theirs}, {:+.1} standard errors", (ours - theirs) / error);
            assert!(
                (ours - theirs).abs() <= 4.0 * error,
                "`{}` in {prey}: {ours}, not {theirs} ± {error}",
                member.member
            );
        }
    }
}
