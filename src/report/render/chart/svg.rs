//! Writing a scene as SVG, with text as text and dashes as dashes, so that both can be edited for a paper.

use std::fmt::{self, Display, Write};

use maud::html;

use super::look::{BAND_OPACITY, Pen, SMALL_SIZE, css};
use super::scene::{Anchor, Point, Scene, Shape, Text};
use super::text::{self, MIDDLE_EMS};

/// Text is measured in DejaVu Sans. None of the others is wider, so labels stay apart in them too.
const FONTS: &str = "'DejaVu Sans', Helvetica, Arial, sans-serif";

pub fn svg(scene: &Scene, title: &str) -> Result<String, fmt::Error> {
    let Scene { width, height, shapes } = scene;
    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg width="{width}" height="{height}" viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" role="img" font-family="{FONTS}" font-size="{SMALL_SIZE}" fill="none" stroke-linejoin="round" stroke-linecap="round">"#
    )?;
    writeln!(svg, "<title>{}</title>", escaped(&text::legal(title)))?;
    writeln!(svg, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
    for run in shapes.chunk_by(|a, b| matches!((a, b), (Shape::Line(_, a), Shape::Line(_, b)) if a == b)) {
        match &run[0] {
            Shape::Line(_, pen) => lines(&mut svg, run, *pen),
            Shape::Shade(points, colour) => {
                writeln!(
                    svg,
                    r#"<path d="{}Z" fill="{}" opacity="{BAND_OPACITY}"/>"#,
                    Path(points),
                    css(*colour)
                )
            }
            Shape::Patch(points, colour) => {
                writeln!(svg, r#"<path d="{}Z" fill="{}"/>"#, Path(points), css(*colour))
            }
            Shape::Tile([(left, top), (right, bottom)], colour) => {
                let [left, top, right, bottom] = [left, top, right, bottom].map(|length| tenths(*length));
                // Smoothed edges would show as seams between a heat map's cells.
                let paint = format!(r#"fill="{}" shape-rendering="crispEdges""#, css(*colour));
                writeln!(svg, r#"<path d="M{left} {top}H{right}V{bottom}H{left}Z" {paint}/>"#)
            }
            Shape::Dot { centre, radius, colour } => {
                writeln!(svg, r#"{} fill="{}"/>"#, circle(*centre, *radius), css(*colour))
            }
            Shape::Ring { centre, radius, pen } => {
                writeln!(svg, "{} {}/>", circle(*centre, *radius), stroke(*pen))
            }
            Shape::Text(text) => words(&mut svg, text),
        }?;
    }
    Ok(svg + "</svg>\n")
}

/// Lines of one pen that follow each other share a path.
fn lines(svg: &mut String, run: &[Shape], pen: Pen) -> fmt::Result {
    svg.push_str(r#"<path d=""#);
    for shape in run {
        if let Shape::Line(points, _) = shape {
            write!(svg, "{}", Path(points))?;
        }
    }
    writeln!(svg, r#"" {}/>"#, stroke(pen))
}

fn stroke(pen: Pen) -> String {
    let dash = pen.dash.map(|[dash, gap]| format!(r#" stroke-dasharray="{dash} {gap}""#));
    format!(
        r#"stroke="{}" stroke-width="{}"{}"#,
        css(pen.colour),
        pen.weight.width(),
        dash.unwrap_or_default()
    )
}

/// The element is left open for its paint.
fn circle((x, y): Point, radius: f64) -> String {
    format!(r#"<circle cx="{}" cy="{}" r="{radius}""#, tenths(x), tenths(y))
}

fn words(svg: &mut String, &Text { ref words, at: (x, y), size, anchor, colour }: &Text) -> fmt::Result {
    // The baseline is placed by hand, as programs that convert SVG tend to ignore `dominant-baseline`.
    let drop = MIDDLE_EMS * size;
    match anchor {
        Anchor::Upright => {
            write!(svg, r#"<text transform="translate({} {}) rotate(-90)""#, tenths(x + drop), tenths(y))
        }
        _ => write!(svg, r#"<text x="{}" y="{}""#, tenths(x), tenths(y + drop)),
    }?;
    svg.push_str(match anchor {
        Anchor::Start => "",
        Anchor::Middle | Anchor::Upright => r#" text-anchor="middle""#,
        Anchor::End => r#" text-anchor="end""#,
    });
    if size != SMALL_SIZE {
        write!(svg, r#" font-size="{size}""#)?;
    }
    writeln!(svg, r#" fill="{}">{}</text>"#, css(colour), escaped(words))
}

fn escaped(words: &str) -> String {
    html! { (words) }.into_string()
}

fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

struct Path<'a>(&'a [Point]);

impl Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(place, &(x, y))| {
            write!(f, "{}{} {}", if place == 0 { 'M' } else { ' ' }, tenths(x), tenths(y))
        })
    }
}
