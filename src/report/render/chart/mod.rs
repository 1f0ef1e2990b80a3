//! Charts as plain data.
//!
//! A [`Chart`], or a [`Figure`] of several panels, is laid out once, as a scene of shapes in pixels, which is then
//! painted as SVG or PNG. So a new kind of mark only has to turn itself into shapes, and the layout can be tested
//! without reading a picture.

mod axis;
mod drawing;
mod figure;
mod forest;
mod heat;
mod layout;
mod legend;
mod look;
mod marker;
mod picture;
mod rules;
mod scene;
mod series;
mod spots;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod thin;

pub use drawing::Drawing;
pub use figure::{Figure, Panel};
pub use forest::{Forest, ForestRow, Marker};
pub use heat::HeatMap;
pub use look::{CHAMPION, Colour, GREEN, GREY, INK, Mark, ORANGE, PALE, Pen, SKY, Weight, css};
pub use picture::Picture;
pub use spots::Spot;
pub use text::{fit, shorten};

/// One panel with its title and legend. Any text is safe, and a number that is not finite counts as missing.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// Later ones are drawn over earlier ones.
    pub series: Vec<Series>,
    /// Drawn over the series.
    pub spots: Vec<Spot>,
    pub rules: Vec<Rule>,
    pub legend: Vec<Key>,
}

impl Chart {
    pub fn draw(&self) -> Drawing {
        Drawing { title: self.title.clone(), scene: layout::lay_out(self, layout::WHOLE) }
    }
}

/// An axis takes its range from the data.
#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    /// May be empty.
    pub unit: String,
    /// Ticks fall on whole numbers only.
    pub whole: bool,
}

#[derive(Clone, Debug)]
pub struct Series {
    pub pen: Pen,
    pub style: Style,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// A line, broken where a value is missing. A sample with no neighbour shows as a dot.
    Line,
    /// A line on which each value holds until the next sample.
    Steps,
    /// Steps that are filled down to zero. A sample is a bin's left edge, and the last bin is as wide as the one before.
    Histogram,
    /// Dots that are not joined.
    Filled,
    /// Rings, each wide enough to show around a filled dot.
    Hollow,
}

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub x: f64,
    pub y: Option<f64>,
    /// The two edges of the shade around a line, or the ends of a marker's error bar.
    pub band: Option<[f64; 2]>,
}

/// A horizontal reference line, labelled in the right margin.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub label: String,
    pub colour: Colour,
    pub y: f64,
    pub band: Option<[f64; 2]>,
}

/// An entry of the legend.
#[derive(Clone, Debug)]
pub struct Key {
    pub label: String,
    pub pen: Pen,
    pub style: Style,
    pub band: bool,
}

impl Key {
    pub fn new(label: impl Into<String>, pen: Pen, style: Style) -> Self {
        Self { label: label.into(), pen, style, band: false }
    }

    /// The key of a [`ForestRow`]'s range.
    pub fn range(label: impl Into<String>) -> Self {
        Self::new(label, forest::RANGE_PEN, Style::Histogram)
    }

    /// With a shade behind the line, or an error bar on the marker.
    pub fn banded(self) -> Self {
        Self { band: true, ..self }
    }
}

/// The least and the greatest.
pub fn span(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// Far enough below `f64::MAX` that the width of a padded range is finite.
const LARGEST_VALUE: f64 = 1e300;

fn drawable(value: f64) -> Option<f64> {
    value.is_finite().then(|| value.clamp(-LARGEST_VALUE, LARGEST_VALUE))
}

fn drawable_band(band: Option<[f64; 2]>) -> Option<[f64; 2]> {
    let [one, other] = band?;
    Some([drawable(one)?, drawable(other)?])
}
