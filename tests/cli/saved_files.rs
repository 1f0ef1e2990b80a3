//! Files as people type and save them give the result of the clean file.

use crate::support::{Desk, SMALL, succeeded};

#[test]
fn an_experiment_typed_loosely_and_saved_as_utf16_gives_the_same_run() {
    let desk = Desk::new();
    desk.write("clean.toml", format!("{SMALL}[evolve]\nagainst = ['chaser', 'png']\n"));
    let loose = format!("\u{FEFF}{SMALL}[Evolve]\n\tAgainst = 'Chaser, PNG'\n")
        .replace("savanna", "Savanna")
        .replace("300", "3e2")
        .replace("test_episodes = 6", "test-episodes = 6.0")
        .replace('\n', "\r\n");
    desk.write("mes essais/été.toml", loose.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.run("evolve clean.toml --out clean");
    succeeded(desk.command("evolve --out loose").arg("mes essais/été.toml"));
    assert_eq!(desk.read("loose/experiment.toml"), desk.read("clean/experiment.toml"));
    assert_eq!(desk.results("loose"), desk.results("clean"));
}

#[test]
fn a_policy_typed_loosely_plays_as_the_clean_one() {
    let desk = Desk::new();
    desk.write("clean.json", r#"{"base": "proximity", "genes": {"panic_distance": 4.0}}"#);
    desk.write(
        "loose.json",
        "\u{FEFF}{\"Base\": \"Proximity\",\r\n\"genes\": {\"Panic-Distance\": \"4\"}}\r\n",
    );
    let result = desk.json(
        "compare --world savanna --prey clean.json, loose.json, proximity --predator chaser --episodes 3",
    );
    let metrics = |cell: usize| &result["cells"][cell]["metrics"];
    assert_eq!(metrics(0), metrics(1));
    assert_ne!(metrics(0), metrics(2));
}
