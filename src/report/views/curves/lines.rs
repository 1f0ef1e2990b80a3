//! One column of `generations.csv` as a line: a run's own, or the median of replicates.

use std::collections::BTreeSet;

use super::x_axis::XAxis;
use crate::report::render::chart::{Pen, Sample, Series, Style};
use crate::run::store::history::History;
use crate::run::store::logs::generations::Row;
use crate::stats::quartiles;

/// A median is taken at about this many places at most, which is more than a picture has pixels across.
const MOST_PLACES: usize = 2000;

pub type Column = fn(&Row) -> Option<f64>;

pub fn line(run: &History, x: XAxis, column: Column, pen: Pen) -> Series {
    let sample = |row: &Row| Sample { x: x.of(row) as f64, y: column(row), band: None };
    Series { pen, style: Style::Line, samples: run.rows.iter().map(sample).collect() }
}

/// The median with a band between the quartiles, as far as every replicate has come.
///
/// If some went further, a second, faint line follows those that remain. It is kept apart because a median moves
/// when a replicate drops out, although none of them has changed.
pub fn median(runs: &[History], x: XAxis, column: Column, pen: Pen) -> Vec<Series> {
    let end = |run: &History| run.rows.last().map_or(0, |row| x.of(row));
    let shortest = runs.iter().map(end).min().unwrap_or(0);
    let sample = |&place: &u64| {
        // Replicates need not have rows at the same episodes, so each gives its latest.
        let latest =
            |run: &History| column(run.rows[..run.rows.partition_point(|row| x.of(row) <= place)].last()?);
        let three = quartiles(runs.iter().filter(|run| end(run) >= place).filter_map(latest).collect());
        let band = three.map(|[low, _, high]| [low, high]);
        Sample { x: place as f64, y: three.map(|three| three[1]), band }
    };
    let places: BTreeSet<_> = runs.iter().flat_map(|run| &run.rows).map(|row| x.of(row)).collect();
    let stride = places.len().div_ceil(MOST_PLACES).max(1);
    let places =
        Vec::from_iter(BTreeSet::from_iter(places.into_iter().step_by(stride).chain(runs.iter().map(end))));

    let (all, fewer) = places.split_at(places.partition_point(|&place| place <= shortest));
    let mut lines = vec![Series { pen, style: Style::Line, samples: all.iter().map(sample).collect() }];
    if !fewer.is_empty() {
        let samples = all.last().into_iter().chain(fewer).map(sample).map(|at| Sample { band: None, ..at });
        lines.push(Series { pen: pen.faint(), style: Style::Line, samples: samples.collect() });
    }
    lines
}
