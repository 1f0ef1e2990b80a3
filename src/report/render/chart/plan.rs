//! A part of a world, drawn to scale.

use ndarray::Array2;
use plotters::prelude::{Color, ColorMap, DerivedColorMap, PathElement, Rectangle, WHITE};

use super::axes::{Axes, Axis, TICKS_HEIGHT};
use super::colour::{CHAMPION, Colour, INK, ORANGE};
use super::colour_bar::ColourBar;
use super::marker;
use super::pen::{Pen, Style};
use super::room::Room;
use super::scale::{MOST_TICKS, Scale};
use super::svg::{Drawn, GAP, PX, SvgArea, width_of};

const HEIGHTS: [i32; 2] = [90 * PX, 520 * PX];
/// The least distance between the ticks of the y axis.
const TICK_PITCH: i32 = 40 * PX;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// The lowest corner and the highest. What lies beyond them is left out.
    pub extent: [[f64; 2]; 2],
    pub shading: Option<Shading>,
    /// Later ones are drawn over earlier ones.
    pub lines: Vec<(Pen, Vec<[f64; 2]>)>,
    pub dots: Vec<(Pen, Style, [f64; 2])>,
}

/// Equal cells that fill the extent.
#[derive(Clone, Debug)]
pub struct Shading {
    pub axis: Axis,
    /// By column and row, from the lowest corner. Zero is white.
    pub values: Array2<f64>,
    /// This and any greater value have the darkest colour.
    pub most: f64,
}

fn shade(share: f64) -> Colour {
    // The root keeps places that are seldom visited in sight.
    DerivedColorMap::new(&[WHITE, ORANGE, CHAMPION, INK]).get_color(share.clamp(0.0, 1.0).sqrt())
}

impl Plan {
    /// Draws all but the title, and gives the height that it used.
    pub(super) fn draw_on(&self, area: &SvgArea<'_>, room: Room) -> Drawn<i32> {
        let [low, high] = self.extent;
        let shape = (high[1] - low[1]) / (high[0] - low[0]);
        let scale = |axis: usize, most| Scale::with_ticks(low[axis]..high[axis], false, most);
        let most_height = room.squeezed(HEIGHTS[1], HEIGHTS[0]);
        let left = self.y.caption(most_height).height + scale(1, MOST_TICKS).label_width() + 2 * GAP;
        let overhang = scale(0, MOST_TICKS).label_width() / 2;
        let length = (width_of(area) - left - overhang).min((f64::from(most_height) / shape) as i32).max(GAP);
        let height = ((f64::from(length) * shape) as i32).clamp(HEIGHTS[0], HEIGHTS[1]);
        let ticks = ((height / TICK_PITCH) as usize).clamp(3, MOST_TICKS);
        let scales = [scale(0, MOST_TICKS).uncrowded(false, length), scale(1, ticks)];
        let axes = Axes::draw(area, scales, [left, left + length, height], false)?;

        self.shading.iter().try_for_each(|shading| self.draw_cells(shading, &axes))?;
        let is_within = |point: &[f64; 2]| (0..2).all(|axis| (low[axis]..=high[axis]).contains(&point[axis]));
        for (pen, points) in &self.lines {
            for stretch in points.split(|point| !is_within(point)).filter(|stretch| stretch.len() > 1) {
                area.draw(&PathElement::new(
                    Vec::from_iter(stretch.iter().map(|&[x, y]| axes.position(x, y))),
                    *pen,
                ))?;
            }
        }
        for &(pen, style, [x, y]) in self.dots.iter().filter(|(.., point)| is_within(point)) {
            marker::dot(area, axes.position(x, y), pen, style)?;
        }
        axes.y_caption(&self.y.caption(most_height), 0)?;
        let end = axes.x_caption(&self.x, TICKS_HEIGHT)?;
        let Some(Shading { axis, most, .. }) = &self.shading else { return Ok(end) };
        let scale = Scale::with_ticks(0.0..*most, false, MOST_TICKS);
        ColourBar { axis, scale: &scale, colour_at: &shade }.draw_below(area, end + GAP)
    }

    fn draw_cells(&self, Shading { values, most, .. }: &Shading, axes: &Axes<'_>) -> Drawn {
        let ([low, high], cells) = (self.extent, values.shape());
        let corner = |cell: [usize; 2]| {
            let [x, y] = [0, 1]
                .map(|axis| low[axis] + (high[axis] - low[axis]) * cell[axis] as f64 / cells[axis] as f64);
            axes.position(x, y)
        };
        values.indexed_iter().filter(|&(_, &value)| value > 0.0).try_for_each(|((column, row), value)| {
            let corners = [corner([column, row + 1]), corner([column + 1, row])];
            axes.area.draw(&Rectangle::new(corners, shade(value / most).filled()))
        })
    }
}
