//! Curves for one varied key, and heat maps for two.

use std::path::{Path, PathBuf};

use ndarray::Array2;

use crate::error::Result;
use crate::files;
use crate::policy::Side;
use crate::report::chart::{
    Axis, Chart, Figure, Forest, ForestRow, HeatMap, Key, Marker, Panel, Pen, Picture, Sample, Series, Style,
    Weight,
};
use crate::study::{Level, Point, Survey, Variation, spell};

/// Every picture's name begins so, and no file of a run does.
const STEM: &str = "sweep";
const EXTENSIONS: [&str; 2] = ["svg", "png"];
const MOST_PANELS: usize = 12;
/// A curve with more points than this is drawn without its dots.
const MOST_DOTS: usize = 30;

impl Survey {
    /// Draws each picture into `folder`, and tells `drawn` its path. An error from `drawn` ends the drawing.
    pub fn draw(&self, folder: &Path, mut drawn: impl FnMut(PathBuf) -> Result<()>) -> Result<()> {
        let mut save = |stem: &str, draw: &dyn Fn(&Picture) -> Result<()>| {
            EXTENSIONS.iter().try_for_each(|extension| {
                let path = folder.join(format!("{stem}.{extension}"));
                draw(&Picture::at(&path)?)?;
                drawn(path)
            })
        };
        let [across, up] = &self.variations[..] else {
            let figure = self.figure(&self.variations[0]);
            return save(STEM, &|picture| figure.draw().save(picture));
        };
        let mut stems = Vec::new();
        for pair in self.pairs() {
            let [prey, predator] = Side::BOTH.map(|side| files::safe_stem(policy(pair, side)));
            let stem = files::distinct_name(&format!("{STEM}-{prey}-vs-{predator}"), &stems);
            let map = self.heat_map(pair, across, up);
            save(&stem, &|picture| map.draw().save(picture))?;
            stems.push(stem);
        }
        Ok(())
    }

    /// A colour for each policy of one side, and a panel for each of the other.
    fn figure(&self, variation: &Variation) -> Figure {
        let pairs: Vec<_> = self.pairs().collect();
        let (own, opponents) = self.subject.arrange(pairs.len() / self.predators, self.predators);
        let (side, colours, panels) = if opponents > own && (own == 1 || opponents > MOST_PANELS) {
            (self.subject.other(), opponents, own)
        } else {
            (self.subject, own, opponents)
        };
        let in_panel = |panel: usize| -> Vec<_> {
            let places = (0..colours).map(|colour| side.arrange(colour, panel));
            places.map(|(prey, predator)| pairs[prey * self.predators + predator]).collect()
        };
        let is_numeric = variation.levels.iter().all(Level::is_number);
        let panel = |pairs: Vec<&[Point]>| {
            let title = format!("{}: {}", side.other(), policy(pairs[0], side.other()));
            if is_numeric {
                Panel::Chart(Chart { title, ..self.curves(&pairs, variation) })
            } else {
                Panel::Forest(Forest { title, ..self.forest(&pairs, variation) })
            }
        };
        let style = if is_numeric { Style::Line } else { Style::Filled };
        let key = |(colour, pair)| Key::new(policy(pair, side), pen(colour), style).banded();
        Figure {
            title: format!("{}: mean and 95% interval over {} episodes", self.world, self.episodes()),
            panels: (0..panels).map(in_panel).map(panel).collect(),
            legend: in_panel(0).into_iter().enumerate().map(key).collect(),
        }
    }

    fn curves(&self, pairs: &[&[Point]], variation: &Variation) -> Chart {
        let mut series = Vec::new();
        for (colour, pair) in pairs.iter().enumerate() {
            let sample = |(point, level): (&Point, &Level)| {
                let estimate = self.shown(point);
                Some(Sample { x: level.as_f64()?, y: estimate.mean, band: estimate.ci95 })
            };
            let samples: Vec<_> = pair.iter().zip(&variation.levels).filter_map(sample).collect();
            if samples.len() <= MOST_DOTS {
                let dots = samples.iter().map(|&sample| Sample { band: None, ..sample }).collect();
                series.push(Series { pen: pen(colour), style: Style::Filled, samples: dots });
            }
            series.push(Series { pen: pen(colour), style: Style::Line, samples });
        }
        Chart { x: key_axis(variation), y: self.metric_axis(), series, ..Chart::default() }
    }

    /// For a switch or a choice, between whose values there is nothing for a line to cross.
    fn forest(&self, pairs: &[&[Point]], variation: &Variation) -> Forest {
        let row = |(index, level)| {
            let marker = |(colour, pair): (usize, &&[Point])| {
                let estimate = self.shown(&pair[index]);
                Marker {
                    pen: pen(colour),
                    style: Style::Filled,
                    value: estimate.mean,
                    interval: estimate.ci95,
                }
            };
            let label = format!("{} = {}", variation.key, spell(level));
            ForestRow { label, range: None, markers: pairs.iter().enumerate().map(marker).collect() }
        };
        let rows = variation.levels.iter().enumerate().map(row).collect();
        Forest { x: self.metric_axis(), rows, ..Forest::default() }
    }

    fn heat_map(&self, pair: &[Point], across: &Variation, up: &Variation) -> HeatMap {
        let labels =
            |variation: &Variation| variation.levels.iter().map(|level| spell(level).to_string()).collect();
        let means = || self.points.iter().filter_map(|point| self.shown(point).mean);
        let mean = |(column, row)| self.shown(&pair[column * up.levels.len() + row]).mean;
        let [prey, predator] = Side::BOTH.map(|side| policy(pair, side));
        HeatMap {
            title: format!(
                "{}: {prey} against {predator}, mean over {} episodes",
                self.world,
                self.episodes()
            ),
            x: key_axis(across),
            y: key_axis(up),
            colour: self.metric_axis(),
            columns: labels(across),
            rows: labels(up),
            values: Array2::from_shape_fn((across.levels.len(), up.levels.len()), mean),
            scale: means().reduce(f64::min).zip(means().reduce(f64::max)).map(Into::into),
        }
    }

    fn metric_axis(&self) -> Axis {
        Axis { label: self.metric.name.to_owned(), unit: self.metric.unit.to_owned(), whole: false }
    }
}

fn key_axis(variation: &Variation) -> Axis {
    Axis {
        label: variation.key.to_string(),
        unit: String::new(),
        whole: variation.levels.iter().all(Level::is_u64),
    }
}

fn pen(colour: usize) -> Pen {
    Pen::nth(colour, Weight::Thin)
}

fn policy(pair: &[Point], side: Side) -> &str {
    let cell = &pair[0].cell;
    side.arrange(&cell.prey, &cell.predator).0
}
