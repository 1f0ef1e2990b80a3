//! What `distil` finds, and what `explain` finds of networks and rules.

use serde_json::{Value, json};

use crate::rules::signals;
use crate::support::{Desk, column};

/// Each term with its action and its weight.
const PLANTED: [(&str, &str, f64); 3] =
    [("ahead", "threat_ahead", -2.0), ("left", "close_left", -4.0), ("left", "target_left", 2.0)];
const AGAINST: &str = "--against png --episodes 100";

fn write_planted(desk: &Desk) {
    let header = json!({"world": "swarm", "side": "prey", "base": "explode"});
    let with = |key: &str, value: Value| {
        let mut file = header.clone();
        file[key] = value;
        file.to_string()
    };
    desk.write(
        "rules.json",
        with("rules", json!({"ahead": "-2 * threat_ahead", "left": "2 * target_left - 4 * close_left"})),
    );
    let (observations, actions) = (["threat_ahead", "target_left", "close_left"], ["ahead", "left"]);
    let network = json!({"observations": observations, "hidden": [], "actions": actions, "weights": [0, -2, 0, 0, 0, 0, 2, -4]});
    desk.write("network.json", with("network", network));
}

fn terms(found: &Value) -> Vec<(String, String, f64)> {
    let term =
        |term: &Value| serde_json::from_value(json!([term["action"], term["term"], term["weight"]])).unwrap();
    let mut all: Vec<(String, String, f64)> = found["terms"].as_array().unwrap().iter().map(term).collect();
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    all
}

#[test]
fn a_planted_rule_of_three_terms_comes_back() {
    let desk = Desk::new();
    write_planted(&desk);
    for (policy, size) in [("rules", ""), ("network", "--terms 12")] {
        let found = desk
            .json(&format!("distil {policy}.json {size} {AGAINST} --search-episodes 8000 --out {policy}"));
        assert_eq!(
            terms(&found),
            PLANTED.map(|(action, term, weight)| (action.to_owned(), term.to_owned(), weight))
        );
        assert_eq!(found["lost"]["mean"], 0.0);
    }
    let compared = desk.json("compare --world swarm --prey rules.json,rules --predator png --episodes 20");
    assert_eq!(compared["cells"][0]["metrics"], compared["cells"][1]["metrics"]);
    assert!(desk.read("rules/distil.tex").contains(r"\text{ahead} &= -2\,\text{threat\_ahead}"));
    assert_eq!(
        column(&desk.read("rules/distil.csv"), "kind"),
        ["rules", "rules", "rules", "chosen", "policy", "factors"]
    );
    desk.refuses(
        &format!("distil rules.json {AGAINST} --out rules"),
        &["rules/champion.json", "is a policy"],
    );
    desk.refuses("distil evolved --world swarm --side prey", &["has no network", "explain"]);
}

#[test]
fn a_planted_product_and_threshold_come_back() {
    let desk = Desk::new();
    let rules =
        json!({"left": "2 * target_left - 4 * threat * threat_left", "ahead": "-0.5 * (threat > 0.5)"});
    desk.write("mine.json", json!({"world": "swarm", "side": "prey", "rules": rules}).to_string());
    let found = terms(&desk.json(&format!("distil mine.json {AGAINST} --search-episodes 2000")));
    assert_eq!(
        Vec::from_iter(found.iter().map(|term| &term.1)),
        ["(threat > 0.5)", "target_left", "threat * threat_left"]
    );
}

#[test]
fn a_few_terms_keep_most_of_a_networks_gain_and_any_threads_find_the_same() {
    let desk = Desk::new();
    let distil = "distil evolved-staged --world reef --side predator --terms 12 --episodes 400";
    let [two, three] =
        [2, 3].map(|threads| desk.json(&format!("{distil} --search-episodes 2000 --threads {threads}")));
    assert_eq!(two, three);
    let found = desk.json(&format!("{distil} --search-episodes 60000 --out two"));
    assert!(found["kept"].as_f64() > Some(0.6) && found["size"].as_u64() <= Some(12), "{found}");
    let compared = desk.json("compare --world reef --prey paper --predator two --episodes 400");
    assert_eq!(compared["cells"][0]["metrics"]["capture_rate"]["mean"], found["rules_fitness"]["mean"]);
}

#[test]
fn replicates_each_get_rules_and_their_shared_terms_are_named() {
    let desk = Desk::new();
    write_planted(&desk);
    let evolve = "[evolve]\nstart = 'rules.json'\nagainst = 'png'\nfree = ['explode']\n[search]\npopulation = 4\ntest_episodes = 4";
    desk.write("night.toml", format!("world = 'swarm'\n{evolve}"));
    desk.run("evolve night.toml --generations 1 --replicates 2 --out night");
    let found = desk.json("distil night --search-episodes 4000 --episodes 20 --out rules");
    assert_eq!(found["replicates"].as_array().unwrap().len(), 2);
    assert!(
        found["shared"]
            .as_array()
            .unwrap()
            .contains(&json!({"action": "left", "term": "close_left", "weights": [-4.0, -4.0]})),
        "{found}"
    );
    assert_eq!(desk.read_json("rules/champion-replicate-02.json")["controller"], "rules");
}

#[test]
fn a_signal_that_a_policy_does_not_use_loses_exactly_nothing() {
    let desk = Desk::new();
    write_planted(&desk);
    let [rules, network] =
        ["rules", "network"].map(|name| desk.json(&format!("explain {name}.json {AGAINST} --out {name}")));
    for found in [&rules, &network] {
        let used = |key: &str| {
            let all = found[key].as_array().unwrap().iter();
            let mut names = Vec::from_iter(
                all.filter(|one| one["lost"]["mean"] != 0.0 || one["lost"]["se"] != 0.0)
                    .map(|one| one["name"].as_str().unwrap()),
            );
            names.sort_unstable();
            names
        };
        assert_eq!(
            [used("observations"), used("actions")],
            [vec!["close direction", "target direction", "threat direction"], vec!["push"]]
        );
        let parts = found["observations"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["parts"].as_array().unwrap().len());
        assert_eq!(parts.sum::<usize>(), signals("swarm", "prey")[0].len());
    }
    // Without its push it is its base.
    let base = desk.json("compare --world swarm --prey explode --predator png --episodes 100");
    let push = rules["actions"].as_array().unwrap().iter().find(|one| one["name"] == "push").unwrap();
    assert_eq!(push["fitness"]["mean"], base["cells"][0]["metrics"]["success"]["mean"]);
    assert_eq!(rules["responses"], network["responses"]);
    assert!(desk.read("rules/explain-responses.svg").contains("observation threat_"));
}

#[test]
fn a_response_follows_its_rule_and_a_constant_goes_back_to_zero() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "world = 'swarm'\nside = 'prey'\nrules.left = 'k * threat_left'\nconstants.k = -0.5",
    );
    let found = desk.json(&format!("explain mine.toml {AGAINST}"));
    let [response] = &found["responses"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!([&response["observation"], &response["action"]], ["threat_left", "left"]);
    for bin in response["bins"].as_array().unwrap() {
        assert!(
            (bin["action"].as_f64().unwrap() + 0.5 * bin["observation"].as_f64().unwrap()).abs() < 1e-9,
            "{bin}"
        );
    }
    let push = found["actions"].as_array().unwrap().iter().find(|one| one["name"] == "push").unwrap();
    assert_eq!([&found["genes"][0]["gene"], &found["genes"][0]["fitness"]], [&json!("k"), &push["fitness"]]);
}

#[test]
fn the_maps_count_the_kills_that_compare_does() {
    let desk = Desk::new();
    desk.run("explain evolved --world reef --side predator --episodes 50 --out why.svg");
    let compared = desk.json("compare --world reef --prey paper --predator evolved --episodes 50");
    let kills = 4.0 * compared["cells"][0]["metrics"]["capture_rate"]["mean"].as_f64().unwrap();
    let maps = desk.read("why-maps.svg");
    assert!(
        maps.contains(&format!("evolved: kills, {kills:.1} an episode")) && maps.contains("best: time"),
        "{kills}"
    );
}

#[test]
fn a_still_has_a_track_for_each_agent_in_every_format() {
    let desk = Desk::new();
    let replay = "replay --world swarm --prey baseline --predator png --set prey=3 --set predators=2 --to 5";
    desk.run(&format!("{replay} --out still.svg"));
    let still = desk.read("still.svg");
    let has_six_corners = |line: &&str| line.starts_with("<polyline") && line.matches(',').count() == 6;
    assert_eq!(still.lines().filter(has_six_corners).count(), 5);
    assert!(still.contains("tracks from step 0 to 5"));
    for (name, start) in [("still.pdf", &b"%PDF"[..]), ("still.png", b"\x89PNG")] {
        desk.run(&format!("{replay} --out {name} --width 85mm"));
        assert!(std::fs::read(desk.path(name)).unwrap().starts_with(start));
    }
    desk.refuses(&format!("{replay} --out still.gif --width 85mm"), &["for a still"]);
}

#[test]
fn terms_that_are_seldom_in_use_are_picked_only_once() {
    let found =
        Desk::new().json("distil evolved-staged --world reef --side prey --search-episodes 300 --episodes 4");
    assert!(
        terms(&found).windows(2).all(|pair| (&pair[0].0, &pair[0].1) != (&pair[1].0, &pair[1].1)),
        "{found}"
    );
}

#[test]
fn a_gene_that_is_set_holds_for_the_factors_too_and_a_fitness_must_have_values() {
    let desk = Desk::new();
    let distil = "distil evolved-staged --world swarm --side prey --terms 2 --search-episodes 200";
    let set = "--set prey.target=0.001 --episodes 20";
    let compared = desk.json(&format!("compare --world swarm --prey evolved --predator center {set}"));
    let found = desk.json(&format!("{distil} {set}"));
    assert_eq!(found["factors_fitness"]["mean"], compared["cells"][0]["metrics"]["success"]["mean"]);
    desk.refuses(&format!("{distil} --metric 1/0"), &["has no `1/0`"]);
}

#[test]
fn a_constant_is_put_back_within_its_bounds_unless_it_was_set() {
    let desk = Desk::new();
    desk.write("zigzag.toml", crate::rules::ZIGZAG);
    let found = desk.json("explain zigzag.toml --set swing=0.2 --set near=0.1 --episodes 2");
    let [gene] = &found["genes"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!([&gene["gene"], &gene["base"]], [&json!("slowness"), &json!(0.5)]);
}
