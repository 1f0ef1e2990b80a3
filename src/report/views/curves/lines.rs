//! One column of `generations.csv` as a line: a run's own, or the median of replicates.

use std::collections::BTreeSet;

use super::x_axis::{XAxis, has_even_generations};
use crate::report::render::chart::{Pen, Sample, Series, Style};
use crate::run::store::history::History;
use crate::run::store::logs::generations::Row;
use crate::stats::{Range, mean, quartiles};

/// A median is taken at about this many places at most, which is more than a picture has pixels across.
const MOST_PLACES: usize = 2000;

/// A running mean has a band where it rests on at least this many scores.
const LEAST_FOR_A_BAND: usize = 4;
/// The population is pooled into about this many steps along a linear axis. On a log axis, each step adds this share of the
/// generations before it.
const POOLS: usize = 60;
const POOL_GROWTH: usize = 6;
/// Where generations differ in size, several searches may take turns, so a pool has enough for each to have had one.
const LEAST_UNEVEN_POOL: usize = 10;

pub type Column = fn(&Row) -> Option<f64>;

pub fn line(run: &History, x: XAxis, column: Column, pen: Pen) -> Series {
    let sample = |row: &Row| Sample { x: x.of(row) as f64, y: column(row), band: None };
    Series { pen, style: Style::Line, samples: run.rows.iter().map(sample).collect() }
}

/// The running mean of a `column`, with its 95% interval as a band. A long run has it at every hundredth of its length so far.
pub fn running_mean(run: &History, x: XAxis, column: Column, range: Range, pen: Pen) -> Series {
    let last = run.rows.len() - 1;
    let places =
        std::iter::successors(Some(0), |&place| (place < last).then(|| last.min(place + 1 + place / 100)));
    let sample = |place: usize| {
        let estimate = run.running_estimate(place, column);
        let band = estimate.ci95.filter(|_| estimate.n >= LEAST_FOR_A_BAND).map(|band| range.clamp(band));
        Sample { x: x.of(&run.rows[place]) as f64, y: estimate.mean, band }
    };
    Series { pen, style: Style::Line, samples: places.map(sample).collect() }
}

/// The population's mean, with a band of one standard deviation that stays within the `range`. Generations that would crowd
/// on the axis are pooled, as if their genomes were one population.
pub fn population(run: &History, x: XAxis, is_log: bool, range: Range, pen: Pen) -> Series {
    let least = if has_even_generations(run) { 1 } else { LEAST_UNEVEN_POOL };
    let (mut samples, mut first) = (Vec::new(), 0);
    while first < run.rows.len() {
        let length = if is_log { first / POOL_GROWTH } else { run.rows.len() / POOLS };
        // The first pools are short, so that the band begins where the run does.
        let length = length.max(least).min(first + 1);
        // The last takes in what would be too few for another.
        let end = if first + 2 * length > run.rows.len() { run.rows.len() } else { first + length };
        samples.push(pooled(&run.rows[first..end], x, range));
        first = end;
    }
    // The band reaches as far as the run does.
    if let Some((sample, row)) = samples.last_mut().zip(run.rows.last()) {
        sample.x = x.of(row) as f64;
    }
    Series { pen, style: Style::Line, samples }
}

fn pooled(rows: &[Row], x: XAxis, range: Range) -> Sample {
    let middle = mean(rows.iter().filter_map(|row| row.mean));
    let square = |value: f64| value * value;
    let variance = |row: &Row| Some(square(row.sd?) + square(row.mean? - middle?));
    let sd = mean(rows.iter().filter_map(variance)).map(f64::sqrt);
    let band = middle.zip(sd).map(|(middle, sd)| range.clamp([middle - sd, middle + sd]));
    Sample { x: x.of(&rows[rows.len() / 2]) as f64, y: middle, band }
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
