//! A heat map: a grid of equal cells.

use std::ops::Range;

use ndarray::Array2;
use plotters::prelude::{
    Circle, Color, ColorMap, Cross, DerivedColorMap, PathElement, Rectangle, ViridisRGB, WHITE,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axes::{Axes, Axis};
use super::cell_labels::{CellLabels, widest};
use super::colour::{BLUE, CHAMPION, Colour, INK, PALE};
use super::colour_bar::{ColourBar, THICKNESS};
use super::marker;
use super::pen::{Pen, Style, Weight};
use super::room::Room;
use super::scale::{Scale, drawable};
use super::svg::{Drawn, GAP, PHONE_WIDTH, PX, Position, SvgArea, below, width_of};
use super::text::{self, Anchor, DROP, Label, SMALL};

/// The height of the cells together, unless there are few rows, or too many names for it.
const HEIGHT: i32 = 440 * PX;
const MOST_ROW_HEIGHT: i32 = 56 * PX;
const MOST_COLUMN_WIDTH: i32 = 120 * PX;
/// The least distance between labels that lie one above another.
const LABEL_PITCH: i32 = SMALL + GAP;
/// Lower cells would leave no room for the captions beside them.
const LEAST_HEIGHT: i32 = 90 * PX;
/// The size of the values in cells that are too small for the usual one, except in a map as narrow as a phone, or on paper.
const TINY: i32 = 9 * PX;

#[derive(Clone, Debug)]
pub struct HeatMap {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub colour: Axis,
    /// Labels, from the left. A number may be followed by an index in brackets, as in `0.25 [03]`.
    pub columns: Vec<String>,
    /// Labels, from the bottom.
    pub rows: Vec<String>,
    /// By column and row. A missing value is a crossed white cell.
    pub values: Array2<Option<f64>>,
    /// The values that the colours span, which several maps can share. `None` if there are none.
    pub scale: Option<[f64; 2]>,
    /// Whether it is blue below the middle of its scale and red above, to show which side of zero a value is on.
    pub is_signed: bool,
    /// A line that ends in a dot. Its points count cells, so the middle of the first is at 0.5.
    pub path: Vec<[f64; 2]>,
}

impl HeatMap {
    pub const PATH: Pen = Pen::solid(CHAMPION, Weight::Thin);

    /// Any wider, its cells would be stretched. The axes and the colour bar take about two columns.
    pub(super) fn most_width(&self) -> i32 {
        (self.columns.len() as i32 + 2) * MOST_COLUMN_WIDTH + widest(&self.rows)
    }

    /// Draws all but the title, and gives the height that it used.
    ///
    /// Where the columns lack room for their names, the colour bar goes below them. If that is not enough, they go on in
    /// further blocks, as a wide table does.
    pub(super) fn draw_on(&self, area: &SvgArea<'_>, room: Room) -> Drawn<i32> {
        let width = width_of(area);
        let rows = CellLabels::of_rows(&self.rows, width, room.squeezed(GAP, GAP / 4) - GAP / 2);
        let height = room.squeezed(self.usual_height(width), LEAST_HEIGHT).max(rows.least_length());
        let most_ticks = (height / LABEL_PITCH).clamp(2, 9) as usize;
        let colours = Scale::around(self.scale.into_iter().flatten(), self.colour.whole, most_ticks);
        let bar =
            ColourBar { axis: &self.colour, scale: &colours, colour_at: &|share| self.colour_at(share) };
        let y_caption = self.y.caption(height);
        let left = y_caption.height + rows.labels.iter().map(|label| label.width).fold(0, i32::max) + 2 * GAP;

        let beside = width - left - bar.width_beside(height);
        let is_bar_beside =
            beside >= CellLabels::of_columns(&self.columns, beside).least_length().max(width / 3);
        let length = if is_bar_beside { beside } else { (width - left - GAP).max(GAP) };
        let columns = CellLabels::of_columns(&self.columns, length);
        let count = self.columns.len().max(1);
        let most = if columns.are_names { (length / columns.pitch).max(1) as usize } else { count };
        let each = count.div_ceil(count.div_ceil(most));

        let mut end = 0;
        for first in (0..count).step_by(each) {
            let block = first..self.columns.len().min(first + each);
            let own_length = length * block.len().max(1) as i32 / each as i32;
            let scales =
                [columns.scale(first, block.len(), own_length), rows.scale(0, self.rows.len(), height)];
            let ticks = scales.each_ref().map(|scale| Vec::from_iter(scale.ticks.iter().map(|tick| tick.0)));
            let axes = Axes::draw(&below(area, end), scales, [left, left + own_length, height], false)?;
            let labels_height = draw_labels(&axes, [&columns, &rows], ticks)?;
            self.draw_cells(&axes, block.clone(), &colours, !room.is_printed && width > PHONE_WIDTH)?;
            self.draw_path(&axes, block.clone())?;
            axes.y_caption(&y_caption, 0)?;
            let is_last = block.end == self.columns.len();
            end += if is_last {
                axes.x_caption(&self.x, labels_height)?
            } else {
                height + labels_height + 2 * GAP
            };
        }
        if is_bar_beside {
            bar.draw_beside(area, height)?;
        } else {
            end = bar.draw_below(area, end + GAP)?;
        }
        if self.values.iter().all(|value| value.and_then(drawable).is_some()) {
            return Ok(end);
        }
        let key = [(left, end + GAP), (left + THICKNESS, end + GAP + THICKNESS)];
        area.draw(&Rectangle::new(key, Pen::AXIS))?;
        draw_cross(area, key)?;
        let at = (key[1].0 + GAP, key[0].1 + THICKNESS / 2);
        Label::new("no value", SMALL, width, 1).draw(area, at, Anchor::Start)?;
        Ok(key[1].1)
    }

    /// At this `share` of the way up the scale.
    fn colour_at(&self, share: f64) -> Colour {
        if self.is_signed {
            DerivedColorMap::new(&[BLUE, WHITE, CHAMPION]).get_color(share)
        } else {
            ViridisRGB::get_color(share)
        }
    }

    fn usual_height(&self, width: i32) -> i32 {
        let captions = self.y.caption(i32::MAX).width.max(self.colour.caption(i32::MAX).width);
        (self.rows.len() as i32 * MOST_ROW_HEIGHT).max(captions).min(HEIGHT).min(width)
    }

    /// The part that lies in a `block` of columns. It is edged with white, to show on any colour.
    fn draw_path(&self, axes: &Axes<'_>, block: Range<usize>) -> Drawn {
        let Some(&[x, y]) = self.path.last() else { return Ok(()) };
        // The axes keep a point that is off the map at its edge.
        let from = if block.start == 0 { f64::NEG_INFINITY } else { block.start as f64 };
        let to = if block.end == self.columns.len() { f64::INFINITY } else { block.end as f64 };
        let steps = self.path.windows(2).filter_map(|step| clipped([step[0], step[1]], from, to));
        let steps = Vec::from_iter(steps.map(|ends| ends.map(|[x, y]| axes.position(x, y))));
        for pen in [Pen::solid(WHITE, Weight::Bold), Self::PATH] {
            for stretch in steps.chunk_by(|before, after| before[1] == after[0]) {
                let points =
                    Vec::from_iter([stretch[0][0]].into_iter().chain(stretch.iter().map(|step| step[1])));
                axes.area.draw(&PathElement::new(points, pen))?;
            }
        }
        if !(from..to).contains(&x) {
            return Ok(());
        }
        axes.area.draw(&Circle::new(axes.position(x, y), 7 * PX, WHITE.filled()))?;
        marker::dot(&axes.area, axes.position(x, y), Self::PATH, Style::Filled)
    }

    fn draw_cells(&self, axes: &Axes<'_>, block: Range<usize>, colours: &Scale, may_be_tiny: bool) -> Drawn {
        let corner = axes.position(block.start as f64, 1.0);
        let opposite = axes.position(block.start as f64 + 1.0, 0.0);
        let fits = |&size: &i32| {
            let mut values = self.values.iter().filter_map(|value| value.and_then(drawable));
            size + GAP / 2 <= opposite.1 - corner.1
                && values
                    .all(|value| text::width(&colours.label(value), size) + GAP / 2 <= opposite.0 - corner.0)
        };
        let tiny = may_be_tiny.then_some(TINY);
        let size = [SMALL].into_iter().chain(tiny).find(fits);
        for ((column, row), value) in
            self.values.indexed_iter().filter(|((column, _), _)| block.contains(column))
        {
            let at = |across, up| axes.position(column as f64 + across, row as f64 + up);
            let corners = [at(0.0, 1.0), at(1.0, 0.0)];
            let Some(value) = value.and_then(drawable) else {
                draw_cross(&axes.area, corners)?;
                continue;
            };
            let (low, high) = (colours.range.start, colours.range.end);
            let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
            let fill = self.colour_at(share).filled();
            axes.area.draw(&Rectangle::new(corners, fill))?;
            let Some(size) = size else { continue };
            // The lower half of viridis is dark, and so are both ends of the signed colours.
            let is_dark = if self.is_signed { (share - 0.5).abs() > 0.35 } else { share < 0.5 };
            let style = text::style(size, if is_dark { WHITE } else { INK });
            let (style, (x, y)) = (style.pos(Pos::new(HPos::Center, VPos::Center)), at(0.5, 0.5));
            axes.area.draw_text(&colours.label(value), &style, (x, y + DROP))?;
        }
        axes.area.draw(&Rectangle::new([(axes.left, 0), (axes.right, axes.bottom)], Pen::AXIS))
    }
}

/// Draws the labels at the `ticks` of the columns and of the rows, and gives the height of the columns' labels.
fn draw_labels(
    axes: &Axes<'_>,
    [columns, rows]: [&CellLabels; 2],
    [across, up]: [Vec<f64>; 2],
) -> Drawn<i32> {
    for at in up {
        rows.labels[at as usize].draw(
            &axes.area,
            (axes.left - GAP, axes.position(0.0, at).1),
            Anchor::End,
        )?;
    }
    let mut height = 0;
    for at in across {
        let label = &columns.labels[at as usize];
        let (gap, size, anchor) = if columns.stand {
            (GAP, label.width, Anchor::Upright)
        } else {
            (GAP * 5 / 8, label.height, Anchor::Middle)
        };
        label.draw(&axes.area, (axes.position(at, 0.0).0, axes.bottom + gap + size / 2), anchor)?;
        height = height.max(gap + size);
    }
    Ok(height)
}

/// The part of a straight step whose x lies between `from` and `to`.
fn clipped([start, end]: [[f64; 2]; 2], from: f64, to: f64) -> Option<[[f64; 2]; 2]> {
    let inside = |[x, y]: [f64; 2]| {
        let within = x.clamp(from, to);
        if within == x {
            [x, y]
        } else {
            [within, y + (within - x) * (end[1] - start[1]) / (end[0] - start[0])]
        }
    };
    (start[0].max(end[0]) >= from && start[0].min(end[0]) <= to).then(|| [start, end].map(inside))
}

/// It is pale and small, since most of an archive may be empty.
fn draw_cross(area: &SvgArea<'_>, [(left, top), (right, bottom)]: [Position; 2]) -> Drawn {
    let reach = GAP.min(right - left).min(bottom - top) / 2;
    let centre = (left.midpoint(right), top.midpoint(bottom));
    area.draw(&Cross::new(centre, reach, Pen::solid(PALE, Weight::Hair)))
}
