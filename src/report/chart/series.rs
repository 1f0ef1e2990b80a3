//! Turning a series into shapes.

use super::axis::Scale;
use super::scene::{Point, Shape};
use super::{Sample, Series, drawable, drawable_band, thin};

/// How far a dot reaches beyond its line's width, in pixels.
const DOT_REACH: f64 = 2.0;
/// Half the width of the band of a sample with no neighbour, in pixels.
const LONE_BAND_REACH: f64 = 6.0;

impl Series {
    pub(super) fn xs(&self) -> impl Iterator<Item = f64> {
        self.samples.iter().filter_map(|sample| drawable(sample.x))
    }

    pub(super) fn ys(&self) -> impl Iterator<Item = f64> {
        self.samples.iter().flat_map(|sample| {
            sample.y.and_then(drawable).into_iter().chain(drawable_band(sample.band).into_iter().flatten())
        })
    }

    pub(super) fn bands(&self, x: Scale, y: Scale) -> impl Iterator<Item = Shape> {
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

    pub(super) fn lines(&self, x: Scale, y: Scale) -> impl Iterator<Item = Shape> {
        let slots = self.slots(x, |sample| Some(y.pixel(drawable(sample.y?)?)));
        thin::line(&slots).into_iter().map(|stretch| match stretch[..] {
            [centre] => {
                Shape::Dot { centre, radius: self.pen.weight.width() + DOT_REACH, colour: self.pen.colour }
            }
            _ if self.steps => Shape::Line(staircase(&stretch), self.pen),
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

    #[test]
    fn a_step_rises_at_the_sample_that_changed() {
        let stairs = staircase(&[(1.0, 5.0), (2.0, 5.0), (3.0, 7.0), (4.0, 7.0)]);
        assert_eq!(stairs, [(1.0, 5.0), (3.0, 5.0), (3.0, 7.0), (4.0, 7.0)]);
    }
}
