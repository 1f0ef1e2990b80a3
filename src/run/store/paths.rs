//! The names of a run's files.

pub const EXPERIMENT: &str = "experiment.toml";
pub const GENERATIONS: &str = "generations.csv";
/// For the first side that evolves, and for the predators if both do.
pub const REFERENCES: [&str; 2] = ["references.json", "references-predator.json"];
/// Likewise for each side.
pub const POPULATIONS: [&str; 2] = ["population.csv", "population-predator.csv"];
pub const POPULATION_PLOTS: [&str; 2] = ["population.svg", "population-predator.svg"];
pub const GENOMES: [&str; 2] = ["genomes.csv", "genomes-predator.csv"];
pub const FACTORS_CHAMPION: &str = "champion-factors.json";
pub const PARENT: &str = "parent.json";
pub const FRONT: &str = "front.json";
pub const ARCHIVE: &str = "archive.json";
pub const CIAO: &str = "ciao.json";
pub const BEST_GENOMES: &str = "best.jsonl";
pub const CHECKPOINT: &str = "checkpoint.json";
pub const PREVIOUS_CHECKPOINT: &str = "checkpoint.previous.json";
pub const DAMAGED_CHECKPOINT: &str = "checkpoint.damaged.json";
pub const TESTED: &str = "tested.json";
pub const CLOCK: &str = "clock.json";
pub const SUMMARY: &str = "summary.json";
pub const PLOTS: [&str; 2] = ["fitness.svg", "fitness.png"];
pub const REPORT: &str = "report.html";
pub const SCHEDULE: &str = "schedule.json";
/// A replicate's folder is this and its number.
const REPLICATE: &str = "replicate-";
pub const FRONT_POLICIES: &str = "front";
pub const ARCHIVE_POLICIES: &str = "archive";
pub const POLICIES: &str = "policies";
pub const LOCK: &str = "lock";

/// What a table is called once it has been set aside.
pub fn changed_name(table: &str) -> String {
    table.replace(".csv", ".changed.csv")
}

/// Counted from 1.
pub fn replicate_name(number: usize) -> String {
    format!("{REPLICATE}{number:02}")
}

/// Only the exact name counts, so a backup such as `replicate-01.old` is no replicate.
pub fn is_replicate_name(name: &str) -> bool {
    let number = name.strip_prefix(REPLICATE).and_then(|number| number.parse().ok());
    number.is_some_and(|number| name == replicate_name(number))
}
