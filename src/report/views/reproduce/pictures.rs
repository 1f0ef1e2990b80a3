//! The paper's figures, drawn from our episodes with the references laid over them.

use super::pens::{line_pens, policy_pens};
use crate::report::render::axes::{key_axis, metric_axis};
use crate::report::render::chart::{
    Axis, Chart, Figure, Forest, ForestRow, INK, LegendKey, Marker, MarkerShape, Panel, Pen, Sample, Series,
    Style, Weight,
};
use crate::study;
use crate::study::reproduce::{Measured, PanelData, PlotData, Reference, Source};
use crate::world::{Metric, Settings, World};

const PLAIN: Pen = Pen::solid(INK, Weight::Thin);

pub fn figure(world: &'static dyn World, plot: &PlotData) -> Figure {
    let mut legend = Legend::default();
    let panel = |(heading, data): &(String, PanelData)| match data {
        PanelData::Sweep { metric, key, lines } => {
            let whole = lines.iter().flat_map(|(_, points)| points).all(|(x, _)| x.fract() == 0.0);
            let x =
                study::Key::parse(key, &Settings::new(world)).map(|key| key_axis(world.spec(), key, whole));
            let series = sweep(lines, &line_pens(world, heading, lines), &mut legend);
            let (x, y) = (x.unwrap_or_else(|_| axis(key)), metric_axis(metric));
            Panel::Chart(Chart { title: heading.clone(), x, y, series, ..Chart::default() })
        }
        PanelData::Rows { metric, rows, range } => {
            let pens = policy_pens(world, heading, rows.iter().map(|(label, _)| &**label));
            Panel::Forest(Forest {
                title: heading.clone(),
                ..forest(metric, rows, &pens, *range, &mut legend)
            })
        }
        PanelData::Tally { x, y, histogram, lines } => {
            let style = if *histogram { Style::Histogram } else { Style::Steps };
            let series = lines.iter().zip(line_pens(world, heading, lines)).map(|((name, levels), pen)| {
                legend.add(LegendKey::new(name, pen, style));
                Series {
                    pen,
                    style,
                    samples: levels.iter().map(|&[x, y]| Sample { x, y: Some(y), band: None }).collect(),
                }
            });
            let (x, y) = (Axis { whole: true, ..axis(x) }, axis(y));
            Panel::Chart(Chart { title: heading.clone(), x, y, series: series.collect(), ..Chart::default() })
        }
    };
    let panels = plot.panels.iter().map(panel).collect();
    Figure { title: format!("{}: {}", world.spec().name, plot.title), panels, legend: legend.0 }
}

/// The keys of all the panels, each once.
#[derive(Default)]
struct Legend(Vec<LegendKey>);

impl Legend {
    fn add(&mut self, key: LegendKey) {
        if self.0.iter().all(|known| known.label != key.label) {
            self.0.push(key);
        }
    }
}

fn axis(label: &str) -> Axis {
    Axis { label: label.to_owned(), ..Axis::default() }
}

/// A reference is hollow, and its shape says whose it is.
fn source_key(source: Source) -> LegendKey {
    let (label, mark) = match source {
        Source::Paper => ("published", MarkerShape::Round),
        Source::Independent => ("independent implementation", MarkerShape::Diamond),
    };
    LegendKey::new(label, PLAIN.marking(mark), Style::Hollow)
}

fn sweep(lines: &[(String, Vec<(f64, Measured)>)], pens: &[Pen], legend: &mut Legend) -> Vec<Series> {
    let (mut series, mut sources) = (Vec::new(), Vec::new());
    for ((name, points), &pen) in lines.iter().zip(pens) {
        let ours = points.iter().map(|(x, measured)| Sample {
            x: *x,
            y: measured.ours.mean,
            band: measured.ours.ci95,
        });
        series.push(Series { pen, style: Style::Line, samples: ours.collect() });
        legend.add(LegendKey::new(name, pen, Style::Line).banded());
        for (x, measured) in points {
            for found in &measured.references {
                let (key, sample) =
                    (source_key(found.source), Sample { x: *x, y: Some(found.mean), band: found.ci95() });
                series.push(Series {
                    pen: pen.marking(key.pen.mark),
                    style: key.style,
                    samples: vec![sample],
                });
                sources.push(key);
            }
        }
    }
    sources.into_iter().for_each(|key| legend.add(key));
    series
}

fn forest(
    metric: &Metric,
    rows: &[(String, Measured)],
    pens: &[Pen],
    range: Option<[f64; 2]>,
    legend: &mut Legend,
) -> Forest {
    legend.add(LegendKey::new("ours, with its 95% interval", PLAIN, Style::Filled).banded());
    if range.is_some() {
        legend.add(LegendKey::range("claimed"));
    }
    let mut reference = |found: &Reference| {
        let key @ LegendKey { pen, style, .. } = source_key(found.source);
        legend.add(key);
        Marker { pen, style, value: Some(found.mean), interval: found.ci95() }
    };
    let row = |((label, Measured { ours, references }), &pen): (&(String, Measured), &Pen)| {
        let ours = Marker { pen, style: Style::Filled, value: ours.mean, interval: ours.ci95 };
        let markers = std::iter::once(ours).chain(references.iter().map(&mut reference)).collect();
        ForestRow { label: label.clone(), range, markers }
    };
    Forest { x: metric_axis(metric), rows: rows.iter().zip(pens).map(row).collect(), ..Forest::default() }
}
