//! Curves for one varied key, and heat maps for two.

use std::path::{Path, PathBuf};

use ndarray::Array2;

use crate::error::Result;
use crate::files;
use crate::policy::Side;
use crate::report::render::chart::{
    Axis, Chart, Figure, Forest, ForestRow, HeatMap, LegendKey, Marker, Panel, Pen, Sample, Series, Style,
};
use crate::report::render::labels::{LONG_LABEL, distinct_labels};
use crate::report::render::palette::Pens;
use crate::report::render::table::count;
use crate::report::render::world_axes::{key_axis, metric_axis};
use crate::report::views::missing::episodes_behind;
use crate::stats::extremes;
use crate::study::{Level, Sweep, SweepPoint, SweepResult, Variation, as_typed};
use crate::world::Spec;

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
    /// Draws a picture into `folder` for each of [`Sweep::picture_stems`], and tells `drawn` its path. An error from
    /// `drawn` ends the drawing.
    pub fn draw(
        &self,
        spec: &'static Spec,
        folder: &Path,
        stems: &[String],
        mut drawn: impl FnMut(PathBuf) -> Result<()>,
    ) -> Result<()> {
        let mut save =
            |stem: &str, figure: Figure| figure.save_both(folder, stem)?.into_iter().try_for_each(&mut drawn);
        let [across, up] = &self.variations[..] else {
            return save(&stems[0], self.figure(spec, &self.variations[0]));
        };
        self.pairs()
            .zip(stems)
            .try_for_each(|(pair, stem)| save(stem, self.heat_map(spec, pair, [across, up])))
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
        let known = Pens::new(spec.role(side), names.iter().copied());
        let pens: Vec<_> = names.iter().map(|name| known.of(name)).collect();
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

    fn heat_map(&self, spec: &'static Spec, pair: &[SweepPoint], [across, up]: [&Variation; 2]) -> Figure {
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
        })
    }
}

fn axis(spec: &'static Spec, variation: &Variation) -> Axis {
    key_axis(spec, variation.key, variation.levels.iter().all(Level::is_u64))
}

fn policy(pair: &[SweepPoint], side: Side) -> &str {
    let cell = &pair[0].cell;
    side.arrange(&cell.prey, &cell.predator).0
}
