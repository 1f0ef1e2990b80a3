//! Placing the parts of a chart. Lengths are in pixels.

use super::axis::{Range, Scale, Tick};
use super::look::{GAP, GREY, GRID, LABEL_SIZE, Pen, SMALL_SIZE, TITLE_SIZE, Weight};
use super::rules::Rules;
use super::scene::{Anchor, Scene, Shape, Text};
use super::{Axis, Chart, Series, legend, text};

const WIDTH: f64 = 840.0;
const PANEL_HEIGHT: f64 = 380.0;
const MARGIN: f64 = 16.0;
const TICK_LENGTH: f64 = 4.0;
const MOST_TICKS: usize = 9;
const GRID_PEN: Pen = Pen::solid(GRID, Weight::Hair);
const AXIS_PEN: Pen = Pen::solid(GREY, Weight::Hair);

pub fn lay_out(chart: &Chart) -> Scene {
    let rules = Rules::new(&chart.rules);
    let top = MARGIN + TITLE_SIZE + 2.0 * GAP;
    let bottom = top + PANEL_HEIGHT.max(rules.margin_height());
    let y_range = Range::around(chart.series.iter().flat_map(Series::ys).chain(rules.ys()), chart.y.whole);
    let (y, y_ticks) = (y_range.onto(bottom, top), y_range.ticks(MOST_TICKS));

    let x_range = Range::around(chart.series.iter().flat_map(Series::xs), chart.x.whole);
    let overhang = widest(&x_range.ticks(MOST_TICKS)) / 2.0;
    let left = MARGIN + (LABEL_SIZE + widest(&y_ticks) + 2.5 * GAP).max(overhang);
    let right = WIDTH - MARGIN - rules.margin_width().max(overhang);
    let x = x_range.onto(left, right);

    let title = text::fit(&chart.title, TITLE_SIZE, WIDTH - MARGIN - left);
    let mut shapes = vec![title.at((left, MARGIN + TITLE_SIZE / 2.0), Anchor::Start)];
    shapes.extend(grid(x, &uncrowded_ticks(x_range, x), y, &y_ticks));
    shapes.extend(chart.series.iter().flat_map(|series| series.bands(x, y)));
    shapes.extend(rules.shapes(x, y));
    shapes.extend(chart.series.iter().flat_map(|series| series.lines(x, y)));

    let centre = ((left + right) / 2.0, (top + bottom) / 2.0);
    if chart.series.iter().flat_map(Series::ys).next().is_none() {
        shapes.push(text::fit("no values to draw", LABEL_SIZE, right - left).at(centre, Anchor::Middle));
    }
    let caption_level = bottom + SMALL_SIZE + 2.0 * GAP + LABEL_SIZE / 2.0;
    shapes.push(caption(&chart.x, right - left).at((centre.0, caption_level), Anchor::Middle));
    shapes.push(caption(&chart.y, bottom - top).at((MARGIN + LABEL_SIZE / 2.0, centre.1), Anchor::Upright));

    let legend_top = caption_level + LABEL_SIZE / 2.0 + GAP;
    let (legend, legend_height) = legend::lay_out(&chart.legend, (left, legend_top), WIDTH - MARGIN - left);
    shapes.extend(legend);
    Scene { width: WIDTH, height: (legend_top + legend_height + GAP).ceil(), shapes }
}

fn caption(axis: &Axis, room: f64) -> Text {
    let unit = if axis.unit.is_empty() { String::new() } else { format!(" ({})", axis.unit) };
    text::fit(&format!("{}{unit}", axis.label), LABEL_SIZE, room)
}

fn widest(ticks: &[Tick]) -> f64 {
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

fn grid(x: Scale, x_ticks: &[Tick], y: Scale, y_ticks: &[Tick]) -> Vec<Shape> {
    let (left, right, top, bottom) = (x.from, x.to, y.to, y.from);
    let label = |tick: &Tick| text::fit(&tick.label, SMALL_SIZE, WIDTH);
    let mut shapes = Vec::new();
    for tick in x_ticks {
        let at = x.pixel(tick.value);
        shapes.push(Shape::Line(vec![(at, top), (at, bottom)], GRID_PEN));
        shapes.push(Shape::Line(vec![(at, bottom), (at, bottom + TICK_LENGTH)], AXIS_PEN));
        shapes.push(label(tick).at((at, bottom + GAP + SMALL_SIZE / 2.0), Anchor::Middle));
    }
    for tick in y_ticks {
        let at = y.pixel(tick.value);
        shapes.push(Shape::Line(vec![(left, at), (right, at)], GRID_PEN));
        shapes.push(Shape::Line(vec![(left - TICK_LENGTH, at), (left, at)], AXIS_PEN));
        shapes.push(label(tick).at((left - GAP, at), Anchor::End));
    }
    shapes.push(Shape::Line(vec![(left, top), (left, bottom), (right, bottom)], AXIS_PEN));
    shapes
}
