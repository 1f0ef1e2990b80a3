//! The archive: the objective in each cell of two descriptors.

use std::collections::HashSet;

use ndarray::Array2;

use super::{Artifact, RunContext, goal_axis};
use crate::report::render::chart::{Axis, Figure, HeatMap};
use crate::report::render::table::{Field, Table, decimals, rounded, row, trimmed};
use crate::run::store::artifacts::{Archive, ArchiveBin};
use crate::stats::extremes;

const MOST_CELLS: usize = 1_000_000;
/// The significant digits that the largest label may have.
const DIGITS: std::ops::RangeInclusive<u32> = 3..=12;

impl Artifact for Archive {
    fn flaw(&self) -> Option<String> {
        let [columns, rows] = self.edges.each_ref().map(|edges| edges.len().saturating_sub(1));
        if !(1..=MOST_CELLS).contains(&columns.saturating_mul(rows)) {
            return Some(format!("an archive has 1 to {MOST_CELLS} cells, and this has {columns} × {rows}"));
        }
        if !self.edges.iter().all(|edges| edges.is_sorted()) {
            return Some("the edges of the bins do not ascend".to_owned());
        }
        let mut seen = HashSet::new();
        self.cells.iter().find_map(|&ArchiveBin { cell, .. }| {
            if cell[0] >= columns || cell[1] >= rows {
                return Some(format!("cell {cell:?} is outside the {columns} × {rows} bins"));
            }
            (!seen.insert(cell)).then(|| format!("cell {cell:?} is given twice"))
        })
    }

    fn table(&self) -> Table {
        let line = |holder: &ArchiveBin| {
            let along = |axis: usize| {
                let (bin, edges) = (holder.cell[axis], &self.edges[axis]);
                let metric = &self.descriptors[axis].metric;
                row![metric, bin, edges[bin], edges[bin + 1], holder.descriptors[axis]]
            };
            let metric = &self.objective.metric;
            row![&holder.policy, holder.episodes, metric, holder.objective, ..along(0), ..along(1)]
        };
        let along = |axis| ["metric", "bin", "low", "high", "mean"].map(|column| format!("{axis}_{column}"));
        let header = row!["policy", "episodes", "metric", "mean", ..along("x"), ..along("y")];
        Table::new(header, self.cells.iter().map(line))
    }

    fn files(&self) -> Option<Table> {
        let line = |holder: &ArchiveBin| {
            let figures = [holder.descriptors[0], holder.descriptors[1], holder.objective];
            row![&holder.policy, ..figures.map(|figure| Field::Number(rounded(figure, 4)))]
        };
        let [x, y] = &self.descriptors;
        Some(Table::new(["file", &x.metric, &y.metric, &self.objective.metric], self.cells.iter().map(line)))
    }

    fn draw(&self, run: &RunContext) -> Figure {
        let constants = [0, 1].map(|axis| constant(self, axis));
        let label = |(bin, middle): (usize, &String)| format!("{middle} [{bin:02}]");
        let [columns, rows] = [0, 1].map(|axis| match constants[axis] {
            Some(value) => vec![label((self.cells[0].cell[axis], &trimmed(value, 4)))],
            None => middles(&self.edges[axis]).iter().enumerate().map(label).collect(),
        });
        let mut values = Array2::from_elem([columns.len(), rows.len()], None);
        for holder in &self.cells {
            let place = [0, 1].map(|axis| constants[axis].map_or(holder.cell[axis], |_| 0));
            values[place] = Some(holder.objective);
        }
        let (heading, filled, all) = (run.heading(&self.world), self.cells.len(), values.len());
        let mut title = format!("{heading}: the archive, with {filled} of {all} cells filled. ");
        title += match self.cells.iter().all(|holder| holder.training_descriptors.is_some()) {
            true => "Each is placed and scored on fresh seeds. ",
            false => "An older version placed them by their training, so a policy may lie outside its cell. ",
        };
        let is_usual = |ArchiveBin { cell: [x, y], policy, .. }: &ArchiveBin| {
            policy.ends_with(&format!("/{x:02}-{y:02}.json"))
        };
        title += match self.cells.iter().all(is_usual) {
            true => "A cell's file is archive/[column]-[row].json.",
            false => "archive.csv names each cell's file.",
        };
        for (descriptor, value) in self.descriptors.iter().zip(constants) {
            let Some(value) = value else { continue };
            title += &format!(" {} is {} for every policy.", descriptor.metric, trimmed(value, 4));
        }
        let [x, y] = self.descriptors.each_ref().map(|measure| Axis::new(&measure.metric, &measure.unit));
        let scale = extremes(self.cells.iter().map(|holder| holder.objective));
        HeatMap {
            title,
            x,
            y,
            colour: goal_axis(&self.objective, ""),
            columns,
            rows,
            values,
            scale,
            is_signed: false,
            path: Vec::new(),
        }
        .into()
    }
}

/// The one value of a descriptor that does not vary. Format 1 gave such a descriptor bins of next to no width.
fn constant(archive: &Archive, axis: usize) -> Option<f64> {
    const NARROW: f64 = 2e-6;
    let (edges, value) = (&archive.edges[axis], archive.cells.first()?.descriptors[axis]);
    (edges[edges.len() - 1] - edges[0] <= NARROW * value.abs().max(1.0)).then_some(value)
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
