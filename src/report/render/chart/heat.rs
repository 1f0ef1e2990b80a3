//! A heat map: a grid of equal cells, and its colour bar. Lengths are in pixels.

use ndarray::Array2;

use super::axis::{Range, Tick};
use super::layout::{self, AXIS_PEN, Frame, MARGIN, WHOLE, small, widest};
use super::look::{GAP, INK, LABEL_SIZE, PALE, Pen, SMALL_SIZE, WHITE, Weight, heat};
use super::scene::{Anchor, Point, Scene, Shape, Text};
use super::{Axis, Drawing, drawable, drawable_band, text};

/// The height of the cells together, unless there are few rows, or too many names for it.
const HEIGHT: f64 = 440.0;
const MOST_ROW_HEIGHT: f64 = 56.0;
/// The picture is narrower if it has few columns, down to the least width that suits a title.
const MOST_COLUMN_WIDTH: f64 = 120.0;
const LEAST_WIDTH: f64 = 480.0;
/// The least distance between labels that lie one above another.
const LABEL_PITCH: f64 = SMALL_SIZE + GAP;
/// The picture grows to give each of this many rows its name.
const MOST_NAMES: usize = 150;
const MAX_LABEL_WIDTH: f64 = 140.0;
const BAR_WIDTH: f64 = 16.0;
const BAR_SHADES: u32 = 64;
const BAR_TICKS: usize = 8;
/// The sizes that the values in the cells may have, of which the first to fit is taken.
const VALUE_SIZES: [f64; 2] = [SMALL_SIZE, 9.0];
/// The least space around a value in its cell.
const VALUE_MARGIN: f64 = 4.0;
/// Below this share of the scale a cell is dark, and its value is written in white.
const DARK_BELOW: f64 = 0.5;
/// Pale and small, since most of an archive may be empty.
const CROSS_PEN: Pen = Pen::solid(PALE, Weight::Hair);
const CROSS_REACH: f64 = 4.0;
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
        let height = self.height();
        let range = Range::around(drawable_band(self.scale).into_iter().flatten(), self.colour.whole);
        let ticks = range.ticks(((height / LABEL_PITCH) as usize).clamp(1, BAR_TICKS));
        let left = MARGIN + LABEL_SIZE + widest_label(&self.rows) + 2.5 * GAP;
        let margin = BAR_WIDTH + widest(&ticks) + LABEL_SIZE + 4.5 * GAP + MARGIN;
        let width = left + self.columns.len() as f64 * MOST_COLUMN_WIDTH + margin;
        let frame = Frame { width: width.clamp(LEAST_WIDTH, WHOLE.width).ceil(), ..WHOLE };
        let (mut shapes, title_end) = frame.heading(&self.title);
        let (top, bottom, right) = (title_end + GAP, title_end + GAP + height, frame.width - margin);
        let cell = ((right - left) / self.columns.len() as f64, height / self.rows.len() as f64);
        let grid = Grid { bottom_left: (left, bottom), cell };

        shapes.extend(self.cells(grid, range));
        shapes.push(Shape::outline((left, top), (right, bottom), AXIS_PEN));
        let (column_labels, overhang) = self.column_labels(grid);
        shapes.extend(column_labels.into_iter().chain(self.row_labels(grid)));
        shapes.extend(colour_bar(range, &ticks, right + 2.0 * GAP, [top, bottom]));
        let (x_caption, mut end) = layout::x_caption(&self.x, [left, right], bottom + overhang);
        shapes.extend([x_caption, layout::y_caption(&self.y, MARGIN, [top, bottom])]);
        shapes.push(layout::y_caption(&self.colour, frame.width - MARGIN - LABEL_SIZE, [top, bottom]));
        if self.values.iter().any(|value| value.and_then(drawable).is_none()) {
            let corners = ((left, end), (left + BAR_WIDTH, end + BAR_WIDTH));
            shapes.extend(cross(corners.0, corners.1));
            shapes.push(Shape::outline(corners.0, corners.1, AXIS_PEN));
            shapes.push(small(MISSING).at((left + BAR_WIDTH + GAP, end + BAR_WIDTH / 2.0), Anchor::Start));
            end += BAR_WIDTH + GAP;
        }
        frame.close(shapes, &[], (left, end))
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

    fn height(&self) -> f64 {
        let captions = layout::caption_length(&self.y).max(layout::caption_length(&self.colour));
        let names = if are_names(&self.rows) { self.rows.len().min(MOST_NAMES) } else { 0 };
        (self.rows.len() as f64 * MOST_ROW_HEIGHT)
            .max(captions)
            .min(HEIGHT)
            .max(names as f64 * LABEL_PITCH)
            .ceil()
    }

    /// The labels, and how much further down they reach than a level line. Names that would touch stand upright.
    fn column_labels(&self, grid: Grid) -> (Vec<Shape>, f64) {
        let longest = widest_label(&self.columns);
        let stand = are_names(&self.columns) && longest + GAP > grid.cell.0;
        let mut shapes = Vec::new();
        for (column, words) in
            spaced(&self.columns, if stand { SMALL_SIZE } else { longest + GAP }, grid.cell.0)
        {
            let (x, y) = grid.point(column as f64 + 0.5, 0.0);
            let [mark, level] = layout::x_tick(label(words), (x, y));
            let middle = y + GAP + label_width(words) / 2.0;
            shapes.extend([mark, if stand { label(words).at((x, middle), Anchor::Upright) } else { level }]);
        }
        (shapes, if stand { (longest - SMALL_SIZE).max(0.0) } else { 0.0 })
    }

    fn row_labels(&self, grid: Grid) -> impl Iterator<Item = Shape> {
        let tick = move |(row, words)| layout::y_tick(label(words), grid.point(0.0, row as f64 + 0.5));
        spaced(&self.rows, LABEL_PITCH, grid.cell.1).flat_map(tick)
    }
}

/// A reader can count from one number to the next, but cannot guess a name that is left out.
fn are_names(labels: &[String]) -> bool {
    labels.iter().any(|label| label.parse::<f64>().is_err())
}

/// Every label with its place, or every second or third and so on if one needs more than a cell.
fn spaced(labels: &[String], needed: f64, cell: f64) -> impl Iterator<Item = (usize, &str)> {
    labels.iter().map(String::as_str).enumerate().step_by(((needed / cell).ceil() as usize).max(1))
}

fn label(words: &str) -> Text {
    text::fit(words, SMALL_SIZE, MAX_LABEL_WIDTH)
}

fn label_width(words: &str) -> f64 {
    text::width(&label(words).words, SMALL_SIZE)
}

fn widest_label(labels: &[String]) -> f64 {
    labels.iter().map(|words| label_width(words)).fold(0.0, f64::max)
}

fn cross((left, top): Point, (right, bottom): Point) -> [Shape; 2] {
    let (x, y) = (f64::midpoint(left, right), f64::midpoint(top, bottom));
    let reach = CROSS_REACH.min(x - left).min(y - top);
    [reach, -reach].map(|rise| Shape::Line(vec![(x - reach, y - rise), (x + reach, y + rise)], CROSS_PEN))
}

fn colour_bar(range: Range, ticks: &[Tick], left: f64, [top, bottom]: [f64; 2]) -> Vec<Shape> {
    let (right, shades) = (left + BAR_WIDTH, f64::from(BAR_SHADES));
    let level = |shade: f64| bottom + (top - bottom) * shade / shades;
    let tile = |shade: f64| {
        Shape::Tile([(left, level(shade + 1.0)), (right, level(shade))], heat((shade + 0.5) / shades))
    };
    let mut shapes: Vec<_> = (0..BAR_SHADES).map(f64::from).map(tile).collect();
    for tick in ticks {
        let y = range.onto(bottom, top).pixel(tick.value);
        shapes.push(Shape::Line(vec![(right, y), (right + GAP / 2.0, y)], AXIS_PEN));
        shapes.push(small(&tick.label).at((right + GAP, y), Anchor::Start));
    }
    shapes
}
