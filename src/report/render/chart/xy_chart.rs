//! A chart of curves and points on two axes of numbers.

use super::axes::{Axes, Axis, TICKS_HEIGHT};
use super::legend::{self, LegendKey};
use super::reference_lines::{Rule, Rules, draw_marks};
use super::room::Room;
use super::scale::{MOST_TICKS, Scale, drawable};
use super::scatter::{self, ScatterPoint};
use super::series::Series;
use super::svg::{Drawn, GAP, PX, SvgArea, width_of};
use super::text::{Anchor, CAPTION, Label};

/// The least distance between the ticks of the y axis.
const TICK_PITCH: i32 = 32 * PX;
/// A lower y axis would hide the shape of a curve.
const LEAST_HEIGHT: i32 = 70 * PX;

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// Later ones are drawn over earlier ones.
    pub series: Vec<Series>,
    /// Drawn over the series.
    pub points: Vec<ScatterPoint>,
    pub rules: Vec<Rule>,
    /// Places on the x axis where something begins, each with its name.
    pub marks: Vec<(f64, String)>,
    /// Values that the y axis holds, whatever the data.
    pub y_values: Vec<f64>,
    pub legend: Vec<LegendKey>,
}

impl Chart {
    /// Draws all but the title, and gives the height that it used.
    pub(super) fn draw_on(&self, area: &SvgArea<'_>, room: Room) -> Drawn<i32> {
        let rules = Rules::new(&self.rules, width_of(area));
        let height = room.squeezed(room.axis_height, LEAST_HEIGHT).max(rules.labels_height());
        let values = |axis| {
            let series = self.series.iter().flat_map(move |series| series.values(axis));
            series.chain(self.points.iter().flat_map(move |point| point.values(axis)))
        };
        let x = Scale::around(values(0), self.x.whole, MOST_TICKS);
        let most_ticks = ((height / TICK_PITCH) as usize).clamp(4, MOST_TICKS);
        let y = Scale::around(
            values(1).chain(rules.values()).chain(self.y_values.iter().copied()),
            self.y.whole,
            most_ticks,
        );
        let (y_caption, overhang) = (self.y.caption(height), x.label_width() / 2);
        let left = (y_caption.height + y.label_width() + 2 * GAP).max(overhang);
        let right = width_of(area) - rules.labels_width().max(overhang);

        let log_x = self.x.log.then(|| Scale::logarithmic(values(0), right - left)).flatten();
        let scales = [log_x.unwrap_or_else(|| x.uncrowded(self.x.whole, right - left)), y];
        let mut axes = Axes::draw(area, scales, [left, right, height], true)?;
        self.series.iter().try_for_each(|series| series.draw_bands(&mut axes))?;
        rules.draw(&axes)?;
        draw_marks(&self.marks, &self.rules, &axes)?;
        self.series.iter().try_for_each(|series| series.draw(&mut axes))?;
        scatter::draw(&self.points, &axes)?;
        if values(1).find_map(drawable).is_none() {
            let note = Label::new("no values to draw", CAPTION, right - left, 2);
            note.draw(area, (left.midpoint(right), height / 2), Anchor::Middle)?;
        }
        axes.y_caption(&y_caption, 0)?;
        legend::draw(&self.legend, area, (left, axes.x_caption(&self.x, TICKS_HEIGHT)?))
    }
}
