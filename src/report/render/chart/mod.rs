//! Charts as plain data, which plotters draws as SVG. Any text is safe, and a number that is not finite counts as missing.

mod axes;
mod cell_labels;
mod colour;
mod colour_bar;
mod figure;
mod forest;
mod heat_map;
mod legend;
mod marker;
mod pen;
mod picture;
mod plan;
mod reference_lines;
mod room;
mod scale;
mod scatter;
mod series;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod xy_chart;

pub use axes::Axis;
pub use colour::{CHAMPION, Colour, GREEN, GREY, INK, ORANGE, PALE, SKY, css};
pub use figure::{Figure, Panel};
pub use forest::{Forest, ForestRow, Marker};
pub use heat_map::HeatMap;
pub use legend::LegendKey;
pub use pen::{MarkerShape, Pen, Style, Weight};
pub use picture::Picture;
pub use plan::{Plan, Shading};
pub use reference_lines::Rule;
pub use scatter::ScatterPoint;
pub use series::{Sample, Series};
pub use text::{fit, shorten, width as text_width, wrap};
pub use xy_chart::Chart;
