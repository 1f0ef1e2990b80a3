//! Markers and their error bars. Lengths are in pixels.

use std::f64::consts::TAU;

use super::Style;
use super::look::{Pen, Weight};
use super::scene::{Point, Shape};

const DOT_RADIUS: f64 = 3.25;
const RING_RADIUS: f64 = 5.25;
/// A ring is a polygon, as plotters' bitmap draws no wide circles.
const RING_CORNERS: u32 = 24;
/// Half the length of the cap on an error bar.
const CAP_REACH: f64 = 3.0;

pub fn dot(centre: Point, pen: Pen, style: Style) -> Shape {
    if style != Style::Hollow {
        return Shape::Dot { centre, radius: DOT_RADIUS, colour: pen.colour };
    }
    let corner = |index: u32| {
        let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(RING_CORNERS));
        (centre.0 + RING_RADIUS * cos, centre.1 + RING_RADIUS * sin)
    };
    Shape::Line((0..=RING_CORNERS).map(corner).collect(), Pen::solid(pen.colour, Weight::Thin))
}

/// A level or upright bar between the ends, with a cap across each.
pub fn error_bar(ends: [Point; 2], pen: Pen) -> Vec<Shape> {
    if ends[0] == ends[1] {
        return Vec::new();
    }
    let pen = Pen::solid(pen.colour, Weight::Hair);
    let (across, down) = if ends[0].0 == ends[1].0 { (CAP_REACH, 0.0) } else { (0.0, CAP_REACH) };
    let cap = |(x, y): Point| Shape::Line(vec![(x - across, y - down), (x + across, y + down)], pen);
    vec![Shape::Line(ends.to_vec(), pen), cap(ends[0]), cap(ends[1])]
}
