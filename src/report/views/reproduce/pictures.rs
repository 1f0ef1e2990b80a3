//! The paper's figures, drawn from our episodes with the references laid over them.

use super::pens::{line_pens, policy_pens};
use crate::report::render::chart::{
    Axis, Chart, Figure, Forest, ForestRow, INK, LegendKey, Marker, MarkerShape, Panel, Pen, Sample, Series,
    Style, Weight,
};
use crate::report::render::world_axes::{key_axis, metric_axis};
use crate::study::reproduce::{Measured, PanelData, PlotData, ReferenceFigure, Source};
use crate::world::Key;
use crate::world::World;

const PLAIN: Pen = Pen::solid(INK, Weight::Thin);

pub fn figure(world: &'static dyn World, plot: &PlotData) -> Figure {
    let mut legend = Vec::new();
    let panel = |(title, data): &(String, PanelData)| match data {
        PanelData::Sweep { metric, key, lines } => {
            let whole = lines.iter().flat_map(|(_, points)| points).all(|(x, _)| x.fract() == 0.0);
            let x = match Key::parse(key, world.spec()) {
                Ok(key) => key_axis(world.spec(), key, whole),
                Err(_) => Axis::new(key, ""),
            };
            let series = sweep(lines, &line_pens(world, title, lines), &mut legend);
            Panel::Chart(Chart {
                title: title.clone(),
                x,
                y: metric_axis(&metric.into()),
                series,
                ..Chart::default()
            })
        }
        PanelData::Rows { metric, rows, range } => {
            let rows = forest_rows(rows, &policy_pens(world, title, rows), *range, &mut legend);
            Panel::Forest(Forest {
                title: title.clone(),
                x: metric_axis(&metric.into()),
                rows,
                ..Forest::default()
            })
        }
        PanelData::Tally { x, y, histogram, lines } => {
            let style = if *histogram { Style::Histogram } else { Style::Steps };
            let series = lines.iter().zip(line_pens(world, title, lines)).map(|((name, levels), pen)| {
                legend.push(LegendKey::new(name, pen, style));
                let samples = levels.iter().map(|&[x, y]| Sample { x, y: Some(y), band: None }).collect();
                Series { pen, style, samples }
            });
            let (x, y) = (Axis { whole: true, ..Axis::new(&**x, "") }, Axis::new(&**y, ""));
            Panel::Chart(Chart { title: title.clone(), x, y, series: series.collect(), ..Chart::default() })
        }
    };
    let title = format!("{}: {}", world.spec().name, plot.title);
    Figure::new(title, plot.panels.iter().map(panel)).with_legend(legend)
}

/// A reference is hollow, and its shape says whose it is.
fn source_key(source: Source) -> LegendKey {
    let (label, shape) = match source {
        Source::Paper => ("published", MarkerShape::Round),
        Source::Independent => ("independent implementation", MarkerShape::Diamond),
    };
    LegendKey::new(label, Pen { shape, ..PLAIN }, Style::Hollow)
}

fn sweep(lines: &[(String, Vec<(f64, Measured)>)], pens: &[Pen], legend: &mut Vec<LegendKey>) -> Vec<Series> {
    let (mut series, mut sources) = (Vec::new(), Vec::new());
    for ((name, points), &pen) in lines.iter().zip(pens) {
        let samples = points.iter().map(|(x, measured)| Sample::of(*x, &measured.ours)).collect();
        series.push(Series { pen, style: Style::Line, samples });
        legend.push(LegendKey::new(name, pen, Style::Line).banded());
        for (x, measured) in points {
            for found in &measured.references {
                let key = source_key(found.source);
                let samples = vec![Sample { x: *x, y: Some(found.mean), band: found.ci95() }];
                series.push(Series { pen: Pen { shape: key.pen.shape, ..pen }, style: key.style, samples });
                sources.push(key);
            }
        }
    }
    legend.extend(sources);
    series
}

fn forest_rows(
    rows: &[(String, Measured)],
    pens: &[Pen],
    range: Option<[f64; 2]>,
    legend: &mut Vec<LegendKey>,
) -> Vec<ForestRow> {
    legend.push(LegendKey::new("ours, with its 95% interval", PLAIN, Style::Filled).banded());
    legend.extend(range.map(|_| LegendKey::range("claimed")));
    let mut reference = |found: &ReferenceFigure| {
        let key @ LegendKey { pen, style, .. } = source_key(found.source);
        legend.push(key);
        Marker { pen, style, value: Some(found.mean), interval: found.ci95() }
    };
    let row = |((label, Measured { ours, references }), &pen): (&(String, Measured), &Pen)| {
        let ours = std::iter::once(Marker::of(ours, pen, Style::Filled));
        let markers = ours.chain(references.iter().map(&mut reference)).collect();
        ForestRow { label: label.clone(), range, markers }
    };
    rows.iter().zip(pens).map(row).collect()
}
