//! A heat map: a grid of equal cells, and its colour bar. Lengths are in pixels.

use ndarray::Array2;

use super::axis::Range;
use super::layout::{self, AXIS_PEN, MARGIN, WHOLE, small, widest};
use super::look::{GAP, INK, LABEL_SIZE, PALE, Pen, SMALL_SIZE, WHITE, Weight, heat};
use super::scene::{Anchor, Point, Scene, Shape, Text};
use super::{Axis, Drawing, drawable, drawable_band, text};

const HEIGHT: f64 = 440.0;
const MAX_LABEL_WIDTH: f64 = 140.0;
const BAR_WIDTH: f64 = 16.0;
const BAR_SHADES: u32 = 110;
const BAR_TICKS: usize = 8;
/// The sizes that the values in the cells may have, of which the first to fit is taken.
const VALUE_SIZES: [f64; 2] = [SMALL_SIZE, 9.0];
/// The least space around a value in its cell.
const VALUE_MARGIN: f64 = 4.0;
/// Below this share of the scale a cell is dark, and its value is written in white.
const DARK_BELOW: f64 = 0.5;
/// Pale, since most of an archive may be empty.
const CROSS_PEN: Pen = Pen::solid(PALE, Weight::Hair);
const MISSING: &str = "no value";

#[derive(Clone, Debug)]
pub struct HeatMap {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub colour: Axis,
    /// Labels, from the left.
    pub columns: Vec<String>,
    /// Labels, from the bottom.
    pub rows: Vec<String>,
    /// By column and row. A missing value is a crossed white cell.
    pub values: Array2<Option<f64>>,
    /// The values that the colours span, which several maps can share. `None` if there are none.
    pub scale: Option<[f64; 2]>,
}

/// Where the cells lie.
#[derive(Clone, Copy)]
struct Grid {
    bottom_left: Point,
    cell: (f64, f64),
}

impl Grid {
    /// Counts in cells, so that halves are their centres.
    fn point(self, column: f64, row: f64) -> Point {
        (self.bottom_left.0 + column * self.cell.0, self.bottom_left.1 - row * self.cell.1)
    }
}

impl HeatMap {
    pub fn draw(&self) -> Drawing {
        Drawing { title: self.title.clone(), scene: self.lay_out() }
    }

    pub(super) fn lay_out(&self) -> Scene {
        let (mut shapes, title_end) = WHOLE.heading(&self.title);
        let (top, bottom) = (title_end + GAP, title_end + GAP + HEIGHT);
        let range = Range::around(drawable_band(self.scale).into_iter().flatten(), self.colour.whole);
        let bar_left =
            WHOLE.width - MARGIN - LABEL_SIZE - widest(&range.ticks(BAR_TICKS)) - 2.5 * GAP - BAR_WIDTH;
        let left = MARGIN + LABEL_SIZE + widest_label(&self.rows) + 2.5 * GAP;
        let right = bar_left - 2.0 * GAP;
        let cell = ((right - left) / self.columns.len() as f64, HEIGHT / self.rows.len() as f64);
        let grid = Grid { bottom_left: (left, bottom), cell };

        shapes.extend(self.cells(grid, range));
        shapes.push(Shape::outline((left, top), (right, bottom), AXIS_PEN));
        shapes.extend(self.labels(grid));
        shapes.extend(colour_bar(range, bar_left, [top, bottom]));
        let (x_caption, mut end) = layout::x_caption(&self.x, [left, right], bottom);
        shapes.extend([x_caption, layout::y_caption(&self.y, MARGIN, [top, bottom])]);
        shapes.push(layout::y_caption(&self.colour, WHOLE.width - MARGIN - LABEL_SIZE, [top, bottom]));
        if self.values.iter().any(|value| value.and_then(drawable).is_none()) {
            let corners = ((left, end), (left + BAR_WIDTH, end + BAR_WIDTH));
            shapes.extend(cross(corners.0, corners.1));
            shapes.push(Shape::outline(corners.0, corners.1, AXIS_PEN));
            shapes.push(small(MISSING).at((left + BAR_WIDTH + GAP, end + BAR_WIDTH / 2.0), Anchor::Start));
            end += BAR_WIDTH + GAP;
        }
        WHOLE.close(shapes, &[], (left, end))
    }

    fn cells(&self, grid: Grid, range: Range) -> Vec<Shape> {
        let fits = |&size: &f64| {
            let mut values = self.values.iter().filter_map(|value| value.and_then(drawable));
            size + VALUE_MARGIN <= grid.cell.1
                && values.all(|value| text::width(&range.figure(value), size) + VALUE_MARGIN <= grid.cell.0)
        };
        let size = VALUE_SIZES.into_iter().find(fits);
        let mut shapes = Vec::new();
        for ((column, row), value) in self.values.indexed_iter() {
            let (column, row) = (column as f64, row as f64);
            let corners = [grid.point(column, row + 1.0), grid.point(column + 1.0, row)];
            let Some(value) = value.and_then(drawable) else {
                shapes.extend(cross(corners[0], corners[1]));
                continue;
            };
            let share = range.onto(0.0, 1.0).pixel(value);
            shapes.push(Shape::Tile(corners, heat(share)));
            shapes.extend(size.map(|size| {
                let colour = if share < DARK_BELOW { WHITE } else { INK };
                let figure = Text { colour, ..text::fit(&range.figure(value), size, grid.cell.0) };
                figure.at(grid.point(column + 0.5, row + 0.5), Anchor::Middle)
            }));
        }
        shapes
    }

    /// Every label, or every second or third and so on if they would touch.
    fn labels(&self, grid: Grid) -> Vec<Shape> {
        let every = |needed: f64, cell: f64| ((needed / cell).ceil() as usize).max(1);
        let mut shapes = Vec::new();
        let columns = self.columns.iter().enumerate();
        for (column, words) in columns.step_by(every(widest_label(&self.columns) + GAP, grid.cell.0)) {
            shapes.extend(layout::x_tick(label(words), grid.point(column as f64 + 0.5, 0.0)));
        }
        for (row, words) in self.rows.iter().enumerate().step_by(every(SMALL_SIZE + GAP, grid.cell.1)) {
            shapes.extend(layout::y_tick(label(words), grid.point(0.0, row as f64 + 0.5)));
        }
        shapes
    }
}

fn label(words: &str) -> Text {
    text::fit(words, SMALL_SIZE, MAX_LABEL_WIDTH)
}

fn widest_label(labels: &[String]) -> f64 {
    labels.iter().map(|words| text::width(&label(words).words, SMALL_SIZE)).fold(0.0, f64::max)
}

fn cross((left, top): Point, (right, bottom): Point) -> [Shape; 2] {
    [(top, bottom), (bottom, top)].map(|(from, to)| Shape::Line(vec![(left, from), (right, to)], CROSS_PEN))
}

fn colour_bar(range: Range, left: f64, [top, bottom]: [f64; 2]) -> Vec<Shape> {
    let (right, shades) = (left + BAR_WIDTH, f64::from(BAR_SHADES));
    let level = |shade: f64| bottom + (top - bottom) * shade / shades;
    let tile = |shade: f64| {
        Shape::Tile([(left, level(shade + 1.0)), (right, level(shade))], heat((shade + 0.5) / shades))
    };
    let mut shapes: Vec<_> = (0..BAR_SHADES).map(f64::from).map(tile).collect();
    for tick in range.ticks(BAR_TICKS) {
        let y = range.onto(bottom, top).pixel(tick.value);
        shapes.push(Shape::Line(vec![(right, y), (right + GAP / 2.0, y)], AXIS_PEN));
        shapes.push(small(&tick.label).at((right + GAP, y), Anchor::Start));
    }
    shapes
}
