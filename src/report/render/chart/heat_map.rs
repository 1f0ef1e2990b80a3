//! A heat map: a grid of equal cells, and its colour bar.

use ndarray::Array2;
use plotters::prelude::{
    Circle, Color, ColorMap, Cross, DerivedColorMap, PathElement, Ranged, Rectangle, ViridisRGB, WHITE,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axes::{Axes, Axis};
use super::colour::{BLUE, CHAMPION, Colour, INK, PALE};
use super::marker;
use super::pen::{Pen, Style, Weight};
use super::scale::{Scale, drawable};
use super::svg::{Drawn, GAP, PHONE_WIDTH, PX, Position, SvgArea, width_of};
use super::text::{self, Anchor, DROP, Label, SMALL};

/// The height of the cells together, unless there are few rows, or too many names for it.
const HEIGHT: i32 = 440 * PX;
const MOST_ROW_HEIGHT: i32 = 56 * PX;
const MOST_COLUMN_WIDTH: i32 = 120 * PX;
/// The least distance between labels that lie one above another.
const LABEL_PITCH: i32 = SMALL + GAP;
/// The picture grows to give each of this many rows its name.
const MOST_NAMES: usize = 150;
const MAX_LABEL_WIDTH: i32 = 140 * PX;
const BAR_WIDTH: i32 = 16 * PX;
const BAR_SHADES: i32 = 64;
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
        (self.columns.len().min(MOST_NAMES) as i32 + 2) * MOST_COLUMN_WIDTH + widest(&self.rows)
    }

    /// Draws all but the title, and gives the height that it used.
    pub(super) fn draw_on(&self, area: &SvgArea<'_>, is_printed: bool) -> Drawn<i32> {
        let (width, height) = (width_of(area), self.height(width_of(area)));
        let most_ticks = (height / LABEL_PITCH).clamp(2, 9) as usize;
        let colours = Scale::around(self.scale.into_iter().flatten(), self.colour.whole, most_ticks);
        let [y_caption, bar_caption] = [&self.y, &self.colour].map(|axis| axis.caption(height));
        let y = cell_scale(&self.rows, LABEL_PITCH, height);
        let left = y_caption.height + y.label_width() + 2 * GAP;
        let right = width - (BAR_WIDTH + colours.label_width() + bar_caption.height + 4 * GAP);

        // Plotters can neither wrap the labels of ticks nor align upright ones, so it draws the bare ticks.
        let (longest, is_named) = (widest(&self.columns), are_names(&self.columns));
        let is_crowded = (longest + GAP) * self.columns.len() as i32 > right - left;
        let words = self.columns.iter().flat_map(|label| label.split(' '));
        let (room, lines) = if is_crowded && !is_named { (widest(words), 2) } else { (longest, 1) };
        let stand = is_crowded && is_named;
        let mut x = cell_scale(&self.columns, if stand { SMALL } else { room + GAP }, right - left);
        let labels: Vec<_> = x.ticks.iter_mut().map(|(at, label)| (*at, std::mem::take(label))).collect();
        let axes = Axes::draw(area, [x, y], [left, right, height], false)?;
        let mut labels_height = 0;
        for (at, label) in labels {
            let label = Label::new(&label, SMALL, room, lines);
            let (gap, size, anchor) = if stand {
                (GAP, label.width, Anchor::Upright)
            } else {
                (GAP * 5 / 8, label.height, Anchor::Middle)
            };
            label.draw(area, (axes.position(at, 0.0).0, height + gap + size / 2), anchor)?;
            labels_height = labels_height.max(gap + size);
        }

        self.draw_cells(&axes, &colours, !is_printed && width > PHONE_WIDTH)?;
        self.draw_path(&axes)?;
        draw_colour_bar(area, &colours, |share| self.colour_at(share), right + 2 * GAP, height)?;
        axes.y_caption(&y_caption, 0)?;
        axes.y_caption(&bar_caption, width - bar_caption.height)?;
        let end = axes.x_caption(&self.x, labels_height)?;
        if self.values.iter().all(|value| value.and_then(drawable).is_some()) {
            return Ok(end);
        }
        let key = [(left, end + GAP), (left + BAR_WIDTH, end + GAP + BAR_WIDTH)];
        area.draw(&Rectangle::new(key, Pen::AXIS))?;
        draw_cross(area, key)?;
        let at = (key[1].0 + GAP, key[0].1 + BAR_WIDTH / 2);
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

    fn height(&self, width: i32) -> i32 {
        let captions = self.y.caption(i32::MAX).width.max(self.colour.caption(i32::MAX).width);
        let rows = self.rows.len().min(MOST_NAMES) as i32;
        let names = if are_names(&self.rows) { rows * LABEL_PITCH } else { 0 };
        (rows * MOST_ROW_HEIGHT).max(captions).min(HEIGHT).min(width).max(names)
    }

    /// Edged with white, to show on any colour.
    fn draw_path(&self, axes: &Axes<'_>) -> Drawn {
        let points = Vec::from_iter(self.path.iter().map(|&[x, y]| axes.position(x, y)));
        let Some(&end) = points.last() else { return Ok(()) };
        axes.area.draw(&PathElement::new(points.clone(), Pen::solid(WHITE, Weight::Bold)))?;
        axes.area.draw(&PathElement::new(points, Self::PATH))?;
        axes.area.draw(&Circle::new(end, 7 * PX, WHITE.filled()))?;
        marker::dot(&axes.area, end, Self::PATH, Style::Filled)
    }

    fn draw_cells(&self, axes: &Axes<'_>, colours: &Scale, may_be_tiny: bool) -> Drawn {
        let (corner, opposite) = (axes.position(0.0, 1.0), axes.position(1.0, 0.0));
        let fits = |&size: &i32| {
            let mut values = self.values.iter().filter_map(|value| value.and_then(drawable));
            size + GAP / 2 <= opposite.1 - corner.1
                && values
                    .all(|value| text::width(&colours.label(value), size) + GAP / 2 <= opposite.0 - corner.0)
        };
        let tiny = may_be_tiny.then_some(TINY);
        let size = [SMALL].into_iter().chain(tiny).find(fits);
        for ((column, row), value) in self.values.indexed_iter() {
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

/// A reader can count from one number to the next, but cannot guess a name that is left out.
fn are_names(labels: &[String]) -> bool {
    labels.iter().any(|label| label.split(" [").next().is_none_or(|start| start.parse::<f64>().is_err()))
}

fn widest(labels: impl IntoIterator<Item = impl AsRef<str>>) -> i32 {
    labels
        .into_iter()
        .map(|label| Label::new(label.as_ref(), SMALL, MAX_LABEL_WIDTH, 1).width)
        .fold(0, i32::max)
}

/// Counts in cells. Each has a tick, or every second or third and so on if a label needs more room than a cell.
fn cell_scale(labels: &[String], needed: i32, length: i32) -> Scale {
    let step = (labels.len() * needed as usize).div_ceil(length.max(1) as usize).max(1);
    let tick =
        |(cell, label): (usize, &String)| (cell as f64 + 0.5, text::fit(label, SMALL, MAX_LABEL_WIDTH));
    let ticks = labels.iter().enumerate().step_by(step).map(tick).collect();
    Scale { range: 0.0..labels.len() as f64, ticks, log: None }
}

/// It is pale and small, since most of an archive may be empty.
fn draw_cross(area: &SvgArea<'_>, [(left, top), (right, bottom)]: [Position; 2]) -> Drawn {
    let reach = GAP.min(right - left).min(bottom - top) / 2;
    let centre = (left.midpoint(right), top.midpoint(bottom));
    area.draw(&Cross::new(centre, reach, Pen::solid(PALE, Weight::Hair)))
}

fn draw_colour_bar(
    area: &SvgArea<'_>,
    colours: &Scale,
    colour_at: impl Fn(f64) -> Colour,
    left: i32,
    height: i32,
) -> Drawn {
    let (right, level) = (left + BAR_WIDTH, |shade| height - height * shade / BAR_SHADES);
    for shade in 0..BAR_SHADES {
        let colour = colour_at((f64::from(shade) + 0.5) / f64::from(BAR_SHADES));
        area.draw(&Rectangle::new([(left, level(shade + 1)), (right, level(shade))], colour.filled()))?;
    }
    for (value, label) in &colours.ticks {
        let y = colours.map(value, (height, 0));
        area.draw(&PathElement::new([(right, y), (right + GAP / 2, y)], Pen::AXIS))?;
        Label::new(label, SMALL, i32::MAX, 1).draw(area, (right + GAP, y), Anchor::Start)?;
    }
    Ok(())
}
