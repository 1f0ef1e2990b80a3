//! The names of a run's files, and the checks that keep anything from writing over them.

use std::path::Path;

use crate::error::{Error, Result};
use crate::policy::{Side, champion_file};

pub const EXPERIMENT: &str = "experiment.toml";
pub const GENERATIONS: &str = "generations.csv";
/// For the first side that evolves, and for the predators if both do.
pub const REFERENCES: [&str; 2] = ["references.json", "references-predator.json"];
pub const FRONT: &str = "front.json";
pub const ARCHIVE: &str = "archive.json";
pub const CIAO: &str = "ciao.json";
pub const BEST_GENOMES: &str = "best.jsonl";
pub const CHECKPOINT: &str = "checkpoint.json";
pub const PREVIOUS_CHECKPOINT: &str = "checkpoint.previous.json";
pub const DAMAGED_CHECKPOINT: &str = "checkpoint.damaged.json";
pub const CHANGED_GENERATIONS: &str = "generations.changed.csv";
pub const TESTED: &str = "tested.json";
pub const CLOCK: &str = "clock.json";
pub const SUMMARY: &str = "summary.json";
pub const PLOTS: [&str; 2] = ["fitness.svg", "fitness.png"];
pub const REPORT: &str = "report.html";
pub const SCHEDULE: &str = "schedule.json";
/// A replicate's folder is this and its number.
pub const REPLICATE: &str = "replicate-";
pub const FRONT_POLICIES: &str = "front";
pub const ARCHIVE_POLICIES: &str = "archive";
pub const POLICIES: &str = "policies";
pub const LOCK: &str = "lock";
/// What a run keeps beside its generations, its checkpoint, its references and its champions.
const RECORDS: [&str; 7] = [EXPERIMENT, BEST_GENOMES, PREVIOUS_CHECKPOINT, CLOCK, TESTED, SCHEDULE, SUMMARY];

/// Counted from 1.
pub fn replicate_name(number: usize) -> String {
    format!("{REPLICATE}{number:02}")
}

/// Refuses a path at which a new run would write over anything.
pub fn check_unused(path: &Path) -> Result<()> {
    let refuse = |why: String| Err(Error::input(why).at(path.display()));
    let holds = |name: &&str| path.join(name).exists();
    let champions = champion_files();
    let others = [
        &RECORDS[..],
        &[REPORT],
        // Beside a lock, these are what a start that was killed had copied.
        if holds(&LOCK) { &[] } else { &[POLICIES] },
        &[FRONT_POLICIES, ARCHIVE_POLICIES, FRONT, ARCHIVE, CIAO],
        &champions.each_ref().map(String::as_str),
        &REFERENCES,
        &PLOTS,
    ];
    if let Some(file) = path.ancestors().find(|part| part.exists() && !part.is_dir()) {
        refuse(format!("{} is a file; give --out a folder", file.display()))
    } else if [CHECKPOINT, GENERATIONS].iter().any(holds) || [LOCK, EXPERIMENT].iter().all(holds) {
        refuse(
            "this folder holds a run; go on with it by `redqueen resume`, or choose another --out".to_owned(),
        )
    } else if let Some(name) = others.concat().into_iter().find(holds) {
        Err(would_overwrite(name).at(path.display()))
    } else {
        Ok(())
    }
}

pub fn would_overwrite(name: &str) -> Error {
    Error::input(format!("a run would write over this folder's `{name}`; choose another --out"))
}

/// Refuses a path at which another command's output would replace what a run keeps.
pub fn check_not_kept(path: &Path) -> Result<()> {
    let champions = champion_files();
    let kept =
        [&RECORDS[..], &[GENERATIONS, CHECKPOINT], &champions.each_ref().map(String::as_str), &REFERENCES];
    if kept.concat().iter().any(|name| path.ends_with(name)) && path.with_file_name(EXPERIMENT).exists() {
        return Err(Error::input("a run keeps its own data under this name; give another").at(path.display()));
    }
    Ok(())
}

fn champion_files() -> [String; 3] {
    [None, Some(Side::Prey), Some(Side::Predator)].map(champion_file)
}
