//! The paper's figures, drawn from our episodes with the references laid over them.

use crate::report::chart::{
    Axis, BLUE, Chart, Figure, Forest, ForestRow, INK, Key, Marker, ORANGE, Panel, Pen, Sample, Series,
    Style, Weight,
};
use crate::study::reproduce::{Data, Drawing, Reading, Reference, Source};
use crate::world::Metric;

pub fn figure(world: &str, drawing: &Drawing) -> Figure {
    let mut legend = Legend::default();
    let panel = |(heading, data): &(String, Data)| match data {
        Data::Sweep { metric, key, lines } => Panel::Chart(sweep(heading, metric, key, lines, &mut legend)),
        Data::Rows { metric, rows, range } => {
            Panel::Forest(forest(heading, metric, rows, *range, &mut legend))
        }
        Data::Tally { x, y, histogram, lines } => {
            let style = if *histogram { Style::Histogram } else { Style::Steps };
            let series = lines.iter().enumerate().map(|(place, (name, levels))| {
                let pen = Pen::nth(place, Weight::Thin);
                legend.add(Key::new(name, pen, style));
                Series {
                    pen,
                    style,
                    samples: levels.iter().map(|&[x, y]| Sample { x, y: Some(y), band: None }).collect(),
                }
            });
            let (x, y) = (Axis { whole: true, ..axis(x, "") }, axis(y, ""));
            Panel::Chart(Chart { title: heading.clone(), x, y, series: series.collect(), ..Chart::default() })
        }
    };
    let panels = drawing.panels.iter().map(panel).collect();
    Figure { title: format!("{world}: {}", drawing.title), panels, legend: legend.0 }
}

/// The keys of all the panels, each once.
#[derive(Default)]
struct Legend(Vec<Key>);

impl Legend {
    fn add(&mut self, key: Key) {
        if self.0.iter().all(|known| known.label != key.label) {
            self.0.push(key);
        }
    }
}

fn axis(label: &str, unit: &str) -> Axis {
    Axis { label: label.to_owned(), unit: unit.to_owned(), whole: false }
}

fn source_label(source: Source) -> &'static str {
    match source {
        Source::Paper => "published",
        Source::Independent => "independent implementation",
    }
}

fn sweep(
    heading: &str,
    metric: &Metric,
    key: &str,
    lines: &[(String, Vec<(f64, Reading)>)],
    legend: &mut Legend,
) -> Chart {
    let (mut series, mut sources) = (Vec::new(), Vec::new());
    for (place, (name, points)) in lines.iter().enumerate() {
        let pen = Pen::nth(place, Weight::Thin);
        let ours =
            points.iter().map(|(x, reading)| Sample { x: *x, y: reading.ours.mean, band: reading.ours.ci95 });
        series.push(Series { pen, style: Style::Line, samples: ours.collect() });
        legend.add(Key::new(name, pen, Style::Line).banded());
        let references =
            points.iter().flat_map(|(x, reading)| reading.references.iter().map(move |found| (*x, found)));
        sources.extend(references.clone().map(|(_, found)| found.source));
        let samples =
            references.map(|(x, found)| Sample { x, y: Some(found.mean), band: found.ci95() }).collect();
        series.push(Series { pen, style: Style::Hollow, samples });
    }
    for source in sources {
        legend.add(Key::new(source_label(source), Pen::solid(INK, Weight::Thin), Style::Hollow));
    }
    let whole = lines.iter().flat_map(|(_, points)| points).all(|(x, _)| x.fract() == 0.0);
    let (x, y) = (Axis { whole, ..axis(key, "") }, axis(metric.name, metric.unit));
    Chart { title: heading.to_owned(), x, y, series, ..Chart::default() }
}

fn forest(
    heading: &str,
    metric: &Metric,
    rows: &[(String, Reading)],
    range: Option<[f64; 2]>,
    legend: &mut Legend,
) -> Forest {
    let pen = Pen::solid(BLUE, Weight::Thin);
    legend.add(Key::new("ours, with its 95% interval", pen, Style::Filled).banded());
    if range.is_some() {
        legend.add(Key::range("claimed"));
    }
    let mut reference = |found: &Reference| {
        let pen = Pen::solid(if found.source == Source::Paper { ORANGE } else { INK }, Weight::Thin);
        legend.add(Key::new(source_label(found.source), pen, Style::Hollow));
        Marker { pen, style: Style::Hollow, value: Some(found.mean), interval: found.ci95() }
    };
    let row = |(label, Reading { ours, references }): &(String, Reading)| {
        let ours = Marker { pen, style: Style::Filled, value: ours.mean, interval: ours.ci95 };
        let markers = std::iter::once(ours).chain(references.iter().map(&mut reference)).collect();
        ForestRow { label: label.clone(), range, markers }
    };
    let rows = rows.iter().map(row).collect();
    Forest { title: heading.to_owned(), x: axis(metric.name, metric.unit), rows, ..Forest::default() }
}
