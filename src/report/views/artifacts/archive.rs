//! The archive: the objective in each cell of two descriptors.

use std::collections::HashSet;
use std::path::Path;

use ndarray::Array2;

use super::{Artifact, axis, goal_axis, span};
use crate::report::render::chart::{Drawing, HeatMap};
use crate::report::render::table::{Table, decimals, row};
use crate::run::store::artifacts::{Archive, ArchiveCell};
use crate::world::Registry;

const MOST_CELLS: usize = 1_000_000;
/// The significant digits that the largest label may have.
const DIGITS: std::ops::RangeInclusive<u32> = 3..=12;

impl Artifact for Archive {
    fn flaw(&self) -> Option<String> {
        let [columns, rows] = bins(self);
        if !(1..=MOST_CELLS).contains(&columns.saturating_mul(rows)) {
            return Some(format!("an archive has 1 to {MOST_CELLS} cells, and this has {columns} × {rows}"));
        }
        if !self.edges.iter().all(|edges| edges.is_sorted()) {
            return Some("the edges of the bins do not ascend".to_owned());
        }
        let mut seen = HashSet::new();
        self.cells.iter().find_map(|&ArchiveCell { cell, .. }| {
            if cell[0] >= columns || cell[1] >= rows {
                return Some(format!("cell {cell:?} is outside the {columns} × {rows} bins"));
            }
            (!seen.insert(cell)).then(|| format!("cell {cell:?} is given twice"))
        })
    }

    fn table(&self) -> Table {
        let line = |niche: &ArchiveCell| {
            let along = |axis: usize| {
                let (bin, edges) = (niche.cell[axis], &self.edges[axis]);
                row![&self.descriptors[axis].metric, bin, edges[bin], edges[bin + 1], niche.descriptors[axis]]
            };
            let held = row![&niche.policy, niche.episodes, &self.objective.metric, niche.objective];
            [held, along(0), along(1)].concat()
        };
        let along = |axis| ["metric", "bin", "low", "high", "mean"].map(|column| format!("{axis}_{column}"));
        let held = ["policy", "episodes", "metric", "mean"].map(String::from);
        Table::new([&held[..], &along("x"), &along("y")].concat(), self.cells.iter().map(line))
    }

    fn draw(&self, _: &Path, _: &Registry) -> Drawing {
        let mut values = Array2::from_elem(bins(self), None);
        for niche in &self.cells {
            values[niche.cell] = Some(niche.objective);
        }
        let map = HeatMap {
            title: format!(
                "{}: the archive, with {} of {} cells filled; scored again on fresh seeds",
                self.world,
                self.cells.len(),
                values.len()
            ),
            x: axis(&self.descriptors[0]),
            y: axis(&self.descriptors[1]),
            colour: goal_axis(&self.objective, ""),
            columns: middles(&self.edges[0]),
            rows: middles(&self.edges[1]),
            values,
            scale: span(self.cells.iter().map(|niche| niche.objective)),
        };
        map.draw()
    }
}

fn bins(archive: &Archive) -> [usize; 2] {
    archive.edges.each_ref().map(|edges| edges.len().saturating_sub(1))
}

/// The middle of each bin, with the fewest digits that tell it from its neighbours.
pub(super) fn middles(edges: &[f64]) -> Vec<String> {
    let largest = edges.iter().fold(0.0, |largest, edge| edge.abs().max(largest));
    let labels = |digits| -> Vec<_> {
        let places = decimals(largest, digits);
        edges.windows(2).map(|bin| format!("{:.places$}", f64::midpoint(bin[0], bin[1]))).collect()
    };
    let differ = |labels: &Vec<String>| labels.windows(2).all(|pair| pair[0] != pair[1]);
    DIGITS.map(labels).find(differ).unwrap_or_else(|| labels(*DIGITS.start()))
}
