//! The legend, which lies below the panel so that it never covers data.

use super::look::{GAP, SMALL_SIZE};
use super::scene::{Anchor, Point, Shape};
use super::{Key, Style, marker, text};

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
        shapes.extend(swatch(key, (x, y)));
        shapes.push(label.at((x + indent, y), Anchor::Start));
    }
    if !left_out.is_empty() {
        let note = text::fit(&format!("and {} more", left_out.len()), SMALL_SIZE, width);
        shapes.push(note.at((left, middle(rows)), Anchor::Start));
        rows += 1;
    }
    (shapes, rows as f64 * ROW_HEIGHT)
}

fn swatch(key: &Key, (x, y): Point) -> Vec<Shape> {
    let ends = [(x, y), (x + SWATCH_WIDTH, y)];
    let corners = ((x, y - SWATCH_BAND_REACH), (x + SWATCH_WIDTH, y + SWATCH_BAND_REACH));
    match key.style {
        Style::Line | Style::Steps => {
            let band = key.band.then(|| Shape::shaded_box(corners.0, corners.1, key.pen.colour));
            band.into_iter().chain([Shape::Line(ends.to_vec(), key.pen)]).collect()
        }
        Style::Histogram => Shape::outlined_box(corners.0, corners.1, key.pen).into(),
        Style::Filled | Style::Hollow => {
            let bar = key.band.then(|| marker::error_bar(ends, key.pen));
            let dot = marker::dot((x + SWATCH_WIDTH / 2.0, y), key.pen, key.style);
            bar.into_iter().flatten().chain([dot]).collect()
        }
    }
}
