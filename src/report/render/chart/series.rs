//! A curve, a histogram or a row of dots.

use plotters::prelude::{AreaSeries, Circle, Color, LineSeries, Polygon, Rectangle};

use super::axes::Axes;
use super::marker;
use super::pen::{Pen, Style};
use super::scale::{drawable, drawable_band};
use super::svg::{Drawn, PX};
use crate::stats::{Estimate, extremes};

/// Half the width of the band of a sample with no neighbour.
const LONE_BAND_REACH: i32 = 6 * PX;

#[derive(Clone, Debug)]
pub struct Series {
    pub pen: Pen,
    pub style: Style,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub x: f64,
    pub y: Option<f64>,
    /// The two edges of the shade around a line, or the ends of a marker's error bar.
    pub band: Option<[f64; 2]>,
}

impl Sample {
    pub fn of(x: f64, estimate: &Estimate) -> Self {
        Self { x, y: estimate.mean, band: estimate.ci95 }
    }
}

impl Series {
    /// What it needs of the x axis (0) or the y axis (1).
    pub(super) fn values(&self, axis: usize) -> Vec<f64> {
        if self.style == Style::Histogram {
            return self.outline().into_iter().map(|(x, y)| [x, y][axis]).collect();
        }
        let ys = |sample: &Sample| sample.band.into_iter().flatten().chain(sample.y);
        match axis {
            0 => self.samples.iter().map(|sample| sample.x).collect(),
            _ => self.samples.iter().flat_map(ys).collect(),
        }
    }

    /// The shade around a line, which lies under the lines of all series.
    pub(super) fn draw_bands(&self, axes: &mut Axes<'_>) -> Drawn {
        if !matches!(self.style, Style::Line | Style::Steps) {
            return Ok(());
        }
        for stretch in self.thinned(axes, |sample| sample.band) {
            if let [(x, [low, high])] = stretch[..] {
                let ((x, top), (_, bottom)) = (axes.position(x, high), axes.position(x, low));
                let corners = [(x - LONE_BAND_REACH, top), (x + LONE_BAND_REACH, bottom)];
                axes.area.draw(&Rectangle::new(corners, self.pen.shade()))?;
            } else {
                let edge = |side: usize| stretch.iter().map(move |&(x, edges)| (x, edges[side]));
                let outline: Vec<_> = edge(0).chain(edge(1).rev()).collect();
                axes.chart.draw_series([Polygon::new(outline, self.pen.shade())])?;
            }
        }
        Ok(())
    }

    pub(super) fn draw(&self, axes: &mut Axes<'_>) -> Drawn {
        match self.style {
            Style::Line | Style::Steps => self.draw_line(axes),
            Style::Histogram => {
                let bins = AreaSeries::new(self.outline(), 0.0, self.pen.shade()).border_style(self.pen);
                axes.chart.draw_series(bins).map(drop)
            }
            Style::Filled | Style::Hollow => {
                self.sorted().into_iter().try_for_each(|Sample { x, y, band }| {
                    if let Some(ends) = band {
                        marker::error_bar(&axes.area, ends.map(|end| axes.position(x, end)), self.pen)?;
                    }
                    y.map_or(Ok(()), |y| marker::dot(&axes.area, axes.position(x, y), self.pen, self.style))
                })
            }
        }
    }

    fn draw_line(&self, axes: &mut Axes<'_>) -> Drawn {
        for stretch in self.thinned(axes, |sample| sample.y.map(|y| [y; 2])) {
            let mut points: Vec<(f64, f64)> = Vec::new();
            for (x, [low, high]) in stretch {
                // Going to the nearer end first keeps a rising or a falling curve free of kinks.
                let falls = points.last().is_some_and(|last| last.1 > low.midpoint(high));
                points.extend(if falls { [(x, high), (x, low)] } else { [(x, low), (x, high)] });
            }
            points.dedup();
            match points[..] {
                [lone] => {
                    let dot = Circle::new(lone, self.pen.weight as i32 + 2 * PX, self.pen.colour.filled());
                    axes.chart.draw_series([dot])?
                }
                _ if self.style == Style::Steps => {
                    axes.chart.draw_series(LineSeries::new(staircase(&points), self.pen))?
                }
                _ => axes.chart.draw_series(LineSeries::new(points, self.pen))?,
            };
        }
        Ok(())
    }

    /// What can be drawn of the samples, from left to right.
    fn sorted(&self) -> Vec<Sample> {
        let clean = |&Sample { x, y, band }: &Sample| {
            Some(Sample { x: drawable(x)?, y: y.and_then(drawable), band: drawable_band(band) })
        };
        let mut samples: Vec<_> = self.samples.iter().filter_map(clean).collect();
        samples.sort_by(|a, b| a.x.total_cmp(&b.x));
        samples
    }

    /// The unbroken stretches, with only the least and the greatest value in each column of pixels. A break is a
    /// column with no value at all, so the width of the picture bounds the size of its file.
    fn thinned(&self, axes: &Axes<'_>, values: fn(&Sample) -> Option<[f64; 2]>) -> Vec<Vec<(f64, [f64; 2])>> {
        let pixel = |sample: &Sample| axes.position(sample.x, 0.0).0 / PX;
        let envelope =
            |column: &[Sample]| Some((column[0].x, extremes(column.iter().filter_map(values).flatten())?));
        let columns: Vec<_> = self.sorted().chunk_by(|a, b| pixel(a) == pixel(b)).map(envelope).collect();
        let stretches = columns.split(Option::is_none).filter(|stretch| !stretch.is_empty());
        stretches.map(|stretch| stretch.iter().flatten().copied().collect()).collect()
    }

    /// A histogram's outline, from zero to zero. A missing bin is empty, and a lone bin is one unit wide.
    fn outline(&self) -> Vec<(f64, f64)> {
        let tops: Vec<_> = self.sorted().iter().map(|bin| (bin.x, bin.y.unwrap_or(0.0))).collect();
        let end = match tops[..] {
            [] => return tops,
            [(last, _)] => last + 1.0,
            [.., (before, _), (last, _)] => last + (last - before),
        };
        staircase(&[&[(tops[0].0, 0.0)], &tops[..], &[(end, 0.0)]].concat())
    }
}

fn staircase(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let risers = points.windows(2).filter(|pair| pair[0].1 != pair[1].1);
    let corners = risers.flat_map(|pair| [(pair[1].0, pair[0].1), pair[1]]);
    let mut stairs: Vec<_> = points.first().copied().into_iter().chain(corners).collect();
    stairs.extend(points.last());
    stairs.dedup();
    stairs
}
