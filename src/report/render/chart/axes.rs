//! A pair of axes with their ticks, grid and captions, on which every kind of panel is drawn.

use plotters::prelude::{Cartesian2d, ChartBuilder, ChartContext, SVGBackend};

use super::colour::INK;
use super::pen::Pen;
use super::scale::Scale;
use super::svg::{Drawn, GAP, Position, SvgArea, width_of};
use super::text::{self, Anchor, CAPTION, DROP, Label, SMALL};

/// The height of the ticks and their labels under an x axis.
pub const TICKS_HEIGHT: i32 = GAP + SMALL;

/// An axis takes its range from the data.
#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    /// May be empty.
    pub unit: String,
    /// Ticks fall on whole numbers only.
    pub whole: bool,
    /// Equal ratios take equal lengths. It holds only for an x axis whose values span a decade, and are not below zero.
    pub log: bool,
}

impl Axis {
    pub fn new(label: impl Into<String>, unit: &str) -> Self {
        Self { label: label.into(), unit: unit.to_owned(), whole: false, log: false }
    }

    pub(super) fn caption(&self, room: i32) -> Label {
        let unit = if self.unit.is_empty() { String::new() } else { format!(" ({})", self.unit) };
        Label::new(&format!("{}{unit}", self.label), CAPTION, room, 4)
    }
}

/// The axes start at the top of their area, and enclose the box from `left` to `right` and down to `bottom`.
pub struct Axes<'a> {
    pub chart: ChartContext<'a, SVGBackend<'a>, Cartesian2d<Scale, Scale>>,
    pub area: SvgArea<'a>,
    pub left: i32,
    pub right: i32,
    pub bottom: i32,
}

impl<'a> Axes<'a> {
    pub fn draw(
        area: &SvgArea<'a>,
        [x, y]: [Scale; 2],
        [left, right, bottom]: [i32; 3],
        grid: bool,
    ) -> Drawn<Self> {
        let mut chart = ChartBuilder::on(&area.split_vertically(bottom + TICKS_HEIGHT).0)
            .margin_right(width_of(area) - right)
            .y_label_area_size(left)
            .x_label_area_size(TICKS_HEIGHT)
            .build_cartesian_2d(x, y)?;
        let mut mesh = chart.configure_mesh();
        if !grid {
            mesh.disable_mesh();
        }
        mesh.bold_line_style(Pen::GRID)
            .axis_style(Pen::AXIS)
            .set_all_tick_mark_size(GAP / 2)
            .label_style(text::style(SMALL, INK))
            .y_label_offset(DROP)
            .draw()?;
        Ok(Self { chart, area: area.clone(), left, right, bottom })
    }

    /// Where a point of the data lies in the area.
    pub fn position(&self, x: f64, y: f64) -> Position {
        let (at, corner) = (self.chart.backend_coord(&(x, y)), self.area.get_base_pixel());
        (at.0 - corner.0, at.1 - corner.1)
    }

    /// Draws the caption under labels of this height, and gives the level at which it ends.
    pub fn x_caption(&self, axis: &Axis, labels_height: i32) -> Drawn<i32> {
        let (room, top) = (width_of(&self.area), self.bottom + labels_height + GAP * 3 / 4);
        let caption = axis.caption(room);
        // A long caption reaches beyond the ends of its axis, where nothing else lies.
        let middle = self.left.midpoint(self.right).min(room - caption.width / 2).max(caption.width / 2);
        caption.draw(&self.area, (middle, top + caption.height / 2), Anchor::Middle)?;
        Ok(top + caption.height)
    }

    pub fn y_caption(&self, caption: &Label, left: i32) -> Drawn {
        caption.draw(&self.area, (left + caption.height / 2, self.bottom / 2), Anchor::Upright)
    }
}
