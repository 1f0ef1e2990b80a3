//! `replay` shows the very episode that `compare` scored.

use std::collections::HashMap;
use std::fs;

use serde::Deserialize;

use crate::support::{Desk, column, numbers, worlds};

#[derive(Deserialize)]
struct Row {
    step: u32,
    side: String,
    id: u32,
    x: f64,
    y: f64,
    state: String,
    target: Option<u32>,
    fate: String,
}

/// Episode 2 of seed 7: the replay's rows, and what `compare --raw` says of it.
struct Watched {
    rows: Vec<Row>,
    raw: String,
}

impl Watched {
    fn new(contest: &str) -> Self {
        let desk = Desk::new();
        desk.run(&format!("replay {contest} --seed 7 --episode 2 --out rows.csv"));
        desk.run(&format!("compare {contest} --seed 7 --episodes 3 --raw raw.csv"));
        let rows = csv::Reader::from_path(desk.path("rows.csv"))
            .unwrap()
            .deserialize()
            .map(Result::unwrap)
            .collect();
        let this = Self { rows, raw: desk.read("raw.csv") };
        this.expect("agent_steps", this.count(|row| row.step < this.end()));
        this
    }

    fn end(&self) -> u32 {
        self.rows.last().unwrap().step
    }

    fn count(&self, is_counted: impl Fn(&Row) -> bool) -> f64 {
        self.rows.iter().filter(|row| is_counted(row)).count() as f64
    }

    fn share(&self, fate: &str) -> f64 {
        let prey = |row: &Row| row.side == "prey";
        self.count(|row| prey(row) && row.fate == fate) / self.count(|row| prey(row) && row.step == 0)
    }

    fn expect(&self, metric: &str, value: f64) {
        self.expect_within(metric, value, 1e-9);
    }

    fn expect_within(&self, metric: &str, value: f64, tolerance: f64) {
        let scored: f64 = column(&self.raw, metric)[2].parse().unwrap();
        assert!(scored > 0.0, "this episode says nothing of {metric}");
        assert!((value - scored).abs() <= tolerance, "{metric}: {value} in the replay, {scored} scored");
    }
}

#[test]
fn a_savanna_replay_gives_the_scored_metrics() {
    let seen =
        Watched::new("--world savanna --prey proximity --predator chaser --set steps=800 --set mfi=500");
    seen.expect("kills", seen.share("eaten"));
    seen.expect("time_uneaten", seen.count(|row| row.side == "prey" && row.step < seen.end()) / 20.0);
    // A fast that is over its limit at step t is noticed during step t + 1, and so shows at t + 2.
    let mut lifespans = HashMap::new();
    for row in seen.rows.iter().filter(|row| row.side == "prey") {
        if row.state == "starved" || !row.fate.is_empty() || row.step == seen.end() {
            let end = if row.state == "starved" { row.step - 2 } else { (row.step + 1).min(seen.end()) };
            lifespans.entry(row.id).or_insert(f64::from(end));
        }
    }
    seen.expect("lifespan", lifespans.values().sum::<f64>() / 20.0);
    let mut targets = HashMap::new();
    let predators = seen.rows.iter().filter(|row| row.side == "predator");
    let locks = predators
        .filter(|row| targets.insert(row.id, row.target) != Some(row.target) && row.target.is_some());
    seen.expect("lock_duration", seen.count(|row| row.target.is_some()) / locks.count() as f64);
}

#[test]
fn a_swarm_replay_gives_the_scored_metrics() {
    let seen =
        Watched::new("--world swarm --prey avoid-none --predator center --set prey=60 --set obstacles=8");
    seen.expect("duration", seen.end().into());
    for (metric, fate) in [("success", "home"), ("caught", "caught"), ("crashed", "crashed")] {
        seen.expect(metric, seen.share(fate));
    }
}

#[test]
fn a_shoal_replay_gives_the_scored_metrics() {
    let sea = "--set prey=20 --set predators=3 --set side=800 --set pace=4 --set steps=8000";
    let seen = Watched::new(&format!("--world shoal --prey altruistic --predator nearest-hunter {sea}"));
    seen.expect("episode_steps", seen.end().into());
    for side in ["prey", "predator"] {
        let lives = seen.count(|row| row.side == side && (row.step == seen.end() || !row.fate.is_empty()));
        seen.expect(&format!("{side}_total"), lives);
    }
    assert!(["eaten", "old age"].iter().all(|fate| seen.share(fate) > 0.0));
}

#[test]
fn a_reef_replay_gives_the_scored_metrics() {
    let seen = Watched::new("--world reef --prey paper --predator paper --set prey=40");
    seen.expect_within("duration", f64::from(seen.end()) * 0.1, 1e-4);
    for (metric, fate) in
        [("capture_rate", "eaten"), ("crossing_rate", "crossed"), ("escape_rate", "escaped")]
    {
        seen.expect(metric, seen.share(fate));
    }
}

#[test]
fn a_pack_replay_gives_the_scored_metrics() {
    let seen = Watched::new("--world pack --prey bold --predator paper --set prey=10");
    seen.expect("capture_rate", seen.share("eaten"));
    let wolves: Vec<_> = seen.rows.iter().filter(|row| row.side == "predator" && row.step > 0).collect();
    let off_ring = |alpha: &Row, beta: &Row| (libm::hypot(beta.x - alpha.x, beta.y - alpha.y) - 0.8).abs();
    let errors = wolves.chunks(5).flat_map(|pack| pack[1..].iter().map(|beta| off_ring(pack[0], beta)));
    // Positions are written to the millimetre.
    seen.expect_within("formation_error", errors.sum::<f64>() / (4.0 * f64::from(seen.end())), 1e-4);
}

#[test]
fn a_window_holds_the_same_rows_as_that_part_of_the_whole() {
    let desk = Desk::new();
    desk.run("replay --world reef --out whole.csv");
    desk.run("replay --world reef --from 20 --to 25 --out part.csv");
    let (whole, part) = (desk.read("whole.csv"), desk.read("part.csv"));
    assert!(whole.contains(part.split_once('\n').unwrap().1));
    let steps = numbers(&part, "step");
    assert_eq!((steps[0], steps[steps.len() - 1]), (20.0, 25.0));
}

#[test]
fn every_world_gives_a_gif_with_a_frame_for_each_step_that_moves() {
    let desk = Desk::new();
    for world in worlds() {
        desk.run(&format!("replay --world {world} --set steps=50 --to 4 --out replay.gif"));
        let decoder =
            gif::DecodeOptions::new().read_info(fs::File::open(desk.path("replay.gif")).unwrap()).unwrap();
        let changes =
            |frame: gif::Frame<'_>| frame.buffer.iter().any(|&index| Some(index) != frame.transparent);
        assert_eq!(
            decoder.into_iter().map(Result::unwrap).map(changes).collect::<Vec<_>>(),
            [true; 5],
            "{world}"
        );
    }
}

#[test]
fn a_page_of_ten_thousand_steps_stays_under_ten_megabytes() {
    let desk = Desk::new();
    // Blind predators leave all 100 agents alive, which makes twice as many agent-steps as a page holds.
    desk.run("replay --world savanna --set ratio=19 --set predator_sight=0 --set speed_fraction=0.01");
    let page = desk.read("replay.html");
    assert!(page.len() < 10_000_000 && page.contains(r#"max="10000""#) && page.contains("one step in 2"));
}

#[test]
fn a_name_stays_text_in_the_page_and_is_no_formula_in_the_rows() {
    let desk = Desk::new();
    ["=1+1", "</script><b>x"].iter().for_each(|name| desk.write(name, r#"{"base": "jump"}"#));
    for out in ["replay.html", "rows.csv", "replay.gif"] {
        desk.run(&format!("replay --world swarm --prey =1+1,</script><b>x --to 2 --out {out}"));
    }
    let page = desk.read("replay.html");
    assert!(page.contains("&lt;/script&gt;&lt;b&gt;x against center") && !page.contains("<b>x"));
    let mut names = column(&desk.read("rows.csv"), "prey");
    names.dedup();
    assert_eq!(names, ["'=1+1", "</script><b>x"]);
}

#[test]
fn what_cannot_be_shown_is_refused_and_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("old.csv", "kept");
    desk.refuses(
        "replay --world swarm --out replay.mp4",
        &["replay.mp4", ".html, .gif, .csv, .pdf, .svg or .png"],
    );
    desk.refuses("replay --world swarm --from 9 --to 3", &["--from 9", "--to 3"]);
    desk.refuses("replay --world swarm --set steps=5 --from 6 --out old.csv", &["--from 6", "step 5"]);
    desk.refuses(
        "replay --world swarm --prey jump,split,evasive --predator png,center,cluster",
        &["9 pairs"],
    );
    assert_eq!(desk.read("old.csv"), "kept");
}
