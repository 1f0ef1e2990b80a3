//! Figures that must be those that were played, and must read back as they are.

use crate::support::{Desk, column, numbers};

const SWARM: &str = "world = 'swarm'\n[evolve]\nside = 'predator'\n[search]\npopulation = 6\ngenerations = 3\n\
    episodes = 1\ncurve_episodes = 2\nvalidation_episodes = 2\ntest_episodes = 4\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("swarm.toml", SWARM);
    desk
}

#[test]
fn a_gene_of_a_mixed_team_is_the_mean_over_the_agents_of_its_episode() {
    let desk = desk();
    let compare = "compare --world reef --set prey=3 --set steps=5 --prey paper+sneaker --predator paper";
    desk.run(&format!("{compare} --episodes 20 --metric x=cruise_speed --raw raw.csv"));
    let mut speeds = numbers(&desk.read("raw.csv"), "x");
    // The replay of an episode says who its agents were. `paper` swims at 1.5, and `sneaker` at 0.75.
    desk.run(&format!("{} --episode 7 --to 0 --out replay.csv", compare.replace("compare", "replay")));
    let sneakers =
        column(&desk.read("replay.csv"), "member").iter().filter(|member| *member == "sneaker").count();
    assert_eq!(speeds[7], 1.5 - 0.25 * sneakers as f64);
    speeds.sort_by(f64::total_cmp);
    speeds.dedup();
    assert_eq!(speeds, [1.0, 1.25]);
}

#[test]
fn every_file_of_a_run_has_a_rounded_gene_as_it_was_played() {
    let desk = desk();
    desk.run("evolve swarm.toml --set search.record_genomes=on --set search.algorithm=nsga2 --set evolve.fitness=-success,duration --out run");
    let mut played = numbers(&desk.read("run/genomes.csv"), "clusters");
    for end in ["min", "q1", "median", "q3", "max"] {
        played.extend(numbers(&desk.read("run/population.csv"), &format!("clusters_{end}")));
    }
    for line in desk.read("run/best.jsonl").lines() {
        played.extend(
            serde_json::from_str::<serde_json::Value>(line).unwrap()["policy"]["genes"]["clusters"].as_f64(),
        );
    }
    played.extend(desk.read_json("run/front/001.json")["genes"]["clusters"].as_f64());
    assert_eq!(played.len(), 18 + 15 + 3 + 1);
    assert!(played.iter().all(|clusters| clusters.fract() == 0.0), "{played:?}");
}

#[test]
fn a_target_that_an_expression_cannot_reach_is_refused_with_the_right_sign() {
    let desk = desk();
    let evolve = "evolve swarm.toml --set evolve.fitness=-loss=caught+crashed --out run";
    desk.refuses(&format!("{evolve} --set search.target=0.1"), &["`target` is 0.1", "write -0.1"]);
    desk.refuses(
        "evolve swarm.toml --set evolve.aggregate=worst-lead --set search.target=3",
        &["from -1 to 1"],
    );
    desk.run(evolve);
    desk.refuses("resume run --set search.target=0.1", &["write -0.1"]);
    assert_eq!(desk.json("resume run --set search.target=-0.99")["stopped_by"], "target");
}

#[test]
fn a_tiny_number_has_an_exponent_in_every_csv_and_a_flat_run_says_that_it_is_flat() {
    let desk = desk();
    let compared =
        desk.run("compare --world swarm --prey baseline,split-evasive --predator center --format csv");
    assert!(column(&compared, "p").last().unwrap().contains("e-"), "{compared}");
    let printed =
        desk.run("evolve swarm.toml --set evolve.fitness=x=1e-19/3+0*success --generations 37 --out run");
    assert!(column(&desk.read("run/generations.csv"), "best").iter().all(|best| best.ends_with("e-20")));
    let printed = printed.replace('\n', " ");
    assert!(
        printed.contains("did not change") && printed.contains("3.3e-20") && !printed.contains("0.0000"),
        "{printed}"
    );
}

#[test]
fn shares_of_time_leave_room_for_a_half_where_no_difference_is_shown() {
    let desk = desk();
    let invade = |among: &str, episodes| {
        desk.json(&format!("invade --world swarm --among {among} --episodes {episodes}"))
    };
    let ends =
        |found: &serde_json::Value| [0, 1].map(|end| found["time_shares_ci95"][0][end].as_f64().unwrap());
    let twins = invade("baseline,avoid-none", 20);
    assert_eq!(twins["pairs"][0]["verdict"], "no_difference");
    assert!(ends(&twins)[0] < 0.5 && 0.5 < ends(&twins)[1], "{twins}");
    let unlike = invade("baseline,split", 400);
    let share = unlike["time_shares"][0].as_f64().unwrap();
    assert!(
        ends(&unlike)[0] < share
            && share < ends(&unlike)[1]
            && !(ends(&unlike)[0]..ends(&unlike)[1]).contains(&0.5),
        "{unlike}"
    );
}

#[test]
fn few_episodes_leave_a_value_undecided_and_do_not_make_it_uninvaded() {
    let found =
        desk().json("invade --world swarm --resident evasive --vary cohesion=0.004,0.005 --episodes 4");
    assert_eq!(found["uninvaded"], serde_json::json!([]));
    assert_eq!(found["undecided"], serde_json::json!([0.004, 0.005]));
}
