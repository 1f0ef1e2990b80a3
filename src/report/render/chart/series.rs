//! Turning a series into shapes.

use super::axis::Scale;
use super::scene::{Point, Shape};
use super::{Sample, Series, Style, drawable, drawable_band, marker, thin};

/// How far a dot reaches beyond its line's width, in pixels.
const DOT_REACH: f64 = 2.0;
/// Half the width of the band of a sample with no neighbour, in pixels.
const LONE_BAND_REACH: f64 = 6.0;

impl Series {
    pub(super) fn xs(&self) -> impl Iterator<Item = f64> {
        self.samples.iter().filter_map(|sample| drawable(sample.x)).chain(self.last_edge())
    }

    pub(super) fn ys(&self) -> impl Iterator<Item = f64> {
        let values = self.samples.iter().flat_map(|sample| {
            sample.y.and_then(drawable).into_iter().chain(drawable_band(sample.band).into_iter().flatten())
        });
        values.chain(self.last_edge().map(|_| 0.0))
    }

    /// What lies under every series' ink.
    pub(super) fn shades(&self, x: Scale, y: Scale) -> Vec<Shape> {
        match self.style {
            Style::Line | Style::Steps => self.bands(x, y).collect(),
            Style::Histogram => {
                self.skyline(x, y).map(|outline| Shape::Shade(outline, self.pen.colour)).into_iter().collect()
            }
            Style::Filled | Style::Hollow => Vec::new(),
        }
    }

    pub(super) fn ink(&self, x: Scale, y: Scale) -> Vec<Shape> {
        match self.style {
            Style::Line | Style::Steps => self.lines(x, y).collect(),
            Style::Histogram => {
                self.skyline(x, y).map(|outline| Shape::Line(outline, self.pen)).into_iter().collect()
            }
            Style::Filled | Style::Hollow => self.markers(x, y),
        }
    }

    fn markers(&self, x: Scale, y: Scale) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for sample in &self.samples {
            let Some(at) = drawable(sample.x).map(|value| x.pixel(value)) else { continue };
            if let Some(ends) = drawable_band(sample.band) {
                shapes.extend(marker::error_bar(ends.map(|end| (at, y.pixel(end))), self.pen));
            }
            let centre = sample.y.and_then(drawable).map(|value| (at, y.pixel(value)));
            shapes.extend(centre.map(|centre| marker::dot(centre, self.pen, self.style)));
        }
        shapes
    }

    /// Where a histogram's last bin ends. A lone bin is one unit wide.
    fn last_edge(&self) -> Option<f64> {
        let edges = || self.samples.iter().filter_map(|sample| drawable(sample.x));
        let last = edges().reduce(f64::max).filter(|_| self.style == Style::Histogram)?;
        let before = edges().filter(|&edge| edge < last).reduce(f64::max);
        Some(last + before.map_or(1.0, |before| last - before))
    }

    /// A histogram's outline, from zero to zero. A missing bin is empty.
    fn skyline(&self, x: Scale, y: Scale) -> Option<Vec<Point>> {
        let (end, floor) = (x.pixel(self.last_edge()?), y.pixel(0.0));
        let bins = self.slots(x, |sample| Some(y.pixel(drawable(sample.y?)?)));
        let start = (bins.first()?.0, floor);
        let tops = bins.into_iter().map(|(edge, top)| (edge, top.unwrap_or(floor)));
        Some(staircase(&[start].into_iter().chain(tops).chain([(end, floor)]).collect::<Vec<_>>()))
    }

    fn bands(&self, x: Scale, y: Scale) -> impl Iterator<Item = Shape> {
        let slots = self.slots(x, |sample| Some(drawable_band(sample.band)?.map(|edge| y.pixel(edge))));
        thin::band(&slots).into_iter().map(|stretch| {
            if let [(x, [top, bottom])] = stretch[..] {
                let corners = ((x - LONE_BAND_REACH, top), (x + LONE_BAND_REACH, bottom));
                return Shape::shaded_box(corners.0, corners.1, self.pen.colour);
            }
            let top = stretch.iter().map(|&(x, [top, _])| (x, top));
            let bottom = stretch.iter().rev().map(|&(x, [_, bottom])| (x, bottom));
            Shape::Shade(top.chain(bottom).collect(), self.pen.colour)
        })
    }

    fn lines(&self, x: Scale, y: Scale) -> impl Iterator<Item = Shape> {
        let slots = self.slots(x, |sample| Some(y.pixel(drawable(sample.y?)?)));
        thin::line(&slots).into_iter().map(|stretch| match stretch[..] {
            [centre] => {
                Shape::Dot { centre, radius: self.pen.weight.width() + DOT_REACH, colour: self.pen.colour }
            }
            _ if self.style == Style::Steps => Shape::Line(staircase(&stretch), self.pen),
            _ => Shape::Line(stretch, self.pen),
        })
    }

    fn slots<T>(&self, x: Scale, value: impl Fn(&Sample) -> Option<T>) -> Vec<thin::Slot<T>> {
        let placed = |sample: &Sample| Some((x.pixel(drawable(sample.x)?), value(sample)));
        let mut slots: Vec<_> = self.samples.iter().filter_map(placed).collect();
        slots.sort_by(|a, b| a.0.total_cmp(&b.0));
        slots
    }
}

fn staircase(points: &[Point]) -> Vec<Point> {
    let risers = points.windows(2).filter(|pair| pair[0].1 != pair[1].1);
    let corners = risers.flat_map(|pair| [(pair[1].0, pair[0].1), pair[1]]);
    let mut stairs: Vec<_> = points.first().copied().into_iter().chain(corners).collect();
    stairs.extend(points.last());
    stairs.dedup();
    stairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::render::chart::Pen;

    #[test]
    fn a_histogram_reaches_zero_and_the_end_of_its_last_bin() {
        let samples = [10.0, 15.0].map(|x| Sample { x, y: Some(3.0), band: None }).to_vec();
        let series = Series { pen: Pen::RULE, style: Style::Histogram, samples };
        assert_eq!(series.xs().collect::<Vec<_>>(), [10.0, 15.0, 20.0]);
        assert_eq!(series.ys().collect::<Vec<_>>(), [3.0, 3.0, 0.0]);
    }

    #[test]
    fn a_step_rises_at_the_sample_that_changed() {
        let stairs = staircase(&[(1.0, 5.0), (2.0, 5.0), (3.0, 7.0), (4.0, 7.0)]);
        assert_eq!(stairs, [(1.0, 5.0), (3.0, 5.0), (3.0, 7.0), (4.0, 7.0)]);
    }
}
