//! A forest plot: labelled rows of markers along one axis.

use plotters::prelude::{LineSeries, PathElement, Rectangle};

use super::axes::{Axes, Axis, TICKS_HEIGHT};
use super::marker;
use super::pen::{Pen, Style};
use super::room::Room;
use super::scale::{MOST_TICKS, Scale, drawable, drawable_band};
use super::svg::{Drawn, GAP, PX, SvgArea, width_of};
use super::text::{Anchor, Label, SMALL};
use crate::stats::Estimate;

/// The height that a marker takes in its row.
const PITCH: i32 = 13 * PX;
const LEAST_PITCH: i32 = 8 * PX;
/// The space above and below the content of a row.
const PADDING: i32 = 5 * PX;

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

impl Marker {
    pub fn of(estimate: &Estimate, pen: Pen, style: Style) -> Self {
        Self { pen, style, value: estimate.mean, interval: estimate.ci95 }
    }
}

impl Forest {
    /// All that its axis must reach.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        let markers = self.rows.iter().flat_map(|row| &row.markers);
        let ranges =
            self.rows.iter().map(|row| row.range).chain(markers.clone().map(|marker| marker.interval));
        let ends = ranges.chain([self.covers]).flatten().flatten();
        ends.chain(markers.filter_map(|marker| marker.value)).chain(self.baseline).filter_map(drawable)
    }

    /// The labels of the rows, which take up to half of the width.
    pub(super) fn labels(&self, width: i32) -> impl Iterator<Item = Label> {
        self.rows.iter().map(move |row| Label::new(&row.label, SMALL, width / 2 - GAP, 4))
    }

    /// Draws all but the title, and gives the height that it used.
    pub(super) fn draw_on(&self, area: &SvgArea<'_>, room: Room) -> Drawn<i32> {
        let pitch = room.squeezed(PITCH, LEAST_PITCH);
        let padding = room.squeezed(PADDING, PX);
        let rows: Vec<_> = self.rows.iter().zip(self.labels(width_of(area))).collect();
        let height = |(row, label): &(&ForestRow, Label)| {
            label.height.max(row.markers.len() as i32 * pitch) + 2 * padding
        };
        let x = Scale::around(self.values(), self.x.whole, MOST_TICKS);
        let overhang = x.label_width() / 2;
        let left = rows.iter().map(|(_, label)| label.width + GAP).fold(overhang, i32::max);
        let (right, bottom) = (width_of(area) - overhang, rows.iter().map(height).sum());
        let scales = [
            x.uncrowded(self.x.whole, right - left),
            Scale { range: 0.0..1.0, ticks: Vec::new(), log: None },
        ];
        let mut axes = Axes::draw(area, scales, [left, right, bottom], true)?;
        if let Some(baseline) = self.baseline.and_then(drawable) {
            axes.chart.draw_series(LineSeries::new([(baseline, 1.0), (baseline, 0.0)], Pen::RULE))?;
        }
        let mut top = 0;
        for labelled @ (row, label) in &rows {
            let height = height(labelled);
            area.draw(&PathElement::new([(left + PX, top), (right, top)], Pen::GRID))?;
            row.draw(&axes, top, height, pitch)?;
            label.draw(area, (left - GAP, top + height / 2), Anchor::End)?;
            top += height;
        }
        axes.x_caption(&self.x, TICKS_HEIGHT)
    }
}

impl ForestRow {
    pub fn new(label: String, markers: impl IntoIterator<Item = Marker>) -> Self {
        Self { label, range: None, markers: markers.into_iter().collect() }
    }

    fn draw(&self, axes: &Axes<'_>, top: i32, height: i32, pitch: i32) -> Drawn {
        let (area, x) = (&axes.area, |value| axes.position(value, 0.0).0);
        if let Some([from, to]) = self.range.filter(|range| !range.iter().any(|end| end.is_nan())) {
            let corners = [(x(from), top + PADDING / 2), (x(to), top + height - PADDING / 2)];
            area.draw(&Rectangle::new(corners, Pen::AXIS.shade()))?;
            area.draw(&Rectangle::new(corners, Pen::AXIS))?;
        }
        let first = top + (height - (self.markers.len() as i32 - 1) * pitch) / 2;
        for (marker, y) in self.markers.iter().zip((first..).step_by(pitch as usize)) {
            if let Some(ends) = drawable_band(marker.interval) {
                marker::error_bar(area, ends.map(|end| (x(end), y)), marker.pen)?;
            }
            if let Some(value) = marker.value.and_then(drawable) {
                marker::dot(area, (x(value), y), marker.pen, marker.style)?;
            }
        }
        Ok(())
    }
}
