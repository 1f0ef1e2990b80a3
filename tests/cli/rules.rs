//! Policies of rules, wherever a policy can stand.

use serde_json::{Map, Value, json};

use crate::same_bytes::assert_same_episodes;
use crate::support::{Desk, column, numbers, sides};

pub const ZIGZAG: &str = include_str!("../../examples/rules/zigzag.toml");
const SEARCH: &str = "[search]\npopulation = 8\nvalidation_episodes = 8\ntest_episodes = 8\n";

/// The names of a side's observations, and of its actions.
pub fn signals(world: &str, side: &str) -> [Vec<String>; 2] {
    let path = format!("{}/results/champions/{world}/{side}/evolved-neural.json", env!("CARGO_MANIFEST_DIR"));
    let champion: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    ["observations", "actions"].map(|key| serde_json::from_value(champion["network"][key].clone()).unwrap())
}

fn brief(world: &str) -> String {
    format!("--world {world} --set steps=300{}", if world == "shoal" { " --set prey=40" } else { "" })
}

/// The rows of `compare --raw`, without the names of the policies.
fn episodes(desk: &Desk, arguments: &str) -> Vec<String> {
    desk.run(&format!("compare {arguments} --raw raw.csv"));
    desk.read("raw.csv").lines().skip(1).map(|row| row.splitn(3, ',').last().unwrap().to_owned()).collect()
}

#[test]
fn a_linear_network_and_the_same_formulas_play_the_same_episodes() {
    for (world, side) in sides() {
        let (desk, [observations, actions]) = (Desk::new(), signals(world, side));
        let (mut weights, mut rules) = (Vec::new(), Map::new());
        for action in &actions {
            let row = Vec::from_iter(
                (weights.len()..=weights.len() + observations.len())
                    .map(|place| (place * 7 % 11) as f64 / 20.0 - 0.25),
            );
            let terms =
                observations.iter().zip(&row[1..]).map(|(name, weight)| format!(" + {weight} * {name}"));
            rules.insert(action.clone(), json!(format!("{}{}", row[0], String::from_iter(terms))));
            weights.extend(row);
        }
        let network =
            json!({"observations": observations, "hidden": [], "actions": actions, "weights": weights});
        desk.write("network.json", json!({ "network": network }).to_string());
        desk.write("rules.json", json!({ "rules": rules }).to_string());
        desk.write("base.json", "{}");
        let other = if side == "prey" { "predator" } else { "prey" };
        let [network, rules, base] = ["network", "rules", "base"].map(|name| {
            episodes(&desk, &format!("{} --{side} {name}.json --{other} evolved --episodes 3", brief(world)))
        });
        assert!(rules == network && rules != base, "{world} {side}");
    }
}

#[test]
fn the_template_of_every_side_plays_as_its_base_until_it_is_changed() {
    for (world, side) in sides() {
        let desk = Desk::new();
        desk.run(&format!("init {world}-{side}-rules --out mine.toml"));
        desk.write("base.json", "{}");
        let other = if side == "prey" { "predator" } else { "prey" };
        let play = |own: &str| {
            episodes(&desk, &format!("{} --{side} {own} --{other} evolved --episodes 3", brief(world)))
        };
        assert_eq!(play("mine.toml"), play("base.json"), "{world} {side}");
        let metrics = |rows: Vec<String>| {
            Vec::from_iter(rows.iter().map(|row| row.rsplit_once(',').unwrap().0.to_owned()))
        };
        let unchanged = metrics(play("mine.toml"));
        desk.write("mine.toml", desk.read("mine.toml").replace("strength = 0", "strength = 2"));
        assert_ne!(metrics(play("mine.toml")), unchanged, "{world} {side}");
    }
    Desk::new().refuses("init swarm-prey-rules --out mine.json", &[".toml"]);
}

/// Wider vectors hold other agents and other episodes together, so this also shows that no lane depends on its neighbours.
#[test]
fn teams_of_direct_and_noisy_rules_give_the_same_bytes_on_every_instruction_set() {
    for (world, side) in sides() {
        let (desk, [observations, actions]) = (Desk::new(), signals(world, side));
        for (name, is_direct, weight) in [("a", true, 0.7), ("b", true, 0.3), ("c", false, 0.5)] {
            let rule = |(action, seen): (&String, &String)| {
                (action.clone(), json!(format!("k * (1 + noise) + {seen} * v")))
            };
            let rules = Map::from_iter(actions.iter().zip(observations.iter().rev()).map(rule));
            let file = json!({"direct": is_direct, "rules": rules, "values": {"v": "sin(step / 9 + last_v)"}, "constants": {"k": weight}});
            desk.write(&format!("{name}.json"), file.to_string());
        }
        let (more, count) = match (world, side) {
            ("reef", "predator") => ("--set predators=4", 17),
            ("reef", _) | ("pack", "predator") => ("", 17),
            ("pack", _) => ("--set prey=4", 17),
            ("shoal", _) => ("--set predators=6", 1),
            _ => ("", 2),
        };
        let other = if side == "prey" { "predator" } else { "prey" };
        let teams = format!("--{side} a.json,b.json,c.json,a.json+c.json+evolved --{other} evolved");
        assert_same_episodes(&desk, &format!("{} {more} {teams} --episodes {count}", brief(world)));
    }
}

#[test]
fn the_first_step_has_the_number_zero_and_each_agent_has_noise_of_its_own() {
    let desk = Desk::new();
    let headings = |rule: &str, step: &str| {
        desk.write("mine.json", json!({"direct": true, "rules": {"turn": rule}}).to_string());
        desk.run("replay --world savanna --predator mine.json --set steps=3 --out rows.csv");
        let rows = desk.read("rows.csv");
        let [steps, sides] = ["step", "side"].map(|name| column(&rows, name));
        let all = numbers(&rows, "heading").into_iter().enumerate();
        Vec::from_iter(
            all.filter(|&(row, _)| steps[row] == step && sides[row] == "predator")
                .map(|(_, heading)| heading),
        )
    };
    let turns = |rule: &str, step: &str| {
        Vec::from_iter(
            headings(rule, step)
                .iter()
                .zip(headings(rule, "0"))
                .map(|(now, then)| (now - then).rem_euclid(360.0)),
        )
    };
    // The action is the sine of the turn.
    assert_eq!([turns("step == 1", "1"), turns("step == 1", "2")], [[0.0; 5], [90.0; 5]]);
    let noisy = turns("noise", "1");
    assert!(noisy.windows(2).all(|pair| pair[0] != pair[1]), "{noisy:?}");
}

#[test]
fn a_constant_can_be_set_swept_and_invaded_as_a_gene() {
    let desk = Desk::new();
    desk.write("zigzag.toml", ZIGZAG);
    desk.write("wide.toml", ZIGZAG.replace("swing = 0.5", "swing = 1"));
    let success = |cell: &Value| cell["metrics"]["success"]["mean"].clone();
    let pairs = "--world swarm --predator png --episodes 40";
    let compared = desk.json(&format!("compare {pairs} --prey explode,wide.toml"));
    let expected = [0, 1].map(|place| success(&compared["cells"][place]));
    assert_ne!(expected[0], expected[1]);
    let set = desk.json(&format!("compare {pairs} --prey explode,zigzag.toml --set swing=1"));
    let swept = desk.json(&format!("sweep {pairs} --prey zigzag.toml --vary prey.swing=0,1"));
    for found in [set, swept] {
        assert_eq!([0, 1].map(|place| success(&found["cells"][place])), expected);
    }
    desk.run("invade --world swarm --resident zigzag.toml --vary swing=0,1 --episodes 4");
    desk.refuses(
        &format!("sweep {pairs} --prey zigzag.toml --vary prey.swign=0,1"),
        &["did you mean `swing`?"],
    );
    desk.refuses(&format!("compare {pairs} --prey zigzag.toml --set prey.slowness=0"), &["0.5", "20"]);
}

fn write_experiment(desk: &Desk, keys: &str) {
    desk.write("zigzag.toml", ZIGZAG);
    desk.write(
        "tune.toml",
        format!("world = 'swarm'\n[evolve]\nstart = 'zigzag.toml'\nagainst = 'png'\n{keys}\n{SEARCH}"),
    );
}

#[test]
fn only_the_constants_evolve_and_a_stopped_run_goes_on_to_the_same_bytes() {
    let desk = Desk::new();
    write_experiment(&desk, "frozen = ['near']");
    desk.run("evolve tune.toml --generations 12 --out whole");
    desk.run("evolve tune.toml --generations 5 --out parts");
    std::fs::remove_file(desk.path("zigzag.toml")).unwrap();
    desk.run("resume parts --generations 12");
    assert_eq!(desk.results("parts"), desk.results("whole"));

    let (start, log) = (desk.read_json("whole/policies/zigzag.json"), desk.read("whole/best.jsonl"));
    let winners =
        Vec::from_iter(log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["policy"].take()));
    for winner in &winners {
        assert_eq!(
            [&winner["genes"], &winner["rules"], &winner["constants"]["near"]],
            [&start["genes"], &start["rules"], &json!(0.3)]
        );
        let [swing, slowness] = ["swing", "slowness"].map(|name| winner["constants"][name].as_f64().unwrap());
        assert!((-1.0..=2.0).contains(&swing) && (0.5..=20.0).contains(&slowness), "{winner}");
    }
    assert!(winners.iter().any(|winner| winner["constants"] != start["constants"]));
    assert!(desk.read("whole/report.html").contains("swing * sin(step / slowness)"));

    desk.write("parts/policies/zigzag.json", desk.read("parts/policies/zigzag.json").replace("sin(", "cos("));
    desk.refuses("resume parts --generations 13", &["rules checksum"]);
}

#[test]
fn the_genes_of_the_base_evolve_when_they_are_asked_to() {
    for keys in ["evolve_genes = true", "free = ['swing', 'explode']", "bounds.explode = [50, 60]"] {
        let desk = Desk::new();
        write_experiment(&desk, keys);
        desk.run("evolve tune.toml --generations 1 --set search.record_genomes=true --out run");
        desk.run("resume run --generations 2");
        for name in ["explode", "swing"] {
            let values = numbers(&desk.read("run/genomes.csv"), name);
            assert!(values.iter().any(|&value| value != values[0]), "{keys}: {name}");
        }
    }
}

#[test]
fn rules_play_in_a_league_a_mixture_and_an_audit_and_as_an_opponent() {
    let desk = Desk::new();
    write_experiment(&desk, "side = 'both'");
    desk.run("evolve tune.toml --generations 60 --set steps=150 --out league");
    desk.run("resume league --generations 62");
    assert_eq!(desk.read_json("league/pool/prey-main-01.json")["controller"], "rules");
    desk.write(
        "either.toml",
        "[[mixture]]\nshare = 1\npolicy = 'zigzag.toml'\n[[mixture]]\nshare = 1\npolicy.rules.left = 'noise'",
    );
    let predators = "--set evolve.side=predator --set evolve.start=png --set evolve.against=either.toml";
    desk.run(&format!("evolve tune.toml {predators} --generations 2 --out hunter"));
    desk.run("resume hunter --generations 3");
    assert_eq!(desk.json("audit zigzag.toml --episodes 2")["cases"][0]["policy"], "zigzag.toml");
}

#[test]
fn what_rules_cannot_do_is_refused_with_the_fix() {
    let desk = Desk::new();
    write_experiment(&desk, "");
    desk.write("bare.toml", "rules.left = '0.5'");
    desk.write("other.toml", ZIGZAG.replace("sin(", "cos("));
    desk.write("slip.toml", ZIGZAG.replace("threat >", "thret >"));
    for (arguments, words) in [
        ("evolve tune.toml --set evolve.controller=staged", "use `rules`"),
        ("evolve tune.toml --set evolve.controller=rules --set evolve.start=jump", "init swarm-prey-rules"),
        ("evolve tune.toml --set evolve.start=bare.toml", "have no constants"),
        ("evolve tune.toml --set evolve.start=zigzag.toml,other.toml", "the first start's rules"),
        ("evolve zigzag.toml", "is a policy"),
        ("compare --world swarm --prey tune.toml", "is an experiment"),
        ("compare --world swarm --prey slip.toml", "slip.toml:7: the rule for `left`: column 4"),
    ] {
        desk.refuses(arguments, &[words]);
    }
}

#[test]
fn the_search_of_a_constant_without_bounds_holds_every_start() {
    let desk = Desk::new();
    write_experiment(&desk, "");
    desk.write("wide.toml", ZIGZAG.replace("swing = 0.5", "swing = 9"));
    let record = "--generations 1 --set search.record_genomes=true";
    desk.run(&format!("evolve tune.toml --set evolve.start=zigzag.toml,wide.toml {record} --out first"));
    assert!(numbers(&desk.read("first/genomes.csv"), "swing").contains(&9.0));
    desk.run(&format!("evolve tune.toml --set evolve.start=first:population {record} --out second"));
    for run in ["first", "second"] {
        desk.run(&format!("resume {run} --generations 2"));
    }
    // The first run's second generation is the population that the other began with.
    let swings = |run: &str, generation: f64| {
        let rows = desk.read(&format!("{run}/genomes.csv"));
        let all = numbers(&rows, "swing").into_iter().zip(numbers(&rows, "generation"));
        Vec::from_iter(all.filter(|&(_, own)| own == generation).map(|(swing, _)| swing))
    };
    let (begun, bred) = (swings("second", 1.0), swings("first", 2.0));
    let kept = bred.iter().filter(|swing| begun.iter().any(|own| (own - *swing).abs() < 1e-6));
    assert!(kept.count() + 1 >= bred.len(), "{begun:?} {bred:?}");
}
