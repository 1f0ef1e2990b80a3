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

    /// Whether its rows would lie level with another's, with the same labels and the same caption below them.
    pub(super) fn has_rows_of(&self, other: &Self) -> bool {
        let are_alike =
            |(a, b): (&ForestRow, &ForestRow)| a.label == b.label && a.markers.len() == b.markers.len();
        (&self.x.label, &self.x.unit, self.rows.len()) == (&other.x.label, &other.x.unit, other.rows.len())
            && self.rows.iter().zip(&other.rows).all(are_alike)
    }

    /// The label and the height of each row, in a panel of this `width`.
    fn layout(&self, width: i32, room: Room) -> Vec<(Label, i32)> {
        let with_height = |(row, label): (&ForestRow, Label)| {
            let markers = row.markers.len() as i32 * room.squeezed(PITCH, LEAST_PITCH);
            let height = label.height.max(markers) + 2 * (room.squeezed(PADDING + 2 * PX, 0) - 2 * PX);
            (label, height)
        };
        self.rows
            .iter()
            .zip(self.labels(room.gutter.map_or(width, |gutter| 2 * gutter)))
            .map(with_height)
            .collect()
    }

    /// Draws the labels that it shares with other forests, so that they end at `right`.
    pub(super) fn draw_labels(&self, area: &SvgArea<'_>, right: i32, room: Room) -> Drawn {
        let mut top = 0;
        for (label, height) in self.layout(width_of(area), room) {
            label.draw(area, (right, top + height / 2), Anchor::End)?;
            top += height;
        }
        Ok(())
    }

    /// Draws all but the title and any labels and caption that it shares, and gives the height that it used.
    pub(super) fn draw_on(&self, area: &SvgArea<'_>, room: Room) -> Drawn<i32> {
        let rows = self.layout(width_of(area), room);
        let x = Scale::around(self.values(), self.x.whole, MOST_TICKS);
        let overhang = x.label_width() / 2;
        let own_labels = rows.iter().filter(|_| room.gutter.is_none());
        let left = own_labels.map(|(label, _)| label.width + GAP).fold(overhang, i32::max);
        let right = width_of(area) - overhang;
        let bottom = rows.iter().map(|(_, height)| height).sum();
        let scales = [
            x.uncrowded(self.x.whole, right - left),
            Scale { range: 0.0..1.0, ticks: Vec::new(), log: None },
        ];
        let mut axes = Axes::draw(area, scales, [left, right, bottom], true)?;
        if let Some(baseline) = self.baseline.and_then(drawable) {
            axes.chart.draw_series(LineSeries::new([(baseline, 1.0), (baseline, 0.0)], Pen::RULE))?;
        }
        let mut top = 0;
        for (row, &(ref label, height)) in self.rows.iter().zip(&rows) {
            area.draw(&PathElement::new([(left + PX, top), (right, top)], Pen::GRID))?;
            row.draw(&axes, top, height, room.squeezed(PITCH, LEAST_PITCH))?;
            if room.gutter.is_none() {
                label.draw(area, (left - GAP, top + height / 2), Anchor::End)?;
            }
            top += height;
        }
        if room.gutter.is_some() {
            return Ok(bottom + TICKS_HEIGHT);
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
