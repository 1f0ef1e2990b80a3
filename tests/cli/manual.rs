//! The commands that the docs show run, at a small size, and their links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Desk, files_in};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SHORT: &str = "--set steps=200";
const SMALL_SEARCH: &str = "--generations 1 --set search.population=4 --set search.episodes=1 --set search.shortlist=1 \
    --set search.curve_episodes=1 --set search.validation_episodes=1 --set search.test_episodes=2";

/// The path from the repository's root of every file in one of its folders.
fn shipped(folder: &str) -> impl Iterator<Item = String> {
    files_in(&Path::new(ROOT).join(folder)).into_iter().map(move |name| format!("{folder}/{name}"))
}

fn pages() -> Vec<PathBuf> {
    let readmes = ["README.md", "results/README.md"].map(str::to_owned);
    shipped("docs").chain(readmes).map(|name| Path::new(ROOT).join(name)).collect()
}

/// The words after the program's name, if the line shows a command and not a synopsis.
fn command(line: &str) -> Option<Vec<&str>> {
    let line = line.strip_prefix("    ")?.split(['#', '>', '&']).next()?;
    let (_, arguments) = line.split_once("redqueen ").or(line.split_once("cargo run --release -- "))?;
    (!arguments.contains(['[', '|']) && !arguments.contains("..."))
        .then(|| arguments.split_whitespace().collect())
}

/// With small sizes in place of those that it gives.
fn shrunk(words: &[&str]) -> String {
    let is_size = |word: &str| {
        ["--for", "--generations", "--episodes", "--replicates", "--from", "--to"].contains(&word)
    };
    let kept = (0..words.len()).filter(|&at| !is_size(words[at]) && (at == 0 || !is_size(words[at - 1])));
    let kept = kept.map(|at| words[at]).collect::<Vec<_>>().join(" ");
    match words[0] {
        "evolve" if words.join(" ").contains("replicates") => {
            format!("{kept} {SHORT} {SMALL_SEARCH} --replicates 2")
        }
        "evolve" => format!("{kept} {SHORT} {SMALL_SEARCH}"),
        "resume" => format!("{kept} --generations 2"),
        // So small a run may return its start, and then only another base differs from it.
        "explain" if words[1].starts_with("runs/") => {
            format!("{kept} {SHORT} --episodes 2 --base altruistic")
        }
        // Nor does it reach a network, so a built-in champion stands in.
        "distil" if words[1].starts_with("runs/") => shrunk(
            &[&["distil", "evolved-staged", "--world", "savanna", "--side", "prey"], &words[2..]].concat(),
        ),
        "distil" => format!("{kept} {SHORT} --episodes 2 --search-episodes 200"),
        "audit" if words.contains(&"--exploiters") => {
            format!("{kept} {SHORT} --episodes 2 --exploiter-episodes 100")
        }
        "audit" | "compare" | "sweep" | "invade" | "explain" => format!("{kept} {SHORT} --episodes 2"),
        "replay" => format!("{kept} {SHORT}"),
        _ => kept,
    }
}

#[test]
#[ignore = "slow"]
fn the_commands_of_each_page_run_in_order() {
    let mut count = 0;
    for page in pages() {
        let desk = Desk::new();
        for name in ["experiments", "results", "examples/rules"].into_iter().flat_map(shipped) {
            desk.write(&name, fs::read(Path::new(ROOT).join(&name)).unwrap());
        }
        for words in fs::read_to_string(&page).unwrap().lines().filter_map(command) {
            if words[0] == "reproduce" {
                // It has no small size, so it gets as far as its last check. `reproduce.rs` plays it.
                desk.refuses(&format!("{} --out small.toml", shrunk(&words)), &["small.toml is a file"]);
            } else {
                desk.run(&shrunk(&words));
            }
            count += 1;
        }
    }
    assert!(count > 25, "only {count} commands were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.starts_with("http"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines()
                    .filter(|line| line.starts_with('#'))
                    .any(|line| anchor(line.trim_start_matches('#')) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}
