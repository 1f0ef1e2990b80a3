//! Markers and their error bars. Lengths are in pixels.

use super::Style;
use super::look::{Mark, Pen, Weight};
use super::scene::{Point, Shape};

const DOT_RADIUS: f64 = 3.5;
const RING_RADIUS: f64 = 5.25;
/// The corners of a square and of a diamond that look as large as a circle of radius 1.
const SQUARE: [Point; 4] = [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)];
const DIAMOND: [Point; 4] = [(0.0, -1.25), (1.25, 0.0), (0.0, 1.25), (-1.25, 0.0)];
/// Half the length of the cap on an error bar.
const CAP_REACH: f64 = 3.0;

pub fn dot(centre: Point, pen: Pen, style: Style) -> Shape {
    let (is_hollow, edge) = (style == Style::Hollow, Pen::solid(pen.colour, Weight::Thin));
    let radius = if is_hollow { RING_RADIUS } else { DOT_RADIUS };
    let corners = match pen.mark {
        Mark::Round if is_hollow => return Shape::Ring { centre, radius, pen: edge },
        Mark::Round => return Shape::Dot { centre, radius, colour: pen.colour },
        Mark::Square => SQUARE,
        Mark::Diamond => DIAMOND,
    };
    let corners = corners.map(|(x, y)| (centre.0 + radius * x, centre.1 + radius * y));
    if is_hollow {
        Shape::Line([&corners[..], &corners[..1]].concat(), edge)
    } else {
        Shape::Patch(corners.into(), pen.colour)
    }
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
