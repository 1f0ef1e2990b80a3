//! Placing the parts of a chart. Lengths are in pixels.

use super::axis::{Range, Scale, Tick};
use super::look::{GAP, GREY, GRID, LABEL_SIZE, Pen, SMALL_SIZE, TITLE_SIZE, Weight};
use super::rules::Rules;
use super::scene::{Anchor, Point, Scene, Shape, Text};
use super::{Axis, Chart, Key, Series, legend, spots, text};

pub const MARGIN: f64 = 16.0;
pub const GRID_PEN: Pen = Pen::solid(GRID, Weight::Hair);
pub const AXIS_PEN: Pen = Pen::solid(GREY, Weight::Hair);
const TICK_LENGTH: f64 = 4.0;
const MOST_TICKS: usize = 9;
/// The least distance between the ticks of a y axis.
const TICK_PITCH: f64 = 36.0;
const LINE_PITCH_EMS: f64 = 1.35;
const MOST_TITLE_LINES: usize = 6;

/// The room that a panel is given.
#[derive(Clone, Copy)]
pub struct Frame {
    pub width: f64,
    /// That of the plotting area, unless the panel's content decides it.
    pub height: f64,
    pub title_size: f64,
    /// Room is kept for this many lines of title, so that panels side by side are level.
    pub title_lines: usize,
}

/// The frame of a chart that is a picture by itself.
pub const WHOLE: Frame = Frame { width: 840.0, height: 380.0, title_size: TITLE_SIZE, title_lines: 0 };

impl Frame {
    pub fn wrap(self, title: &str) -> Vec<Text> {
        text::wrap(title, self.title_size, self.width - 2.0 * MARGIN, MOST_TITLE_LINES)
    }

    /// The title, and the level at which it ends.
    pub fn heading(self, title: &str) -> (Vec<Shape>, f64) {
        let lines = self.wrap(title);
        let level = |line: usize| MARGIN + line as f64 * self.title_size * LINE_PITCH_EMS;
        let end = level(lines.len().max(self.title_lines));
        let place = |(index, line): (usize, Text)| {
            line.at((MARGIN, level(index) + self.title_size / 2.0), Anchor::Start)
        };
        (lines.into_iter().enumerate().map(place).collect(), end)
    }

    /// Ends a panel with its legend, whose corner is given.
    pub fn close(self, mut shapes: Vec<Shape>, keys: &[Key], (left, top): Point) -> Scene {
        let (legend, height) = legend::lay_out(keys, (left, top), self.width - MARGIN - left);
        shapes.extend(legend);
        Scene { width: self.width, height: (top + height + GAP).ceil(), shapes }
    }
}

pub fn lay_out(chart: &Chart, frame: Frame) -> Scene {
    let rules = Rules::new(&chart.rules);
    let (mut shapes, title_end) = frame.heading(&chart.title);
    let top = title_end + GAP;
    let bottom = top + frame.height.max(rules.margin_height());
    let spots = |axis| chart.spots.iter().flat_map(move |spot| spot.values(axis));
    let ys = || chart.series.iter().flat_map(Series::ys).chain(spots(1));
    let y_range = Range::around(ys().chain(rules.ys()), chart.y.whole);
    let y = y_range.onto(bottom, top);
    let y_ticks = y_range.ticks(MOST_TICKS.min((frame.height / TICK_PITCH) as usize));

    let x_range = Range::around(chart.series.iter().flat_map(Series::xs).chain(spots(0)), chart.x.whole);
    let left = MARGIN + (LABEL_SIZE + widest(&y_ticks) + 2.5 * GAP).max(overhang(x_range));
    let right = frame.width - MARGIN - rules.margin_width().max(overhang(x_range));
    let x = x_range.onto(left, right);

    shapes.extend(x_grid(x_range, x, [top, bottom]));
    shapes.extend(y_grid(&y_ticks, x, y));
    shapes.extend(chart.series.iter().flat_map(|series| series.shades(x, y)));
    shapes.extend(rules.shapes(x, y));
    shapes.extend(chart.series.iter().flat_map(|series| series.ink(x, y)));
    shapes.extend(spots::shapes(&chart.spots, x, y));
    if ys().next().is_none() {
        let centre = ((left + right) / 2.0, (top + bottom) / 2.0);
        shapes.push(text::fit("no values to draw", LABEL_SIZE, right - left).at(centre, Anchor::Middle));
    }
    let (x_caption, end) = x_caption(&chart.x, [left, right], bottom);
    shapes.extend([x_caption, y_caption(&chart.y, MARGIN, [top, bottom])]);
    frame.close(shapes, &chart.legend, (left, end))
}

/// The caption under the tick labels, and the level below it at which a legend may begin.
pub fn x_caption(axis: &Axis, [left, right]: [f64; 2], bottom: f64) -> (Shape, f64) {
    let level = bottom + SMALL_SIZE + 2.0 * GAP + LABEL_SIZE / 2.0;
    // A long caption may reach to the left of its axis, where nothing else lies.
    let text = caption(axis, right - MARGIN);
    let middle = f64::midpoint(left, right).min(right - text::width(&text.words, text.size) / 2.0);
    let shape = text.at((middle, level), Anchor::Middle);
    (shape, level + LABEL_SIZE / 2.0 + GAP)
}

pub fn y_caption(axis: &Axis, left: f64, [top, bottom]: [f64; 2]) -> Shape {
    caption(axis, bottom - top).at((left + LABEL_SIZE / 2.0, (top + bottom) / 2.0), Anchor::Upright)
}

/// How far a tick's label may reach beyond the end of an x axis.
pub fn overhang(range: Range) -> f64 {
    widest(&range.ticks(MOST_TICKS)) / 2.0
}

/// In smaller letters rather than cut.
fn caption(axis: &Axis, room: f64) -> Text {
    let size = if caption_length(axis) <= room { LABEL_SIZE } else { SMALL_SIZE };
    text::fit(&caption_words(axis), size, room)
}

/// The room in which an axis's caption has its full size.
pub fn caption_length(axis: &Axis) -> f64 {
    text::width(&text::fit(&caption_words(axis), LABEL_SIZE, f64::INFINITY).words, LABEL_SIZE)
}

fn caption_words(axis: &Axis) -> String {
    if axis.unit.is_empty() { axis.label.clone() } else { format!("{} ({})", axis.label, axis.unit) }
}

pub fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| text::width(&tick.label, SMALL_SIZE)).fold(0.0, f64::max)
}

/// The most ticks whose labels have room side by side.
fn uncrowded_ticks(range: Range, x: Scale) -> Vec<Tick> {
    let roomy = |ticks: &Vec<Tick>| {
        let needed = widest(ticks) + 2.0 * GAP;
        ticks.windows(2).all(|pair| x.pixel(pair[1].value) - x.pixel(pair[0].value) >= needed)
    };
    (1..=MOST_TICKS).rev().map(|most| range.ticks(most)).find(roomy).unwrap_or_default()
}

pub fn x_grid(range: Range, x: Scale, [top, bottom]: [f64; 2]) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for tick in uncrowded_ticks(range, x) {
        let at = x.pixel(tick.value);
        shapes.push(Shape::Line(vec![(at, top), (at, bottom)], GRID_PEN));
        shapes.extend(x_tick(small(&tick.label), (at, bottom)));
    }
    shapes
}

fn y_grid(ticks: &[Tick], x: Scale, y: Scale) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for tick in ticks {
        let at = y.pixel(tick.value);
        shapes.push(Shape::Line(vec![(x.from, at), (x.to, at)], GRID_PEN));
        shapes.extend(y_tick(small(&tick.label), (x.from, at)));
    }
    shapes.push(Shape::Line(vec![(x.from, y.to), (x.from, y.from), (x.to, y.from)], AXIS_PEN));
    shapes
}

pub fn x_tick(label: Text, (x, y): Point) -> [Shape; 2] {
    let mark = Shape::Line(vec![(x, y), (x, y + TICK_LENGTH)], AXIS_PEN);
    [mark, label.at((x, y + GAP + SMALL_SIZE / 2.0), Anchor::Middle)]
}

pub fn y_tick(label: Text, (x, y): Point) -> [Shape; 2] {
    [Shape::Line(vec![(x - TICK_LENGTH, y), (x, y)], AXIS_PEN), label.at((x - GAP, y), Anchor::End)]
}

/// A tick's label, which is never cut.
pub fn small(label: &str) -> Text {
    text::fit(label, SMALL_SIZE, f64::INFINITY)
}
