//! The names of a run's files.

pub use crate::policy::median::{CELLS, SUMMARY, is_replicate_name, replicate_name};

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
pub const PLOTS: [&str; 2] = ["fitness.svg", "fitness.png"];
pub const REPORT: &str = "report.html";
pub const FAILURE: &str = "failure.txt";
pub const GRID: &str = "grid.json";
/// Where the cells lie until all have been made.
pub const CELLS_DRAFT: &str = "cells.redqueen-draft";
pub const GRID_TABLE: &str = "grid.csv";
pub const GRID_PLOTS: [&str; 2] = ["grid.svg", "grid.png"];
pub const SCHEDULE: &str = "schedule.json";
pub const FRONT_POLICIES: &str = "front";
pub const ARCHIVE_POLICIES: &str = "archive";
pub const POLICIES: &str = "policies";
pub const LOCK: &str = "lock";

/// What a table is called once it has been set aside.
pub fn changed_name(table: &str) -> String {
    table.replace(".csv", ".changed.csv")
}
