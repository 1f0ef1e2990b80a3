//! The legend. It lies below the chart, since plotters' own lies inside and would cover data.

use plotters::prelude::{PathElement, Rectangle};

use super::marker;
use super::pen::{Pen, Style};
use super::svg::{Drawn, GAP, PX, Position, SvgArea, width_of};
use super::text::{Anchor, Label, SMALL};

const SWATCH_WIDTH: i32 = 33 * PX;
const COLUMN_GAP: i32 = 22 * PX;

/// An entry of the legend.
#[derive(Clone, Debug)]
pub struct LegendKey {
    pub label: String,
    pub pen: Pen,
    pub style: Style,
    pub band: bool,
}

impl LegendKey {
    pub fn new(label: impl Into<String>, pen: Pen, style: Style) -> Self {
        Self { label: label.into(), pen, style, band: false }
    }

    /// The key of the range in a forest plot's row.
    pub fn range(label: impl Into<String>) -> Self {
        Self::new(label, Pen::AXIS, Style::Histogram)
    }

    /// With a shade behind the line, or an error bar on the marker.
    pub fn banded(self) -> Self {
        Self { band: true, ..self }
    }

    fn draw_swatch(&self, area: &SvgArea<'_>, (x, y): Position) -> Drawn {
        let ends = [(x, y), (x + SWATCH_WIDTH, y)];
        let corners = [(x, y - SMALL / 2), (x + SWATCH_WIDTH, y + SMALL / 2)];
        match (self.style, self.band) {
            (Style::Histogram, _) | (Style::Line | Style::Steps, true) => {
                area.draw(&Rectangle::new(corners, self.pen.shade()))?
            }
            (_, true) => marker::error_bar(area, ends, self.pen)?,
            (_, false) => {}
        }
        match self.style {
            Style::Line | Style::Steps => area.draw(&PathElement::new(ends, self.pen)),
            Style::Histogram => area.draw(&Rectangle::new(corners, self.pen)),
            Style::Filled | Style::Hollow => {
                marker::dot(area, (x + SWATCH_WIDTH / 2, y), self.pen, self.style)
            }
        }
    }
}

/// Draws the keys in as few rows as will hold them, and gives the level at which they end.
pub fn draw(keys: &[LegendKey], area: &SvgArea<'_>, (left, top): Position) -> Drawn<i32> {
    let (room, indent) = (width_of(area) - left, SWATCH_WIDTH + GAP);
    let labelled: Vec<_> =
        keys.iter().map(|key| (key, Label::new(&key.label, SMALL, room - indent, 4))).collect();
    let pitch = |column: &[(&LegendKey, Label)]| {
        indent + column.iter().map(|(_, label)| label.width).fold(0, i32::max) + COLUMN_GAP
    };
    let fits = |&rows: &usize| labelled.chunks(rows).map(pitch).sum::<i32>() <= room + COLUMN_GAP;
    let rows = (1..keys.len()).find(fits).unwrap_or(keys.len().max(1));

    let (mut x, mut end) = (left, top);
    for column in labelled.chunks(rows) {
        let mut y = top + GAP;
        for (key, label) in column {
            key.draw_swatch(area, (x, y + label.height / 2))?;
            label.draw(area, (x + indent, y + label.height / 2), Anchor::Start)?;
            y += label.height.max(SMALL) + GAP / 2;
        }
        (x, end) = (x + pitch(column), end.max(y));
    }
    Ok(end)
}
