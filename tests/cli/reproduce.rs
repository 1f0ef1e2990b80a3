//! What `reproduce` prints and draws. The worlds' own tests hold them to the figures.

use crate::support::{Desk, column, texts};

#[test]
fn a_figure_out_of_tolerance_exits_with_1_after_all_is_written() {
    let desk = Desk::new();
    let output = desk.command("reproduce swarm --episodes 2 --out figures --format csv").output().unwrap();
    let (table, errors) = texts(&output);
    let out = column(&table, "verdict").iter().filter(|verdict| *verdict == "OUT").count();
    assert_eq!(output.status.code(), Some(1), "{errors}");
    assert!(errors.contains(&format!("out of tolerance: {out};")), "{errors}");
    assert_eq!(desk.read("figures/reproduce.csv"), table);
    for claim in desk.read_json("figures/reproduce.json")["worlds"][0]["claims"].as_array().unwrap() {
        assert!(
            desk.read(&format!("figures/swarm-claim-{}.svg", claim["name"].as_str().unwrap()))
                .contains("ours")
        );
    }
}

#[test]
fn a_bad_request_makes_no_folder() {
    let desk = Desk::new();
    desk.refuses("reproduce savana", &["did you mean `savanna`?"]);
    desk.refuses("reproduce all --episodes 1e6", &["lower --episodes"]);
    desk.refuses("reproduce all --out small.toml", &["--out", "is a file"]);
    assert!(!desk.path("runs").exists());
}
