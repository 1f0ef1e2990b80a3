//! Episodes that share a vector, against the same episodes one by one.

use redqueen::{Comparison, Episode, Evaluator, Outcome, Result, Settings, Side, Spec, World};

use crate::mixed_teams::team;
use crate::plain::tuned;
use crate::support::pairs;

/// A built-in world that is only ever given one episode at a time.
struct OneByOne(&'static str);

impl World for OneByOne {
    fn spec(&self) -> &'static Spec {
        tuned(self.0).spec()
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        tuned(self.0).play(episode)
    }
}

/// Settings, and the teams of each side. With few episodes for each pair, the lanes of a vector differ in policy too.
type Case = (&'static str, &'static [&'static str], &'static [&'static str]);

fn assert_same_outcomes(alone: &'static OneByOne, cases: &[Case]) {
    for (changes, prey, predators) in cases {
        let play = |world: &'static dyn World| {
            let settings = pairs(changes)
                .fold(Settings::new(world), |all, (name, value)| all.with(name, value).unwrap());
            let [prey, predators] = [(Side::Prey, prey), (Side::Predator, predators)]
                .map(|(side, teams)| Vec::from_iter(teams.iter().map(|text| team(alone.0, side, text))));
            let episodes = 60 / (prey.len() * predators.len());
            let comparison = Comparison::of_teams(settings, prey, predators).episodes(episodes);
            serde_json::to_value(comparison.run(&Evaluator::new(Some(1)).unwrap()).unwrap()).unwrap()
        };
        assert_eq!(play(tuned(alone.0)), play(alone), "{changes}");
    }
}

const ALL_KINDS: &[&str] = &["paper", "evolved", "evolved-neural", "evolved-staged"];
const MIXED: &[&str] = &["paper + evolved-neural", "evolved", "evolved-neural + evolved-staged"];

#[test]
fn reef_episodes_end_as_they_do_alone() {
    assert_same_outcomes(
        &OneByOne("reef"),
        &[
            ("", &["paper"], &["paper"]),
            ("", ALL_KINDS, ALL_KINDS),
            ("prey=1 boundary=none", &["heedless dodge=1 forest_avoid=1"], &["ambusher", "evolved-neural"]),
            ("prey=3 predators=2 boundary=closed steps=700 bite_radius=4", MIXED, MIXED),
            ("prey=6 predators=3 steps=1", &["sneaker"], &["rusher"]),
        ],
    );
}

#[test]
fn pack_episodes_end_as_they_do_alone() {
    assert_same_outcomes(
        &OneByOne("pack"),
        &[
            ("", &["paper"], &["paper"]),
            ("steps=400", ALL_KINDS, ALL_KINDS),
            ("betas=2 prey=2 food=60 obstacles=12 eat_steps=3 bite=0.5", MIXED, MIXED),
            ("scenario=formation steps=200", &["paper"], &["paper space_gain=0 ring=0.3"]),
            ("scenario=chase betas=0", &["wary"], &["flankers"]),
        ],
    );
}

#[test]
fn swarm_episodes_end_as_they_do_alone() {
    const PREY: &[&str] = &["jump", "split-evasive", "explode", "evolved-staged"];
    const PREDATORS: &[&str] = &["png", "cluster", "center clusters=3", "evolved-staged"];
    const MIXED_PREY: &[&str] = &["split + evolved-neural", "jump + explode"];
    const MIXED_PREDATORS: &[&str] = &["cluster + evolved-neural", "png + cluster"];
    assert_same_outcomes(
        &OneByOne("swarm"),
        &[
            ("", &["baseline"], &["center"]),
            ("obstacles=10", PREY, PREDATORS),
            ("prey=11 predators=9 obstacles=30 steps=70", MIXED_PREY, MIXED_PREDATORS),
            ("prey=1 predators=0", &["baseline", "avoid-none"], &["cluster"]),
        ],
    );
}
