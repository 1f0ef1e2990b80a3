//! The archive: the objective in each cell of two descriptors.

use std::collections::HashSet;

use ndarray::Array2;

use super::{Artifact, RunContext, axis, goal_axis, span};
use crate::report::render::chart::{Drawing, HeatMap};
use crate::report::render::table::{Field, Table, decimals, rounded, row, trimmed};
use crate::run::store::artifacts::{Archive, ArchiveCell};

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
        let line = |holder: &ArchiveCell| {
            let along = |axis: usize| {
                let (bin, edges) = (holder.cell[axis], &self.edges[axis]);
                row![
                    &self.descriptors[axis].metric,
                    bin,
                    edges[bin],
                    edges[bin + 1],
                    holder.descriptors[axis]
                ]
            };
            let held = row![&holder.policy, holder.episodes, &self.objective.metric, holder.objective];
            [held, along(0), along(1)].concat()
        };
        let along = |axis| ["metric", "bin", "low", "high", "mean"].map(|column| format!("{axis}_{column}"));
        let held = ["policy", "episodes", "metric", "mean"].map(String::from);
        Table::new([&held[..], &along("x"), &along("y")].concat(), self.cells.iter().map(line))
    }

    fn files(&self) -> Option<Table> {
        let line = |holder: &ArchiveCell| {
            let figures = [holder.descriptors[0], holder.descriptors[1], holder.objective];
            [row![&holder.policy], figures.map(|figure| Field::Figure(rounded(figure, 4))).to_vec()].concat()
        };
        let header =
            ["file", &self.descriptors[0].metric, &self.descriptors[1].metric, &self.objective.metric];
        Some(Table::new(header, self.cells.iter().map(line)))
    }

    fn draw(&self, run: &RunContext) -> Drawing {
        let constants = [0, 1].map(|axis| constant(self, axis));
        let [columns, rows] = [0, 1].map(|axis| match constants[axis] {
            Some(value) => vec![trimmed(value, 4)],
            None => (0..)
                .zip(middles(&self.edges[axis]))
                .map(|(bin, middle)| format!("{middle} [{bin:02}]"))
                .collect(),
        });
        let mut values = Array2::from_elem([columns.len(), rows.len()], None);
        for holder in &self.cells {
            values[[0, 1].map(|axis| constants[axis].map_or(holder.cell[axis], |_| 0))] =
                Some(holder.objective);
        }
        let mut title = format!(
            "{}: the archive on fresh seeds, with {} of {} cells filled. A cell's file is archive/[column]-[row].json.",
            run.heading(&self.world),
            self.cells.len(),
            values.len()
        );
        for (descriptor, value) in self.descriptors.iter().zip(constants) {
            title.extend(
                value.map(|value| {
                    format!(" {} is {} for every policy.", descriptor.metric, trimmed(value, 4))
                }),
            );
        }
        let map = HeatMap {
            title,
            x: axis(&self.descriptors[0]),
            y: axis(&self.descriptors[1]),
            colour: goal_axis(&self.objective, ""),
            columns,
            rows,
            values,
            scale: span(self.cells.iter().map(|holder| holder.objective)),
        };
        map.draw()
    }
}

/// The one value of a descriptor that does not vary. Format 1 gave such a descriptor bins of next to no width.
fn constant(archive: &Archive, axis: usize) -> Option<f64> {
    const NARROW: f64 = 2e-6;
    let (edges, value) = (&archive.edges[axis], archive.cells.first()?.descriptors[axis]);
    (edges[edges.len() - 1] - edges[0] <= NARROW * value.abs().max(1.0)).then_some(value)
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
