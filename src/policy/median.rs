//! The replicate that stands for a folder of them, where a policy is named.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::side::Side;
use crate::input::read_text;

pub const SUMMARY: &str = "summary.json";
/// The folder in which a grid keeps its cells.
pub const CELLS: &str = "cells";
/// A replicate's folder is this and its number.
const REPLICATE: &str = "replicate-";

/// Counted from 1.
pub fn replicate_name(number: usize) -> String {
    format!("{REPLICATE}{number:02}")
}

/// Only the exact name counts, so a backup such as `replicate-01.old` is no replicate.
pub fn is_replicate_name(name: &str) -> bool {
    let number = name.strip_prefix(REPLICATE).and_then(|number| number.parse().ok());
    number.is_some_and(|number| name == replicate_name(number))
}

/// The replicates' folders in `folder`, in order.
pub fn replicate_folders(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let replicates = entries.filter(|entry| is_replicate_name(&entry.file_name().to_string_lossy()));
    let mut paths = Vec::from_iter(replicates.map(|entry| entry.path()));
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    paths
}

/// The place of the median score, or of the lower of the middle two. The best one's would be partly luck.
pub fn median_place(scores: &[Option<f64>]) -> Option<usize> {
    let mut order = Vec::from_iter(0..scores.len());
    order.sort_by(|&a, &b| scores[a].unwrap_or(f64::MIN).total_cmp(&scores[b].unwrap_or(f64::MIN)));
    order.get(scores.len().saturating_sub(1) / 2).copied()
}

/// Of those that have been tested, the one with the median test score on this `side`, and their number.
pub fn median_replicate(folder: &Path, side: Option<Side>) -> Option<(PathBuf, usize)> {
    let tested = |run: PathBuf| {
        let summary: Value = serde_json::from_str(&read_text(&run.join(SUMMARY)).ok()?).ok()?;
        let own = summary.get("predator").filter(|_| side == Some(Side::Predator)).unwrap_or(&summary);
        Some((own["test"][0]["fitness"]["mean"].as_f64(), run))
    };
    let (scores, mut runs): (Vec<_>, Vec<_>) =
        replicate_folders(folder).into_iter().filter_map(tested).unzip();
    Some((runs.swap_remove(median_place(&scores)?), scores.len()))
}

/// Says which replicate stands for the `folder`, as in `replicate-02, the median of 3`.
pub(super) fn median_words(folder: &Path, side: Side) -> Option<String> {
    let (run, tested) = median_replicate(folder, Some(side))?;
    let name = run.file_name()?.to_string_lossy();
    let untested = if tested < replicate_folders(folder).len() { " tested so far" } else { "" };
    Some(format!("{name}, the median of {tested}{untested}"))
}
