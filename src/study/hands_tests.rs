//! A league and an audit in rock-paper-scissors, whose answers are known. It is an outside world that declares no ranges.

use std::path::Path;

use super::audit::{Audit, Exploiters};
use super::lineup::Lineup;
use super::partial;
use crate::run::store::league::Course;
use crate::{
    Episode, Evaluator, Experiment, Gene, Metric, Outcome, Policy, Preset, Registry, Result, Run, Setting,
    Settings, Side, Spec, Species, Team, World,
};

/// A policy shows the hand whose gene is largest. Each hand beats the one before it.
const GENES: &[Gene] = &[
    Gene::linear("rock", 0.6, 0.0, 1.0),
    Gene::linear("paper", 0.5, 0.0, 1.0),
    Gene::linear("scissors", 0.5, 0.0, 1.0),
];
const ROCK: &[Preset] = &[Preset::new("rock", &[])];

static SPEC: Spec = Spec::new(
    "hands",
    &[Setting::real("stake", 1.0, 0.0, 9.0)],
    Species::new(GENES, ROCK, "won"),
    Species::new(GENES, ROCK, "-won"),
    &[Metric::new("won", "")],
);

struct Hands;

fn hand(policy: &Policy) -> usize {
    (0..3).max_by(|&a, &b| policy.genes()[a].total_cmp(&policy.genes()[b])).unwrap()
}

impl World for Hands {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let won = [0.0, 1.0, -1.0][(3 + hand(episode.prey()) - hand(episode.predator())) % 3];
        Ok(Outcome::new([Some(won * episode.settings().values()[0])], 2))
    }
}

#[test]
fn a_league_finds_the_even_mixture_and_no_single_safe_champion() {
    let text = "world = 'hands'\nevolve.side = 'both'\nsearch.max_episodes = 300000";
    let experiment = Experiment::parse(text, &Registry::including(&Hands)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let summary =
        Run::create(experiment, folder.path()).unwrap().finish(&Evaluator::new(Some(1)).unwrap()).unwrap();
    for own in summary.sides() {
        let league = own.league.as_ref().unwrap();
        assert!(
            league.worst_case.fitness.mean == Some(-1.0)
                && league.guarantee.abs() < 1e-5
                && league.is_mixture_safer
        );
        assert!([Course::Cycles, Course::Level].contains(&league.race.course));
        let mixture = SPEC.role(own.side).find(&format!("mixture-{}.json", own.side), folder.path()).unwrap();
        let mut totals = [0.0; 3];
        mixture.alternatives().for_each(|(member, share)| totals[hand(member)] += share);
        assert!(totals.iter().all(|total| (total - 1.0 / 3.0).abs() < 1e-5), "{totals:?}");
    }
}

#[test]
fn a_world_without_ranges_is_audited_over_opponents_alone() {
    let showing = |side, hand: &str| {
        Team::from(
            SPEC.role(side).find("rock", Path::new("")).unwrap().with_gene(hand, 1.0).unwrap().named(hand),
        )
    };
    let opponents = ["rock", "paper", "scissors"].map(|hand| showing(Side::Predator, hand)).to_vec();
    let audit = Audit {
        lineup: Lineup::new(Settings::new(&Hands), vec![showing(Side::Prey, "paper")], opponents),
        side: Side::Prey,
        objective: SPEC.fitness(Side::Prey).unwrap(),
        episodes: 10,
        seed: 1,
        exploiters: Exploiters { count: 1, episodes: Some(500) },
        runs: vec![None],
    };
    let (partial, _folder) = partial::temporary();
    let result = audit.run(&Evaluator::new(Some(1)).unwrap(), &partial).unwrap();
    // Paper gets 1, 0 and -1, where rock gets 0, -1 and 1.
    assert_eq!(Vec::from_iter(result.cases.iter().map(|case| case.lead.mean.unwrap())), [1.0, 1.0, -2.0]);
    assert_eq!([result.counts.leads, result.counts.level, result.counts.trails], [2, 0, 1]);
    assert_eq!(Vec::from_iter(result.exploiters.iter().map(|own| own.worst.mean.unwrap())), [-1.0; 2]);
}
