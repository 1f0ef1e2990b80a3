//! Mixed teams, wherever a policy can be named for a side.

use std::collections::HashMap;

use crate::same_bytes::assert_same_episodes;
use crate::support::{Desk, column, numbers, sides, worlds};

const SWARM: &str = "--world swarm --predator center --episodes 30";
/// With births and famines from the first steps on.
const BREEDING: &str = "--set prey=20 --set predators=18 --set pace=4 --set prey_births=3 --set prey_maturity=600 \
                        --set prey_interval=300 --set predator_maturity=900 --set steps=3000";

#[test]
fn compare_gives_each_members_outcome_and_they_add_up_to_the_teams() {
    let desk = Desk::new();
    let result = desk.json(&format!("compare {SWARM} --prey evolved:1+baseline:2,jump --raw raw.csv"));
    let [first, second] = &result["members"].as_array().unwrap()[..] else { panic!("{result}") };
    assert_eq!((first["agents"].as_f64(), second["member"].as_str()), (Some(2.0), Some("baseline")));
    let [own, other, lead, team] =
        [&first["outcome"], &second["outcome"], &second["lead"], &result["cells"][0]["metrics"]["success"]]
            .map(|estimate| estimate["mean"].as_f64().unwrap());
    assert!((own / 3.0 + other * 2.0 / 3.0 - team).abs() < 1e-12 && (other - own - lead).abs() < 1e-12);

    let by_episode = column(&desk.read("raw.csv"), "prey_member_1");
    assert!(
        (by_episode[..30].iter().map(|field| field.parse::<f64>().unwrap()).sum::<f64>() / 30.0 - own).abs()
            < 1e-12
    );
    assert!(by_episode[30..].iter().all(String::is_empty));
    let tidy = desk.run(&format!("compare {SWARM} --prey evolved+baseline --format csv"));
    assert_eq!(column(&tidy, "kind")[6..], ["member", "member", "member_lead"]);
}

#[test]
fn a_file_with_a_teams_name_wins_and_can_be_a_member_itself() {
    let desk = Desk::new();
    desk.write("jump+split", r#"{"base": "explode"}"#);
    let metrics =
        |prey: &str| desk.json(&format!("compare {SWARM} --prey {prey}"))["cells"][0]["metrics"].take();
    assert_eq!(metrics("jump+split"), metrics("explode"));
    assert_eq!(metrics("jump+split:0.5+evasive:0.25"), metrics("explode:4+evasive:2"));
}

#[test]
fn a_team_that_cannot_play_is_refused_with_the_fix() {
    let desk = Desk::new();
    desk.write("wolf.json", r#"{"world": "pack", "side": "predator"}"#);
    let crowd = ["jump"; 101].join("+");
    for (prey, words) in [
        ("jump+jump+jump+jump+jump+jump+jump", &["7 members", "6 agents", "raise the setting `prey`"][..]),
        ("jump:0+split:3", &["`jump`: `share` is `0`", "leave that member out"]),
        ("jump:-1+split:3", &["`jump`: `share` is `-1`"]),
        ("jump:few+split:3", &["`jump`: `share` is `few`"]),
        ("jump:1+split:99", &["`jump` less than one of the 6 agents"]),
        ("jump:4+split", &["only some members have a share"]),
        ("jump+center", &["center", "for the prey of swarm"]),
        ("jump+wolf.json", &["wolf.json", "pack"]),
        ("jump + split", &["without spaces"]),
        (&crowd, &["101 members"]),
    ] {
        desk.refuses(&format!("compare {SWARM} --prey {prey}"), words);
    }
    desk.refuses(
        "compare --world reef --predator paper+rusher",
        &["has one agent", "raise the setting `predators`"],
    );
    desk.refuses("sweep --world swarm --prey jump+split --vary prey=1..3", &["at prey=1", "has one agent"]);
    desk.refuses(
        "evolve small.toml --set evolve.start=evolved+intention",
        &["a mixed team cannot stand here"],
    );
    desk.refuses("evolve small.toml --set evolve.against=png+center --set predators=1", &["has one agent"]);
}

#[test]
fn members_with_other_genes_senses_and_networks_give_the_same_bytes_on_every_instruction_set() {
    for world in worlds() {
        let desk = Desk::new();
        let settings = match world {
            "savanna" => "--set predators=9 --set ratio=2 --set steps=400",
            "shoal" => BREEDING,
            "pack" => "--set prey=19 --set betas=9 --set steps=300",
            _ => "--set prey=19 --set predators=9 --set steps=200",
        };
        let [prey, predators] = ["prey", "predator"].map(|side| {
            // A second network of the champion's shape, and a third of another.
            for (out, keys) in [("same", "evolve.start=evolved-neural"), ("other", "evolve.memory=2 --set evolve.hidden=3")] {
                desk.write("tiny.toml", format!("world = '{world}'\nsettings.steps = 20\n{TINY_SEARCH}"));
                desk.run(&format!("evolve tiny.toml --set evolve.side={side} --set evolve.controller=neural --set {keys} --out {side}-{out}"));
            }
            let presets = desk.json(&format!("list {world}"))[side]["policies"].take();
            let presets = presets.as_array().unwrap().iter().map(|preset| preset["name"].as_str().unwrap());
            let presets = Vec::from_iter(presets.filter(|name| *name != "cautious").rev().take(5));
            format!("evolved-neural+{side}-same+evolved+{side}-other+{}", presets.join("+"))
        });
        assert_same_episodes(
            &desk,
            &format!("--world {world} --prey {prey} --predator {predators} --episodes 3 {settings}"),
        );
    }
}

/// The champion is then a random variant of the start.
const TINY_SEARCH: &str = "[search]\nalgorithm = 'cmaes'\nstep_size = 0.3\npopulation = 3\ngenerations = 2\nepisodes = 1\n\
                           shortlist = 1\ncurve_episodes = 1\nvalidation_episodes = 1\ntest_episodes = 1";

#[test]
fn a_silent_network_beside_its_own_factors_changes_no_episode() {
    for (world, side) in sides() {
        let desk = Desk::new();
        let mut policy: serde_json::Value = serde_json::from_slice(
            &std::fs::read(format!(
                "{}/results/champions/{world}/{side}/evolved-neural.json",
                env!("CARGO_MANIFEST_DIR")
            ))
            .unwrap(),
        )
        .unwrap();
        silence(&mut policy["network"]);
        desk.write("silent.json", policy.to_string());
        desk.write(
            "factors.json",
            serde_json::json!({"base": policy["base"], "genes": policy["genes"]}).to_string(),
        );
        let more = if world == "reef" { "--set predators=2" } else { "" };
        let other = if side == "prey" { "predator" } else { "prey" };
        let teams = format!("--{side} factors.json,silent.json+factors.json --{other} evolved");
        let cells = desk
            .json(&format!("compare --world {world} {teams} --episodes 2 --set steps=300 {more}"))["cells"]
            .take();
        assert_eq!(cells[0]["metrics"], cells[1]["metrics"], "{world} {side}");
    }
}

/// Sets every weight to zero.
fn silence(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::Array(items) => items.iter_mut().for_each(silence),
        serde_json::Value::Object(fields) => fields.values_mut().for_each(silence),
        number if number.is_f64() => *number = 0.0.into(),
        _ => {}
    }
}

#[test]
fn in_a_shoals_replay_a_child_has_its_parents_member() {
    let desk = Desk::new();
    desk.run(&format!(
        "replay --world shoal --prey selfish:1+altruistic:3 --predator evolved+evolved {BREEDING} --out r.csv"
    ));
    let csv = desk.read("r.csv");
    let [sides, ids, members, parents] = ["side", "id", "member", "parent"].map(|name| column(&csv, name));
    let of_fish: HashMap<_, _> = sides.iter().zip(&ids).zip(&members).collect();
    for side in ["prey", "predator"] {
        let children =
            Vec::from_iter((0..ids.len()).filter(|&row| sides[row] == side && !parents[row].is_empty()));
        assert!(
            !children.is_empty()
                && children.iter().all(|&row| *of_fish[&(&sides[row], &parents[row])] == members[row])
        );
    }
    let founders = numbers(&csv, "step").iter().take_while(|&&step| step == 0.0).count();
    let count = |name: &str| members[..founders].iter().filter(|member| *member == name).count();
    assert_eq!(["selfish", "altruistic", "evolved", "evolved (2)"].map(count), [5, 15, 9, 9]);
}

#[test]
fn a_replays_legend_names_the_members_of_a_mixed_side_and_the_states_of_the_other() {
    let desk = Desk::new();
    desk.write("<b>.json", "{}");
    desk.run("replay --world swarm --prey jump+<b>.json --predator center --out r.html");
    let page = desk.read("r.html");
    assert!(
        ["prey: jump", "prey: &lt;b&gt;.json", "predator: hunting"].iter().all(|entry| page.contains(entry))
    );
    assert!(!page.contains("prey: flying") && !page.contains("<b>.json"));
}

#[test]
fn a_run_keeps_the_members_of_a_mixed_opponent_and_tests_its_champion_in_a_shared_team() {
    let desk = Desk::new();
    desk.write("foe.json", r#"{"genes": {"lead": 0.5}}"#);
    let summary = desk.json("evolve small.toml --set evolve.against=foe.json:2+png:3 --out first");
    std::fs::remove_file(desk.path("foe.json")).unwrap();
    assert_eq!(summary["test"][0]["against"][0], "policies/foe.json:2+png:3");
    let printed = desk.run("evolve first/experiment.toml --out second");
    assert_eq!(desk.results("second"), desk.results("first"));

    let shared = &summary["shared_team"];
    let [own, paper, lead] = ["champion", "paper", "lead"].map(|part| shared[part]["mean"].as_f64().unwrap());
    assert!((own - paper - lead).abs() < 1e-9 && shared["metric"] == "lifespan");
    assert!(
        [printed, desk.read("first/report.html")]
            .iter()
            .all(|text| text.contains("In a team shared half and half"))
    );
}
