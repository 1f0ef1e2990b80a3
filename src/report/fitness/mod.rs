//! The fitness curves of one run, or of several together.

use std::collections::HashSet;

use super::chart::{
    Axis, BLUE, Chart, GREY, INK, Key, ORANGE, Pen, Rule, Sample, Series, Style, Weight, shorten,
};
use crate::error::{Error, Result};
use crate::run::{History, References, Row};

/// With more runs than this, bold lines and the populations' means would hide the curves that matter.
const FEW_RUNS: usize = 4;
const MOST_NAME_CHARACTERS: usize = 40;
const BEST_SO_FAR: &str = "best so far (validation seeds)";

/// Refuses runs that do not measure the same thing.
pub fn fitness_chart(runs: &[History]) -> Result<Chart> {
    let References { world, fitness, unit, .. } = common_measure(runs)?;
    let mut chart = Chart {
        x: Axis { label: "generation".to_owned(), unit: String::new(), whole: true },
        y: Axis { label: format!("fitness: {fitness}"), unit: unit.clone(), whole: false },
        rules: rules(runs),
        ..Chart::default()
    };
    if let [run] = runs {
        chart.title = format!("{world}: {}", run.name);
        draw_one(&mut chart, run);
    } else {
        chart.title = format!("{world}: {BEST_SO_FAR} in {} runs", runs.len());
        draw_several(&mut chart, runs);
    }
    if chart.rules.iter().any(|rule| rule.band.is_some()) {
        chart.legend.push(key("fixed policy: mean and range over runs", Pen::RULE, true));
    } else if !chart.rules.is_empty() {
        chart.legend.push(key("fixed policy", Pen::RULE, false));
    }
    Ok(chart)
}

fn common_measure(runs: &[History]) -> Result<&References> {
    let first = runs.first().ok_or_else(|| Error::input("there is no run to plot; give a run folder"))?;
    let measure = |run: &History| {
        let References { world, side, fitness, .. } = &run.references;
        format!("{fitness} of {world} {side}")
    };
    let Some(other) = runs.iter().find(|run| measure(run) != measure(first)) else {
        return Ok(&first.references);
    };
    let [first, other] = [first, other].map(|run| format!("`{}` ({})", run.name, measure(run)));
    Err(Error::input(format!("cannot plot {first} with {other}; give runs of one world, side and fitness")))
}

fn draw_one(chart: &mut Chart, run: &History) {
    let steady = Pen::solid(INK, Weight::Bold);
    let best = Pen::solid(ORANGE, Weight::Thin);
    let mean = Pen::solid(BLUE, Weight::Thin);
    let mut spread = curve(run, mean, |row| row.mean);
    for (sample, row) in spread.samples.iter_mut().zip(&run.rows) {
        sample.band = row.mean.zip(row.sd).map(|(mean, sd)| [mean - sd, mean + sd]);
    }
    chart.series = vec![spread, curve(run, best, |row| row.best), best_so_far(run, steady)];
    chart.legend = vec![
        key(BEST_SO_FAR, steady, false),
        key("best of generation", best, false),
        key("mean ± 1 sd", mean, true),
    ];
}

fn draw_several(chart: &mut Chart, runs: &[History]) {
    let few = runs.len() <= FEW_RUNS;
    let pens = || (0..runs.len()).map(|index| Pen::nth(index, if few { Weight::Bold } else { Weight::Thin }));
    chart.legend = distinct_names(runs).iter().zip(pens()).map(|(name, pen)| key(name, pen, false)).collect();
    if few {
        chart
            .series
            .extend(runs.iter().zip(pens()).map(|(run, pen)| curve(run, pen.faint(), |row| row.mean)));
        chart.legend.push(key("population mean", Pen::solid(GREY, Weight::Hair).faint(), false));
    }
    chart.series.extend(runs.iter().zip(pens()).map(|(run, pen)| best_so_far(run, pen)));
}

fn curve(run: &History, pen: Pen, value: fn(&Row) -> Option<f64>) -> Series {
    let sample = |row: &Row| Sample { x: row.generation as f64, y: value(row), band: None };
    Series { pen, style: Style::Line, samples: run.rows.iter().map(sample).collect() }
}

fn best_so_far(run: &History, pen: Pen) -> Series {
    Series { style: Style::Steps, ..curve(run, pen, |row| row.best_so_far) }
}

fn key(label: &str, pen: Pen, band: bool) -> Key {
    Key { band, ..Key::new(label, pen, Style::Line) }
}

/// Runs that would show the same name get their place in the list after it.
fn distinct_names(runs: &[History]) -> Vec<String> {
    let names: Vec<_> = runs.iter().map(|run| shorten(&run.name, MOST_NAME_CHARACTERS)).collect();
    let numbered = |(index, name): (usize, &String)| format!("{name} (run {})", index + 1);
    let shared = |name: &String| names.iter().filter(|other| *other == name).count() > 1;
    let shown: Vec<_> = names
        .iter()
        .enumerate()
        .map(|run| if shared(run.1) { numbered(run) } else { run.1.clone() })
        .collect();
    // A folder may itself be called `night (run 1)`.
    let distinct = shown.iter().collect::<HashSet<_>>().len() == shown.len();
    if distinct { shown } else { names.iter().enumerate().map(numbered).collect() }
}

/// One line a policy. Runs with other seeds or settings score it differently, and then a band spans their scores.
fn rules(runs: &[History]) -> Vec<Rule> {
    let mut policies: Vec<(&str, Vec<f64>)> = Vec::new();
    for policy in runs.iter().flat_map(|run| &run.references.policies) {
        let Some(fitness) = policy.fitness.filter(|fitness| fitness.is_finite()) else { continue };
        match policies.iter_mut().find(|(name, _)| *name == policy.name) {
            Some((_, scores)) => scores.push(fitness),
            None => policies.push((&policy.name, vec![fitness])),
        }
    }
    let rule = |(name, scores): (&str, Vec<f64>)| {
        let low = scores.iter().copied().fold(f64::MAX, f64::min);
        let high = scores.iter().copied().fold(f64::MIN, f64::max);
        let mean: f64 = scores.iter().map(|score| score / scores.len() as f64).sum();
        Rule { label: name.to_owned(), y: mean.clamp(low, high), band: (low < high).then_some([low, high]) }
    };
    policies.into_iter().map(rule).collect()
}

#[cfg(test)]
pub(super) mod tests;
