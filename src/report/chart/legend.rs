//! The legend, which lies below the panel so that it never covers data.

use super::look::{GAP, SMALL_SIZE};
use super::scene::{Anchor, Point, Shape};
use super::{Key, text};

/// Lengths in pixels.
const ROW_HEIGHT: f64 = 20.0;
const SWATCH_WIDTH: f64 = 33.0;
const SWATCH_BAND_REACH: f64 = 6.0;
const COLUMN_GAP: f64 = 22.0;
/// The picture grows to hold the keys, so those after these are only counted.
const MAX_KEYS: usize = 48;

/// The shapes and their height: one row if the keys fit in it, and otherwise even columns.
pub fn lay_out(keys: &[Key], (left, top): Point, width: f64) -> (Vec<Shape>, f64) {
    let (keys, left_out) = keys.split_at(keys.len().min(MAX_KEYS));
    let indent = SWATCH_WIDTH + GAP;
    let labels: Vec<_> = keys.iter().map(|key| text::fit(&key.label, SMALL_SIZE, width - indent)).collect();
    let widths: Vec<_> =
        labels.iter().map(|label| indent + text::width(&label.words, SMALL_SIZE) + COLUMN_GAP).collect();
    let column_width = |column: &[f64]| column.iter().copied().fold(0.0, f64::max);
    let fits = |&rows: &usize| widths.chunks(rows).map(column_width).sum::<f64>() <= width + COLUMN_GAP;
    let mut rows = (1..keys.len()).find(fits).unwrap_or(keys.len());

    let middle = |row: usize| top + (row as f64 + 0.5) * ROW_HEIGHT;
    let mut shapes = Vec::new();
    for (index, (key, label)) in keys.iter().zip(labels).enumerate() {
        let x = left + widths.chunks(rows).take(index / rows).map(column_width).sum::<f64>();
        let y = middle(index % rows);
        if key.band {
            let corners = ((x, y - SWATCH_BAND_REACH), (x + SWATCH_WIDTH, y + SWATCH_BAND_REACH));
            shapes.push(Shape::shaded_box(corners.0, corners.1, key.pen.colour));
        }
        shapes.push(Shape::Line(vec![(x, y), (x + SWATCH_WIDTH, y)], key.pen));
        shapes.push(label.at((x + indent, y), Anchor::Start));
    }
    if !left_out.is_empty() {
        let note = text::fit(&format!("and {} more", left_out.len()), SMALL_SIZE, width);
        shapes.push(note.at((left, middle(rows)), Anchor::Start));
        rows += 1;
    }
    (shapes, rows as f64 * ROW_HEIGHT)
}
