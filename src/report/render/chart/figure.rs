//! A whole picture: a title, rows of panels, and a legend that they share.

use super::forest::Forest;
use super::heat_map::HeatMap;
use super::legend::{self, LegendKey};
use super::svg::{self, Drawn, GAP, PHONE_WIDTH, PX, SvgArea, below, width_of};
use super::text::{self, Anchor, CAPTION, Label, SMALL, TITLE};
use super::xy_chart::Chart;
use crate::error::Result;
use crate::grouping::unique_by;

const MARGIN: i32 = 16 * PX;
/// The width of a panel with its margins, and the height of a chart's y axis in it.
const ALONE: [i32; 2] = [840 * PX, 380 * PX];
const ABREAST: [i32; 2] = [440 * PX, 280 * PX];
/// Side by side, with room for the names of rules or points.
const LABELLED: [i32; 2] = [560 * PX, 320 * PX];
const COMPACT: [i32; 2] = [280 * PX, 120 * PX];
const ON_A_PHONE: [i32; 2] = [PHONE_WIDTH, 280 * PX];
/// A heat map of few columns is narrower than others, down to this width, which still suits a title.
const LEAST_WIDTH: i32 = 480 * PX;

/// On paper, the smallest text of 12 pixels is then 7.5 points.
pub(super) const PRINT_PIXELS_AN_INCH: f64 = 115.2;
/// On paper, panels stand abreast only if each has this width.
const LEAST_PRINTED_PANEL: i32 = 360 * PX;

/// Ready to be shown or saved.
pub struct Figure {
    title: String,
    /// In reading order, up to three abreast. A forest with long labels needs the whole width, and makes it one column.
    panels: Vec<Panel>,
    /// Shared by the panels, and drawn below them.
    legend: Vec<LegendKey>,
    /// Whether the panels are small, and four abreast.
    is_compact: bool,
    /// In millimetres, if it is laid out for paper.
    printed_width: Option<f64>,
}

#[derive(Clone, Debug)]
pub enum Panel {
    Chart(Chart),
    Forest(Forest),
    HeatMap(HeatMap),
}

impl From<Chart> for Figure {
    fn from(mut chart: Chart) -> Self {
        Self::new(std::mem::take(&mut chart.title), [Panel::Chart(chart)])
    }
}

impl From<HeatMap> for Figure {
    fn from(mut map: HeatMap) -> Self {
        Self::new(std::mem::take(&mut map.title), [Panel::HeatMap(map)])
    }
}

impl Figure {
    pub fn new(title: String, panels: impl IntoIterator<Item = Panel>) -> Self {
        Self {
            title,
            panels: panels.into_iter().collect(),
            legend: Vec::new(),
            is_compact: false,
            printed_width: None,
        }
    }

    /// Of keys with the same label, only the first is kept.
    pub fn with_legend(self, keys: impl IntoIterator<Item = LegendKey>) -> Self {
        Self { legend: unique_by(keys, |a, b| a.label == b.label), ..self }
    }

    /// With another label wherever the axis of the scores has the `old` one.
    pub fn with_axis_renamed(mut self, old: &str, new: &str) -> Self {
        for panel in &mut self.panels {
            if let Panel::Chart(Chart { y: axis, .. }) | Panel::Forest(Forest { x: axis, .. }) = panel
                && axis.label == old
            {
                new.clone_into(&mut axis.label);
            }
        }
        self
    }

    /// For many simple charts.
    pub fn compact(self) -> Self {
        Self { is_compact: true, ..self }
    }

    /// With another title. An empty one takes no room.
    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Laid out to be so many `millimetres` wide on paper.
    pub fn printed_at(self, millimetres: f64) -> Self {
        Self { printed_width: Some(millimetres), ..self }
    }

    pub(super) fn printed_width(&self) -> Option<f64> {
        self.printed_width
    }

    /// The width of [`Self::svg`], in pixels.
    pub fn width(&self) -> i32 {
        let (columns, [width, _]) = self.grid();
        columns as i32 * width / PX
    }

    /// One `<svg>` element, with all text escaped. It has no ids, so a page can hold several.
    pub fn svg(&self) -> Result<String> {
        let (columns, size) = self.grid();
        let Some(millimetres) = self.printed_width else { return self.svg_in(columns, size) };
        let width = (millimetres / 25.4 * PRINT_PIXELS_AN_INCH) as i32;
        let columns = columns.min((width * PX / LEAST_PRINTED_PANEL) as usize).max(1);
        let width = width / columns as i32 * PX;
        self.svg_in(columns, [width, size[1].min(width * 11 / 20)])
    }

    /// The same in one column that is as wide as a phone's screen, with letters of the same size.
    pub fn narrow_svg(&self) -> Result<String> {
        self.svg_in(1, if self.is_compact { [ON_A_PHONE[0], COMPACT[1]] } else { ON_A_PHONE })
    }

    /// The number of columns, and the size of a panel.
    fn grid(&self) -> (usize, [i32; 2]) {
        let panels = &self.panels;
        let wraps =
            |forest: &Forest| forest.labels(ABREAST[0] - 2 * MARGIN).any(|label| label.height > 2 * SMALL);
        let is_wide = |panel: &Panel| matches!(panel, Panel::Forest(forest) if wraps(forest));
        let has_names = |chart: &Chart| !chart.rules.is_empty() || !chart.points.is_empty();
        let is_labelled = |panel: &Panel| matches!(panel, Panel::Chart(chart) if has_names(chart));
        let size = if panels.iter().any(is_labelled) { LABELLED } else { ABREAST };
        match &panels[..] {
            _ if self.is_compact => (4, COMPACT),
            [Panel::HeatMap(map)] => (1, [map.most_width().clamp(LEAST_WIDTH, ALONE[0]), ALONE[1]]),
            _ if panels.len() < 2 || panels.iter().any(is_wide) => (1, ALONE),
            [_, _] | [_, _, _, _] => (2, size),
            _ => (3, size),
        }
    }

    fn svg_in(&self, columns: usize, [width, height]: [i32; 2]) -> Result<String> {
        let Self { title, panels, legend, .. } = self;
        svg::document(&text::legal(title), columns as i32 * width, self.printed_width, |root| {
            // A page has margins of its own.
            let (is_printed, margin) =
                (self.printed_width.is_some(), self.printed_width.map_or(MARGIN, |_| GAP / 2));
            let page = root.margin(0, 0, margin, margin);
            let mut end = match title.as_str() {
                "" if is_printed => 0,
                _ => GAP + draw_title(&below(&page, GAP), title, if is_printed { CAPTION } else { TITLE })?,
            };
            for row in panels.chunks(columns) {
                let cells = below(root, end).split_evenly((1, columns));
                let row = || row.iter().zip(cells.iter().map(|cell| cell.margin(0, 0, margin, margin)));
                // The panels of a row start below its longest title, so that they are level.
                let top = GAP
                    + tallest(row().map(|(panel, cell)| {
                        draw_title(&cell, panel.title(), if is_printed { SMALL } else { CAPTION })
                    }))?;
                end += top
                    + tallest(
                        row().map(|(panel, cell)| panel.draw_on(&below(&cell, top), height, is_printed)),
                    )?;
            }
            Ok(legend::draw(legend, &page, (0, end))? + GAP)
        })
    }
}

impl Panel {
    fn title(&self) -> &str {
        match self {
            Self::Chart(Chart { title, .. })
            | Self::Forest(Forest { title, .. })
            | Self::HeatMap(HeatMap { title, .. }) => title,
        }
    }

    fn draw_on(&self, area: &SvgArea<'_>, height: i32, is_printed: bool) -> Drawn<i32> {
        match self {
            Self::Chart(chart) => chart.draw_on(area, height),
            Self::Forest(forest) => forest.draw_on(area),
            Self::HeatMap(map) => map.draw_on(area, is_printed),
        }
    }
}

/// Takes as many lines as it needs, and gives the level at which they end.
fn draw_title(area: &SvgArea<'_>, title: &str, size: i32) -> Drawn<i32> {
    let label = Label::new(title, size, width_of(area), usize::MAX);
    label.draw(area, (0, GAP + label.height / 2), Anchor::Start)?;
    Ok(GAP + label.height)
}

fn tallest(mut heights: impl Iterator<Item = Drawn<i32>>) -> Drawn<i32> {
    heights.try_fold(0, |tallest, height| Ok(height?.max(tallest)))
}
