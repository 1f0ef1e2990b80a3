//! Curves for one varied key, and heat maps for two.

use ndarray::Array2;

use crate::files;
use crate::policy::Side;
use crate::report::render::chart::{
    Axis, Chart, Figure, Forest, ForestRow, HeatMap, LegendKey, Marker, Panel, Pen, Sample, Series, Style,
};
use crate::report::render::labels::{LONG_LABEL, distinct_labels};
use crate::report::render::palette::Pens;
use crate::report::render::table::count;
use crate::report::render::world_axes::{key_axis, metric_axis, suits_log_axis};
use crate::report::views::missing::episodes_behind;
use crate::stats::extremes;
use crate::study::{Level, RunPath, Sweep, SweepPoint, SweepResult, Variation};
use crate::world::{Key, Spec, as_typed};

/// Every picture's name begins so, and no file of a run does.
const STEM: &str = "sweep";
const MOST_PANELS: usize = 12;
/// A curve with more points than this is drawn without its dots.
const MOST_DOTS: usize = 30;

impl Sweep {
    /// The names of its pictures, without extensions: one for one key, and one for each pair for two.
    pub fn picture_stems(&self) -> Vec<String> {
        if self.variations.len() == 1 {
            return vec![STEM.to_owned()];
        }
        let mut stems = Vec::new();
        for prey in &self.lineup.prey {
            for predator in &self.lineup.predators {
                let [prey, predator] = [prey, predator].map(|policy| files::safe_stem(policy.name()));
                stems.push(files::distinct_name(&format!("{STEM}-{prey}-vs-{predator}"), &stems));
            }
        }
        stems
    }
}

impl SweepResult {
    /// One for each of [`Sweep::picture_stems`]. A `path` is drawn on each heat map.
    pub fn figures(&self, spec: &'static Spec, path: Option<&RunPath>) -> impl Iterator<Item = Figure> {
        let count = if self.variations.len() == 1 { 1 } else { usize::MAX };
        self.pairs().take(count).map(move |pair| match &self.variations[..] {
            [across, up] => self.heat_map(spec, pair, [across, up], path),
            one => self.figure(spec, &one[0]),
        })
    }

    /// A colour for each policy of one side, and a panel for each of the other.
    fn figure(&self, spec: &'static Spec, variation: &Variation) -> Figure {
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
        let names: Vec<_> = in_panel(0).into_iter().map(|pair| policy(pair, side)).collect();
        let known = Pens::new(spec.role(side), names.iter().map(|label| self.labels.name(label)));
        let pens: Vec<_> = names.iter().map(|name| known.of(self.labels.name(name))).collect();
        let is_numeric = variation.levels.iter().all(Level::is_number);
        let opponents: Vec<_> = (0..panels).map(|panel| policy(in_panel(panel)[0], side.other())).collect();
        let panel = |(place, opponent): (usize, String)| {
            let (pairs, title) = (in_panel(place), format!("{}: {opponent}", side.other()));
            let metric = metric_axis(&self.metric);
            if is_numeric {
                let series = self.curves(&pairs, &pens, variation);
                Panel::Chart(Chart { title, x: axis(spec, variation), y: metric, series, ..Chart::default() })
            } else {
                let rows = self.forest_rows(&pairs, &pens, variation);
                Panel::Forest(Forest { title, x: metric, rows, ..Forest::default() })
            }
        };
        let style = if is_numeric { Style::Line } else { Style::Filled };
        let key = |(name, &pen)| LegendKey::new(name, pen, style).banded();
        let title =
            format!("{}: mean and 95% interval over {}", self.conditions, self.episodes_behind(&self.points));
        Figure::new(title, distinct_labels(&opponents, LONG_LABEL).into_iter().enumerate().map(panel))
            .with_legend(distinct_labels(&names, LONG_LABEL).into_iter().zip(&pens).map(key))
    }

    fn episodes_behind(&self, points: &[SweepPoint]) -> String {
        let (failed, played): (Vec<_>, Vec<_>) = points.iter().partition(|point| point.error.is_some());
        let episodes = episodes_behind(self.episodes, played.iter().map(|point| self.shown(point).n));
        if failed.is_empty() {
            episodes
        } else {
            format!("{episodes}; {} failed", count(failed.len(), "point"))
        }
    }

    fn curves(&self, pairs: &[&[SweepPoint]], pens: &[Pen], variation: &Variation) -> Vec<Series> {
        let mut series = Vec::new();
        for (pair, &pen) in pairs.iter().zip(pens) {
            let sample = |(point, level): (_, &Level)| Some(Sample::of(level.as_f64()?, &self.shown(point)));
            let samples: Vec<_> = pair.iter().zip(&variation.levels).filter_map(sample).collect();
            if samples.len() <= MOST_DOTS {
                let dots = samples.iter().map(|&sample| Sample { band: None, ..sample }).collect();
                series.push(Series { pen, style: Style::Filled, samples: dots });
            }
            series.push(Series { pen, style: Style::Line, samples });
        }
        series
    }

    /// For a switch or a choice, between whose values there is nothing for a line to cross.
    fn forest_rows(&self, pairs: &[&[SweepPoint]], pens: &[Pen], variation: &Variation) -> Vec<ForestRow> {
        let row = |(index, level): (usize, _)| {
            let estimates = pairs.iter().map(|pair| self.shown(&pair[index]));
            let markers =
                estimates.zip(pens).map(|(estimate, &pen)| Marker::of(&estimate, pen, Style::Filled));
            ForestRow::new(format!("{} = {}", variation.key, as_typed(level)), markers)
        };
        variation.levels.iter().enumerate().map(row).collect()
    }

    fn heat_map(
        &self,
        spec: &'static Spec,
        pair: &[SweepPoint],
        [across, up]: [&Variation; 2],
        path: Option<&RunPath>,
    ) -> Figure {
        let labels = |variation: &Variation| variation.levels.iter().map(as_typed).collect();
        let means = self.points.iter().filter_map(|point| self.shown(point).mean);
        let mean = |(column, row)| self.shown(&pair[column * up.levels.len() + row]).mean;
        let [prey, predator] = Side::BOTH.map(|side| policy(pair, side));
        let (conditions, episodes) = (&self.conditions, self.episodes_behind(pair));
        Figure::from(HeatMap {
            title: format!("{conditions}: {prey} against {predator}, mean over {episodes}"),
            x: axis(spec, across),
            y: axis(spec, up),
            colour: metric_axis(&self.metric),
            columns: labels(across),
            rows: labels(up),
            values: Array2::from_shape_fn((across.levels.len(), up.levels.len()), mean),
            scale: extremes(means),
            is_signed: false,
            path: path
                .iter()
                .flat_map(|path| &path.points)
                .map(|&[x, y]| [cell_place(across, x), cell_place(up, y)])
                .collect(),
        })
        .with_legend(path.into_iter().flat_map(|RunPath { name, .. }| {
            [("the path", Style::Line), ("the champion", Style::Filled)]
                .map(|(what, style)| LegendKey::new(format!("{what} of {name}"), HeatMap::PATH, style))
        }))
    }
}

fn axis(spec: &'static Spec, variation: &Variation) -> Axis {
    let values = Vec::from_iter(variation.levels.iter().filter_map(Level::as_f64));
    let is_log_like = |side| {
        spec.role(side)
            .species
            .genes
            .iter()
            .any(|gene| variation.key == Key::Gene(side, gene.name) && gene.knee.is_some())
    };
    let log = Side::BOTH.into_iter().any(is_log_like) && suits_log_axis(&values);
    Axis { log, ..key_axis(spec, variation.key, variation.levels.iter().all(Level::is_u64)) }
}

/// Where a `value` lies along a heat map, counted in cells. One beyond all the levels lies at the edge of the nearest's cell.
fn cell_place(variation: &Variation, value: f64) -> f64 {
    let levels = Vec::from_iter(variation.levels.iter().filter_map(Level::as_f64));
    let between = |(place, pair): (usize, &[f64])| {
        Some((value - pair[0]) / (pair[1] - pair[0]))
            .filter(|share| (0.0..=1.0).contains(share))
            .map(|share| place as f64 + share)
    };
    let beyond = || {
        let is_before = (value - levels[0]).abs() < (value - levels[levels.len() - 1]).abs();
        if levels.len() == 1 {
            0.0
        } else if is_before {
            -0.5
        } else {
            levels.len() as f64 - 0.5
        }
    };
    0.5 + levels.windows(2).enumerate().find_map(between).unwrap_or_else(beyond)
}

fn policy(pair: &[SweepPoint], side: Side) -> &str {
    let cell = &pair[0].cell;
    side.arrange(&cell.prey, &cell.predator).0
}
