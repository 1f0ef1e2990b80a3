//! A forest plot: labelled rows of markers along one axis. Lengths are in pixels.

use super::axis::{Range, Scale};
use super::layout::{AXIS_PEN, Frame, GRID_PEN, MARGIN, overhang, x_caption, x_grid};
use super::look::{GAP, GREY, Pen, SMALL_SIZE, Weight};
use super::scene::{Anchor, Scene, Shape};
use super::{Axis, Key, Style, drawable, drawable_band, marker, text};

pub(super) const RANGE_PEN: Pen = Pen::solid(GREY, Weight::Hair);
/// The height that a marker or a line of a label takes in its row.
const PITCH: f64 = 13.0;
/// The space above and below the content of a row.
const PADDING: f64 = 5.0;
/// The most of the width that labels take.
const LABEL_SHARE: f64 = 0.45;
const MOST_LABEL_LINES: usize = 2;

/// The height follows the rows.
#[derive(Clone, Debug, Default)]
pub struct Forest {
    pub title: String,
    pub x: Axis,
    /// From the top down.
    pub rows: Vec<ForestRow>,
    /// A value that is marked by a dashed line through all rows.
    pub baseline: Option<f64>,
    /// Values that the axis reaches whatever the rows hold, so that panels can share a scale.
    pub covers: Option<[f64; 2]>,
    pub legend: Vec<Key>,
}

#[derive(Clone, Debug)]
pub struct ForestRow {
    pub label: String,
    /// Shaded behind the markers. An infinite end runs to the panel's edge.
    pub range: Option<[f64; 2]>,
    /// One below another, so that none hides another.
    pub markers: Vec<Marker>,
}

#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub pen: Pen,
    /// Filled or hollow.
    pub style: Style,
    pub value: Option<f64>,
    /// The ends of the error bar.
    pub interval: Option<[f64; 2]>,
}

impl Forest {
    /// All that its axis must reach.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        let others = self.covers.into_iter().flatten().chain(self.baseline).filter_map(drawable);
        self.rows.iter().flat_map(ForestRow::values).chain(others)
    }

    /// Whether each label has room on one line in a panel of this width.
    pub(super) fn fits(&self, width: f64) -> bool {
        self.rows.iter().all(|row| text::width(&row.label, SMALL_SIZE) <= width * LABEL_SHARE)
    }

    pub(super) fn lay_out(&self, frame: Frame) -> Scene {
        let (mut shapes, title_end) = frame.heading(&self.title);
        let wrap =
            |row: &ForestRow| text::wrap(&row.label, SMALL_SIZE, frame.width * LABEL_SHARE, MOST_LABEL_LINES);
        let labels: Vec<_> = self.rows.iter().map(wrap).collect();
        let widest =
            labels.iter().flatten().map(|line| text::width(&line.words, SMALL_SIZE)).fold(0.0, f64::max);
        let baseline = self.baseline.and_then(drawable);
        let range = Range::around(self.values(), self.x.whole);
        let left = MARGIN + (widest + GAP).max(overhang(range));
        let x = range.onto(left, frame.width - MARGIN - overhang(range));

        let top = title_end + GAP;
        let (mut rows, mut bottom) = (Vec::new(), top);
        for (row, label) in self.rows.iter().zip(labels) {
            let lines = label.len();
            let height = lines.max(row.markers.len()).max(1) as f64 * PITCH + 2.0 * PADDING;
            let middle = bottom + height / 2.0;
            rows.push(Shape::Line(vec![(x.from, bottom), (x.to, bottom)], GRID_PEN));
            rows.extend(row.shapes(x, middle, height));
            let levels = stack(middle, lines);
            rows.extend(label.into_iter().zip(levels).map(|(line, y)| line.at((left - GAP, y), Anchor::End)));
            bottom += height;
        }
        shapes.extend(x_grid(range, x, [top, bottom]));
        let upright = |value| [top, bottom].map(|y| (x.pixel(value), y)).to_vec();
        shapes.extend(baseline.map(|value| Shape::Line(upright(value), Pen::RULE)));
        shapes.extend(rows);
        shapes.push(Shape::Line(vec![(x.from, top), (x.from, bottom), (x.to, bottom)], AXIS_PEN));
        let (caption, end) = x_caption(&self.x, [x.from, x.to], bottom);
        shapes.push(caption);
        frame.close(shapes, &self.legend, (MARGIN, end))
    }
}

impl ForestRow {
    fn values(&self) -> impl Iterator<Item = f64> {
        let markers =
            self.markers.iter().flat_map(|marker| marker.interval.into_iter().flatten().chain(marker.value));
        markers.chain(self.range.into_iter().flatten()).filter_map(drawable)
    }

    fn shapes(&self, x: Scale, middle: f64, height: f64) -> Vec<Shape> {
        let mut shapes = Vec::new();
        if let Some(range) = self.range.filter(|range| !range.iter().any(|end| end.is_nan())) {
            let [from, to] = range.map(|end| x.pixel(end).clamp(x.from, x.to));
            let reach = (height - PADDING) / 2.0;
            shapes.extend(Shape::outlined_box((from, middle - reach), (to, middle + reach), RANGE_PEN));
        }
        for (marker, y) in self.markers.iter().zip(stack(middle, self.markers.len())) {
            if let Some(ends) = drawable_band(marker.interval) {
                shapes.extend(marker::error_bar(ends.map(|end| (x.pixel(end), y)), marker.pen));
            }
            let value = marker.value.and_then(drawable);
            shapes.extend(value.map(|value| marker::dot((x.pixel(value), y), marker.pen, marker.style)));
        }
        shapes
    }
}

/// The levels of `count` things, one below another, around `middle`.
fn stack(middle: f64, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| middle + (index as f64 - (count - 1) as f64 / 2.0) * PITCH)
}
