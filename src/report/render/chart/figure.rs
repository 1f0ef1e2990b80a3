//! Several panels under one title. Lengths are in pixels.

use super::layout::{self, Frame, MARGIN, WHOLE};
use super::look::{GAP, LABEL_SIZE};
use super::scene::Scene;
use super::{Chart, Drawing, Forest, Key};

const ONE_COLUMN: Frame = Frame { title_size: LABEL_SIZE, ..WHOLE };
const SIDE_BY_SIDE: Frame = Frame { width: 440.0, height: 280.0, ..ONE_COLUMN };
/// Side by side, with room for the names of rules or spots.
const LABELLED: Frame = Frame { width: 560.0, height: 320.0, ..ONE_COLUMN };

#[derive(Clone, Debug)]
pub struct Figure {
    pub title: String,
    /// In reading order, up to three abreast. A forest with long labels needs the whole width, and makes it one column.
    pub panels: Vec<Panel>,
    /// Shared by the panels, and drawn below them.
    pub legend: Vec<Key>,
}

#[derive(Clone, Debug)]
pub enum Panel {
    Chart(Chart),
    Forest(Forest),
}

impl Figure {
    pub fn draw(&self) -> Drawing {
        Drawing { title: self.title.clone(), scene: self.lay_out() }
    }

    pub(super) fn lay_out(&self) -> Scene {
        let columns = self.columns();
        let frame = match columns {
            1 => ONE_COLUMN,
            _ if self.panels.iter().any(Panel::is_labelled) => LABELLED,
            _ => SIDE_BY_SIDE,
        };
        let whole = Frame { width: frame.width * columns as f64, ..WHOLE };
        let (mut shapes, title_end) = whole.heading(&self.title);
        // Each panel brings a margin of its own.
        let mut top = title_end - GAP;
        for row in self.panels.chunks(columns) {
            let title_lines = row.iter().map(|panel| frame.wrap(panel.title()).len()).max().unwrap_or(0);
            let mut height = 0.0;
            for (column, panel) in row.iter().enumerate() {
                let scene = panel.lay_out(Frame { title_lines, ..frame });
                height = scene.height.max(height);
                let corner = (column as f64 * frame.width, top);
                shapes.extend(scene.shapes.into_iter().map(|shape| shape.moved(corner)));
            }
            top += height - GAP;
        }
        whole.close(shapes, &self.legend, (MARGIN, top.max(title_end)))
    }

    fn columns(&self) -> usize {
        match self.panels.len() {
            _ if self
                .panels
                .iter()
                .any(|panel| matches!(panel, Panel::Forest(forest) if !forest.fits(SIDE_BY_SIDE.width))) =>
            {
                1
            }
            0 | 1 => 1,
            2 | 4 => 2,
            _ => 3,
        }
    }
}

impl Panel {
    fn title(&self) -> &str {
        match self {
            Self::Chart(Chart { title, .. }) | Self::Forest(Forest { title, .. }) => title,
        }
    }

    fn is_labelled(&self) -> bool {
        matches!(self, Self::Chart(chart) if !chart.rules.is_empty() || !chart.spots.is_empty())
    }

    fn lay_out(&self, frame: Frame) -> Scene {
        match self {
            Self::Chart(chart) => layout::lay_out(chart, frame),
            Self::Forest(forest) => forest.lay_out(frame),
        }
    }
}
