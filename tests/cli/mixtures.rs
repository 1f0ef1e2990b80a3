//! Mixtures, which draw one policy for each episode.

use std::collections::BTreeSet;

use crate::support::Desk;

const MIXTURE: &str = r#"{"mixture": [
    {"policy": "sneaker", "share": 1},
    {"policy": {"base": "heedless", "genes": {"cruise_speed": 2}}, "share": 3}
]}"#;

#[test]
fn each_episode_of_a_mixture_is_that_of_one_member() {
    let desk = Desk::new();
    desk.write("mix.json", MIXTURE);
    desk.write("fast.json", r#"{"base": "heedless", "genes": {"cruise_speed": 2}}"#);
    desk.run("compare --world reef --prey mix.json,sneaker,fast.json --predator paper --episodes 400 --raw raw.csv");
    let raw = desk.read("raw.csv");
    let rows = Vec::from_iter(raw.lines().skip(1).map(|line| line.split_once(',').unwrap().1));
    let [mixed, rare, common] = [0, 1, 2].map(|place| &rows[400 * place..][..400]);
    assert!((0..400).all(|episode| [rare[episode], common[episode]].contains(&mixed[episode])));
    // Binomial, with a mean of 100 and a standard deviation of 9.
    assert!((0..400).filter(|&episode| mixed[episode] == rare[episode]).count().abs_diff(100) < 36);
}

#[test]
fn a_mixture_stands_wherever_a_policy_plays_and_a_run_keeps_its_own_copy() {
    let desk = Desk::new();
    desk.write("mix.json", MIXTURE);
    for command in [
        "compare --world reef --prey mix.json+paper --episodes 4",
        "sweep --world reef --prey mix.json --predator paper --vary prey.cruise_speed=1,2 --episodes 4",
        "invade --world reef --resident mix.json --mutant paper --episodes 4",
        "replay --world reef --prey mix.json --predator paper --out mix.csv",
        "audit mix.json --world reef --side prey --episodes 2",
    ] {
        desk.run(command);
    }
    let search = "{ generations = 2, validation_episodes = 2, test_episodes = 4 }";
    desk.write(
        "run.toml",
        format!("world = 'reef'\nevolve = {{ side = 'predator', against = 'mix.json' }}\nsearch = {search}"),
    );
    desk.run("evolve run.toml --out whole");
    desk.run("evolve run.toml --generations 1 --out resumed");
    desk.refuses(
        "evolve run.toml --set evolve.side=prey --set evolve.against=paper --set evolve.start=mix.json",
        &["is a mixture"],
    );
    desk.refuses("explain mix.json --world reef --side prey", &["name one of its members"]);
    desk.write("mix.json", "");
    desk.run("resume resumed --generations 2");
    assert_eq!(BTreeSet::from(["whole", "resumed"].map(|run| desk.results(run))).len(), 1);
    desk.write(
        "resumed/policies/mix.json",
        desk.read("resumed/policies/mix.json").replace("\"share\": 3", "\"share\": 4"),
    );
    desk.refuses("resume resumed --generations 3", &["shares"]);
}

#[test]
fn a_members_body_holds_in_its_own_episodes_and_is_never_lent_to_a_team_mate() {
    let desk = Desk::new();
    desk.write("mix.json", r#"{"mixture": [{"policy": {"settings": {"bite_radius": 100}}, "share": 1}, {"policy": "paper", "share": 1}]}"#);
    let compare =
        "compare --world reef --prey paper --set predators=2 --set steps=2 --episodes 400 --predator";
    // The long bite takes every prey at once, and the paper's takes none so soon.
    let caught =
        desk.json(&format!("{compare} mix.json"))["cells"][0]["metrics"]["capture_rate"]["mean"].as_f64();
    assert!((caught.unwrap() - 0.5).abs() < 0.1);
    desk.refuses(&format!("{compare} mix.json+paper"), &["differ in `bite_radius`"]);
}

#[test]
fn a_faulty_mixture_is_refused_with_its_place() {
    let desk = Desk::new();
    for (members, words) in [
        ("[]", "a list of 1 to 100 members"),
        (r#"[{"policy": "paper"}]"#, "member 1: it needs a `policy` and a `share`"),
        (
            r#"[{"policy": "paper", "share": 1}, {"policy": "sneker", "share": 1}]"#,
            "member 2: unknown policy `sneker`",
        ),
        (r#"[{"policy": "paper", "share": -1}]"#, "`share` is `-1`"),
        (r#"[{"policy": "paper", "shares": 1}]"#, "did you mean `share`"),
        (r#"[{"policy": "mix.json", "share": 1}]"#, "cannot hold a mixture"),
        (r#"[{"policy": {"genes": {"wings": 1}}, "share": 1}]"#, "unknown gene `wings`"),
        (r#"[{"policy": "paper", "share": 1}], "genes": {}"#, "no `genes` of its own"),
    ] {
        desk.write("mix.json", format!(r#"{{"mixture": {members}}}"#));
        desk.refuses("compare --world reef --prey mix.json", &["mix.json:1", words]);
    }
}
