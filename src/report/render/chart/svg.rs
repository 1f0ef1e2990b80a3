//! The SVG that plotters draws on. Plotters takes whole coordinates, so all lengths are in tenths of a pixel.

use maud::html;
use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, DrawingAreaErrorKind, IntoDrawingArea, SVGBackend};

use crate::error::Result;
use crate::report::render::raster::cannot_draw;

/// One pixel.
pub const PX: i32 = 10;
/// The space between a label and the thing that it names.
pub const GAP: i32 = 8 * PX;
pub const PHONE_WIDTH: i32 = 360 * PX;
/// A picture is drawn from the top down on an area that has room for anything, and is then cut to its height.
const ENDLESS: u32 = 1 << 30;

/// The SVG backend has no dashes. Its `DashedLineSeries` writes an element for each dash, which makes megabytes of
/// a noisy curve. So a dashed line is drawn with one of these opacities, which [`REWRITES`] turns into its pattern.
pub const DASHED: f64 = 0.999;
pub const DOTTED: f64 = 0.998;
pub const EVENLY_DASHED: f64 = 0.997;

/// Changes to plotters' markup. Each holds a quote or a `<`, which plotters escapes in text, so text is untouched.
const REWRITES: [(&str, &str); 8] = [
    (r#"opacity="0.999""#, r#"stroke-dasharray="60 40""#),
    (r#"opacity="0.998""#, r#"stroke-dasharray="10 35""#),
    (r#"opacity="0.997""#, r#"stroke-dasharray="60 60""#),
    (r#" opacity="1""#, ""),
    (r#"font-size="120.00000000000001""#, r#"font-size="120""#),
    // Smoothed edges would show as seams between a heat map's cells.
    ("<rect ", r#"<rect shape-rendering="crispEdges" "#),
    // Some editors keep the line breaks around a text as spaces.
    ("\">\n", "\">"),
    ("\n</text>", "</text>"),
];

pub type SvgArea<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
/// From the top left corner of an area.
pub type Position = (i32, i32);

pub fn width_of(area: &SvgArea<'_>) -> i32 {
    area.dim_in_pixel().0 as i32
}

/// The part of an area that lies below a level.
pub fn below<'a>(area: &SvgArea<'a>, level: i32) -> SvgArea<'a> {
    area.split_vertically(level).1
}

/// One `<svg>` element, and the height that `draw` used. Its size is in pixels, unless it is so many `millimetres` wide.
pub fn document(
    title: &str,
    width: i32,
    millimetres: Option<f64>,
    draw: impl FnOnce(&SvgArea<'_>) -> Drawn<i32>,
) -> Result<(String, i32)> {
    let mut drawn = String::new();
    let height = draw(&SVGBackend::with_string(&mut drawn, (width as u32, ENDLESS)).into_drawing_area())
        .map_err(cannot_draw)?;
    // The first line is plotters' own `<svg>` tag, which has the endless height.
    let shapes = drawn.split_once('\n').unwrap_or_default().1.to_owned();
    let shapes = REWRITES.iter().fold(shapes, |shapes, (from, to)| shapes.replace(from, to));
    let [across, down] = [width, height].map(|length| length / PX);
    let [width, height] = [across, down].map(|pixels| pixels * PX);
    let length = |pixels: i32| {
        millimetres
            .map_or(pixels.to_string(), |all| format!("{:.3}mm", all * f64::from(pixels) / f64::from(across)))
    };
    let (across, down) = (length(across), length(down));
    let title = html! { title { (title) } }.into_string();
    let svg = format!(
        r##"<svg width="{across}" height="{down}" viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" role="img" stroke-width="{PX}" stroke-linejoin="round" stroke-linecap="round">
{title}
<rect width="{width}" height="{height}" fill="#fff"/>
{shapes}"##
    );
    Ok((svg, height))
}
