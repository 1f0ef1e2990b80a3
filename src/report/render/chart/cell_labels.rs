//! The labels of a heat map's columns and rows. No name is ever left out.

use super::scale::Scale;
use super::svg::{GAP, PX};
use super::text::{Label, SMALL};

/// A row's label wraps at this width.
pub const MAX_LABEL_WIDTH: i32 = 140 * PX;
/// So few numbers all get a label, however regular they are.
const FEW_NUMBERS: usize = 12;

/// Whether a reader could not guess a label that is left out. One can count along indices, and along even steps.
pub fn are_names(labels: &[String]) -> bool {
    let number = |label: &String| label.split(" [").next()?.parse::<f64>().ok();
    let Some(numbers) = labels.iter().map(number).collect::<Option<Vec<_>>>() else { return true };
    if labels.iter().all(|label| label.contains(" [")) {
        return false;
    }
    let step = (numbers[numbers.len() - 1] - numbers[0]) / (numbers.len() - 1) as f64;
    // Even steps may have been rounded to whole generations.
    let is_in_step = |(place, number): (usize, &f64)| {
        (number - numbers[0] - place as f64 * step).abs() <= step.abs() / 2.0
    };
    numbers.len() <= FEW_NUMBERS || !numbers.iter().enumerate().all(is_in_step)
}

pub fn widest(labels: impl IntoIterator<Item = impl AsRef<str>>) -> i32 {
    labels
        .into_iter()
        .map(|label| Label::new(label.as_ref(), SMALL, MAX_LABEL_WIDTH, 1).width)
        .fold(0, i32::max)
}

/// The labels along one axis.
pub struct CellLabels {
    pub labels: Vec<Label>,
    /// The length of the axis that a label needs.
    pub pitch: i32,
    pub are_names: bool,
    /// Whether they read upwards.
    pub stand: bool,
}

impl CellLabels {
    /// For a map of this `width`, with this `gap` between two labels.
    pub fn of_rows(texts: &[String], width: i32, gap: i32) -> Self {
        let room = MAX_LABEL_WIDTH.min(width * 2 / 5);
        let labels = Vec::from_iter(texts.iter().map(|text| Label::new(text, SMALL, room, 4)));
        let pitch = labels.iter().map(|label| label.height).fold(SMALL, i32::max) + gap;
        Self { labels, pitch, are_names: are_names(texts), stand: false }
    }

    /// For an axis of this `length`. Where they are crowded, names stand upright, and an index goes under its number.
    pub fn of_columns(texts: &[String], length: i32) -> Self {
        let are_names = are_names(texts);
        let is_crowded = (widest(texts) + GAP) * texts.len() as i32 > length;
        let stand = is_crowded && are_names;
        let words = texts.iter().flat_map(|text| text.split(' '));
        let room = if is_crowded && !are_names { widest(words) } else { MAX_LABEL_WIDTH };
        let labels = Vec::from_iter(texts.iter().map(|text| Label::new(text, SMALL, room, 4)));
        let needs = |label: &Label| if stand { label.height - GAP / 4 } else { label.width + GAP };
        Self { pitch: labels.iter().map(needs).fold(1, i32::max), labels, are_names, stand }
    }

    /// The length that the axis must have.
    pub fn least_length(&self) -> i32 {
        if self.are_names { self.labels.len() as i32 * self.pitch } else { 0 }
    }

    /// Counts in cells from the `first`, of which so many share a `length`. Only numbers that can be counted skip cells.
    ///
    /// Plotters can neither wrap the labels of ticks nor align upright ones, so the ticks are bare.
    pub fn scale(&self, first: usize, cells: usize, length: i32) -> Scale {
        let needed = (cells * self.pitch as usize).div_ceil(length.max(1) as usize).max(1);
        let shown =
            (first..self.labels.len().min(first + cells)).step_by(if self.are_names { 1 } else { needed });
        let ticks = shown.map(|cell| (cell as f64 + 0.5, String::new())).collect();
        Scale { range: first as f64..(first + cells) as f64, ticks, log: None }
    }
}
