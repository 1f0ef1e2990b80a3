//! The league that `side = "both"` gives by default.

use serde_json::{Value, json};

use crate::support::Desk;

/// Its rounds end at about 8,000, 24,000 and 48,000 episodes.
pub const LEAGUE: &str = "world = 'reef'
[settings]
steps = 300
[evolve]
side = 'both'
[search]
validation_episodes = 8
test_episodes = 10
";

fn numbers(row: &Value) -> impl Iterator<Item = f64> {
    row.as_array().unwrap().iter().map(|payoff| payoff.as_f64().unwrap())
}

#[test]
fn a_league_leaves_its_pools_payoffs_and_mixtures_whatever_the_threads_and_stops() {
    let desk = Desk::new();
    desk.write("league.toml", LEAGUE);
    let summary = desk.json("evolve league.toml --generations 100 --threads 1 --out whole");
    desk.run("evolve league.toml --generations 17 --threads 3 --out resumed");
    desk.run("resume resumed --generations 100");
    desk.assert_same_run("whole", "resumed");

    let league = desk.read_json("whole/league.json");
    for (place, (side, own)) in
        [("prey", &summary), ("predator", &summary["predator"])].into_iter().enumerate()
    {
        let members =
            Vec::from_iter(league["members"].as_array().unwrap().iter().filter(|one| one["side"] == side));
        let kinds = |kind: &str| members.iter().filter(|member| member["kind"] == kind).count();
        assert!(
            members[0]["name"] == "paper"
                && kinds("founder") == 3
                && kinds("main") >= 3
                && kinds("exploiter") >= 2
        );
        let rows = league["payoffs"][place]["values"].as_array().unwrap();
        let earned = |column: usize| -> f64 {
            members
                .iter()
                .zip(rows)
                .map(|(member, row)| member["share"].as_f64().unwrap() * row[column].as_f64().unwrap())
                .sum()
        };
        let guarantee = (0..numbers(&rows[0]).count()).map(earned).fold(f64::INFINITY, f64::min);
        assert!((own["league"]["guarantee"].as_f64().unwrap() - guarantee).abs() < 1e-12);
        assert!(rows.iter().all(|row| numbers(row).fold(f64::INFINITY, f64::min) <= guarantee + 1e-12));
        let champion = members.iter().find(|member| member["is_champion"] == true).unwrap();
        let file = format!("whole/{}", champion["policy"].as_str().unwrap());
        assert_eq!(desk.read(&file), desk.read(&format!("whole/champion-{side}.json")));

        // Of those that measure progress, only the last exploiter is in a pool, and nobody has trained on that.
        let strangers = &desk.read_json("whole/race.json")["sides"][1 - place]["opponents"];
        let is_member = |name: &&Value| members.iter().any(|member| member["name"] == **name);
        let in_pool = Vec::from_iter(strangers.as_array().unwrap().iter().filter(is_member));
        assert!(
            in_pool == [&members[members.len() - 1]["name"]]
                && strangers.as_array().unwrap().contains(&json!("exploiter-02"))
        );
    }
    let is_meeting =
        |row: &&Value| row["policy"] == "champion" && row["against"] == json!(["champion-predator"]);
    assert_eq!(summary["test"].as_array().unwrap().iter().filter(is_meeting).count(), 1);

    let compared = desk.json("compare --world reef --prey whole/pool/prey-main-01.json --predator whole/mixture-predator.json --episodes 2");
    assert_eq!(compared["settings"]["steps"], 300);
    for picture in ["race", "payoffs-prey", "population-predator"] {
        desk.run(&format!("plot whole --picture {picture} --out {picture}.pdf --width 170mm"));
        assert!(std::fs::read(desk.path(&format!("{picture}.pdf"))).unwrap().starts_with(b"%PDF"));
    }
    desk.refuses("plot whole --picture ciao --out ciao.pdf", &["`race`"]);
    assert!(
        ["never met", "The best mixture"].iter().any(|words| desk.read("whole/report.html").contains(words))
    );
}

#[test]
fn the_hall_of_fame_is_for_a_file_that_names_it_or_gives_its_keys() {
    let desk = Desk::new();
    desk.write("league.toml", LEAGUE);
    for (out, key) in [("named", "evolve.training=hall-of-fame"), ("keyed", "search.opponents=3")] {
        desk.run(&format!("evolve league.toml --generations 2 --set {key} --out {out}"));
        assert!(desk.path(out).join("ciao.json").exists() && !desk.path(out).join("league.json").exists());
    }
    desk.assert_same_run("named", "keyed");
    desk.refuses(
        "evolve league.toml --set evolve.training=league --set search.opponents=3",
        &["is for the hall of fame"],
    );
}

#[test]
fn a_founder_outside_the_search_space_is_never_the_champion() {
    let desk = Desk::new();
    desk.write("league.toml", LEAGUE);
    // So little evolves that another preset has the best worst case.
    desk.run("evolve league.toml --generations 2 --set evolve.start=heedless --set evolve.free=dodge,predator.jitter --out run");
    for (side, start) in [("prey", "heedless"), ("predator", "paper")] {
        let [mut champion, mut start] = [format!("champion-{side}"), format!("pool/{side}-{start}")]
            .map(|name| desk.read_json(&format!("run/{name}.json"))["genes"].take());
        let free = if side == "prey" { "dodge" } else { "jitter" };
        (champion[free], start[free]) = (Value::Null, Value::Null);
        assert_eq!(champion, start);
    }
}
