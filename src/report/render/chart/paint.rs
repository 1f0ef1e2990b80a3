//! Painting a scene on plotters' bitmap.

use std::f64::consts::TAU;

use plotters::prelude::{BitMapBackend, Color, DrawingBackend, FontTransform, TextStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::look::{BAND_OPACITY, Pen, WHITE};
use super::scene::{Anchor, Point, Scene, Shape, Text};
use super::text::{self, HEIGHT_EMS, MIDDLE_EMS};

/// Plotters takes whole coordinates, so it is given this many to a pixel.
pub const UNITS_PER_PIXEL: u32 = 4;
/// A ring is a polygon, as plotters draws no wide circles.
const RING_CORNERS: u32 = 24;

type Painted = Result<(), Box<dyn std::error::Error>>;

/// The size that the backend must have.
pub fn size(scene: &Scene) -> (u32, u32) {
    (scene.width as u32 * UNITS_PER_PIXEL, scene.height as u32 * UNITS_PER_PIXEL)
}

pub fn paint(scene: &Scene, mut backend: BitMapBackend<'_>) -> Painted {
    backend.draw_rect((0, 0), place((scene.width, scene.height)), &WHITE, true)?;
    for shape in &scene.shapes {
        match shape {
            Shape::Line(points, pen) => match pen.dash {
                None => stroke(&mut backend, points, *pen)?,
                Some(pattern) => {
                    for dash in dashes(points, pattern) {
                        stroke(&mut backend, &dash, *pen)?;
                    }
                }
            },
            Shape::Shade(points, colour) => {
                backend.fill_polygon(points.iter().copied().map(place), &colour.mix(BAND_OPACITY))?;
            }
            Shape::Patch(points, colour) => {
                backend.fill_polygon(points.iter().copied().map(place), colour)?
            }
            Shape::Ring { centre, radius, pen } => stroke(&mut backend, &ring(*centre, *radius), *pen)?,
            Shape::Tile([corner, opposite], colour) => {
                backend.draw_rect(place(*corner), place(*opposite), colour, true)?
            }
            Shape::Dot { centre, radius, colour } => {
                backend.draw_circle(place(*centre), units(*radius) as u32, colour, true)?;
            }
            Shape::Text(text) => write(&mut backend, text)?,
        }
    }
    Ok(backend.present()?)
}

fn units(pixels: f64) -> i32 {
    (pixels * f64::from(UNITS_PER_PIXEL)).round() as i32
}

fn place((x, y): Point) -> (i32, i32) {
    (units(x), units(y))
}

/// Piece by piece, as the rasteriser's corners throw spikes on a jagged line.
fn stroke(backend: &mut BitMapBackend<'_>, points: &[Point], pen: Pen) -> Painted {
    let width = units(pen.weight.width()) as u32;
    let style = pen.colour.stroke_width(width);
    let places: Vec<_> = points.iter().copied().map(place).collect();
    for pair in places.windows(2) {
        backend.draw_line(pair[0], pair[1], &style)?;
    }
    for corner in places {
        backend.draw_circle(corner, width / 2, &pen.colour, true)?;
    }
    Ok(())
}

fn write(backend: &mut BitMapBackend<'_>, text: &Text) -> Painted {
    let (x, y) = text.at;
    // Plotters puts the baseline half of the font's height below the top anchor.
    let drop = (MIDDLE_EMS - HEIGHT_EMS / 2.0) * text.size;
    let (at, side, turn) = match text.anchor {
        Anchor::Start => ((x, y + drop), HPos::Left, FontTransform::None),
        Anchor::Middle => ((x, y + drop), HPos::Center, FontTransform::None),
        Anchor::End => ((x, y + drop), HPos::Right, FontTransform::None),
        Anchor::Upright => ((x + drop, y), HPos::Center, FontTransform::Rotate270),
    };
    let font = text::font(f64::from(units(text.size)) * HEIGHT_EMS).transform(turn);
    let style = TextStyle::from(font).color(&text.colour).pos(Pos::new(side, VPos::Top));
    Ok(backend.draw_text(&text.words, &style, place(at))?)
}

fn ring((x, y): Point, radius: f64) -> Vec<Point> {
    let corner = |index: u32| {
        let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(RING_CORNERS));
        (x + radius * cos, y + radius * sin)
    };
    (0..=RING_CORNERS).map(corner).collect()
}

/// Cuts a line into its dashes, which the bitmap cannot do.
fn dashes(points: &[Point], [dash, gap]: [f64; 2]) -> Vec<Vec<Point>> {
    let mut dashes = Vec::new();
    let mut current: Vec<Point> = points.first().copied().into_iter().collect();
    let (mut inked, mut next_change) = (true, dash);
    for pair in points.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let length = libm::hypot(to.0 - from.0, to.1 - from.1);
        while next_change < length {
            let share = next_change / length;
            let point = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
            current.push(point);
            let piece = std::mem::replace(&mut current, vec![point]);
            dashes.extend(inked.then_some(piece));
            next_change += if inked { gap } else { dash };
            inked = !inked;
        }
        next_change -= length;
        current.push(to);
    }
    dashes.extend(inked.then_some(current));
    dashes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dash_goes_round_a_corner() {
        let cut = dashes(&[(0.0, 0.0), (8.0, 0.0), (8.0, 4.0)], [4.0, 2.0]);
        assert_eq!(cut, [vec![(0.0, 0.0), (4.0, 0.0)], vec![(6.0, 0.0), (8.0, 0.0), (8.0, 2.0)]]);
    }
}
