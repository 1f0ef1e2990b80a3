//! Each kind of run: the algorithms, networks, coevolution, replicates and several sets of settings.

use serde_json::Value;

use crate::support::{Desk, SMALL, column, numbers, sides, succeeded};

const KINDS: [&str; 8] = [
    "search.algorithm=cmaes",
    "search.algorithm=random",
    "search.algorithm=nsga2 evolve.fitness=lifespan,-meals",
    "search.algorithm=map-elites search.descriptors=meals,kills",
    "search.algorithm=cmaes evolve.controller=neural evolve.hidden=3,2",
    "evolve.side=both search.hall_of_fame=2",
    "evolve.side=both evolve.controller=neural evolve.hidden=2 evolve.start=cautious",
    "evolve.across=ratio=1,prey_sight=5",
];

fn evolve(changes: &str) -> String {
    changes
        .split(' ')
        .fold("evolve small.toml".to_owned(), |command, change| format!("{command} --set {change}"))
}

fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap()
}

#[test]
#[ignore = "slow"]
fn every_kind_of_run_gives_the_same_bytes_when_extended_and_when_played_from_its_own_file() {
    for kind in KINDS {
        let desk = Desk::new();
        desk.run(&format!("{} --set steps=100 --generations 3 --threads 1 --out extended", evolve(kind)));
        desk.run("resume extended --generations 7");
        desk.run("evolve extended/experiment.toml --threads 3 --out at-once");
        desk.assert_same_run("extended", "at-once");
    }
}

#[test]
#[ignore = "slow"]
fn in_every_world_a_new_network_plays_as_its_start_and_a_changed_one_plays_otherwise_on_any_instruction_set()
{
    for (world, side) in sides() {
        let desk = Desk::new();
        desk.write("small.toml", SMALL.replace("savanna", world).replace("mfi = 200", ""));
        // CMA-ES logs its mean, which in the first generation is the new network itself.
        let changes = format!(
            "steps=20 search.algorithm=cmaes evolve.controller=neural evolve.hidden=4 evolve.side={side}"
        );
        desk.run(&format!("{} --generations 1 --out run", evolve(&changes)));
        let mut policy = desk.read_json("run/best.jsonl")["policy"].take();
        desk.write("new.json", policy.to_string());
        for (place, weight) in policy["network"]["weights"].as_array_mut().unwrap().iter_mut().enumerate() {
            *weight = (weight.as_f64().unwrap() + (place % 7) as f64 / 10.0 - 0.25).into();
        }
        desk.write("changed.json", policy.to_string());

        let presets = desk.json(&format!("list {world}"));
        let other = if side == "prey" { "predator" } else { "prey" };
        let [start, opponent] =
            [side, other].map(|side| presets[side]["policies"][0]["name"].as_str().unwrap());
        let cast = format!("--{side} {start},new.json,changed.json --{other} {opponent}");
        let command = format!("compare --world {world} {cast} --set steps=600 --episodes 4");
        let result = desk.json(&command);
        let metrics = |cell: usize| &result["cells"][cell]["metrics"];
        assert_eq!(metrics(0), metrics(1), "{world} {side}");
        assert_ne!(metrics(0), metrics(2), "{world} {side}");
        let (narrow, _) =
            succeeded(desk.command(&format!("{command} --format json")).env("REDQUEEN_SIMD", "baseline"));
        assert_eq!(serde_json::from_str::<Value>(&narrow).unwrap(), result, "{world} {side}");
    }
}

#[test]
#[ignore = "slow"]
fn coevolution_leaves_a_champion_for_each_side_that_beats_its_start_against_the_papers_opponents() {
    let desk = Desk::new();
    let effort = "population = 12\ngenerations = 8\nepisodes = 4\nhall_of_fame = 4\nvalidation_episodes = 16";
    desk.write(
        "both.toml",
        format!("world = 'swarm'\n[evolve]\nside = 'both'\n[search]\n{effort}\ntest_episodes = 100"),
    );
    let summary = desk.json("evolve both.toml --out run");
    for side in [&summary, &summary["predator"]] {
        assert!(side["test"][1]["champion_lead"]["ci95"][0].as_f64().unwrap() > 0.0, "{side}");
    }
    assert_eq!(desk.read_json("run/champion-predator.json")["side"], "predator");
    assert_eq!(numbers(&desk.read("run/generations.csv"), "predator_episodes")[7], (8 * 12 * 4 * 3) as f64);
    assert_eq!(desk.read_json("run/ciao.json")["generations"], serde_json::json!([0, 2, 4, 6, 8]));
    assert_eq!(
        desk.json("compare --world swarm --prey run --predator run --episodes 2")["cells"][0]["episodes"],
        2
    );
}

#[test]
fn no_member_of_a_front_beats_another_in_both_objectives_and_each_is_a_policy_file() {
    let desk = Desk::new();
    desk.write("small.toml", SMALL.replace("savanna", "swarm").replace("mfi = 200", ""));
    desk.run(&format!(
        "{} --out run",
        evolve("search.algorithm=nsga2 search.population=24 evolve.fitness=success,-duration")
    ));
    let members = desk.read_json("run/front.json")["members"].take();
    let points: Vec<_> = members
        .as_array()
        .unwrap()
        .iter()
        .map(|member| [0, 1].map(|axis| mean(&member["scores"][axis])))
        .collect();
    assert!(points.len() > 1);
    assert!(
        points
            .windows(2)
            .all(|pair| pair[0] == pair[1] || (pair[0][0] > pair[1][0] && pair[0][1] > pair[1][1])),
        "{points:?}"
    );
    desk.run(&format!(
        "compare --world swarm --prey run/{} --episodes 1",
        members[1]["policy"].as_str().unwrap()
    ));
    assert!(desk.read("run/front.svg").contains("baseline"));
}

#[test]
fn fitness_across_settings_is_the_mean_over_them() {
    let desk = Desk::new();
    desk.write("small.toml", format!("{SMALL}[evolve]\nacross = [{{ steps = 2 }}, 'steps = 6, ratio=1']"));
    let table = desk.run("evolve small.toml --format csv");
    let champion = |settings: &str| {
        numbers(&table, "mean")
            [column(&table, "settings").iter().position(|found| found == settings).unwrap()]
    };
    assert!((champion("") - (champion("ratio=4 steps=2") + champion("ratio=1 steps=6")) / 2.0).abs() < 1e-9);
    assert!(champion("ratio=4 steps=2") <= 2.0 && champion("ratio=1 steps=6") > 2.0);
}

#[test]
#[ignore = "slow"]
fn replicates_differ_from_each_other_and_resume_as_one() {
    let desk = Desk::new();
    let evolve = evolve("evolve.controller=neural evolve.hidden=2") + " --replicates 3";
    desk.run(&format!("{evolve} --out at-once"));
    desk.run(&format!("{evolve} --generations 2 --out extended"));
    // As if the run had been killed before its last replicate began.
    std::fs::remove_dir_all(desk.path("extended/replicate-03")).unwrap();
    let summary = desk.json("resume extended --generations 4");
    for replicate in ["replicate-01", "replicate-02", "replicate-03"] {
        assert_eq!(
            desk.results(&format!("extended/{replicate}")),
            desk.results(&format!("at-once/{replicate}"))
        );
    }
    assert_ne!(desk.results("at-once/replicate-01"), desk.results("at-once/replicate-02"));
    assert_eq!(desk.json("resume extended"), summary);
    desk.run("resume extended/replicate-02 --generations 6");
    desk.refuses("resume extended --generations 5", &["--generations 6 or more"]);
    assert_eq!(desk.results("extended/replicate-01"), desk.results("at-once/replicate-01"));
    desk.write(
        "extended/experiment.toml",
        desk.read("extended/experiment.toml").replace("generations = 4", "generations = 7"),
    );
    assert_eq!(desk.json("resume extended")["replicates"][2]["generations"], 7);
    desk.refuses("evolve small.toml --out extended", &["holds a run"]);
    assert!(desk.run("plot at-once extended --out both.svg").contains("at-once"));
}

#[test]
#[ignore = "slow"]
fn coevolution_from_one_neural_start_resumes_with_each_sides_own_layers() {
    let desk = Desk::new();
    desk.run(&format!("{} --out net", evolve("evolve.controller=neural evolve.hidden=3")));
    let both = evolve("evolve.controller=neural evolve.side=both evolve.start=net search.hall_of_fame=2");
    desk.run(&format!("{both} --out at-once"));
    desk.run(&format!("{both} --generations 2 --out extended"));
    desk.run("resume extended --generations 4");
    for (side, units) in [("prey", 3), ("predator", 16)] {
        let champion = desk.read_json(&format!("extended/champion-{side}.json"));
        assert_eq!(champion, desk.read_json(&format!("at-once/champion-{side}.json")));
        assert_eq!(champion["network"]["hidden"][0], units);
    }
}

#[test]
fn keys_that_do_not_go_together_are_refused() {
    let desk = Desk::new();
    for (changes, words) in [
        ("search.algorithm=nsga2", "needs several objectives"),
        ("search.algorithm=nsga2 evolve.fitness=meals,-meals", "names `meals` twice"),
        ("search.algorithm=map-elites", "as `descriptors`"),
        ("search.algorithm=map-elites search.descriptors=meals", "list two metrics"),
        ("search.descriptors=meals,kills", "is for `map-elites`"),
        ("search.algorithm=map-elites evolve.side=both", "cannot coevolve"),
        ("evolve.side=both evolve.against=chaser,png", "the predators' start"),
        ("evolve.predator_fitness=kills", "side = \"both\""),
        ("search.algorithm=ga evolve.hidden=8", "is for a network"),
        ("evolve.controller=neural evolve.hidden=0", "from 1 to 256"),
        ("evolve.controller=neural evolve.hidden=256,256", "use smaller layers"),
        ("evolve.controller=neural evolve.frozen=food", "no gene evolves"),
        ("evolve.across=ratoi=2", "did you mean `ratio`?"),
        ("evolve.across=ratio=900", "makes 4500 prey"),
        ("search.replicates=0", "from 1 to"),
    ] {
        desk.refuses(&evolve(changes), &["--set", words]);
    }
    assert!(!desk.path("runs").exists());
}
