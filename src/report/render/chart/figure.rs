//! A whole picture: a title, rows of panels, and a legend that they share.

use super::forest::Forest;
use super::heat_map::HeatMap;
use super::legend::{self, LegendKey};
use super::plan::Plan;
use super::room::Room;
use super::svg::{self, Drawn, GAP, PHONE_WIDTH, PX, SvgArea, below, width_of};
use super::text::{self, Anchor, CAPTION, Label, SMALL, TITLE};
use super::xy_chart::Chart;
use crate::error::{Error, Result};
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
/// To fit a page they may be this narrow: plain charts, and panels that have names beside their axes.
const LEAST_CROWDED_PANELS: [i32; 2] = [180 * PX, 260 * PX];
/// The same for forests that share the labels of their rows.
const LEAST_BARE_FOREST: i32 = 85 * PX;
/// The height that a figure may have on A4 or letter paper, in millimetres. It leaves room for margins and a caption.
const PAGE_HEIGHT: f64 = 230.0;
/// A figure that is too wide for such a page is for a poster, and may be this many times as tall as it is wide.
const POSTER_SHAPE: f64 = 1.2;
/// The shares of their usual heights that panels try in turn, in percent.
const SQUEEZES: [i32; 8] = [100, 90, 80, 70, 60, 50, 40, 30];

/// Ready to be shown or saved.
#[derive(Clone)]
pub struct Figure {
    title: String,
    /// In reading order, up to three abreast. A forest with long labels needs the whole width, and makes it one column.
    panels: Vec<Panel>,
    /// Shared by the panels, and drawn below them.
    legend: Vec<LegendKey>,
    /// Whether the panels are small, and four abreast.
    is_compact: bool,
    /// The most panels that stand abreast, unless they are small.
    most_columns: usize,
    /// In millimetres, if it is laid out for paper.
    printed_width: Option<f64>,
    /// Whether every character must be drawn as itself.
    is_exact: bool,
}

#[derive(Clone, Debug)]
pub enum Panel {
    Chart(Chart),
    Forest(Forest),
    HeatMap(HeatMap),
    Plan(Plan),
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
            most_columns: 3,
            printed_width: None,
            is_exact: false,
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

    /// With at most two panels abreast.
    pub fn in_pairs(self) -> Self {
        Self { most_columns: 2, ..self }
    }

    /// With another title. An empty one takes no room.
    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Laid out to be so many `millimetres` wide on paper.
    pub fn printed_at(self, millimetres: f64) -> Self {
        Self { printed_width: Some(millimetres), ..self }
    }

    /// For a figure that its user has styled: a character that no font has is refused, and not spelled out.
    pub fn exact(self) -> Self {
        Self { is_exact: true, ..self }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// With each of its texts rewritten.
    pub(super) fn with_texts(mut self, rewrite: fn(&str) -> String) -> Self {
        let labels = self.legend.iter_mut().map(|key| &mut key.label);
        let of_panels = self.panels.iter_mut().flat_map(Panel::texts);
        labels.chain(of_panels).chain([&mut self.title]).for_each(|text| *text = rewrite(text));
        self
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
        match self.printed_width {
            Some(millimetres) => self.printed_svg(millimetres),
            None => Ok(self.svg_in(columns, size, 100)?.0),
        }
    }

    /// The same in one column that is as wide as a phone's screen, with letters of the same size.
    pub fn narrow_svg(&self) -> Result<String> {
        let size = if self.is_compact { [ON_A_PHONE[0], COMPACT[1]] } else { ON_A_PHONE };
        Ok(self.svg_in(1, size, 100)?.0)
    }

    /// The roomiest layout that fits a page: first the panels get lower, and then more of them stand abreast.
    fn printed_svg(&self, millimetres: f64) -> Result<String> {
        let (columns, [_, height]) = self.grid();
        let width = (millimetres / 25.4 * PRINT_PIXELS_AN_INCH) as i32;
        let page = PAGE_HEIGHT.max(millimetres * POSTER_SHAPE);
        let fewest = columns.min((width * PX / LEAST_PRINTED_PANEL) as usize).max(1);
        let most = match self.gutter(width * PX) {
            Some(gutter) => (width * PX - gutter) / LEAST_BARE_FOREST,
            None => width * PX / LEAST_CROWDED_PANELS[usize::from(self.panels.iter().any(Panel::has_names))],
        };
        let most = (most as usize).min(self.panels.len());
        let mut lowest = f64::INFINITY;
        for columns in fewest..=most.max(fewest) {
            let panel = width / columns as i32 * PX;
            for percent in SQUEEZES {
                let (svg, used) = self.svg_in(columns, [panel, height.min(panel * 11 / 20)], percent)?;
                let tall = millimetres * f64::from(used) / f64::from(panel * columns as i32);
                if tall <= page {
                    return Ok(svg);
                }
                lowest = lowest.min(tall);
            }
        }
        Err(Error::input(format!(
            "at a width of {millimetres:.0} mm this figure is {lowest:.0} mm tall, and a page has room for {page:.0} mm; \
             draw fewer things, give --title \"\" or a larger --width, or leave --width out"
        )))
    }

    /// The width of one column of labels for all panels, if they are forests with the same rows.
    fn gutter(&self, width: i32) -> Option<i32> {
        let Some(Panel::Forest(first)) = self.panels.first() else { return None };
        let is_alike = |panel: &Panel| matches!(panel, Panel::Forest(forest) if forest.has_rows_of(first));
        let widest = first.labels(width * 4 / 5).map(|label| label.width).max()?;
        self.panels.iter().all(is_alike).then_some(widest + GAP)
    }

    /// The number of columns, and the size of a panel.
    fn grid(&self) -> (usize, [i32; 2]) {
        let panels = &self.panels;
        let wraps =
            |forest: &Forest| forest.labels(ABREAST[0] - 2 * MARGIN).any(|label| label.height > 2 * SMALL);
        let is_wide = |panel: &Panel| matches!(panel, Panel::Forest(forest) if wraps(forest));
        let is_labelled = |panel: &Panel| matches!(panel, Panel::Chart(_)) && panel.has_names();
        let size = if panels.iter().any(is_labelled) { LABELLED } else { ABREAST };
        match &panels[..] {
            _ if self.is_compact => (4, COMPACT),
            [Panel::HeatMap(map)] => (1, [map.most_width().clamp(LEAST_WIDTH, ALONE[0]), ALONE[1]]),
            _ if panels.len() < 2 || panels.iter().any(is_wide) => (1, ALONE),
            [_, _] | [_, _, _, _] => (2, size),
            _ => (self.most_columns, size),
        }
    }

    /// The SVG and its height, with panels that keep this `percent` of their usual heights.
    fn svg_in(&self, columns: usize, [width, axis_height]: [i32; 2], percent: i32) -> Result<(String, i32)> {
        let is_printed = self.printed_width.is_some();
        let is_crowded = is_printed && columns > 1 && width < LEAST_PRINTED_PANEL;
        let gutter = self.gutter(columns as i32 * width).filter(|_| is_crowded);
        let room = Room { axis_height, percent, is_printed, gutter };
        let Self { title, panels, legend, .. } = self;
        svg::document(&text::legal(title), columns as i32 * width, self.printed_width, |root| {
            // A page has margins of its own.
            let margin = if is_printed { GAP / 2 } else { MARGIN };
            let page = root.margin(0, 0, margin, margin);
            let mut end = match title.as_str() {
                "" if is_printed => 0,
                _ => GAP + draw_title(&below(&page, GAP), title, if is_printed { CAPTION } else { TITLE })?,
            };
            for row in panels.chunks(columns) {
                let cells = below(root, end).margin(0, 0, gutter.unwrap_or(0), 0).split_evenly((1, columns));
                let row = || row.iter().zip(cells.iter().map(|cell| cell.margin(0, 0, margin, margin)));
                // The panels of a row start below its longest title, so that they are level.
                let top = GAP
                    + tallest(row().map(|(panel, cell)| {
                        draw_title(&cell, panel.title(), if is_printed { SMALL } else { CAPTION })
                    }))?;
                if let (Some(gutter), Panel::Forest(forest)) = (gutter, &panels[0]) {
                    forest.draw_labels(&below(root, end + top), gutter - GAP / 2, room)?;
                }
                end += top + tallest(row().map(|(panel, cell)| panel.draw_on(&below(&cell, top), room)))?;
            }
            if let (Some(gutter), Some(Panel::Forest(forest))) = (gutter, panels.first()) {
                let caption = forest.x.caption(width_of(root) - gutter);
                caption.draw(
                    root,
                    (gutter.midpoint(width_of(root)), end + GAP + caption.height / 2),
                    Anchor::Middle,
                )?;
                end += GAP + caption.height;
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
            | Self::HeatMap(HeatMap { title, .. })
            | Self::Plan(Plan { title, .. }) => title,
        }
    }

    /// Whether names stand beside its axes or its points, and so need width.
    fn has_names(&self) -> bool {
        !matches!(self, Self::Chart(chart) if chart.rules.is_empty() && chart.points.is_empty())
    }

    fn texts(&mut self) -> Vec<&mut String> {
        let (title, axes, labels): (_, _, Vec<_>) = match self {
            Self::Chart(Chart { title, x, y, points, rules, marks, legend, .. }) => {
                let points = points.iter_mut().flat_map(|point| &mut point.label);
                let rules = rules.iter_mut().map(|rule| &mut rule.label);
                let marks = marks.iter_mut().map(|(_, name)| name);
                let keys = legend.iter_mut().map(|key| &mut key.label);
                (title, vec![x, y], points.chain(rules).chain(marks).chain(keys).collect())
            }
            Self::Forest(Forest { title, x, rows, .. }) => {
                (title, vec![x], rows.iter_mut().map(|row| &mut row.label).collect())
            }
            Self::HeatMap(HeatMap { title, x, y, colour, columns, rows, .. }) => {
                (title, vec![x, y, colour], columns.iter_mut().chain(rows).collect())
            }
            Self::Plan(Plan { title, x, y, shading, .. }) => (
                title,
                [x, y].into_iter().chain(shading.as_mut().map(|shading| &mut shading.axis)).collect(),
                Vec::new(),
            ),
        };
        let captions = axes.into_iter().flat_map(|axis| [&mut axis.label, &mut axis.unit]);
        captions.chain(labels).chain([title]).collect()
    }

    fn draw_on(&self, area: &SvgArea<'_>, room: Room) -> Drawn<i32> {
        match self {
            Self::Chart(chart) => chart.draw_on(area, room),
            Self::Forest(forest) => forest.draw_on(area, room),
            Self::HeatMap(map) => map.draw_on(area, room),
            Self::Plan(plan) => plan.draw_on(area, room),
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
